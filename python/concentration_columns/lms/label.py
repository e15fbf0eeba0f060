"""What a name at the top of a download says."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Site = Literal["Canvas", "Moodle", "Blackboard", "Brightspace"]


@dataclass(frozen=True)
class Label:
    id: str
    name: str = ""
    late: bool | None = None
    file: str = ""
    attachment: int = 0
    """Canvas's number for the file, which grows with time."""
    attempt: str = ""
    """Tells a student's attempts apart, where the download holds them all."""
    submitted: datetime | None = None
    reply: str = ""
    """The name under which the site takes feedback back."""
    is_receipt: bool = False
