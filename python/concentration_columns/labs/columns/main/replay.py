"""Sorts the boards that main's managers held into turns, and asks the engine what happened."""

from dataclasses import dataclass, field
from typing import Any

from concentration_columns._engine import BlockManager, Rules
from concentration_columns.labs.columns.positions import engine_board, rows_in
from concentration_columns.student_code.feedback import Cell


@dataclass
class Moment:
    """A board that main() may print."""

    when: str
    rows: list[str]
    earliest_line: int
    line: int | None = None
    """Where it was printed, if it was."""


@dataclass
class Round:
    count: int
    directions: set[str]
    took_every_line: bool


@dataclass(eq=False)
class Turn:
    """A piece, or a board that was set up in another way, and the removals that followed."""

    manager: int
    name: str
    moments: list[Moment]
    last_rows: list[str]
    """The last moment's board, unless a removal was begun and not rightly finished."""
    is_a_drop: bool
    is_helped: bool
    """A method of the student's own added the piece."""
    rounds: list[Round] = field(default_factory=list)

    @property
    def lines(self) -> list[int]:
        return [moment.line for moment in self.moments if moment.line is not None]

    @property
    def is_shown(self) -> bool:
        return bool(self.lines) if self.is_a_drop else self.moments[-1].line is not None

    def boards_due(self) -> list[Moment]:
        """As with cascade, the boards that come and go within one call need not be printed."""
        first, *rest = self.moments
        is_unseen = self.is_helped and rest and rest[0].earliest_line == first.earliest_line
        return rest[-1:] if is_unseen else [first, *rest[-1:]]


def turns_of(rules: Rules, states: list[dict[str, Any]]) -> list[Turn]:
    turns: list[Turn] = []
    latest: dict[int, Turn] = {}
    for state in states:
        number, rows, line = state["manager"], state["rows"], state["line"]
        turn = None if "drop" in state else latest.get(number)
        before = turn.moments[-1].rows if turn else []
        if turn and (rounds := _rounds(rules, before, state)):
            turn.rounds += rounds
            when = f"the board after removing the lines that followed {turn.name}"
            turn.moments.append(Moment(when, rows, line))
        elif not (turn and matches_on(rules, before) and _blocks(rows) <= _blocks(before)):
            name = f"{state.get('drop', 'setting up the board')} of manager {number + 1}"
            first = Moment(f"the board just after {name}", rows, line)
            turn = Turn(number, name, [first], rows, "drop" in state, state.get("is_helped", False))
            turns.append(turn)
            latest[number] = turn
        turn.last_rows = rows
    return turns


def matches_on(rules: Rules, rows: list[str]) -> set[Cell]:
    return _engine(rules, rows).find_matches()


def _rounds(rules: Rules, before: list[str], state: dict[str, Any]) -> list[Round]:
    """The rounds that lead from one board to the other, whatever code played them."""
    engine, rounds = _engine(rules, before), []
    while cells := engine.find_matches():
        rounds.append(_round(engine, cells))
        engine.remove_and_drop(cells)
        if rows_in(engine) == state["rows"]:
            return rounds
    partial = _round(_engine(rules, before), {(row, col) for row, col in state.get("cells", ())})
    return [partial] if partial.directions else []


def _round(engine: BlockManager, cells: set[Cell]) -> Round:
    directions = {line.direction for line in engine.find_lines() if cells >= set(line.cells)}
    return Round(len(cells), set(directions), cells >= engine.find_matches())


def _engine(rules: Rules, rows: list[str]) -> BlockManager:
    """A board that the engine cannot hold has no lines."""
    try:
        return engine_board(rules, rows)
    except ValueError:
        return BlockManager(1, 1)


def _blocks(rows: list[str]) -> int:
    return sum(len(row) - row.count(".") for row in rows)
