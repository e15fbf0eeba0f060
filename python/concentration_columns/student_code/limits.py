"""The limits on a student's code, and the reasons for which it is stopped."""

from dataclasses import asdict, dataclass
from typing import ClassVar, NamedTuple

from concentration_columns.student_code.feedback import Cause, Feedback

ENDLESS_PRINTING = "endless printing"
ENDLESS_CALCULATION = "endless loop or calculation"
OUT_OF_MEMORY = "out of memory"


class Stop(NamedTuple):
    """Why the code gave no answer."""

    what: str
    """Completes "Your code ..." in a check, and "Your find_matches ..." in a step-through."""
    advice: str = ""
    mistake: str | None = None
    cause: Cause = "crash"

    def feedback(self) -> Feedback:
        message = f"Your code {self.what.removesuffix('.')}. {self.advice}".rstrip()
        return Feedback(message, self.mistake, cause=self.cause)


ASKED_FOR_INPUT = Stop(
    "asks for input(), but nobody is there to type while it is checked",
    "Take the input() out of this part.",
    "waits for input",
)
STARTED_THE_DEBUGGER = Stop(
    "starts the debugger, which waits for someone to type",
    "Take out the breakpoint() or pdb.set_trace().",
    "starts the debugger",
)
ENDED_THE_PROGRAM = Stop(
    "tried to end the whole program instead of returning",
    "Look for exit(), quit(), sys.exit() or os._exit().",
    "ended the program",
)
CRASHED_PYTHON = Stop(
    "made the Python interpreter itself crash",
    "Look for very deep recursion after sys.setrecursionlimit, or for ctypes or os.abort().",
    "crashed the interpreter",
)
TOO_LARGE_AN_ANSWER = Stop(
    "gave an answer that is far too large to check",
    "Look for a list or a string that keeps growing.",
    OUT_OF_MEMORY,
    "limit",
)


@dataclass(frozen=True)
class Limits:
    lines: int = 500_000
    """The student's own lines run by one call."""
    output_kb: int = 200
    """Printed by one call."""
    memory_mb: int = 512
    """All that the code holds at once, with the libraries that it imports."""
    cpu_seconds: float = 5
    """For one check. It catches the work that is done without running a line."""
    wall_seconds: float = 30
    """For one call. Only a backstop, for code that waits instead of working."""
    spare_lines: ClassVar[int] = 0

    def lenient(self) -> "Limits":
        """For a check, where code that is only slow must keep its points."""
        return _LenientLimits(**asdict(self))

    def exceeded_by(self, memory: int, cpu_seconds: float, wall_seconds: float) -> Stop | None:
        """The limit that so much use has passed, if any. `memory` is in bytes."""
        if memory > self.memory_mb * 2**20:
            return self.too_much_memory()
        if cpu_seconds > self.cpu_seconds:
            return self.too_much_cpu()
        return self.too_long_a_wait() if wall_seconds > self.wall_seconds else None

    def too_many_lines(self) -> Stop:
        what = f"seems to run forever: it was stopped after {self.lines:,} lines in one call"
        if self.spare_lines:
            what = "seems to run forever, so it was stopped"
        return Stop(what, "Look for an endless loop.", "endless loop", "limit")

    def too_much_output(self) -> Stop:
        what = f"seems to run forever: it was stopped after printing {self.output_kb:,} kB"
        advice = "Look for a print inside an endless loop."
        return Stop(f"{what} in one call", advice, ENDLESS_PRINTING, "limit")

    def too_much_memory(self) -> Stop:
        what = f"was stopped for needing more than {self.memory_mb:,} MB of memory"
        advice = "Look for a list or a string that keeps growing."
        return Stop(what, advice, OUT_OF_MEMORY, "limit")

    def too_much_cpu(self) -> Stop:
        what = f"seems to run forever: it was stopped after computing for {self.cpu_seconds:g} s"
        return Stop(what, "Look for an endless loop or calculation.", ENDLESS_CALCULATION, "limit")

    def too_long_a_wait(self) -> Stop:
        advice = (
            "Either it waits for something that never happens, or this computer is very busy: "
            "try once more."
        )
        return Stop(f"had not finished after {self.wall_seconds:g} s", advice, None, "backstop")


class _LenientLimits(Limits):
    spare_lines = 10_000_000
