"""Timing and memory, shared by several benchmarks."""

import os
import subprocess
import sys
import time
from collections.abc import Callable

Job = Callable[[], object]


def fastest(*preparations: Callable[[], Job], rounds: int = 7) -> list[float]:
    """The best time of each job, in seconds. They take turns, so noise falls on all alike."""
    best = [float("inf")] * len(preparations)
    for _ in range(rounds):
        for number, prepare in enumerate(preparations):
            job = prepare()
            start = time.perf_counter()
            job()
            best[number] = min(best[number], time.perf_counter() - start)
    return best


def environment_for(python: str) -> dict[str, str]:
    """Another Python must use its own install of the package, and not one on our PYTHONPATH."""
    is_ours = python == sys.executable
    return {name: value for name, value in os.environ.items() if is_ours or name != "PYTHONPATH"}


def peak_bytes(code: str) -> int:
    """The peak memory of a new Python that imports the package as cc and runs `code`."""
    program = f"""
import concentration_columns as cc, psutil, sys
{code}
if sys.platform == "linux":
    print(1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
elif sys.platform == "win32":
    print(psutil.Process().memory_info().peak_wset)
else:
    import resource
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
    return int(subprocess.check_output([sys.executable, "-c", program]))
