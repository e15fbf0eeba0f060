"""Answers to the names that released pickles hold, for what has moved since."""

import sys

# `import concentration_columns` loads this module, so it imports the rest only when asked.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType

# For each old module, where each of its names is now. "" is the package's public names.
_MOVED = {
    "_pickling": dict.fromkeys(("Stored", "restore"), "support.pickling"),
    "display.games": {},
    "display.games.columns_story": {"WellTrace": "migrations.pickles_v1"},
    "display.games.well": {"WellPicture": "migrations.pickles_v1"},
    "display.picture": {"Picture": ""},
    "display.step": {"Step": ""},
    "display.stored": {"restore": "support.pickling"},
    "display.trace": {"Trace": ""},
    "grading.report": dict.fromkeys(
        ("CheckResult", "PartResult", "Report"), "grading.reports.report"
    ),
    "labs.feedback": dict.fromkeys(("Feedback", "Panel"), "student_code.feedback"),
}
_PREFIX = "concentration_columns."


class _OldModules:
    """A finder and a loader. It is asked last, so it can never hide a real module."""

    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        if name.startswith(_PREFIX) and name.removeprefix(_PREFIX) in _MOVED:
            from importlib.machinery import ModuleSpec

            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: "ModuleSpec") -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        from importlib import import_module

        for name, home in _MOVED[module.__name__.removeprefix(_PREFIX)].items():
            setattr(module, name, getattr(import_module(f".{home}", "concentration_columns"), name))


def install() -> None:
    sys.meta_path.append(_OldModules())
