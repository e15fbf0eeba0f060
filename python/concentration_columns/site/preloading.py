"""Imports what every visit needs. It runs in the browser, and under Node.js as a site is built.

This is done before the student's files are mounted: each import would ask the page about those.
"""

import gc
import importlib
import sys
from types import ModuleType

_MODULES = (
    "pyodide_kernel",
    "concentration_columns.display.play.notebook",
    "concentration_columns.display.play.widget",
)
_NO_PIP = "This site cannot install packages. It already has all that the lessons and the lab need."


def preload() -> None:
    # The kernel and IPython import an installer and a terminal, which are slow to load and cannot
    # work here. The site has neither.
    cli = _stand_in("piplite.cli", get_transformed_code=_pip)
    _stand_in("piplite", piplite=_stand_in("piplite.piplite"), cli=cli)
    _stand_in("IPython.terminal.embed", embed=None)
    # Imports leave little garbage, and looking for it would take a quarter of their time.
    gc.disable()
    for name in _MODULES:
        importlib.import_module(name)
    gc.enable()


def _stand_in(name: str, **members: object) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members)
    return module


async def _pip(_arguments: list[str]) -> str:
    """The code that runs in the place of a line of %pip."""
    return f"print({_NO_PIP!r})"
