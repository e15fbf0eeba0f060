"""The Columns handout in naive Python. It uses neither the engine nor the checks' positions."""

import functools
import random
from itertools import product

from mutation.spelling import member

METHODS = ["__str__", "add_piece", "find_matches", "remove_and_drop", "cascade"]
STEPS = {"horizontal": (0, 1), "vertical": (1, 0), "diagonal_down": (1, 1), "diagonal_up": (1, -1)}


def matches(rules, grid):
    found, steps = set(), [STEPS[name] for name in rules.directions]
    for r, c, (dr, dc) in product(range(len(grid)), range(len(grid[0])), steps):
        cells = [(r + k * dr, c + k * dc) for k in range(rules.line_length)]
        fits = all(0 <= y < len(grid) and 0 <= x < len(grid[0]) for y, x in cells)
        if fits and all(grid[y][x] == grid[r][c] != "." for y, x in cells):
            found.update(cells)
    return found


def from_piles(piles, height):
    return ["".join(row) for row in zip(*(pile.rjust(height, ".") for pile in piles), strict=True)]


def piles_of(grid, without=()):
    return [
        "".join(row[c] for r, row in enumerate(grid) if row[c] != "." and (r, c) not in without)
        for c in range(len(grid[0]))
    ]


def added(rules, grid, piece, column):
    """None if the piece must be refused."""
    piles = piles_of(grid)
    if column not in range(len(piles)) or len(piles[column]) + rules.piece_length > len(grid):
        return None
    piles[column] = piece + piles[column]
    return from_piles(piles, len(grid))


def cascaded(rules, grid):
    counts = []
    while cells := matches(rules, grid):
        counts.append(len(cells))
        grid = from_piles(piles_of(grid, cells), len(grid))
    return counts, grid


@functools.cache
def boards(line_length):
    """2,500 random boards of up to 14 by 14, and every board of two symbols up to 3 by 3.

    Another 200 have any three symbols of ASCII. For longer lines, 1,000 have mostly one symbol.
    """
    rng, grids = random.Random(2024), []
    for number in range(2500):
        most = 14 if number % 10 == 0 else 7
        height, width = rng.randint(1, most), rng.randint(1, most)
        symbols = rng.choice(["ab", "abc", "abc", "abcd", "abcdef", "🍎🍋🍇", "0oO", "#+@"])
        least = rng.choice([0, 0, height // 2, height])
        sizes = [rng.randint(least, height) for _ in range(width)]
        grids.append(from_piles(["".join(rng.choices(symbols, k=k)) for k in sizes], height))
    for height, width in product((1, 2, 3), repeat=2):
        piles = ["".join(p) for size in range(height + 1) for p in product("ab", repeat=size)]
        grids += [from_piles(chosen, height) for chosen in product(piles, repeat=width)]
    for _ in range(1000 if line_length > 3 else 0):
        height, width = (rng.randint(line_length - 1, line_length + 4) for _ in range(2))
        common, rare = rng.choice(["ab", "ba", "🍎🍋", "0o"])
        symbols = common * rng.randint(2, line_length) + rare
        sizes = [rng.randint(rng.choice([1, height - 1]), height) for _ in range(width)]
        grids.append(from_piles(["".join(rng.choices(symbols, k=k)) for k in sizes], height))
    for _ in range(200):
        symbols = rng.sample([chr(code) for code in range(33, 127) if chr(code) != "."], 3)
        grids.append(from_piles(["".join(rng.choices(symbols, k=k)) for k in (5, 4, 5, 2)], 6))
    return grids


@functools.cache
def cases(rules, method):
    """Each is a board, the arguments, the result, and the board afterwards."""
    rng, made = random.Random(method), []
    for grid in boards(rules.line_length):
        if method == "__str__":
            made.append((grid, (), "\n".join(grid), grid))
        elif method == "find_matches":
            made.append((grid, (), sorted(matches(rules, grid)), grid))
        elif method == "cascade":
            made.append((grid, (), *cascaded(rules, grid)))
        elif method == "remove_and_drop":
            share = rng.choice([0.05, 0.2, 0.5, 0.9])
            blocks = [(r, c) for r, row in enumerate(grid) for c, s in enumerate(row) if s != "."]
            cells = frozenset(cell for cell in blocks if rng.random() < share)
            made.append((grid, (cells,), None, from_piles(piles_of(grid, cells), len(grid))))
        else:
            symbols = sorted(set("".join(grid)) - {"."}) or "ab"
            piece = "".join(rng.choices(symbols, k=rules.piece_length))
            move = piece, rng.randint(-2, len(grid[0]) + 1)
            after = added(rules, grid, *move)
            made.append((grid, move, None if after else "refused", after or grid))
    return made


def answer(manager, method, *args):
    try:
        result = member(manager, method)(*(set(a) if type(a) is frozenset else a for a in args))
    except (ValueError, IndexError):
        if method != "add_piece":
            raise
        return "refused"
    if method == "find_matches":
        return sorted(map(tuple, result))
    if method == "__str__":
        return result.removesuffix("\n")
    return result if method == "cascade" else None


def holds(manager, grid):
    return manager.grid == [list(row) for row in grid]


def on_every_board(rules, cls, method):
    for grid, args, result, after in cases(rules, method):
        manager = cls(len(grid), len(grid[0]), "".join(sorted(set("ab".join(grid)) - {"."})) or "a")
        manager.grid = [list(row) for row in grid]
        yield answer(manager, method, *args) == result and holds(manager, after)


def in_games(rules, cls):
    rng = random.Random(7)
    for height, width in [*product((1, 3, 4, 7), (1, 2, 5, 9)), (13, 6)]:
        manager, grid = cls(height, width, "abc", 1), ["." * width] * height
        yield holds(manager, grid)
        for _ in range(15):
            move = "".join(rng.choices("abc", k=rules.piece_length)), rng.randrange(width)
            after = added(rules, grid, *move)
            yield answer(manager, "add_piece", *move) == (None if after else "refused")
            counts, grid = cascaded(rules, after or grid)
            yield answer(manager, "cascade") == counts and holds(manager, grid)
            yield answer(manager, "__str__") == "\n".join(grid)


def in_its_pieces(rules, cls):
    def pieces(count, symbols, seed):
        draw = member(cls(6, 5, symbols, seed), "random_piece")
        return [tuple(draw()) for _ in range(count)]

    for symbols in ("x", "xy", "abcde"):
        every = set(product(symbols, repeat=rules.piece_length))
        if len(every) <= 125:
            yield set(pieces(3000, symbols, 1)) == every
    many = "".join(map(chr, range(ord("/"), ord("~")))) + "#*-"
    yield set().union(*pieces(3000, many, 1)) == set(many)
    yield pieces(40, "abcdef", None) != pieces(40, "abcdef", None)
    for seed in (0, 1, 99):
        yield pieces(40, "abcdef", seed) == pieces(40, "abcdef", seed) != pieces(40, "abcdef", 5)


def trials(namespace, owner, changed, rules):
    """Whether each trial went as the handout says. A change to a helper gets them all."""
    cls = namespace[owner]
    yield from in_games(rules, cls)
    yield from in_its_pieces(rules, cls)
    own = [name for name in [*METHODS, "random_piece"] if member(cls, name).__name__ == changed]
    for method in (name for name in own or METHODS if name in METHODS):
        yield from on_every_board(rules, cls, method)
