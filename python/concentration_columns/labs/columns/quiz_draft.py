"""A board in the making: its planted blocks stay, and the others may be drawn again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from concentration_columns._engine import BlockManager, Rules
from concentration_columns.labs.columns.layouts import lines_on

_MOST_REDRAWS = 60


@dataclass(frozen=True)
class Decoy:
    """A run that the piece completes in a column that is not the best."""

    direction: str
    length: int
    is_upside_down: bool = False


@dataclass(eq=False)
class DraftBlock:
    symbol: str
    is_planted: bool = False


Piles = list[list[DraftBlock]]
"""Each column's blocks, from the floor up."""
_Run = list[tuple[int, int]]
"""Places, each as its column and the number of blocks beneath it."""
Stage = tuple[Piles, list[DraftBlock]]
"""A board, and the blocks that must be in its lines."""


class DeadEnd(Exception):
    """This draft cannot become the board that is wanted."""


@cache
def _runs(direction: str, length: int, height: int, cols: int) -> list[_Run]:
    runs = lines_on((height, cols), direction, length)
    return [sorted((col, height - 1 - row) for row, col in run) for run in runs]


def _breaks(run: _Run, line: _Run) -> bool:
    """Whether blocks that are pushed in at `run` lift some of the line's blocks, but not all."""
    lowest = dict(reversed(run))
    return len({col in lowest and lowest[col] <= level for col, level in line}) > 1


class Draft:
    def __init__(self, rules: Rules, rng: Random, size: tuple[int, int], height: int) -> None:
        self.rules, self.rng, self.size = rules, rng, size
        # The shorter a line, the more symbols it takes to keep clear of one.
        self.symbols = "abcdefgh"[: {2: 8, 3: 4}.get(rules.line_length, 3)]
        self.piles: Piles = [[] for _ in range(size[1])]
        for col in range(size[1]):
            self.fill(col, height - rng.randrange(2))

    def fill(self, col: int, height: int) -> None:
        while len(self.piles[col]) < height:
            self.piles[col].append(DraftBlock(self.rng.choice(self.symbols)))

    def runs(self, direction: str, length: int) -> list[_Run]:
        """Every such run on the board, in a random order."""
        runs = _runs(direction, length, *self.size)
        return self.rng.sample(runs, len(runs))

    def planted_in(self, run: _Run) -> list[DraftBlock]:
        blocks = (self.piles[col][level] for col, level in run if level < len(self.piles[col]))
        return [block for block in blocks if block.is_planted]

    def paint(self, run: _Run, symbol: str) -> list[DraftBlock]:
        for col, level in run:
            self.fill(col, level + 1)
            self.piles[col][level].symbol, self.piles[col][level].is_planted = symbol, True
        return [self.piles[col][level] for col, level in run]

    def plant(self, direction: str, length: int, crossings: int) -> list[DraftBlock]:
        for run in self.runs(direction, length):
            if len(crossed := self.planted_in(run)) == crossings:
                symbol = crossed[0].symbol if crossed else self.rng.choice(self.symbols)
                return self.paint(run, symbol)
        raise DeadEnd

    def plant_chain(self, directions: Sequence[str]) -> list[list[DraftBlock]]:
        """A cascade backwards: each round's line is pushed in among the later ones."""
        length, rounds = self.rules.line_length, list[list[DraftBlock]]()
        symbols = self.rng.sample(self.symbols, len(directions))
        for direction, symbol in zip(reversed(directions), symbols, strict=True):
            reach = max(*map(len, self.piles), 1 if direction == "horizontal" else length)
            reach += length - 1 if direction == "vertical" else 0
            runs = _runs(direction, length, reach, self.size[1])
            later = self.places_of(rounds[0]) if rounds else []
            shuffled = self.rng.sample(runs, len(runs))
            if not (run := next((r for r in shuffled if not later or _breaks(r, later)), None)):
                raise DeadEnd
            rounds.insert(0, [DraftBlock(symbol, is_planted=True) for _ in run])
            for (col, level), block in zip(run, rounds[0], strict=True):
                self.fill(col, level)
                self.piles[col].insert(level, block)
        return rounds

    def places_of(self, blocks: list[DraftBlock]) -> _Run:
        piles = enumerate(self.piles)
        return [(col, at) for col, pile in piles for at, b in enumerate(pile) if b in blocks]

    def lift_piece(self, line: list[DraftBlock], column: int) -> list[DraftBlock]:
        """Takes a piece with a part of the line off the top of the column."""
        length, pile = self.rules.piece_length, self.piles[column]
        bottoms = [
            bottom
            for bottom in range(len(pile))
            if 0 < sum(block in line for block in pile[bottom:]) < len(line)
            and not any(above.is_planted for above in pile[bottom + length :])
        ]
        if not bottoms:
            raise DeadEnd
        bottom = self.rng.choice(bottoms)
        self.fill(column, bottom + length)
        self.piles[column] = pile[:bottom]
        return pile[bottom : bottom + length]

    def plant_decoy(
        self, decoy: Decoy, piece: list[DraftBlock], best: int
    ) -> tuple[list[DraftBlock], int]:
        """The decoy's blocks, and the column in which the piece completes it."""
        piece, room = piece[::-1] if decoy.is_upside_down else piece, self.size[0] - len(piece)
        for run in self.runs(decoy.direction, decoy.length) * 3:
            column, level = self.rng.choice(run)
            floor = level - self.rng.randrange(len(piece))
            landed = {(column, floor + at): block for at, block in enumerate(piece)}
            own = [landed[place] for place in run if place in landed]
            rest = [place for place in run if place not in landed]
            planted = [block for block in own if block.is_planted] + self.planted_in(rest)
            symbols = {block.symbol for block in planted} or {own[0].symbol}
            heights = {best: len(self.piles[best]), column: floor}
            if (
                column != best
                and 0 <= floor <= room
                and len(symbols) == 1
                and all(level < heights.get(col, room) for col, level in rest)
                and not any(block.is_planted for block in self.piles[column][floor:])
            ):
                self.fill(column, floor)
                del self.piles[column][floor:]
                for block in own:
                    block.symbol, block.is_planted = min(symbols), True
                return own + self.paint(rest, min(symbols)), column
        raise DeadEnd

    def board(self, piles: Piles) -> BlockManager:
        rows = self.size[0]
        if max(map(len, piles)) > rows:
            raise DeadEnd
        columns = ["".join([block.symbol for block in pile]).ljust(rows, ".") for pile in piles]
        text = "\n".join(reversed(list(map("".join, zip(*columns, strict=True)))))
        return BlockManager.from_text(text, self.symbols, 0, rules=self.rules)

    def settle(self, stages: Sequence[Stage]) -> BlockManager:
        """Draws blocks again until each stage has just its own lines."""
        for _ in range(_MOST_REDRAWS):
            if not sum(self._redraw_strays(*stage) for stage in stages):
                return self.board(self.piles)
        raise DeadEnd

    def _redraw_strays(self, piles: Piles, wanted: list[DraftBlock]) -> int:
        redrawn = 0
        for line in self.board(piles).find_lines():
            blocks = [piles[col][self.size[0] - 1 - row] for row, col in line.cells]
            if strays := [block for block in blocks if block not in wanted]:
                if not (free := [block for block in strays if not block.is_planted]):
                    raise DeadEnd
                self.rng.choice(free).symbol = self.rng.choice(self.symbols)
                redrawn += 1
        return redrawn
