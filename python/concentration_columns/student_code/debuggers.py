"""Tells whether a person may pause this process, so that the clock says nothing of the code."""

import sys
from typing import Any

_MONITORING_DEBUGGER_ID = 0


def is_being_debugged() -> bool:
    """By pydevd, as in VS Code, PyCharm and JupyterLab, or by pdb and its like."""
    pydevd: Any = sys.modules.get("pydevd")
    bdb: Any = sys.modules.get("bdb")
    monitoring = getattr(sys, "monitoring", None)
    return bool(
        (pydevd and pydevd.get_global_debugger())
        or (bdb and isinstance(getattr(sys.gettrace(), "__self__", None), bdb.Bdb))
        or (monitoring and monitoring.get_tool(_MONITORING_DEBUGGER_ID))
    )
