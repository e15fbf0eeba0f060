"""What a rubric says about late work."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal, get_args

from concentration_columns.labs.settings import as_amount, as_table

Unit = Literal["points", "percent of maximum", "percent of score"]

_KEYS = ("deadline", "time_zone", "grace_minutes", "unit", "penalty_per_day", "cap")
_MOST_GRACE_MINUTES = 366 * 24 * 60


@dataclass(frozen=True)
class LatePolicy:
    deadline: datetime
    """Its tzinfo is the named zone, or else the fixed offset."""
    grace: timedelta
    unit: Unit
    penalty_per_day: float
    cap: float | None = None
    """The most that lateness costs, in the same unit."""

    def settings(self) -> dict[str, object]:
        """The table that `late_policy` reads."""
        zone = getattr(self.deadline.tzinfo, "key", None)
        # An offset would go out of date if the zone's law changed, but a repeated hour needs one.
        is_local = zone and not self.deadline.fold
        deadline = self.deadline.replace(tzinfo=None) if is_local else self.deadline
        minutes = self.grace / timedelta(minutes=1)
        grace = int(minutes) if minutes.is_integer() else minutes
        values = (deadline, zone, grace, self.unit, self.penalty_per_day, self.cap)
        return {key: value for key, value in zip(_KEYS, values, strict=True) if value is not None}


def late_policy(data: object) -> LatePolicy:
    table = as_table(data, "late", _KEYS)
    deadline = _deadline(table.get("deadline"), table.get("time_zone"))
    minutes = as_amount(table.get("grace_minutes", 0), "late.grace_minutes", "minutes")
    if minutes > _MOST_GRACE_MINUTES:
        raise ValueError(f"late.grace_minutes is {minutes}, which is more than a year.")
    unit: Any = table.get("unit")
    if unit not in get_args(Unit):
        units = " or ".join(f'"{each}"' for each in get_args(Unit))
        found = "" if unit is None else f", not {unit!r}"
        raise ValueError(f"late.unit must say what the penalty is in: {units}{found}.")
    per_day = _penalty(table, "penalty_per_day", unit)
    cap = _penalty(table, "cap", unit) if "cap" in table else None
    if cap is not None and cap < per_day:
        raise ValueError(
            f"late.cap is {cap}, which is less than one day's penalty. It is the most that "
            f"lateness can cost, in {unit}, and not a number of days."
        )
    return LatePolicy(deadline, timedelta(minutes=minutes), unit, per_day, cap)


def _penalty(table: dict[str, Any], key: str, unit: str) -> float:
    amount = as_amount(table.get(key), f"late.{key}", unit.split()[0])
    if unit != "points" and (amount > 100 or 0 < amount < 1):
        raise ValueError(
            f"late.{key} is in percent, so it must be 0 or from 1 to 100, not {amount}. "
            "For a tenth, write 10."
        )
    return amount


def _deadline(moment: object, zone_name: object) -> datetime:
    if not isinstance(moment, datetime):
        found = "" if moment is None else f", not {moment}"
        raise ValueError(
            "late.deadline needs a date and a time with no quotation marks, as in "
            f"2027-03-05T23:59:00-05:00{found}."
        )
    if not 1970 < moment.year < 9999:
        raise ValueError(f"late.deadline is in the year {moment.year}.")
    if zone_name is None:
        if moment.tzinfo is None:
            raise ValueError(
                'late.deadline has no time zone. Add a line such as time_zone = "America/New_York",'
                " or end it with its offset from UTC, as in 2027-03-05T23:59:00-05:00."
            )
        return moment
    # Here, since Pyodide may lack it, and a student's rubric has no deadline.
    import zoneinfo

    try:
        zone = zoneinfo.ZoneInfo(str(zone_name))
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        advice = "" if zoneinfo.available_timezones() else " First run: pip install tzdata"
        raise ValueError(
            f'late.time_zone must be a name such as "America/New_York", not {zone_name!r}.{advice}'
        ) from None
    given = moment if moment.tzinfo else moment.replace(tzinfo=zone)
    local = datetime.fromtimestamp(given.timestamp(), zone)
    if local.utcoffset() != given.utcoffset():
        raise ValueError(
            f"late.deadline is {moment.isoformat()}, but clocks in {zone_name} then show "
            f"{local.isoformat()}."
        )
    return local
