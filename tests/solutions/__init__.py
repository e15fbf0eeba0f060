"""Right solutions to the labs, and wrong ones made from them by one small edit each."""

import re
from dataclasses import dataclass
from pathlib import Path

from concentration_columns import Rules

FOLDER = Path(__file__).parent
RIGHT = sorted(path for lab in ("columns", "concentration") for path in FOLDER.glob(f"{lab}/*.py"))
FOR_ANY_RULES = ("plain", "windows")
FILE_NAMES = {"columns": "block_manager.py", "concentration": "concentration.py"}


def under(rules, style="plain"):
    """A solution of Columns with its constants, and nothing else, changed for these rules."""
    text = (FOLDER / "columns" / f"{style}.py").read_text(encoding="utf-8")
    for name, value in {
        "DIRECTIONS": list(rules.steps.values()),
        "LINE_LENGTH": rules.line_length,
        "PIECE_LENGTH": rules.piece_length,
    }.items():
        text, count = re.subn(rf"(?m)^{name} = .*", f"{name} = {value}", text)
        assert count == 1, f"{style}.py has no constant {name}"
    return text


def with_numbers(text):
    """With each length written out where it is used, so that a slip can change just one."""
    for line, name, number in re.findall(r"(?m)^((\w+_LENGTH) = (\d)\n)", text):
        text = text.replace(line, "").replace(name, number)
    return text


def edited(lab, *edits):
    """The plain solution's text after these replacements, given as old, new, old, new...

    That of Columns is as last year's student has it: the classic numbers, and chosen pieces.
    """
    if lab == "columns":
        manager = with_numbers(under(Rules())).partition("def play(")[0]
        return replaced(manager + (FOLDER / "classic_main.txt").read_text(encoding="utf-8"), edits)
    return replaced((FOLDER / lab / "plain.py").read_text(encoding="utf-8"), edits)


def replaced(text, edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert text.count(old) == 1, f"{old!r} must occur once in the solution"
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
