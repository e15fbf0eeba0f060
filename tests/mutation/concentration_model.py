"""The Concentration handout in naive Python. It deals with the solution's own code, and plays."""

import contextlib
import io
import random
from collections import Counter
from itertools import combinations, product

from concentration_columns import FooList, Tile

from mutation.spelling import member


def dealt(cls, n, spares, length=3):
    """A new board, its tiles, and the images that it could choose from."""
    images = [
        chr(ord("a") + k) if length == 1 else f"w{k:0{length - 1}}"
        for k in range(n * n // 2 + spares)
    ]
    board = cls(n, FooList(images, seed=random.getrandbits(32)))
    tiles = member(board, "game_board")
    if cls.__name__ == "Board2D":
        assert [len(row) for row in tiles] == [n] * n
        tiles = [tile for row in tiles for tile in row]
    assert len({id(tile) for tile in tiles}) == len(tiles) == n * n
    assert all(isinstance(tile, Tile) and not tile.is_face_up() for tile in tiles)
    times = Counter(tile.image for tile in tiles)
    assert set(times.values()) == {2}
    assert set(times) <= set(images)
    return board, list(tiles), images


def prints_rightly(board, tiles, n, up):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        member(board, "print_board")()
    width = len(tiles[0].image) + 3
    cells = [(tile.image if p in up else str(p)).rjust(width) for p, tile in enumerate(tiles)]
    lines = ["".join(cells[start : start + n]) for start in range(0, n * n, n)]
    is_unchanged = {p for p, tile in enumerate(tiles) if tile.is_face_up()} == up
    return is_unchanged and lines == [s.rstrip() for s in printed.getvalue().rstrip().split("\n")]


def in_games(cls):
    rng = random.Random(3)
    larger = [(6, 0, 4), (8, 2, 3), (12, 40, 12)]
    for n, spares, length in [*product((2, 4), (0, 1, 9), (1, 3, 6))] * 2 + larger:
        (board, tiles, _), up = dealt(cls, n, spares, length), set()
        while down := [p for p in range(n * n) if p not in up]:
            one, other = rng.sample(down, 2)
            if rng.random() < 0.4:
                other = next(p for p in down if p != one and tiles[p].image == tiles[one].image)
            for method, *args in [
                ("look_at_tile", one),
                ("look_at_tile", other),
                ("check_match", one, other),
            ]:
                is_miss = method == "check_match" and tiles[one].image != tiles[other].image
                up = up - set(args) if is_miss else up | set(args)
                if cls.__name__ == "Board2D":
                    for p in args:
                        tiles[p].turn_face_up() if p in up else tiles[p].turn_face_down()
                else:
                    member(board, method)(*args)
                    yield member(board, "number_of_tiles_face_up") == len(up)
                yield prints_rightly(board, tiles, n, up)


def in_its_deals(cls):
    """Any image can be chosen, and any image's pair can land on any two positions."""
    for n, spares, most in [(2, 0, 2000), (2, 7, 5000), (4, 0, 20_000), (4, 3, 20_000)]:
        _, _, images = dealt(cls, n, spares)
        unseen = set(product(images, combinations(range(n * n), 2)))
        for _ in range(most):
            places = {}
            for p, tile in enumerate(dealt(cls, n, spares)[1]):
                places[tile.image] = (*places.get(tile.image, ()), p)
            unseen -= set(places.items())
            yield True
            if not unseen:
                break
        yield not unseen
    unseen = set(dealt(cls, 4, 120, 4)[2])
    for _ in range(2000):
        unseen -= {tile.image for tile in dealt(cls, 4, 120, 4)[1]}
        yield True
        if not unseen:
            break
    yield not unseen


def trials(namespace, owner, changed):
    """Whether each trial went as the handout says."""
    yield from in_games(namespace[owner])
    if not changed.startswith(("print", "look", "check")):
        yield from in_its_deals(namespace[owner])
