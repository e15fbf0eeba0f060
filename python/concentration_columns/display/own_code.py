"""Runs a copy of a student's object along the engine's trace, until the two differ."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from itertools import product
from types import ModuleType
from typing import Any

from concentration_columns._spellings import camel_case
from concentration_columns.display import leash
from concentration_columns.display.faces import Cell, text_of
from concentration_columns.display.frame import Frame
from concentration_columns.display.picture import Picture
from concentration_columns.display.reading import show
from concentration_columns.display.step import Step
from concentration_columns.display.trace import Trace
from concentration_columns.display.words import counted, listed

_LINES_A_CALL = 200_000
_MORE_LINES_A_CELL = 2_000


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


class OwnCode(ABC):
    def __init__(self, original: object) -> None:
        self._original = original
        picture = show(original)
        self._lines = _LINES_A_CALL + _MORE_LINES_A_CELL * picture.rows * picture.cols
        self.subject = self.fresh_copy()

    @abstractmethod
    def follow(self, frame: Frame, step: Step) -> Frame:
        """Does this step with the student's code. Raises Difference unless it agrees."""

    def beside(self, trace: Trace) -> Trace:
        frames = []
        for frame, step in zip(trace._frames, trace, strict=True):
            try:
                frames.append(self.follow(frame._replace(yours="same"), step))
            except Difference as difference:
                frames.append(self._last_frame(frame, difference))
                break
        title = f"{trace.title}, beside your {type(self._original).__name__}"
        return Trace(title, trace._pseudocode, trace._start, frames)

    def _last_frame(self, frame: Frame, difference: Difference) -> Frame:
        try:
            yours = show(self.subject)._lit(difference.your_marks)
        except (TypeError, ValueError):
            yours = Picture(1, ["no board"], numbered=False)
        marks = difference.engine_marks or frame.marks
        return frame._replace(caption=str(difference), marks=marks, yours=yours, differs=True)

    def fresh_copy(self) -> Any:
        try:
            return leash.run(lambda: _independent_copy(self._original), self._lines)
        except leash.Mishap as mishap:
            raise TypeError(
                f"a step-through works on a copy of your {type(self._original).__name__}, "
                f"but copying it {mishap}"
            ) from None

    def call(self, name: str, *args: object, read: Callable[[Any], Any] = lambda x: x) -> Any:
        """Calls a method. `read` gets its result while still on the leash, as a generator needs."""
        spelled = (getattr(self.subject, each, None) for each in (name, camel_case(name)))
        methods = [method for method in spelled if callable(method)]
        if not methods:
            raise Difference(f"Your {name} is not written yet, and this step needs it.")
        method = min(methods, key=_touches_nothing)
        try:
            result = leash.run(lambda: read(method(*args)), self._lines)
        except leash.Mishap as mishap:
            raise Difference(f"Your {name} {mishap}.") from None
        if result is None and _touches_nothing(method):
            raise Difference(f"Your {name} is not written yet, and this step needs it.")
        return result

    def expect_board(self, step: Step, method: str) -> None:
        expected = step.board
        try:
            yours = show(self.subject)
        except (TypeError, ValueError) as error:
            raise Difference(f"After your {method}, {error}.") from None
        if (yours.rows, yours.cols) != (expected.rows, expected.cols):
            raise Difference(
                f"After your {method} the board is {yours.rows} by {yours.cols}, "
                f"but it should still be {expected.rows} by {expected.cols}."
            )
        cells = product(range(yours.rows), range(yours.cols))
        faces = zip(cells, yours._faces, expected._faces, strict=True)
        wrong = [cell for cell, one, other in faces if text_of(one) != text_of(other)]
        if wrong:
            marks = dict.fromkeys(wrong, "≠")
            caption = (
                f"After your {method}, your board differs from the engine's in "
                f"{counted(len(wrong), 'cell')}: {listed(wrong)}."
            )
            raise Difference(caption, marks, marks)


def _touches_nothing(method: object) -> bool:
    """Whether it uses no attribute and no global name, as a starter's blank method does."""
    code = getattr(method, "__code__", None)
    return code is not None and set(code.co_names) <= {"NotImplementedError"}


def _independent_copy(original: object) -> object:
    # A module, as in `self.random = random`, cannot be copied and need not be.
    attributes = getattr(original, "__dict__", {}).values()
    memo: dict[int, Any] = {id(each): each for each in attributes if isinstance(each, ModuleType)}
    twin = copy.deepcopy(original, memo)
    # A board kept on the class would be shared with the original.
    for name in ("grid", "game_board", "gameBoard"):
        board = getattr(twin, name, None)
        if isinstance(board, list) and board is getattr(original, name):
            setattr(twin, name, copy.deepcopy(board, memo))
    return twin
