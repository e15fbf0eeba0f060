"""Answers to the names that released pickles hold, for what has moved since."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# For each old module, where each of its names is now. "" is the package's public names.
_MOVED = {
    "_pickling": {"restore": "support.pickling"},
    "display.games": {},
    "display.games.columns_story": {"WellTrace": "display.first_format"},
    "display.games.stepper": {"step_game": ""},
    "display.games.well": {"WellPicture": "display.first_format"},
    "display.picture": {"Picture": ""},
    "display.reading": {"show": ""},
    "display.step": {"Step": ""},
    "display.steppers": dict.fromkeys(("step_cascade", "step_check_match", "step_fill_board"), ""),
    "display.stored": {"restore": "support.pickling"},
    "display.trace": {"Trace": ""},
    "grading.notebook": {"check": ""},
    "grading.report": dict.fromkeys(
        ("CheckResult", "PartResult", "Report"), "grading.reports.report"
    ),
    "labs.feedback": dict.fromkeys(("Feedback", "Panel"), "student_code.feedback"),
}
_PREFIX = "concentration_columns."


class _OldModules:
    """A finder and a loader. It is asked last, so it can never hide a real module."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name.startswith(_PREFIX) and name.removeprefix(_PREFIX) in _MOVED:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for name, home in _MOVED[module.__name__.removeprefix(_PREFIX)].items():
            setattr(module, name, getattr(import_module(f".{home}", "concentration_columns"), name))


def install() -> None:
    sys.meta_path.append(_OldModules())
