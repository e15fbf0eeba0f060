"""Which of a student's submissions counts."""

from collections.abc import Sequence
from dataclasses import replace

from concentration_columns.submission.model import Submission


def counted_submissions(history: Sequence[Submission]) -> list[Submission]:
    """Each that has counted, in turn. The last one counts now.

    New work counts. Work that was replaced does not come back with an old download.
    """
    counted: list[Submission] = []
    seen: set[str] = set()
    for each in history:
        if "" in seen and not each.added_as:
            # A result with no stored files is taken to be of the first download that comes.
            seen.remove("")
            seen |= {each.copy} if counted[-1].added_as else set()
        if not counted or not _is_older(each, counted, seen):
            counted.append(_following(counted[-1], each) if counted else each)
        seen.add(each.copy)
    return counted


def _is_older(new: Submission, counted: list[Submission], seen: set[str]) -> bool:
    now, latest = counted[-1], max(each.attempt for each in counted)
    if new.added_as:
        return False
    if new.attempt and latest and new.attempt != latest:
        return new.attempt < latest
    # In one and the same place, a change back to earlier work is a change like any other.
    return new.copy in seen and new.copy != now.copy and new.source != now.source


def _following(old: Submission, new: Submission) -> Submission:
    """`new`, with what only the submission before it tells."""
    if not new.site:
        new = replace(new, name=old.name, site=old.site, feedback_names=old.feedback_names)
    if new.added_as and not new.submitted:
        # It may be a corrected copy. If it is not, it came no sooner.
        new = replace(new, late=old.late, submitted=old.submitted)
    if new.copy == old.copy:
        return replace(new, note=new.note or old.note)
    if old.added_as and not new.added_as:
        return replace(new, note=f"The download has new work, which replaces {old.added_as}.")
    return new
