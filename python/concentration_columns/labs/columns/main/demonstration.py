"""Checks of main(), the program that shows the student's managers at work."""

from itertools import combinations
from typing import Any

from concentration_columns.labs.columns.main.recording import record_main
from concentration_columns.labs.columns.main.replay import (
    Drop,
    ExpectedBoard,
    Manager,
    Replay,
    Round,
)
from concentration_columns.labs.columns.main.transcript import Transcript
from concentration_columns.labs.panels import board_panel, compare_boards
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong


class _Demonstration:
    """One run of main(). Only drops whose boards were printed count as shown."""

    def __init__(self, student: Examinee) -> None:
        self.run = _run_main(student, "main")
        self.replay = Replay(self.run["calls"])
        self.transcript = Transcript(self.run["output"])
        if not self.replay.drops:
            self.expect_no_outsiders()
            raise wrong(
                "main() never added a piece to one of your managers. It has to make the boards "
                "that it prints, by calling add_piece and the other methods.",
                "main does not use the managers",
            )
        for manager in self.replay.managers.values():
            if manager.drops:
                self.transcript.locate(manager)
        self.shown = [(manager, drop) for manager, drop in self.replay.drops if drop.is_shown]
        if not self.shown:
            raise self.replay.fault or self.not_printed(self.replay.drops[0][1].moments[0])
        if self.run["texts"] < len(self.shown) and _output_is_stored(student, self.run["output"]):
            raise wrong(
                "main() prints the same text even when the pieces are not added, so those boards "
                "are stored text. Print the managers themselves, with print(manager).",
                "prints a stored transcript",
            )
        self.managers = list({id(manager): manager for manager, _ in self.shown}.values())

    def expect_no_outsiders(self) -> None:
        if self.run["used_outsiders"]:
            raise wrong(
                "main() adds pieces to a manager that it did not make with BlockManager(...). "
                "Make the managers inside main(), so that every run starts from empty boards.",
                "a manager is made outside main",
            )

    def rounds(self) -> list[Round]:
        return [each for _, drop in self.shown for each in drop.rounds]

    def not_printed(self, moment: ExpectedBoard) -> Failure:
        later = (call["line"] for call in self.run["calls"] if call["method"] != "find_matches")
        end = next((n for n in later if n > moment.earliest_line), len(self.transcript.lines))
        where = f"It belongs after line {moment.earliest_line} of the output."
        instead = self.transcript.board_near(moment, end)
        if instead is None or instead == moment.rows or self._is_another_moment(instead):
            panels = [board_panel("not printed", moment.rows)]
            message = f"main() does not print {moment.when}, with one line for each row. {where}"
            return wrong(message, "a board is missing", panels)
        message = f"main() should print {moment.when}, but prints another. {where}"
        return wrong(message, "a printed board is wrong", compare_boards(moment.rows, instead))

    def _is_another_moment(self, rows: list[str]) -> bool:
        drops = self.replay.drops
        return any(m.rows == rows and m.line is not None for _, d in drops for m in d.moments)

    def lines_about(self, drop: Drop) -> tuple[int, int]:
        """The output from the last drop's boards to the next drop's."""
        earliest = drop.moments[0].earliest_line
        own = [moment.line for moment in drop.moments if moment.line is not None]
        others = [
            moment.line
            for _, other in self.shown
            if other is not drop
            for moment in other.moments
            if moment.line is not None
        ]
        start = max([earliest, *(line for line in others if own and line < own[0])])
        after = max([start, *own])
        return start, min((n for n in others if n >= after), default=len(self.transcript.lines))


def _run_main(student: Examinee, stream: str) -> Any:
    student.restart(stream)
    try:
        return student.run(record_main)
    except Failure as failure:
        raise failure.on([], "main()") from None


def _output_is_stored(student: Examinee, output: str) -> bool:
    student.restart("main")
    try:
        return bool(student.run(record_main, True)["output"] == output)
    except Failure:
        return False


def _demonstration(student: Examinee) -> _Demonstration:
    return student.once("main", lambda: _Demonstration(student))


