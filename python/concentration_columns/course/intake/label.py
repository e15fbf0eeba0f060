"""What a name at the top of a download says."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Label:
    id: str
    name: str = ""
    late: bool | None = None
    file: str = ""
    attachment: str = ""
