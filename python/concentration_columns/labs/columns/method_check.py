"""Tries a method on many positions, and finds out what is true of the code when one fails."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from concentration_columns._engine import Rules
from concentration_columns.labs.columns import probes
from concentration_columns.labs.columns.positions import CLASSIC, Position
from concentration_columns.labs.columns.wording import FOLLOWS_THE_CLASSIC_RULES, reminder
from concentration_columns.labs.judging import Mistakes, confirmed
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, Feedback, wrong

SHOW_GRID = 'print(*manager.grid, sep="\\n")'
_LAST_LINES = {
    "__str__": "print(repr(str(manager)))",
    "find_matches": "print(sorted(manager.find_matches()))",
    "cascade": f"print(manager.cascade())\n{SHOW_GRID}",
}
_KEPT = "keeps something from an earlier call"
_BATCH = 12
_MOST_SHRINKING_TRIES = 150


def _other_set_ups(rules: Rules) -> dict[Callable[..., Any], Feedback]:
    """If the code is right once the boards are set up in one of these ways, that is the cause."""
    return {
        probes.manager_filled_in_place: Feedback(
            "Yours is right only on the very grid that __init__ made. The checks put a new list of "
            "lists into self.grid, so expect that, and keep no other name for it.",
            "works only on its first grid",
            in_setup=True,
        ),
        partial(probes.manager_by_play, piece_length=rules.piece_length): Feedback(
            "Yours is right when your own methods have built the board, so it relies on something "
            "besides self.grid, such as a list of heights. self.grid must be the only record.",
            "keeps a second record of the board",
            in_setup=True,
        ),
        probes.manager_with_shared_symbols: Feedback(
            "Yours is right only when equal symbols are the very same object. Compare them with == "
            "or !=.",
            "compares symbols with `is`",
        ),
    }


@dataclass(frozen=True)
class MethodCheck:
    method: str
    verdict: Callable[[Position, Any], None]
    """Raises Failure if this outcome is wrong for the position."""
    control_positions: Callable[[Rules], Sequence[Position]]
    """Fixed positions on which a cause must hold too before it is named, the busiest first."""
    mistakes: Callable[[Position, Any], Mistakes] = lambda position, outcome: {}
    name_mistake: Callable[[Examinee, Position], str | None] | None = None
    """In place of `mistakes`, for naming that makes experiments of its own."""
    applies: Callable[[Position], bool] = lambda position: True
    action: Callable[..., Any] = probes.outcome_of
    bound_by_rules: Callable[[], Sequence["MethodCheck"]] = tuple
    """The checks that together tell which rules the method follows, if the rules matter to it."""

    def run(self, student: Examinee, positions: Iterable[Position]) -> None:
        positions = list(positions)
        for start in (0, *range(1, len(positions), _BATCH)):
            # The first goes alone, so that code which never ends is waited for only once.
            batch = positions[start : start + _BATCH if start else 1]
            try:
                self.judge(student, *batch)
            except Failure as failure:
                if not student.explains:
                    failure.case = partial(self._judge_each, batch)
                    raise
                tried = positions[: start + len(batch)]
                raise self._explained(student, tried, batch, failure.feedback) from None

    def judge(
        self, student: Examinee, *positions: Position, set_up: Any = probes.manager_with
    ) -> None:
        outcomes = self.outcomes(student, positions, set_up)
        for position, outcome in zip(positions, outcomes, strict=True):
            self.verdict(position, outcome)

    def outcomes(
        self, student: Examinee, positions: Iterable[Position], set_up: Any = probes.manager_with
    ) -> Any:
        calls = [(each.rows, each.symbols, each.arguments(self.method)) for each in positions]
        return student.run(probes.perform, self.method, calls, set_up, self.action)

    def expect_a_fresh_start(self, student: Examinee, earlier: Position, later: Position) -> None:
        """One manager's second call must not be coloured by its first."""
        self.run(student, [later])
        reset = f"manager.grid = {[list(row) for row in later.rows]}"
        code = f"{self._code(student, earlier)}\n{reset}\n{self._last_lines(later)}"
        panels = [earlier.panel("first board"), later.panel("second board")]
        calls = [(each.rows, each.arguments(self.method)) for each in (earlier, later)]
        try:
            outcome = student.run(probes.perform_in_turn, self.method, calls)
        except Failure as failure:
            raise failure.on(panels, code) from None
        try:
            self.verdict(later, outcome)
        except Failure:
            message = (
                f"{self.method} is right for the second board alone, but not when the same "
                "manager has just used it on the first. Each call must start afresh, from "
                "self.grid: look for something that it keeps or changes on self."
            )
            raise wrong(message, _KEPT, panels, code) from None

    def _explained(
        self, student: Examinee, tried: list[Position], batch: list[Position], feedback: Feedback
    ) -> Failure:
        if feedback.cause in ("wrong", "crash"):
            with suppress(Failure):
                return self._investigated(student, tried, batch, feedback)
        for position in batch if len(batch) > 1 else ():
            try:
                student.restart("again")
                self.judge(student, position)
            except Failure as failure:
                return self._shown(student, failure.feedback, position)
        return self._shown(student, feedback, *batch) if len(batch) == 1 else Failure(feedback)

    def _investigated(
        self, student: Examinee, tried: list[Position], batch: list[Position], feedback: Feedback
    ) -> Failure:
        """Any call here may go otherwise than it did before. Raises Failure at a limit."""
        first, second = student.once(
            f"{self} controls", lambda: [self._on_control_positions(student, run) for run in "12"]
        )
        control_positions = self.control_positions(student.rules)
        failed = [
            each for each, *both in zip(control_positions, first, second, strict=True) if all(both)
        ]
        if first != second:
            message = (
                f"{self.method} gave different answers for the same board. Look for a loop over "
                "a set that stops early, or for something that is kept from an earlier call."
            )
            wavering = Feedback(message, "gives different answers for the same board")
            return self._shown(student, wavering, *failed[:1])
        afresh = ((position, self._after_restart(student, position)) for position in batch)
        position, found = next((each for each in afresh if each[1]), (batch[0], None))
        if not found:
            return self._left_over(student, tried, feedback)
        smallest = self._shrunk(student, position, found)
        if again := self._after_restart(student, smallest):
            position, found = smallest, again
        with suppress(Failure):
            found = self._named(student, position, found, bool(failed))
        return self._shown(student, found, position)

    def _failure(self, student: Examinee, *positions: Position, **how: Any) -> Feedback | None:
        try:
            self.judge(student, *positions, **how)
        except Failure as failure:
            if failure.feedback.cause not in ("wrong", "crash"):
                raise
            return failure.feedback
        return None

    def _after_restart(
        self, student: Examinee, *positions: Position, **how: Any
    ) -> Feedback | None:
        student.restart("again")
        return self._failure(student, *positions, **how)

    def _on_control_positions(self, student: Examinee, stream: str) -> list[Feedback | None]:
        student.restart(stream)
        return [
            self._failure(student, position) for position in self.control_positions(student.rules)
        ]

    def _left_over(self, student: Examinee, tried: list[Position], feedback: Feedback) -> Failure:
        """For a failure that no board shows alone."""
        for earlier, later in zip(tried, [*tried[1:], tried[-1]], strict=True):
            if (found := self._after_restart(student, earlier, later)) and not self._after_restart(
                student, later
            ):
                message = (
                    f"{found.message}\nThis happens only after another board has been used. Look "
                    "for a global, a class attribute or a default argument that keeps its contents."
                )
                found = replace(found, message=message, mistake=_KEPT)
                return self._shown(student, found, earlier, later)
        message = f"{feedback.message}\nThis does not happen every time."
        return Failure(replace(feedback, message=message))

    def _shrunk(self, student: Examinee, position: Position, feedback: Feedback) -> Position:
        candidates: Iterator[Position] = filter(self.applies, position.smaller())
        with suppress(Failure):
            for _ in range(_MOST_SHRINKING_TRIES):
                if (candidate := next(candidates, None)) is None:
                    break
                found = self._failure(student, candidate)
                if found and (found.cause, found.mistake) == (feedback.cause, feedback.mistake):
                    position, candidates = candidate, filter(self.applies, candidate.smaller())
        return position

    def _named(
        self, student: Examinee, position: Position, feedback: Feedback, witnessed: bool
    ) -> Feedback:
        if feedback.in_setup:
            return feedback
        rules, control_positions = student.rules, self.control_positions(student.rules)
        if rules != CLASSIC and student.once(f"{self} classic", lambda: self._is_classic(student)):
            message = f"{feedback.message}\n{reminder(rules)}"
            return replace(feedback, message=message, mistake=FOLLOWS_THE_CLASSIC_RULES)
        for set_up, cause in _other_set_ups(rules).items() if witnessed else ():
            if not self._after_restart(student, *control_positions, set_up=set_up):
                feedback = replace(feedback, mistake=cause.mistake, in_setup=cause.in_setup)
                return replace(feedback, message=f"{feedback.message}\n{cause.message}")
        if (plain := position.in_plain_letters()) and not self._after_restart(student, plain):
            message = (
                f"{feedback.message}\nYours is right when this board is written with the letters a "
                'to f. But a symbol can be any character except "." and white space.'
            )
            mistake = (
                "works only for some symbols" if feedback.cause == "wrong" else feedback.mistake
            )
            return replace(feedback, message=message, mistake=mistake)
        if feedback.mistake or feedback.cause != "wrong":
            return feedback
        if self.name_mistake:
            return replace(feedback, mistake=self.name_mistake(student, position))
        positions = [position, *control_positions]
        shown, *elsewhere = map(self.mistakes, positions, self.outcomes(student, positions))
        return replace(feedback, mistake=confirmed(shown, elsewhere))

    def _is_classic(self, student: Examinee) -> bool:
        def fails_under(rules: Rules) -> bool:
            checks = self.bound_by_rules()
            return any(
                each._after_restart(student, *each.control_positions(rules)) for each in checks
            )

        return fails_under(student.rules) and not fails_under(CLASSIC)

    def _shown(self, student: Examinee, feedback: Feedback, *positions: Position) -> Failure:
        panels = feedback.panels or [position.panel("the board") for position in positions[-1:]]
        code = "\n".join(self._code(student, position) for position in positions)
        failure = Failure(feedback).on(panels, code)
        failure.case = partial(self._judge_each, positions) if positions else None
        return failure

    def _judge_each(self, positions: Sequence[Position], student: Examinee) -> None:
        self.judge(student, *positions)

    def _code(self, student: Examinee, position: Position) -> str:
        return position.code(student.name_of("BlockManager"), self._last_lines(position))

    def _last_lines(self, position: Position) -> str:
        if self.method in _LAST_LINES:
            return _LAST_LINES[self.method]
        if self.method == "add_piece":
            return f"manager.add_piece({position.piece!r}, {position.column})\n{SHOW_GRID}"
        cells = ", ".join(map(str, sorted(position.cells)))
        return f"manager.remove_and_drop({'{' + cells + '}' if cells else 'set()'})\n{SHOW_GRID}"
