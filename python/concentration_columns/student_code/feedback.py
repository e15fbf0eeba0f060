"""Why a student's code failed, as plain data. Decide by its fields, never by its wording."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from concentration_columns.support.pickling import Stored

Cell = tuple[int, int]
Cause = Literal["wrong", "not_started", "crash", "limit", "backstop", "unreadable", "grader"]

CELL_NOT_RUN = "its cell has not been run"
DEFINED_TWICE = "it is defined twice"
INDENTED_TOO_FAR = "it is indented too far"
OUTSIDE_ITS_CLASS = "a method is outside its class"
MISSPELLED = "a name is misspelled"
NEVER_RUN = (CELL_NOT_RUN, DEFINED_TWICE, INDENTED_TOO_FAR, OUTSIDE_ITS_CLASS, MISSPELLED)
"""The mistakes that keep the code from running at all, so that no board can show them."""


@dataclass(frozen=True)
class Panel(Stored):
    """What to draw under a title: a board of cells, or text with one character a cell."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    marked: tuple[Cell, ...] = ()
    is_text: bool = False


@dataclass(frozen=True)
class Feedback(Stored):
    """Why a check failed."""

    message: str
    mistake: str | None = None
    """The mistake's name, the same for every student who makes it."""
    panels: tuple[Panel, ...] = ()
    details: str = ""
    """Preformatted text, such as the student's lines of a traceback."""
    reproduce: str = ""
    """A few lines of Python that show the failure."""
    cause: Cause = "wrong"
    mend_first: tuple[str, ...] = ()
    """The failing parts that this check depends on."""
    in_setup: bool = False
    """The cause is outside the lab's logic, as a missing name is, so it may fail any part."""
    missing_name: str = ""
    missing_module: str = ""
    missing_file: str = ""
    worker_was_lost: bool = False
    is_unsure: bool = False
    """The check could not make sense of the answer, which a person might."""
    machine_cause: str = ""
    """Why this may come from where the code ran, and not from the code. For the instructor."""


class Failure(BaseException):
    """Ends a check. Not an Exception, so that ``pytest.raises(Exception)`` cannot excuse it."""

    def __init__(self, feedback: Feedback, raised: Sequence[str] = ()) -> None:
        """`raised` names the built-in classes of the student's exception, if there was one."""
        BaseException.__init__(self, feedback.message)
        self.feedback = feedback
        self.raised = raised
        self.case: Callable[[Any], None] | None = None
        """A check of just the small position that shows it, if there is one."""
        self.attribute = ""
        """The attribute of the student's object that was left wrong, if that is the failure."""

    def __str__(self) -> str:
        return self.feedback.message

    def seen_by(self, case: Callable[[Any], None]) -> "Failure":
        self.case = case
        return self

    def about(self, attribute: str) -> "Failure":
        self.attribute = attribute
        return self

    def on(self, panels: Sequence[Panel], reproduce: str) -> "Failure":
        """This failure, with the position in which it happened."""
        if self.feedback.cause in ("not_started", "unreadable", "grader"):
            return self
        if self.feedback.mistake in NEVER_RUN:
            return self
        if self.feedback.cause in ("limit", "backstop"):
            reproduce = f"# Save your work first, and be ready to interrupt this.\n{reproduce}"
        return Failure(replace(self.feedback, panels=tuple(panels), reproduce=reproduce))


def wrong(
    message: str,
    mistake: str | None = None,
    panels: Sequence[Panel] = (),
    reproduce: str = "",
    details: str = "",
) -> Failure:
    """The failure for a wrong answer."""
    return Failure(Feedback(message, mistake, tuple(panels), details, reproduce))


def wrongly_set_up(
    message: str, mistake: str | None = None, panels: Sequence[Panel] = (), reproduce: str = ""
) -> Failure:
    """The failure for a name or a form that is not the handout's, whatever the logic is like."""
    return Failure(Feedback(message, mistake, tuple(panels), reproduce=reproduce, in_setup=True))


def not_started(message: str, missing_name: str = "") -> Failure:
    return Failure(Feedback(message, cause="not_started", missing_name=missing_name))


def unreadable(message: str, details: str = "", machine_cause: str = "") -> Failure:
    return Failure(
        Feedback(message, details=details, cause="unreadable", machine_cause=machine_cause)
    )


def grader_fault(details: str) -> Failure:
    message = (
        "The checker itself had an error. Your code may be right. "
        "Please try again, and if it happens again show this to your instructor."
    )
    return Failure(Feedback(message, details=details, cause="grader"))


def not_sendable(error: Exception) -> Failure:
    return grader_fault(f"A test may pass only plain data to the student's code: {error}")
