"""Keeps a debugger that is attached to this process from failing the code that we check."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Any

_MONITORING = getattr(sys, "monitoring", None)
_MONITORING_DEBUGGER_ID = 0


def is_being_debugged() -> bool:
    """By pydevd, as in VS Code, PyCharm and JupyterLab, or by pdb and its like."""
    pydevd: Any = sys.modules.get("pydevd")
    bdb: Any = sys.modules.get("bdb")
    return bool(
        (pydevd and getattr(pydevd, "get_global_debugger", bool)())
        or (bdb and isinstance(getattr(sys.gettrace(), "__self__", None), bdb.Bdb))
        or (_MONITORING and _MONITORING.get_tool(_MONITORING_DEBUGGER_ID))
    )


def children_left_alone() -> AbstractContextManager[None]:
    """pydevd would load itself into each new Python, where it and our meter break each other."""
    return getattr(sys.modules.get("pydevd"), "skip_subprocess_arg_patch", nullcontext)()
