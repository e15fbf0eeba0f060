"""A table of cases for each method. Its boards are lists, which the managers then change."""

import block_manager
import pytest


def grid(text):
    return [list(row) for row in text.split()]


def holding(board):
    manager = block_manager.BlockManager(len(board), len(board[0]))
    manager.grid = board
    return manager


@pytest.mark.parametrize("rows", [1, 2, 5])
@pytest.mark.parametrize("cols", [1, 3])
def test_size(rows, cols):
    assert block_manager.BlockManager(rows, cols).grid == [["."] * cols] * rows


def test_text():
    assert str(holding(grid("a. bc"))).rstrip("\n") == "a.\nbc"


@pytest.mark.parametrize("seed", [0, 1, 2**40])
def test_pieces(seed):
    managers = [block_manager.BlockManager(3, 3, "#@7", seed) for _ in range(2)]
    one, other = ([tuple(each.random_piece()) for _ in range(12)] for each in managers)
    assert one == other
    assert {symbol for piece in one for symbol in piece} <= set("#@7")


LANDINGS = [
    (grid(".. .. .. .."), "abc", 0, grid(".. a. b. c.")),
    (grid(".. .. .. .d"), "aaa", 1, grid(".a .a .a .d")),
]
for column in (-2, -1, 2):
    LANDINGS.append((grid(".. .. .. .."), "abc", column, None))
LANDINGS.append((grid(". a b"), "abc", 0, None))


@pytest.mark.parametrize(("board", "piece", "column", "after"), LANDINGS)
def test_adding(board, piece, column, after):
    manager = holding(board)
    if after is None:
        after = [row[:] for row in board]
        with pytest.raises((IndexError, ValueError)):
            manager.add_piece(piece, column)
    else:
        manager.add_piece(piece, column)
    assert manager.grid == after


# The capitals are in a line.
@pytest.mark.parametrize(
    "text", ["... ...", "AAAAA", "..A .Ab Abc", "A.. bA. cbA", "bAc AAA cAb", "a b a a", "aab"]
)
def test_lines(text):
    cells = [(r, c) for r, row in enumerate(grid(text)) for c, x in enumerate(row) if x.isupper()]
    assert sorted(holding(grid(text.lower())).find_matches()) == cells


@pytest.mark.parametrize(
    ("board", "cells", "after"),
    [
        (grid("a b c"), {(1, 0), (2, 0)}, grid(". . a")),
        pytest.param(grid("a. bc"), set(), grid("a. bc"), id="nothing"),
    ],
)
def test_falling(board, cells, after):
    manager = holding(board)
    manager.remove_and_drop(cells)
    assert manager.grid == after


@pytest.mark.parametrize(("board", "counts"), [(grid("ab"), []), (grid("b b a a a b"), [3, 3])])
def test_cascade(board, counts):
    assert holding(board).cascade() == counts


if __name__ == "__main__":
    pytest.main([__file__])
