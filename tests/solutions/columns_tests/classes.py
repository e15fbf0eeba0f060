"""Classes, fixtures and unittest, with boards that are built by playing."""

import unittest

import pytest
from block_manager import *  # noqa: F403

Manager = BlockManager  # noqa: F405
EMPTY = Manager(6, 4)


def play(manager, *moves):
    for piece, column in moves:
        manager.add_piece(piece, column)
    print(manager)
    return manager


def column_of(manager, col):
    return "".join(row[col] for row in manager.grid)


@pytest.fixture
def manager():
    yield Manager(6, 4)  # noqa: PT022


@pytest.fixture(scope="module")
def cascaded():
    manager = play(Manager(6, 1), ("baa", 0), ("abb", 0))
    return manager.cascade()


@pytest.fixture(params=[0, 7])
def twins(request):
    return Manager(3, 3, "xyz", request.param), Manager(3, 3, "xyz", request.param)


def test_a_manager_that_was_made_outside():
    assert (len(EMPTY.grid), len(EMPTY.grid[0])) == (6, 4)


def test_printing(manager, capsys):
    play(manager, ("aba", 0))
    assert capsys.readouterr().out.split()[-1] == "a..."


def test_twins(twins):
    first, second = ("".join("".join(each.random_piece()) for _ in range(20)) for each in twins)
    assert first == second
    assert set(first) <= set("xyz")


class TestAdding:
    def setup_method(self):
        self.manager = Manager(6, 4)

    def test_two_pieces_fill_a_column(self):
        assert column_of(play(self.manager, ("abc", 2), ("ddd", 2)), 2) == "dddabc"

    @pytest.mark.parametrize("column", [-1, 0, 4])
    def test_refusal(self, column):
        for row in range(2, 6):
            self.manager.grid[row][0] = "ab"[row % 2]
        before = str(self.manager)
        with pytest.raises((ValueError, IndexError)):
            self.manager.add_piece("abc", column)
        assert str(self.manager) == before


class TestClearing:
    def test_a_cascade_that_a_fixture_made(self, cascaded):
        assert cascaded == [3, 3]

    def test_nothing_to_do(self, manager):
        assert not manager.cascade()

    def test_until_no_line_is_left(self, manager):
        play(manager, ("aaa", 0), ("bcd", 0))
        while cells := manager.find_matches():
            manager.remove_and_drop(cells)
        assert column_of(manager, 0) == "...bcd"


class Lines(unittest.TestCase):
    def count(self, *pieces):
        return len(play(Manager(3, 4), *zip(pieces, range(4))).find_matches())

    def test_counts(self):
        self.assertEqual(self.count("bca", "dea", "fba", "cda"), 4)  # noqa: PT009
        self.assertEqual(self.count("bca", "dae", "afb"), 3)  # noqa: PT009
        self.assertEqual(self.count("aaa", "bca", "dea"), 5)  # noqa: PT009
        self.assertEqual(self.count("bca", "dea", "fbc", "cda"), 0)  # noqa: PT009
