"""Tries a method of BlockManager on positions, and names the mistake when one fails."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from concentration_columns._engine import Rules
from concentration_columns.authoring.case_check import KEEPS_SOMETHING, CaseCheck
from concentration_columns.authoring.judging import Mistakes, confirmed
from concentration_columns.labs.columns import probes
from concentration_columns.labs.columns.positions import CLASSIC, Position
from concentration_columns.labs.columns.wording import FOLLOWS_THE_CLASSIC_RULES, reminder
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, Feedback, Panel, wrong

SHOW_GRID = 'print(*manager.grid, sep="\\n")'
_LAST_LINES = {
    "__str__": "print(repr(str(manager)))",
    "find_matches": "print(sorted(manager.find_matches()))",
    "cascade": f"print(manager.cascade())\n{SHOW_GRID}",
}


def _other_set_ups(rules: Rules) -> dict[Callable[..., Any], Feedback]:
    """If the code is right once the boards are set up in one of these ways, that is the cause."""
    return {
        probes.manager_filled_in_place: Feedback(
            "Yours is right only on the list that __init__ made. The checks put a new list of "
            "lists into self.grid, so always use self.grid, and keep it in no other variable.",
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
            "Yours is right only when equal symbols are the same object. Compare them with == "
            "or !=.",
            "compares symbols with `is`",
        ),
    }


@dataclass(frozen=True)
class MethodCheck(CaseCheck[Position]):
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

    @property
    def subject(self) -> str:
        return self.method

    def outcomes(self, student: Examinee, cases: Iterable[Position], **how: Any) -> Any:
        calls = [(each.rows, each.symbols, each.arguments(self.method)) for each in cases]
        set_up = how.get("set_up", probes.manager_with)
        return student.run(probes.perform, self.method, calls, set_up, self.action)

    def require_right(self, case: Position, outcome: Any) -> None:
        self.verdict(case, outcome)

    def control_cases(self, student: Examinee) -> Sequence[Position]:
        return self.control_positions(student.rules)

    def smaller(self, case: Position) -> Iterable[Position]:
        return filter(self.applies, case.smaller())

    def panels(self, case: Position) -> Sequence[Panel]:
        return [case.panel("the board")]

    def code(self, student: Examinee, case: Position) -> str:
        return case.code(student.name_of("BlockManager"), self._last_lines(case))

    def expect_a_fresh_start(self, student: Examinee, earlier: Position, later: Position) -> None:
        """One manager's second call must not depend on its first."""
        self.run(student, [later])
        reset = f"manager.grid = {[list(row) for row in later.rows]}"
        code = f"{self.code(student, earlier)}\n{reset}\n{self._last_lines(later)}"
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
                "manager has just used it on the first. Each call must start again from "
                "self.grid: look for something that it keeps or changes on self."
            )
            raise wrong(message, KEEPS_SOMETHING, panels, code) from None

    def named(
        self, student: Examinee, case: Position, feedback: Feedback, witnessed: bool
    ) -> Feedback:
        if feedback.in_setup:
            return feedback
        rules, control_positions = student.rules, self.control_positions(student.rules)
        if rules != CLASSIC and student.once(f"{self} classic", lambda: self._is_classic(student)):
            message = f"{feedback.message}\n{reminder(rules)}"
            return replace(feedback, message=message, mistake=FOLLOWS_THE_CLASSIC_RULES)
        for set_up, cause in _other_set_ups(rules).items() if witnessed else ():
            if not self.after_restart(student, *control_positions, set_up=set_up):
                feedback = replace(feedback, mistake=cause.mistake, in_setup=cause.in_setup)
                return replace(feedback, message=f"{feedback.message}\n{cause.message}")
        if (plain := case.in_plain_letters()) and not self.after_restart(student, plain):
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
            return replace(feedback, mistake=self.name_mistake(student, case))
        positions = [case, *control_positions]
        shown, *elsewhere = map(self.mistakes, positions, self.outcomes(student, positions))
        return replace(feedback, mistake=confirmed(shown, elsewhere))

    def _is_classic(self, student: Examinee) -> bool:
        def fails_under(rules: Rules) -> bool:
            checks = self.bound_by_rules()
            return any(
                each.after_restart(student, *each.control_positions(rules)) for each in checks
            )

        return fails_under(student.rules) and not fails_under(CLASSIC)

    def _last_lines(self, position: Position) -> str:
        if self.method in _LAST_LINES:
            return _LAST_LINES[self.method]
        if self.method == "add_piece":
            return f"manager.add_piece({position.piece!r}, {position.column})\n{SHOW_GRID}"
        cells = ", ".join(map(str, sorted(position.cells)))
        return f"manager.remove_and_drop({'{' + cells + '}' if cells else 'set()'})\n{SHOW_GRID}"
