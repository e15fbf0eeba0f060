"""In a browser, turns endless recursion through C into a RecursionError instead of a crash.

Each `str(self)`, `==` or the like takes the browser's own stack, which Python cannot see and which
ends before the recursion limit. It also takes C's stack in proportion, and Python does watch that.
A plain call from Python to Python takes neither, so ordinary recursion keeps its whole depth.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Chromium crashes at between 320 and 400 kB. This allows about 250 levels of f"{self}".
_BYTES = 160 * 1024


@contextmanager
def guarded_stack() -> Iterator[None]:
    if sys.platform != "emscripten":
        yield
        return
    from ctypes import c_size_t, c_void_p, pythonapi

    if not hasattr(pythonapi, "PyUnstable_ThreadState_SetStackProtection"):
        yield
        return
    # An address fits ctypes' default of an int here, as it has 32 bits.
    thread = c_void_p(pythonapi.PyThreadState_Get())
    end = c_void_p(pythonapi.emscripten_stack_get_current() - _BYTES)
    pythonapi.PyUnstable_ThreadState_SetStackProtection(thread, end, c_size_t(_BYTES))
    try:
        yield
    finally:
        pythonapi.PyUnstable_ThreadState_ResetStackProtection(thread)