def prints_boards(student: Examinee) -> None:
    """Prints each board at the start, after each piece and after each removal."""
    shown = _demonstration(student)
    if shown.replay.fault:
        raise shown.replay.fault
    for manager, drop in shown.replay.drops:
        if any(manager is each for each in shown.managers):
            for moment in (manager.start, *drop.moments):
                if moment.line is None:
                    raise shown.not_printed(moment)


def prints_counts(student: Examinee) -> None:
    """Prints how many blocks each round removes, until no line is left."""
    shown = _demonstration(student)
    for _, drop in shown.shown:
        if drop.lines_left:
            raise wrong(
                f"After {drop.name}, main() goes on with these lines still on the board. Keep "
                "removing until there are none.",
                "stopped after one round" if drop.rounds else "lines are left on the board",
                [board_panel("left behind", drop.moments[-1].rows, drop.lines_left)],
            )
        start, end = shown.lines_about(drop)
        numbers = iter(shown.transcript.numbers(start, end + 1) if drop.rounds else ())
        for number, each in enumerate(drop.rounds, 1):
            if each.count not in numbers:
                raise wrong(
                    f"After {drop.name}, round {number} removes {each.count} blocks, but main() "
                    f"does not print the number {each.count} for it. See lines {start + 1} to "
                    f"{end} of the output.",
                    "a count is wrong or missing",
                    [board_panel("with the new piece", drop.moments[0].rows)],
                )
    if not shown.rounds():
        raise wrong("No piece in main() makes a line yet, so there is no count to print.")


def two_managers(student: Examinee) -> None:
    """Shows two managers of different sizes and symbols."""
    shown = _demonstration(student)
    pairs = list(combinations(shown.managers, 2))
    if not pairs:
        shown.expect_no_outsiders()
        raise wrong(
            "main() adds pieces to only one manager and prints it. Show a second one too.",
            "only one manager",
        )
    pairs = [(one, other) for one, other in pairs if _size(one) != _size(other)]
    if not pairs:
        raise wrong("Give the managers in main() different sizes.", "the managers are alike")
    if all(one.symbols == other.symbols for one, other in pairs):
        raise wrong("Give the managers in main() different symbols.", "the managers are alike")


def _size(manager: Manager) -> tuple[int, int]:
    return len(manager.start.rows), len(manager.start.rows[0])


def shows_horizontal(student: Examinee) -> None:
    """Shows a horizontal line being removed."""
    _expect_line(student, "horizontal")


def shows_vertical(student: Examinee) -> None:
    """Shows a vertical line being removed."""
    _expect_line(student, "vertical")


def shows_diagonal(student: Examinee) -> None:
    """Shows a diagonal line being removed."""
    _expect_line(student, "diagonal")


def _expect_line(student: Examinee, kind: str) -> None:
    rounds = _demonstration(student).rounds()
    if not any(direction.startswith(kind) for each in rounds for direction in each.directions):
        raise wrong(
            f"No {kind} line is removed and printed in main(). Add pieces that make one.",
            f"no {kind} line is shown",
        )


def shows_chain(student: Examinee) -> None:
    """Shows a line that is formed by falling blocks."""
    if not any(each.after_a_fall for each in _demonstration(student).rounds()):
        raise wrong(
            "No piece in main() leads to a second round. Add one whose line, once removed, lets "
            "other blocks fall into a new line, and remove that too.",
            "no chain reaction is shown",
        )


def returns_to_first(student: Examinee) -> None:
    """Goes back to the first manager after the second."""
    order = [manager.name for manager, _ in _demonstration(student).shown]
    turns = [name for at, name in enumerate(order) if at == 0 or name != order[at - 1]]
    if len(set(turns)) == len(turns):
        raise wrong(
            "After using a second manager, main() should add a piece to the first one again and "
            "print it, to show that its board is still there.",
            "no return to the first manager",
        )


def same_every_run(student: Examinee) -> None:
    """Plays the same pieces every time it is run."""
    first = _demonstration(student).run
    second = _run_main(student, "main again")
    if _moves(first) != _moves(second):
        raise wrong(
            "main() played differently on a second run. Give each manager a seed, and also any "
            "other random generator that main() uses.",
            "main is not repeatable",
            reproduce="main()\nmain()",
        )


def _moves(run: Any) -> list[object]:
    return [(call["manager"], call["after"]) for call in run["calls"]]
