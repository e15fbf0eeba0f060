"""How late a piece of work is, and what the rubric takes off for it."""

import math
from datetime import datetime, timedelta, timezone

from concentration_columns.grading.rubric import LatePolicy
from concentration_columns.support.words import counted, number_text

_DAY = timedelta(days=1)


def days_late(policy: LatePolicy, submitted: datetime, due: datetime | None = None) -> int:
    """Each day that has begun since `due`, or the deadline. None count within the grace period.

    A time with no zone is read in the deadline's. A day ends at the deadline's time on the clock,
    even when the clocks have changed.
    """
    submitted = _on_the_class_clock(policy, submitted).replace(second=0, microsecond=0)
    due = _on_the_class_clock(policy, due or policy.deadline)
    if submitted.astimezone(timezone.utc) - due.astimezone(timezone.utc) <= policy.grace:
        return 0
    return max(1, math.ceil((submitted.replace(tzinfo=None) - due.replace(tzinfo=None)) / _DAY))


def _on_the_class_clock(policy: LatePolicy, time: datetime) -> datetime:
    zone = policy.deadline.tzinfo
    return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)


def extended(policy: LatePolicy, extension: float | datetime | None) -> datetime:
    """A student's own deadline, from a number of days or a time."""
    if isinstance(extension, datetime):
        return _on_the_class_clock(policy, extension)
    return policy.deadline + (extension or 0) * _DAY


def times_text(policy: LatePolicy, submitted: datetime, due: datetime) -> str:
    handed_in, due = (_on_the_class_clock(policy, time) for time in (submitted, due))
    return f"Due {due:%Y-%m-%d %H:%M %Z}, handed in {handed_in:%Y-%m-%d %H:%M %Z}."


def penalty(
    policy: LatePolicy, days: int, earned: float | None, max_score: float
) -> tuple[float | None, str]:
    """The points, and their arithmetic. It takes no more than was `earned`, if that is known."""
    asked = days * policy.penalty_per_day
    rate = asked if policy.cap is None else min(asked, policy.cap)
    wholes = {"points": 100, "percent of maximum": max_score, "percent of score": earned}
    whole = wholes[policy.unit]
    sign = "" if policy.unit == "points" else "%"
    how = f"{counted(days, 'day')} × {number_text(policy.penalty_per_day)}{sign}"
    if not sign:
        how += " point" if policy.penalty_per_day == 1 else " points"
    else:
        how += " of the score" if whole is None else f" of {number_text(max(0, whole))}"
    if rate < asked:
        how += f", capped at {number_text(rate)}{sign}"
    if whole is None:
        return None, how
    points = round(max(0, whole) * rate / 100, 6)
    if earned is not None and points > max(0, earned):
        return max(0, earned), f"{how}, but no more than was earned"
    return points, how
