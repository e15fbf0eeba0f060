"""`cc.try_out`: runs a student's function where an endless loop cannot freeze the notebook."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from concentration_columns.student_code.captured_io import CapturedIO, run_to_its_end
from concentration_columns.student_code.console import replaced
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.in_process import InProcess
from concentration_columns.student_code.interruption import briefly_if_interrupted
from concentration_columns.student_code.limits import ASKED_FOR_INPUT, Limits
from concentration_columns.student_code.objects import invoke
from concentration_columns.student_code.staleness import why_call_is_out_of_date
from concentration_columns.support.words import brief

T = TypeVar("T")

_MOST_CHARACTERS_OF_A_RUNAWAY = 1500
# Those of main, the most that any check allows.
_LIMITS = Limits(lines=3_000_000, output_kb=2000)
_KEEPS_ASKING = "Your code keeps asking for input(), so it was stopped."
_ONLY_ENTER = (
    "Like the checks of main, cc.try_out answered each input() by pressing Enter. "
    "To type answers yourself, call your function without cc.try_out."
)


def try_out(function: Callable[..., T], *args: object) -> T | None:
    """Calls `function(*args)` as usual, but stops an endless loop, as cc.check does.

    What it printed appears when it has ended. Like the checks of main, it answers input() with
    Enter. If it is stopped, crashes or is out of date, you are told why, and the result is None.

    >>> try_out(print, "hello")
    hello
    """
    if not callable(function):
        raise TypeError(
            f"Pass the function itself, with no brackets: cc.try_out(main), not {brief(function)}."
        )
    if problem := why_call_is_out_of_date(function, args):
        print(f"Nothing was run. {problem}")
        return None
    transport, result, why = InProcess({}, ()), None, None
    screens: list[CapturedIO] = []

    def work() -> Any:
        screens.append(screen := CapturedIO())
        with replaced(screen.replacements()):
            try:
                return run_to_its_end(lambda: invoke(function, *args))
            finally:
                transport.runner.console.printed()  # It flushes.

    transport.set_limits(_LIMITS.lenient())
    with briefly_if_interrupted():
        try:
            result = transport.attempt(work)
        except Failure as failure:
            why = failure.feedback
    text = screens[0].output.decode("utf-8", "replace")
    if why and why.mistake == ASKED_FOR_INPUT.mistake:
        why = replace(why, message=_KEEPS_ASKING, cause="limit")
    if why and why.cause == "limit" and len(text) > _MOST_CHARACTERS_OF_A_RUNAWAY:
        text = f"{text[:_MOST_CHARACTERS_OF_A_RUNAWAY]}\n… and so on.\n"
    print(text, end="")
    if why:
        print(f"{why.message}\n{why.details}".strip())
        if screens[0].pauses:
            print(_ONLY_ENTER)
    return result
