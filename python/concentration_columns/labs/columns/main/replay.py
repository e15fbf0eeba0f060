"""Replays the calls of a student's main() on the engine, to learn what it should have printed."""

from dataclasses import dataclass, field
from typing import Any

from concentration_columns._engine import BlockManager
from concentration_columns.labs.columns.positions import engine_board, rows_in
from concentration_columns.labs.panels import board_panel, compare_boards
from concentration_columns.student_code.feedback import Cell, Failure, wrong


@dataclass
class ExpectedBoard:
    """A board that main() should print."""

    when: str
    rows: list[str]
    earliest_line: int
    line: int | None = None
    """Where it was printed, if it was."""


@dataclass
class Round:
    count: int
    directions: set[str]
    after_a_fall: bool


@dataclass
class Drop:
    name: str
    moments: list[ExpectedBoard]
    """The board with the new piece, then after each removal."""
    rounds: list[Round] = field(default_factory=list)
    lines_left: set[Cell] = field(default_factory=set)

    @property
    def is_shown(self) -> bool:
        return any(moment.line is not None for moment in self.moments)


@dataclass
class Manager:
    name: str
    symbols: str
    start: ExpectedBoard
    drops: list[Drop] = field(default_factory=list)
    last_rows: list[str] = field(default_factory=list)
    has_fallen: bool = False
    """Whether the lines now on the board were made by falling blocks."""


class Replay:
    def __init__(self, calls: list[dict[str, Any]]) -> None:
        self.managers: dict[int, Manager] = {}
        self.drops: list[tuple[Manager, Drop]] = []
        self.fault: Failure | None = None
        """The first time that a manager did something other than the engine does."""
        for call in calls:
            if call["method"] == "__init__":
                self._create(call)
                continue
            manager = self.managers[call["manager"]]
            try:
                engine = engine_board(call["before"], call.get("piece") or "")
            except ValueError as error:
                message = f"The checker cannot follow the board of {manager.name}: {error}"
                raise wrong(message) from None
            self._follow(manager, engine, call)

    def _create(self, call: dict[str, Any]) -> None:
        name = f"manager {len(self.managers) + 1}"
        start = ExpectedBoard(f"{name} before its first piece", call["after"], call["line"])
        self.managers[call["manager"]] = Manager(name, call["symbols"], start)

    def _follow(self, manager: Manager, engine: BlockManager, call: dict[str, Any]) -> None:
        method = call["method"]
        result: list[object] | None = None
        # main() may have assigned a grid of its own, whose lines were not made by a fall.
        manager.has_fallen &= call["before"] == manager.last_rows
        manager.last_rows = call["after"]
        if method == "add_piece":
            self._add(manager, engine, call)
        elif method == "find_matches":
            result = [list(cell) for cell in sorted(engine.find_matches())]
        elif method == "cascade":
            result = []
            while cells := engine.find_matches():
                self._remove(manager, engine, cells)
                result.append(len(cells))
            if result:
                self._expect(manager, engine, "the cascade", call)
        elif call["cells"] is not None and not call.get("raised"):
            cells = {(row, col) for row, col in call["cells"]}
            is_a_round = cells and cells == engine.find_matches()
            self._remove(manager, engine, cells)
            if is_a_round:
                self._expect(manager, engine, "removing the lines", call)
        if manager.drops:
            manager.drops[-1].lines_left = engine.find_matches()
        if self.fault is None and (call["after"], call.get("result")) != (rows_in(engine), result):
            self.fault = _fault(manager, call, rows_in(engine))

    def _add(self, manager: Manager, engine: BlockManager, call: dict[str, Any]) -> None:
        try:
            engine.add_piece(call["piece"], call["column"])
        except (ValueError, IndexError, TypeError):
            return
        if not manager.drops:
            manager.start.rows = call["before"]
        name = f"adding {call['piece']!r} to column {call['column']} of {manager.name}"
        drop = Drop(
            name, [ExpectedBoard(f"the board just after {name}", rows_in(engine), call["line"])]
        )
        manager.drops.append(drop)
        manager.has_fallen = False
        self.drops.append((manager, drop))

    def _remove(self, manager: Manager, engine: BlockManager, cells: set[Cell]) -> None:
        before = engine.find_matches()
        directions = {line.direction for line in engine.find_lines() if cells >= set(line.cells)}
        try:
            engine.remove_and_drop(cells)
        except (ValueError, IndexError):
            return
        if directions and manager.drops:
            manager.drops[-1].rounds.append(Round(len(cells), directions, manager.has_fallen))
        manager.has_fallen |= bool(before) and cells >= before

    def _expect(
        self, manager: Manager, engine: BlockManager, action: str, call: dict[str, Any]
    ) -> None:
        if manager.drops:
            drop = manager.drops[-1]
            when = f"the board after {action} that followed {drop.name}"
            drop.moments.append(ExpectedBoard(when, rows_in(engine), call["line"]))


def _fault(manager: Manager, call: dict[str, Any], expected: list[str]) -> Failure:
    panels = [board_panel("before", call["before"])]
    if call["after"] == expected:
        what = "did not give the right answer for this board"
    else:
        what = "left the wrong board"
        panels += compare_boards(expected, call["after"])
    return wrong(f"While main() ran, {call['method']} of {manager.name} {what}.", None, panels)
