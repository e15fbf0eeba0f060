"""Reads a time as a course site spells it."""

import re
import unicodedata
from datetime import datetime

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
# A file's name cannot hold a colon, so Brightspace writes 900 AM.
_CLOCK = (
    r"(?P<hour>\d{1,2})[:_.]?(?P<minute>\d\d)(?::(?P<second>\d\d))? ?(?:(?P<half>[ap])\.?m\.?)?"
)
_DATES = (
    r"(?P<day>\d{1,2})[ .-]+(?P<month>[a-z]{3,})[ .-]+(?P<year>\d{4})",
    r"(?P<month>[a-z]{3,})\.? (?P<day>\d{1,2}) (?P<year>\d{4})",
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
)


def site_time(text: str) -> datetime | None:
    """None unless it is certain: 03/02/2026 is not, nor is a month in another language."""
    text = " ".join(unicodedata.normalize("NFKC", text).lower().replace(",", " ").split())
    for date in _DATES:
        if found := re.fullmatch(rf"(?:[a-z]+ )?{date} {_CLOCK}", text):
            break
    else:
        return None
    named = (n for n, month in enumerate(_MONTHS, 1) if month.startswith(found["month"]))
    month = int(found["month"]) if found["month"].isdecimal() else next(named, 0)
    hour = int(found["hour"])
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "p")
    clock = (hour, int(found["minute"]), int(found["second"] or 0))
    try:
        return datetime(int(found["year"]), month, int(found["day"]), *clock)
    except ValueError:
        return None
