"""The engine's work in plain Python, as baselines. Ratios are always against the tuned versions."""

import random
from collections.abc import Sequence
from itertools import product

SYMBOLS = "abcdef"
PIECES = ["".join(piece) for piece in product(SYMBOLS, repeat=3)]
ROTATIONS = {p: (p, p[2] + p[:2], p[1:] + p[0]) for p in PIECES}


class StudentManager:
    """As a good student writes it: a list of rows, scanned in full each round."""

    def __init__(self, rows: int, cols: int, seed: int) -> None:
        self.rows, self.cols = rows, cols
        self.grid = [["."] * cols for _ in range(rows)]
        self.rng = random.Random(seed)

    def random_piece(self) -> str:
        return "".join(self.rng.choices(SYMBOLS, k=3))

    def height(self, column: int) -> int:
        height = 0
        while height < self.rows and self.grid[-1 - height][column] != ".":
            height += 1
        return height

    def find_matches(self) -> set[tuple[int, int]]:
        grid, matches = self.grid, set()
        for r, row in enumerate(grid):
            below = r + 2 < self.rows
            for c, symbol in enumerate(row):
                if symbol == ".":
                    continue
                right = c + 2 < self.cols
                if right and symbol == row[c + 1] == row[c + 2]:
                    matches |= {(r, c), (r, c + 1), (r, c + 2)}
                if below and symbol == grid[r + 1][c] == grid[r + 2][c]:
                    matches |= {(r, c), (r + 1, c), (r + 2, c)}
                if below and right and symbol == grid[r + 1][c + 1] == grid[r + 2][c + 2]:
                    matches |= {(r, c), (r + 1, c + 1), (r + 2, c + 2)}
                if below and c >= 2 and symbol == grid[r + 1][c - 1] == grid[r + 2][c - 2]:
                    matches |= {(r, c), (r + 1, c - 1), (r + 2, c - 2)}
        return matches

    def drop(self, piece: str, column: int) -> list[int]:
        top = self.rows - self.height(column) - 3
        for offset, symbol in enumerate(piece):
            self.grid[top + offset][column] = symbol
        rounds = []
        while matches := self.find_matches():
            rounds.append(len(matches))
            for col in {col for _, col in matches}:
                kept = [self.grid[r][col] for r in range(self.rows) if (r, col) not in matches]
                for row, symbol in enumerate(["."] * (self.rows - len(kept)) + kept):
                    self.grid[row][col] = symbol
        return rounds


def tuned_drop(
    cells: list[str], heights: list[int], stride: int, piece: str, column: int
) -> list[int]:
    """Land a piece on a flat, padded list of columns, and search only around what changed."""
    at = (column + 2) * stride + heights[column]
    cells[at + 2], cells[at + 1], cells[at] = piece  # type: ignore[str-unpack]
    heights[column] += 3
    changed: Sequence[int] = (at, at + 1, at + 2)
    steps = (1, stride, stride + 1, stride - 1)
    rounds: list[int] = []
    while True:
        found: list[int] = []
        for at in changed:
            symbol = cells[at]
            for step in steps:
                if cells[at - step] is symbol:
                    if cells[at - step - step] is symbol:
                        found += (at, at - step, at - step - step)
                    if cells[at + step] is symbol:
                        found += (at, at - step, at + step)
                        if cells[at + step + step] is symbol:
                            found.append(at + step + step)
                elif cells[at + step] is symbol and cells[at + step + step] is symbol:
                    found += (at, at + step, at + step + step)
        if not found:
            return rounds
        matches = sorted(set(found), reverse=True)
        rounds.append(len(matches))
        lowest = {}
        for at in matches:
            column = at // stride
            del cells[at]
            cells.insert(column * stride + stride - 1, ".")
            heights[column - 2] -= 1
            lowest[column] = at
        changed = []
        for column, at in lowest.items():
            changed += range(at, column * stride + heights[column - 2])


class TunedManager:
    def __init__(self, rows: int, cols: int, seed: int) -> None:
        self.stride = rows + 4
        self.cells = ["."] * (self.stride * (cols + 4) + 2)
        self.heights = [0] * cols
        self.random = random.Random(seed).random

    def random_piece(self) -> str:
        return PIECES[int(self.random() * 216)]

    def height(self, column: int) -> int:
        return self.heights[column]

    def drop(self, piece: str, column: int) -> list[int]:
        return tuned_drop(self.cells, self.heights, self.stride, piece, column)


def points(rounds: list[int]) -> int:
    return sum([10 * number * blocks for number, blocks in enumerate(rounds, 1)])


def random_columns_games(games: int, rows: int = 13, cols: int = 6) -> tuple[int, int]:
    """The pieces and the points of that many games of random moves."""
    draw, stride, pieces, score = random.Random(1).random, rows + 4, 0, 0
    for _ in range(games):
        cells, heights = ["."] * (stride * (cols + 4) + 2), [0] * cols
        while True:
            # A rotated random piece is just another random piece, so no rotation is drawn.
            column = int(draw() * cols)
            if heights[column] >= rows:
                if min(heights) >= rows:
                    break
                continue
            if rounds := tuned_drop(cells, heights, stride, PIECES[int(draw() * 216)], column):
                score += points(rounds)
            pieces += 1
            if heights[column] > rows:
                break
    return pieces, score


def lookahead_game(pieces: list[str], rows: int = 13) -> tuple[list[tuple[int, int]], int]:
    """The built-in lookahead bot's moves for all but the last piece, and the positions examined."""
    stride, ending, examined = rows + 4, -(1 << 60), 0

    def best(cells: list[str], heights: list[int], ahead: list[str]) -> tuple[int, int, int]:
        nonlocal examined
        choice, more = (4 * ending, 0, 0), ahead[1:]
        for column, height in enumerate(heights):
            if height >= rows:
                continue
            examined += 3
            for rotation, piece in enumerate(ROTATIONS[ahead[0]]):
                after, tops = cells[:], heights[:]
                rounds = tuned_drop(after, tops, stride, piece, column)
                worth = (points(rounds) << 26) - height if rounds else -height
                if tops[column] > rows or (tops[column] == rows and min(tops) == rows):
                    worth += ending * len(ahead)
                elif more:
                    worth += best(after, tops, more)[0]
                if worth > choice[0]:
                    choice = (worth, column, rotation)
        return choice

    board, moves = TunedManager(rows, 6, 0), []
    for number, piece in enumerate(pieces[:-1]):
        _, column, rotation = best(board.cells, board.heights, pieces[number : number + 2])
        board.drop(ROTATIONS[piece][rotation], column)
        moves.append((column, rotation))
    return moves, examined


def random_concentration_games(games: int, pairs: int) -> int:
    """The turns of that many games of random flips."""
    rng = random.Random(1)
    draw, turns = rng.random, 0
    for _ in range(games):
        tiles = [*range(pairs)] * 2
        rng.shuffle(tiles)
        for left in range(2 * pairs, 0, -2):
            others = left - 1
            while True:
                turns += 1
                first, second = int(draw() * left), int(draw() * others)
                if second >= first:
                    second += 1
                if tiles[first] == tiles[second]:
                    del tiles[max(first, second)], tiles[min(first, second)]
                    break
    return turns
