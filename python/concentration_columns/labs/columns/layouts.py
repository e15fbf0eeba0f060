"""Boards that are laid out to hold certain lines, under any rules."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from concentration_columns._engine import Rules
from concentration_columns.labs.columns.positions import (
    CLASSIC,
    Position,
    on_board,
    position,
    run_from,
    with_piles,
)
from concentration_columns.student_code.feedback import Cell

_ONE_FOR_EACH_ROUND = "afghijklmno"


def has_classic_lines(rules: Rules) -> bool:
    """If so, the boards that are written out in the checks hold the lines that they seem to."""
    return (rules.line_length, rules.directions) == (CLASSIC.line_length, CLASSIC.directions)


def holding(
    rules: Rules, size: tuple[int, int], cells: Iterable[Cell] | Mapping[Cell, str]
) -> Position:
    """A board with "a", or the given symbol, in these cells, and other blocks to hold them up."""
    height, width = size
    chosen = cells if isinstance(cells, Mapping) else dict.fromkeys(cells, "a")
    tops = [min((r for r, c in chosen if c == col), default=height) for col in range(width)]

    def symbol(row: int, col: int) -> str:
        return chosen.get((row, col)) or (_filler(row, col) if row > tops[col] else ".")

    rows = ("".join(symbol(row, col) for col in range(width)) for row in range(height))
    return Position(tuple(rows), rules=rules)


def _filler(row: int, col: int) -> str:
    """Such blocks never have a like neighbour."""
    return "bcde"[row % 2 * 2 + col % 2]


def tightly_holding(rules: Rules, symbols: Mapping[Cell, str]) -> Position:
    rows, cols = zip(*symbols, strict=True)
    top, left = min(rows), min(cols)
    size = (max(rows) - top + 1, max(cols) - left + 1)
    return holding(rules, size, {(r - top, c - left): each for (r, c), each in symbols.items()})


def along(rules: Rules, direction: str, *tracks: str) -> Position:
    """The smallest board on which these texts run side by side in this direction."""
    symbols: dict[Cell, str] = {}
    for number, track in enumerate(tracks):
        start = (0, number) if direction == "vertical" else (number, 0)
        symbols |= dict(zip(run_from(start, direction, len(track)), track, strict=True))
    return tightly_holding(rules, symbols)


def line_then_none(rules: Rules) -> tuple[Position, Position]:
    """Two boards of one size, to be given to one manager in turn."""
    direction, length = next(iter(rules.steps)), rules.line_length
    return along(rules, direction, "a" * length), along(rules, direction, ("abc" * length)[:length])


def runs_that_do_not_count(rules: Rules) -> list[Position]:
    others = (direction for direction in CLASSIC.steps if direction not in rules.steps)
    return [along(rules, direction, "a" * rules.line_length) for direction in others]


def runs(size: tuple[int, int], direction: str, length: int) -> Iterator[list[Cell]]:
    """A run of cells from every start, so some of them leave the board."""
    for row in reversed(range(size[0])):
        for col in range(size[1]):
            yield run_from((row, col), direction, length)


def lines_on(size: tuple[int, int], direction: str, length: int) -> list[list[Cell]]:
    return [run for run in runs(size, direction, length) if on_board(size, run)]


@functools.cache
def each_line(rules: Rules, size: tuple[int, int], direction: str, length: int) -> list[Position]:
    """A board for each place where such a line fits."""
    return [holding(rules, size, run) for run in lines_on(size, direction, length)]


@functools.cache
def lines_across_the_edge(rules: Rules) -> list[Position]:
    """Runs that would be lines if the board's edges were joined, with one end cut off by them."""
    length, boards = rules.line_length, []
    side = length + 1
    for direction in rules.steps:
        for run in runs((side, side), direction, length):
            is_cut = sum(on_board((side, side), [cell]) for cell in run) in (1, length - 1)
            if is_cut and (direction.startswith("diagonal") or length in run[1]):
                joined = ((row % side, col % side) for row, col in run)
                boards.append(holding(rules, (side, side), joined))
    return boards


@functools.cache
def chain(rules: Rules, rounds: int) -> Position:
    """A small board that cascades for this many rounds. Lines of two may need fewer."""
    boards = (_chain_along(rules, direction, rounds) for direction in rules.steps)
    return max(boards, key=lambda board: (len(board.engine().cascade()), -len("".join(board.rows))))


def _chain_along(rules: Rules, direction: str, rounds: int) -> Position:
    length, symbols = rules.line_length, _ONE_FOR_EACH_ROUND[:rounds]
    if direction == "vertical":
        pile = ""
        for symbol in symbols:
            pile = symbol + pile + symbol * (length - 1)
        return position(rules, " ".join(pile))
    # The lines lie one on another, by turns to the left and right, so each bends the next.
    slope = [row for row, _ in run_from((0, 0), direction, length + 1)]
    piles = []
    for col, row in enumerate(slope):
        props = "".join(_filler(level, col) for level in range(max(slope) - row))
        blocks = (each for turn, each in enumerate(symbols) if 0 <= col - turn % 2 < length)
        piles.append((props + "".join(blocks))[::-1])
    return with_piles(rules, piles, max(map(len, piles)))


def with_headroom(board: Position, extra: int) -> Position:
    """The board with more empty rows on top, or with fewer rows if `extra` is negative."""
    empty = "." * board.size[1]
    return replace(board, rows=(*[empty] * extra, *board.rows[max(-extra, 0) :]))
