"""Runs a copy of a student's object along the engine's trace, until the two differ."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any, TypeGuard

from concentration_columns.display.pictures.faces import Cell
from concentration_columns.display.pictures.reading import show
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.step import Step
from concentration_columns.display.steps.step_html import NO_BOARD
from concentration_columns.display.steps.trace import Trace
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.in_process import in_this_process
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.objects import attribute_name, invoke
from concentration_columns.student_code.runner import ExecutionFailure
from concentration_columns.student_code.staleness import why_out_of_date
from concentration_columns.support.words import counted, listed

# The checks' limits are meant for boards of up to this many cells, and grow with a larger one.
_USUAL_CELLS = 150


def is_own_class(subject: object, engine_class: type) -> TypeGuard[type]:
    return isinstance(subject, type) and subject.__module__ != engine_class.__module__


def is_own_code(subject: object, engine_class: type, methods: Iterable[str]) -> bool:
    """Whether it is the student's own class, or a subclass that overrides one of `methods`."""
    return not isinstance(subject, engine_class) or any(
        getattr(type(subject), name) is not getattr(engine_class, name) for name in methods
    )


class Difference(Exception):
    """The student's code has parted from the engine. The message is the step's caption."""

    def __init__(
        self,
        caption: str,
        your_marks: Mapping[Cell, str] | None = None,
        engine_marks: Mapping[Cell, str] | None = None,
    ) -> None:
        super().__init__(caption)
        self.your_marks = your_marks or {}
        self.engine_marks = engine_marks


class NotWritten(Difference):
    """The step needs a method that the student has not started."""


class OwnCode(ABC):
    board_attribute: str
    methods: tuple[str, ...]

    def __init__(self, original: object, trace: Trace) -> None:
        self._original = original
        self._trace = trace
        scale, usual = max(1, trace[0].board.rows * trace[0].board.cols // _USUAL_CELLS), Limits()
        self._limits = Limits(
            lines=scale * usual.lines,
            output_kb=scale * usual.output_kb,
            cpu_seconds=scale * usual.cpu_seconds,
            wall_seconds=scale * usual.wall_seconds,
        ).lenient()

    @abstractmethod
    def follow(self, frame: Frame, step: Step) -> Frame:
        """Does this step with the student's code. Raises Difference unless it agrees."""

    def beside_the_engine(self, stop_quietly: bool = False) -> Trace:
        """With `stop_quietly`, a method that is not written ends the trace but is no difference."""
        trace, frames = self._trace, []
        problem = why_out_of_date(self._original, self.methods)
        with in_this_process({}) as self._transport:
            self.start_again()
            for frame, step in zip(trace._frames, trace, strict=True):
                try:
                    if problem:
                        raise Difference(problem)
                    frames.append(self.follow(frame._replace(yours="same"), step))
                except Difference as difference:
                    last = self._last_frame(frame, difference)
                    is_quiet = stop_quietly and isinstance(difference, NotWritten)
                    frames.append(last._replace(differs=not is_quiet))
                    break
        title = f"{trace.title}, beside your {type(self._original).__name__}"
        return Trace(title, trace._pseudocode, trace._start, frames)

    def _last_frame(self, frame: Frame, difference: Difference) -> Frame:
        try:
            yours = self.attempt("board", lambda: show(self.subject))._lit(difference.your_marks)
        except Difference:
            yours = NO_BOARD
        marks = difference.engine_marks or frame.marks
        return frame._replace(caption=str(difference), marks=marks, yours=yours)

    def start_again(self) -> None:
        name = type(self._original).__name__
        try:
            self.subject = self.attempt(name, lambda: invoke(self._copy))
        except Difference as difference:
            message = f"a step-through works on a copy of your {name}, and copying failed"
            raise TypeError(f"{message}. {difference}") from None

    def _copy(self) -> object:
        original = self._original
        # A module, as in `self.random = random`, cannot be copied and need not be.
        attributes = getattr(original, "__dict__", {}).values()
        memo: dict[int, Any] = {id(one): one for one in attributes if isinstance(one, ModuleType)}
        twin = copy.deepcopy(original, memo)
        # A board kept on the class would be shared with the original.
        name = attribute_name(twin, self.board_attribute) or ""
        board = getattr(twin, name, None)
        if isinstance(board, list) and board is getattr(original, name):
            setattr(twin, name, copy.deepcopy(board, memo))
        return twin

    def attempt(self, method: str, work: Callable[[], Any]) -> Any:
        """What `work` gives under the checks' runner. A failure is put down to `method`."""
        self._transport.begin(method, self._limits)
        try:
            return self._transport.attempt(work)
        except ExecutionFailure as failure:
            places = (f" (line {p.line}, in {p.function}: {p.source})" for p in failure.places[-1:])
            caption = f"Your {method} {failure.stop.what}{''.join(places)}."
        except Failure as failure:
            caption = failure.feedback.message
            if failure.feedback.cause == "not_started":
                caption = f"Your {method} is not written yet, and this step needs it."
                raise NotWritten(caption) from None
        raise Difference(caption)


def expect_board(yours: Sequence[Sequence[str]], step: Step, method: str) -> None:
    expected = step.board
    if list(map(len, yours)) != [expected.cols] * expected.rows:
        widths = " or ".join(map(str, sorted({len(row) for row in yours}) or [0]))
        raise Difference(
            f"After your {method} the board is {len(yours)} by {widths}, "
            f"but it should still be {expected.rows} by {expected.cols}."
        )
    cells = ((r, c, text) for r, row in enumerate(expected.grid) for c, text in enumerate(row))
    if wrong := [(row, col) for row, col, text in cells if yours[row][col] != text]:
        marks = dict.fromkeys(wrong, "≠")
        caption = (
            f"After your {method}, your board differs from the engine's in "
            f"{counted(len(wrong), 'cell')}: {listed(wrong)}."
        )
        raise Difference(caption, marks, marks)
