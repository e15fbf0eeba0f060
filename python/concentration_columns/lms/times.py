"""Reads a time as a course site spells it."""

import re
import unicodedata
from datetime import datetime

from dateutil.parser import parse

# A file's name cannot hold a colon, so Brightspace writes 900 AM.
_CLOCK = re.compile(r"(?i)(?<= )(\d{1,2})[_.]?(\d\d)(?= ?(?:[ap]\.?m\.?)?$)")


def site_time(text: str) -> datetime | None:
    """None unless it is certain: 03/02/2026 is not, nor is a month in another language."""
    text = _CLOCK.sub(r"\1:\2", unicodedata.normalize("NFKC", text).strip())
    try:
        one = parse(text, default=datetime(2001, 1, 1, 1), ignoretz=True)
        other = parse(
            text, default=datetime(2004, 3, 2, 2), ignoretz=True, dayfirst=not text[:4].isdecimal()
        )
    except (ValueError, OverflowError):
        return None
    return one if one == other else None
