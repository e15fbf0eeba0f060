"""Tells the engine's events for a drop or a cascade as frames."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from concentration_columns import _engine
from concentration_columns._engine import BlockManager, Line, Outcome, Rules
from concentration_columns.display.pictures.faces import EMPTY, Cell, Face
from concentration_columns.display.pictures.game_picture import pile_picture
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.pictures.reading import show
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.trace import Trace
from concentration_columns.support.words import counted


def lines_in_words(rules: Rules) -> str:
    """Such as "of four or more". The directions go without saying if all of them count."""
    words = (
        "of {line} or more" if _runs_any_way(rules) else "of {line} or more, running {directions}"
    )
    return words.format_map(rules._words)


def _runs_any_way(rules: Rules) -> bool:
    return rules.directions == Rules().directions


def _search_line(rules: Rules) -> str:
    return f"  Find every line {lines_in_words(rules)}."


PSEUDOCODE = (
    START := "Start from the board as it is now.",
    LAND := "If there is a piece, land it in its column.",
    "Repeat, one round at a time:",
    FIND := _search_line(Rules()),
    STOP := "  If there is none, stop.",
    REMOVE := "  Remove all their blocks at once, and count them.",
    FALL := "  Let the blocks above fall into the gaps.",
    REPORT := "Report the count of each round.",
)
_ARROWS = {"horizontal": "→", "vertical": "↓"}
# Keeping every count in every step would make a long cascade's memory grow as its square.
_MOST_COUNTS_KEPT = 12


def pseudocode(rules: Rules) -> tuple[str, ...]:
    return tuple(_worded(line, rules) for line in PSEUDOCODE)


def finds(frame: Frame) -> bool:
    """Whether a frame of `trace` belongs to FIND, the one line whose words follow the rules."""
    return frame.line == FIND or frame.line not in PSEUDOCODE


def _worded(line: str, rules: Rules) -> str:
    return _search_line(rules) if line == FIND else line


def trace(manager: BlockManager, piece: Any, column: Any) -> Trace:
    events, start = _engine._record_cascade(manager, piece, column), show(manager)
    opening = Frame("This is the board before anything happens.", START, {}, {}, {})
    title = "The cascade of the board as it is now"
    if piece is not None:
        landing = next(events)
        events = chain([landing], events)
        _, symbols, (_, landed_in) = landing
        title = f"Dropping {symbols!r} in column {landed_in}"
    rules = manager.rules
    told = _CascadeStory(start, rules).frames(events)
    frames = (frame._replace(line=_worded(frame.line, rules)) for frame in told)
    return Trace(title, pseudocode(rules), start, chain([opening], frames))


def landing_frames(tall_board: BlockManager, outcome: Outcome) -> Iterator[Frame]:
    """A game's move, from the landing to the last fall. `tall_board` is from before the move."""
    events = _engine._record_cascade(tall_board, outcome.piece, outcome.column)
    frames = _CascadeStory(pile_picture(tall_board), tall_board.rules).frames(events)
    return (frame for frame in frames if frame.line not in (STOP, REPORT))


class _CascadeStory:
    """Follows the board through the events, to know which symbol is falling."""

    def __init__(self, start: Picture, rules: Rules) -> None:
        self._start = start
        self._rules = rules
        self._changed: dict[Cell, Face] = {}
        self._counts: list[int] = []

    def frames(self, events: Iterable[tuple[Any, ...]]) -> Iterator[Frame]:
        for event in events:
            for frame in self._tell(event):
                self._changed.update(frame.changes)
                yield frame
        counts = self._counts
        if counts:
            caption = f"Round {len(counts) + 1} finds no line, so the cascade stops."
            result = f"The cascade removed {counted(sum(counts), 'block')}"
            result += f" in {counted(len(counts), 'round')}."
        else:
            words = self._rules._words
            where = "anywhere" if _runs_any_way(self._rules) else f"that runs {words['directions']}"
            caption = f"There is no line of {words['line']} {where}, so the cascade stops at once."
            result = "Nothing was removed, so the list of counts is empty."
        yield Frame(caption, STOP, {}, {}, self._variables(len(counts) + 1))
        yield Frame(result, REPORT, {}, {}, {"counts": counts})

    def _tell(self, event: tuple[Any, ...]) -> Iterator[Frame]:
        match event:
            case ("landed", piece, first):
                ((top, col),) = self._cells([first])
                blocks = {(row, col): symbol for row, symbol in enumerate(piece, top)}
                where = f"in rows {top} to {top + len(piece) - 1}" if piece[1:] else f"in row {top}"
                if top < 0:
                    where = f"with {counted(-top, 'block')} above the top"
                caption = f"The piece {piece!r} lands in column {col}, {where}."
                variables = {"piece": piece, "column": col}
                yield Frame(caption, LAND, blocks, dict.fromkeys(blocks, ""), variables)
            case ("lines", lines):
                yield from self._lines(lines)
            case ("removed", removed):
                cells = self._cells(removed)
                self._counts.append(len(cells))
                every = "Both" if len(cells) == 2 else f"All {len(cells):,}"
                caption = f"{every} blocks vanish at the same moment."
                gaps, variables = dict.fromkeys(cells, EMPTY), self._variables(len(self._counts))
                yield Frame(caption, REMOVE, gaps, dict.fromkeys(cells, "×"), variables)
            case ("fell", moves):
                yield self._fall([self._cells(move) for move in moves])

    def _lines(self, lines: Sequence[Line]) -> Iterator[Frame]:
        this_round = len(self._counts) + 1
        found: set[Cell] = set()
        for line in lines:
            cells, direction = self._cells(line.cells), line.direction
            caption = (
                f"Round {this_round} {'also finds' if found else 'finds'} a {direction} line of "
                f"{len(cells):,} {line.symbol!r} blocks, from {cells[0]} to {cells[-1]}."
            )
            found.update(cells)
            marks = dict.fromkeys(cells, _ARROWS.get(direction, direction[-1]))
            variables = self._variables(this_round, direction=direction, cells_found=len(found))
            yield Frame(caption, FIND, {}, marks, variables)
        if len(lines) > 1:
            caption = f"Together the {len(lines):,} lines cover {len(found):,} cells"
            if len(found) < sum(map(len, lines)):
                caption += ", because a block that is in several lines counts once"
            variables = self._variables(this_round, cells_found=len(found))
            yield Frame(f"{caption}.", FIND, {}, dict.fromkeys(sorted(found), ""), variables)

    def _fall(self, moves: Sequence[Sequence[Cell]]) -> Frame:
        changes: dict[Cell, Face] = {source: EMPTY for source, _ in moves}
        changes.update({target: self._face(source) for source, target in moves})
        if not moves:
            caption = "No block is above a gap, so nothing falls."
        elif len(moves) == 1:
            caption = f"One block falls from {moves[0][0]} to {moves[0][1]}."
        else:
            caption = f"{len(moves):,} blocks fall straight down, keeping their order."
        marks = {target: "▾" for _, target in moves}
        return Frame(caption, FALL, changes, marks, self._variables(len(self._counts)))

    def _cells(self, cells: Iterable[Cell]) -> list[Cell]:
        """In a game, the engine's events count from the first of the rows above the top."""
        return [(row - self._start._rows_above, col) for row, col in cells]

    def _face(self, cell: Cell) -> Face:
        return self._changed.get(cell) or self._start._face(*cell)

    def _variables(self, this_round: int, **others: object) -> dict[str, object]:
        name = "counts" if len(self._counts) <= _MOST_COUNTS_KEPT else "latest_counts"
        return {"round": this_round, name: self._counts[-_MOST_COUNTS_KEPT:], **others}
