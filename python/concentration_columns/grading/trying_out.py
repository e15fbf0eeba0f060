"""`cc.try_out`: runs a student's function where an endless loop cannot freeze the notebook."""

from collections.abc import Callable
from typing import TypeVar

from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.in_process import InProcess
from concentration_columns.student_code.interruption import briefly_if_interrupted
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.objects import invoke
from concentration_columns.support.words import brief

T = TypeVar("T")

_MOST_CHARACTERS_OF_A_RUNAWAY = 1500


def try_out(function: Callable[..., T], *args: object) -> T | None:
    """Calls `function(*args)` as usual, but stops an endless loop, as cc.check does.

    What it printed appears when it has ended. If it is stopped or crashes, you are told why, and
    the result is None.

    >>> try_out(print, "hello")
    hello
    """
    if not callable(function):
        raise TypeError(
            f"Pass the function itself, with no brackets: cc.try_out(main), not {brief(function)}."
        )
    transport, printed, result, why = InProcess({}, ()), b"", None, None

    def work() -> T:
        nonlocal printed
        try:
            answer: T = invoke(function, *args)
            return answer
        finally:
            printed = transport.runner.console.printed()

    transport.set_limits(Limits().lenient())
    with briefly_if_interrupted():
        try:
            result = transport.attempt(work)
        except Failure as failure:
            why = failure.feedback
    text = printed.decode("utf-8", "replace")
    if why and why.cause == "limit" and len(text) > _MOST_CHARACTERS_OF_A_RUNAWAY:
        text = f"{text[:_MOST_CHARACTERS_OF_A_RUNAWAY]}\n… and so on.\n"
    print(text, end="")
    if why:
        print(f"{why.message}\n{why.details}".strip())
    return result
