"""`cc.step_code`: the student's own code, line by line."""

import contextlib
import copy
import inspect
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from types import FunctionType, MethodType
from typing import Any

from concentration_columns.display.steps import code_story
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.step_html import NO_BOARD
from concentration_columns.display.steps.trace import Trace
from concentration_columns.grading.check_runner import DEFAULT_SEED, CheckRunner
from concentration_columns.grading.hints.evidence import finding_in
from concentration_columns.grading.in_session import checks_of
from concentration_columns.grading.recorded_case import RecordedCase, recorded_case, while_recording
from concentration_columns.grading.reports import as_text
from concentration_columns.grading.reports.report import CheckResult, first_to_fix
from concentration_columns.student_code.feedback import CELL_NOT_RUN, Failure, Feedback
from concentration_columns.student_code.in_process import in_this_process
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.objects import invoke, is_stub, items_of
from concentration_columns.student_code.recording.reach import Reach
from concentration_columns.student_code.recording.recorder import EnoughRecorded, Recorder
from concentration_columns.student_code.recording.run import Run
from concentration_columns.student_code.staleness import why_call_is_out_of_date
from concentration_columns.support.words import brief

_NO_TEXT = (
    "Python cannot find the text of this code, or it has changed since Python read it. "
    "Write it with def, in a file or a notebook's cell, and run that again."
)


def step_code(code: object, /, *args: Any, **options: Any) -> Trace:
    """Step through your own code, line by line, with its variables and its board.

    cc.step_code(manager.find_matches)    one call. More arguments go to your function
    cc.step_code(BlockManager)            the first board on which a check of your class fails
    cc.step_code(BlockManager, "cascade") the same for one part. It takes seed and lab, as cc.check

    A function of the lab that is given none of its arguments is treated as a class is. Your code
    runs on copies, so nothing of yours changes. A long call is stopped early.
    """
    caller = sys._getframe(1).f_globals
    is_for_a_check = options.keys() <= {"part", "seed", "lab"}
    if not isinstance(code, type):
        _require_a_function(code)
        if not args and is_for_a_check and _needs_arguments(code, options):
            # Unless it is no function of the lab, and then its arguments are asked for.
            with contextlib.suppress(TypeError), Reach([code]).on_copies():
                return _of_the_checks(code, caller, **options)
        return _of_one_call(code, args, options)
    if args[1:] or not (is_for_a_check and isinstance((*args, "")[0], str | list | tuple)):
        raise TypeError(
            f'After a class, give only a part\'s name: cc.step_code({code.__name__}, "part"). For '
            "a board of your own, make an object and give its method: cc.step_code(mine.method)."
        )
    with Reach([code]).on_copies():
        return _of_the_checks(code, caller, *args, **options)


def _require_a_function(code: Any) -> None:
    if callable(code) and Reach([code]).functions:
        return
    if callable(code):
        raise TypeError(f"step_code shows code that you wrote, and {brief(code)} is not yours.")
    raise TypeError(
        "Pass your class, or a function with no brackets after it, as in "
        f"cc.step_code(manager.find_matches). This is {brief(code)}."
    )


def _needs_arguments(code: Any, options: dict[str, Any]) -> bool:
    """Whether it is a plain function that cannot be called with these alone."""
    try:
        inspect.signature(code).bind(**options)
    except TypeError:
        return isinstance(code, FunctionType) and code.__qualname__ == code.__name__
    return False


def _of_one_call(function: Any, args: tuple[Any, ...], options: dict[str, Any]) -> Trace:
    name = getattr(function, "__name__", "your function")
    if problem := why_call_is_out_of_date(function, args):
        return _nothing_to_show(problem)
    try:
        inspect.signature(function).bind(*args, **options)
    except TypeError as error:
        if "'self'" in str(error):
            owner = function.__qualname__.partition(".")[0]
            raise TypeError(
                f"Give the method of an object, as in cc.step_code(mine.{name}), or the class and "
                f'a part\'s name: cc.step_code({owner}, "{name}").'
            ) from None
        raise TypeError(
            f"{name}{inspect.signature(function)} cannot be called: {error}. Put its arguments "
            f"after it: cc.step_code({name}, ...)."
        ) from None
    reach, feedback = Reach([function, *args, *options.values()]), None
    with in_this_process({}) as transport, reach.on_copies() as memo:
        call = _on_copies(function, args, options, memo)
        recorder = Recorder((), transport.runner.console.printed, stops=True)

        def work() -> None:
            try:
                if inspect.isgenerator(result := invoke(call)):
                    items_of(result)
            except EnoughRecorded:
                pass

        transport.set_limits(while_recording(Limits()))
        try:
            with recorder.listening_to(reach.functions):
                transport.attempt(work)
        except Failure as failure:
            feedback = failure.feedback
    if not (recorder.run and recorder.run.moments):
        is_blank = is_stub(getattr(function, "__func__", function))
        return _nothing_to_show(
            f"{name} is not started." if is_blank else feedback.message if feedback else _NO_TEXT
        )
    run = Run.from_data(recorder.run.as_data())
    return _trace(RecordedCase(run, feedback), f"Your {name}, line by line")


