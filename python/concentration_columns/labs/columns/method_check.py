"""Tries a method on many positions, and shrinks the first that fails."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from concentration_columns.labs.columns import probes
from concentration_columns.labs.columns.positions import Position
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, Feedback, wrong

SHOW_GRID = 'print(*manager.grid, sep="\\n")'
_MOST_SHRINKING_TRIES = 150


def perform(student: Examinee, position: Position, method: str, *args: object) -> Any:
    return student.run(probes.perform, position.rows, position.symbols, method, *args)


def expect_a_fresh_start(student: Examinee, method: str) -> None:
    """One manager's second call must not be coloured by its first."""
    earlier, later = Position(("aaa",)), Position(("abc",))
    code = earlier.code(
        student.name_of("BlockManager"),
        f"manager.{method}()",
        f"manager.grid = {[list(row) for row in later.rows]}",
        f"print(manager.{method}())",
    )
    expected = perform(student, later, method)["result"]
    panels = [earlier.panel("first board"), later.panel("second board")]
    try:
        found = student.run(probes.perform_again, earlier.rows, later.rows, method)
    except Failure as failure:
        raise failure.on(panels, code) from None
    if found != expected:
        raise wrong(
            f"{method} is right for the second board alone, but not when the same manager has "
            "just used it on the first. Each call must start afresh, from self.grid: look for a "
            "result that is kept on self.",
            "keeps something from an earlier call",
            panels,
            code,
        )


def _any_position(position: Position) -> bool:
    return True


@dataclass(frozen=True)
class MethodCheck:
    judge: Callable[[Examinee, Position], None]
    """Raises Failure if the student's method is wrong in this position."""
    last_lines: Callable[[Position], list[str]]
    """The lines that call the method, for the student to paste."""
    name_mistake: Callable[[Examinee, Position], str | None] | None = None
    """For naming that needs further calls, which only the smallest failure deserves."""
    applies: Callable[[Position], bool] = _any_position

    def run(self, student: Examinee, positions: Iterable[Position]) -> None:
        for position in positions:
            if feedback := self._failure(student, position):
                raise self._explain(student, position, feedback)

    def _failure(self, student: Examinee, position: Position) -> Feedback | None:
        try:
            self.judge(student, position)
        except Failure as failure:
            return failure.feedback
        return None

    def _explain(self, student: Examinee, position: Position, feedback: Feedback) -> Failure:
        if feedback.cause in ("wrong", "crash"):
            student.restart("again")
            if self._failure(student, position) is None:
                return Failure(_left_over(feedback))
            position, feedback = self._shrink(student, position, feedback)
        if feedback.cause == "wrong" and feedback.panels and self.name_mistake:
            try:
                name = feedback.mistake or self.name_mistake(student, position)
            except Failure:
                name = None
            feedback = replace(feedback, mistake=name)
        code = position.code(student.name_of("BlockManager"), *self.last_lines(position))
        return Failure(feedback).on(feedback.panels or [position.panel("the board")], code)

    def _shrink(
        self, student: Examinee, position: Position, feedback: Feedback
    ) -> tuple[Position, Feedback]:
        candidates = filter(self.applies, position.smaller())
        for _ in range(_MOST_SHRINKING_TRIES):
            if (candidate := next(candidates, None)) is None:
                break
            found = self._failure(student, candidate)
            if found and found.cause not in ("wrong", "crash"):
                break
            if found and found.cause == feedback.cause:
                position, feedback = candidate, found
                candidates = filter(self.applies, position.smaller())
        return position, feedback


def _left_over(feedback: Feedback) -> Feedback:
    return replace(
        feedback,
        message=f"{feedback.message}\nThis happens only after other boards have been used. Look "
        "for a global, a class attribute or a default argument that keeps its contents.",
        mistake="keeps something from an earlier call",
    )
