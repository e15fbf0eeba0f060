"""A student of the class, and which of the work that they have handed in counts."""

from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Any

from concentration_columns.lms.label import Site


@dataclass(frozen=True)
class Work:
    version: str = ""
    """A digest of the files, without the numbers that sites add to their names."""
    copy: str = ""
    """The name of the kept files. Empty for a result from a folder that kept none."""
    refusal: str = ""
    """Why the files could not be read."""
    late: bool | None = None
    submitted: datetime | None = None
    """Without a zone, it is the course site's own clock."""
    attempt: int = 0
    """Larger for later work, or 0 where the site does not tell."""
    source: str = ""
    """A digest of the path that it was read from."""
    added_as: str = ""
    """Its name, if it was graded by itself rather than with the class."""
    note: str = ""
    is_ahead: bool = False
    """The download that was last graded holds earlier work than this."""
    has_an_earlier_time: bool = False
    """Its time and lateness may be those of the work that it replaced."""
    ignored: str = ""
    """The name of the kept files that are not graded but define a class, if there are any."""


@dataclass(frozen=True)
class Member:
    """A student, or a group that hands in as one."""

    id: str
    name: str = ""
    work: Work | None = None
    site: Site | None = None
    """The site whose id this is."""
    replies: dict[str, str] = field(default_factory=dict)
    """By uploaded file, the name under which the site takes feedback back."""
    superseded: tuple[str, ...] = ()
    """The copies that counted before."""
    outcome: str = ""
    """The name of the kept outcome."""

    def to_dict(self) -> dict[str, Any]:
        data = asdict(self)
        if self.work and self.work.submitted:
            data["work"]["submitted"] = self.work.submitted.isoformat()
        return data

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Member":
        if work := data["work"]:
            submitted = work["submitted"] and datetime.fromisoformat(work["submitted"])
            work = Work(**{**work, "submitted": submitted})
        return cls(**{**data, "work": work, "superseded": tuple(data["superseded"])})


def updated(known: Member | None, arrival: Member) -> Member:
    """New work counts. Work that was replaced does not come back with an old download."""
    if known is None:
        return arrival
    old, new = known.work, arrival.work
    assert new, "it has just been handed in"
    if arrival.site and not (old and 0 < new.attempt < old.attempt):
        known = replace(known, name=arrival.name, site=arrival.site, replies=arrival.replies)
    if old is None:
        return replace(known, work=new)
    if new.copy == old.copy:
        old = replace(old, ignored=new.ignored)
        return replace(known, work=_seen_again(old, new, from_the_site=bool(arrival.site)))
    if not new.added_as and _is_older(new, old, known.superseded):
        superseded = tuple(dict.fromkeys(copy or new.copy for copy in known.superseded))
        return replace(known, work=replace(old, is_ahead=True), superseded=superseded)
    if old.added_as and not new.added_as:
        new = replace(new, note=f"The download has new work, which replaces {old.added_as}.")
    if new.added_as and not arrival.site and not new.submitted:
        # It may be a mended copy. If it is not, it came no sooner.
        new = replace(new, late=old.late, submitted=old.submitted, has_an_earlier_time=True)
    return replace(known, work=new, superseded=(*known.superseded, old.copy))


def _seen_again(old: Work, new: Work, from_the_site: bool) -> Work:
    if from_the_site and new.attempt >= old.attempt and (old.added_as or new.attempt):
        return new if old.added_as else replace(new, note=old.note)
    if new.added_as and new.submitted:
        return replace(old, submitted=new.submitted, late=None, has_an_earlier_time=False)
    return old if new.added_as else replace(old, is_ahead=False)


def _is_older(new: Work, old: Work, superseded: tuple[str, ...]) -> bool:
    if new.attempt and old.attempt and new.attempt != old.attempt:
        return new.attempt < old.attempt
    # A folder of the first release kept no files, so its download cannot be recognised.
    was_replaced = new.copy in superseded or ("" in superseded and bool(old.added_as))
    # In one and the same place, a change back to earlier work is a change like any other.
    return was_replaced and new.source != old.source