def _on_copies(
    function: Any, args: tuple[Any, ...], options: dict[str, Any], memo: dict[int, Any]
) -> Callable[[], object]:
    try:
        if isinstance(function, MethodType):
            function = MethodType(function.__func__, copy.deepcopy(function.__self__, memo))
        else:
            function = copy.deepcopy(function, memo)
        args, options = copy.deepcopy((args, options), memo)
    except Exception as error:
        raise TypeError(
            f"step_code works on copies of your values, and one cannot be copied: {error}"
        ) from None
    return lambda: function(*args, **options)


def _of_the_checks(
    subject: object,
    caller: dict[str, Any],
    part: Any = None,
    *,
    seed: int = DEFAULT_SEED,
    lab: Any = None,
) -> Trace:
    with checks_of(subject, part, seed, lab, caller) as (runner, parts):
        results: list[CheckResult] = []
        for name in parts:
            results += runner.run_part(runner.rubric.part(name))
            # A later part may fail only because of this one.
            if (first := first_to_fix(results)) and not (
                first.feedback and first.feedback.mend_first
            ):
                break
        return trace_of_results(runner, results)


def trace_of_results(runner: CheckRunner, results: Iterable[CheckResult]) -> Trace:
    """Of the failure to fix first or, if there is none, of an example."""
    visible = [each for each in results if not each.hidden]
    # A main that Python does not have yet must not hide the methods that it has.
    visible = [each for each in visible if each.mistake != CELL_NOT_RUN] or visible
    if (failed := first_to_fix(visible)) and (feedback := failed.feedback):
        if case := recorded_case(runner, failed):
            assert case.feedback, "it has failed again"
            words = runner.rubric.variant.reworded(case.feedback.message)
            words = " ".join([words, *as_text.headlines(feedback)[: bool(feedback.mend_first)]])
            case = case._replace(feedback=replace(case.feedback, message=words))
            what = failed.part if case.run.wanted else "code"
            title = f'Your {what} fails the check "{failed.title}"'
            return _trace(case, title, points=runner.rubric.hints)
        return _nothing_to_show(f"No call of yours could be recorded. {feedback.message}")
    passed = [each for each in visible if each.passed]
    parts = runner.rubric.variant.definition.parts
    # The last method, since the student has most likely just written it.
    names = [*reversed(dict.fromkeys(each.part for each in passed))]
    for name in sorted(names, key=lambda name: parts[name].function):
        example = recorded_case(runner, next(each for each in passed if each.part == name))
        if example and (example.run.wanted or name == passed[0].part):
            title = f"No mistake found in what you have written. Here is your {name}"
            return _trace(example, title)
    unwritten = (each.feedback.message for each in visible if each.feedback)
    return _nothing_to_show(_NO_TEXT if passed else next(unwritten, "This part has no check."))


def _trace(case: RecordedCase, title: str, points: bool = True) -> Trace:
    """`points` is whether it may point at a line."""
    problem = case.feedback.message if case.feedback else ""
    if case.run.is_cut and not case.feedback:
        # Nothing says that it would never end, but a loop may be seen to be stuck.
        case = case._replace(feedback=Feedback("", cause="limit"))
    finding = finding_in(case) if points else None
    if finding and not (problem or finding.is_stuck):
        finding = None
    return code_story.trace(case.run, title, problem, finding and finding[:2])


def _nothing_to_show(caption: str) -> Trace:
    frame = Frame(caption, "", {}, {}, {}, differs=True)
    return Trace("Nothing to step through", ("",), NO_BOARD, [frame])
