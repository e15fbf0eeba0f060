"""How many things can usefully run at once."""

import os


def usable_processors() -> int:
    """Those that this process is allowed, which in a container may be fewer than the machine's."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
