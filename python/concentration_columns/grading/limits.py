"""The limits on a student's code, and what the student is told about each."""

from dataclasses import dataclass

from concentration_columns.labs.feedback import ENDLESS_PRINTING, Feedback


@dataclass(frozen=True)
class Limits:
    lines: int = 500_000
    """The student's own lines run by one call."""
    output_kb: int = 200
    """Printed by one call."""
    memory_mb: int = 512
    """Added to what the process held when the check began."""
    cpu_seconds: float = 5
    """For one check. It catches the work that is done without running a line."""
    wall_seconds: float = 30
    """For one call. Only a backstop, for code that waits instead of working."""

    def too_many_lines(self) -> Feedback:
        return Feedback(
            f"Your code was stopped after running {self.lines:,} lines in one call. "
            "Look for a loop that never ends.",
            "endless loop",
            cause="limit",
        )

    def too_much_output(self) -> Feedback:
        return Feedback(
            f"Your code was stopped after printing {self.output_kb:,} kB in one call. "
            "Look for a print inside a loop that never ends.",
            ENDLESS_PRINTING,
            cause="limit",
        )

    def too_much_memory(self) -> Feedback:
        return Feedback(
            f"Your code was stopped for needing more than {self.memory_mb:,} MB of memory. "
            "Look for a list or a string that grows without end.",
            "out of memory",
            cause="limit",
        )

    def too_much_cpu(self) -> Feedback:
        return Feedback(
            f"Your code was stopped after computing for {self.cpu_seconds:g} s. "
            "Look for a loop or a calculation that never ends.",
            "endless loop",
            cause="limit",
        )

    def too_long_a_wait(self) -> Feedback:
        return Feedback(
            f"Your code had not finished after {self.wall_seconds:g} s. Either it waits for "
            "something that never happens, or this computer is very busy: try once more.",
            cause="backstop",
        )


def asked_for_input() -> Feedback:
    return Feedback(
        "Your code asks for keyboard input, but nobody is there to type while it is checked. "
        "Take the input() out of this part.",
        "waits for input",
        cause="crash",
    )


def ended_the_program() -> Feedback:
    return Feedback(
        "Your code ended the whole program instead of returning. "
        "Look for exit(), quit(), sys.exit() or os._exit().",
        "ended the program",
        cause="crash",
    )


def grader_fault(details: str) -> Feedback:
    return Feedback(
        "The checker itself went wrong here, which says nothing about your code. "
        "Please show this to your instructor.",
        details=details,
        cause="grader",
    )


def not_sendable(error: Exception) -> Feedback:
    return grader_fault(f"A test may pass only plain data to the student's code: {error}")
