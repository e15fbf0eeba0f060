"""The labs that come with the package. Each is a folder here that has a parts.py."""

import importlib
from pathlib import Path

from concentration_columns.authoring.definition import LabDefinition
from concentration_columns.support.words import listed

_FOLDER = Path(__file__).parent
_FOUND = sorted(path.parent.name.replace("_", "-") for path in _FOLDER.glob("*/parts.py"))
LAB_NAMES = tuple(dict.fromkeys(["concentration", "columns", *_FOUND]))


def folder_of(name: str) -> Path:
    """Holds handout.md, starter.txt, rubric.toml and example_test.txt."""
    return _FOLDER / name.replace("-", "_")


def module_of(name: str) -> str:
    """Importing it loads all the lab's checks and probes."""
    return f"{__package__}.{folder_of(name).name}.parts"


def lab_definition(name: str) -> LabDefinition:
    if name not in LAB_NAMES:
        labs = listed(LAB_NAMES, len(LAB_NAMES))
        raise ValueError(f"There is no lab {name!r}. The labs are {labs}.")
    lab: LabDefinition = importlib.import_module(module_of(name)).LAB
    return lab
