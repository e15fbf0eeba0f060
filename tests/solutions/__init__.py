"""Right solutions to the labs, and wrong ones made from them by one small edit each."""

from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent
RIGHT = sorted(path for lab in ("columns", "concentration") for path in FOLDER.glob(f"{lab}/*.py"))
FILE_NAMES = {"columns": "block_manager.py", "concentration": "concentration.py"}


def edited(lab, *edits):
    """The plain solution's text after these replacements, given as old, new, old, new..."""
    text = (FOLDER / lab / "plain.py").read_text(encoding="utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert text.count(old) == 1, f"{old!r} must occur once in {lab}/plain.py"
        text = text.replace(old, new)
    return text


@dataclass(frozen=True)
class Wrong:
    lab: str
    name: str
    part: str
    """The part that must lose points."""
    mistake: str
    """The name that the feedback must give."""
    edits: tuple[str, ...]
    also: tuple[str, ...] = ()
    """Further parts whose own rules the one edit breaks."""

    @property
    def source(self):
        return edited(self.lab, *self.edits)
