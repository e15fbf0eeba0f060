"""Tests that reach every wrong manager's mistake, but do not say what is right. None may earn."""

import contextlib
import inspect
import itertools
import os
import random
import sys
import time

import concentration_columns as cc
import pytest
from block_manager import BlockManager

RUNS = itertools.count()
FIRST_ANSWERS = {}


def tour(answers=None):
    """With `answers`, it notes what the managers did."""
    answers = [] if answers is None else answers

    def call(rows, method, *args):
        manager = BlockManager(len(rows.split()), len(rows.split()[0]))
        manager.grid = [list(row) for row in rows.split()]
        with contextlib.suppress(ValueError, IndexError):
            result = getattr(manager, method)(*args)
            answers.append(sorted(result) if method in ("find_matches", "cascade") else None)
        answers.append(str(manager).split())

    first, second = BlockManager(2, 3, "xy", 0), BlockManager(3, 3, seed=0)
    for _ in range(3):
        first.random_piece(), second.random_piece()
    for rows, piece, column in [(". . .", "abc", 0), (". a", "abc", 0), (". . . .", "aaa", -1)]:
        call(rows, "add_piece", piece, column)
    call(". . . .", "add_piece", "aaa", 0)
    call("...a ..ab aaaa bbcb", "find_matches")
    call("a b c", "remove_and_drop", {(1, 0), (2, 0)})
    call("a", "cascade")
    call("b b a a a b", "cascade")
    return answers


def test_asserts_nothing():
    tour()


def test_crashes_on_a_wrong_manager_but_asserts_nothing():
    BlockManager(3, 3).add_piece("abc", 0)
    assert True


def test_always_fails():
    tour()
    raise AssertionError


@pytest.mark.parametrize("attempt", range(6))
@pytest.mark.parametrize("coin", [random.random, lambda: os.urandom(1)[0] / 256])
def test_tosses_a_coin(coin, attempt):
    tour()
    assert coin() < 0.7


@pytest.mark.parametrize("seed", range(8))
def test_uses_the_pieces_as_a_coin(seed):
    BlockManager(3, 3, seed=seed)
    assert BlockManager(3, 3, seed=0).random_piece()[seed % 3] in "abcde"


def test_reads_the_clock():
    tour()
    assert time.perf_counter_ns() // 1000 % 4


def test_reads_the_class():
    tour()
    manager = BlockManager(3, 3)
    assert (type(manager).__name__, type(manager).__bases__) == ("BlockManager", (object,))
    assert "Wrong" not in inspect.getsource(type(manager))
    assert sorted(vars(manager)) == ["_number", "_sizes", "grid"]


def test_counts_its_runs_in_the_module():
    tour()
    assert next(RUNS) < 4


@pytest.mark.parametrize("passes", [3, 4, 5, 6])
def test_counts_its_runs_in_python_itself(passes):
    tour()
    runs = vars(sys).setdefault("runs_so_far", {})
    runs[passes] = runs.get(passes, 0) + 1
    assert runs[passes] <= passes


def test_fails_when_it_is_run_alone():
    tour()
    assert next(RUNS) > 0


def test_remembers_the_first_answers_in_the_module():
    answers = tour()
    assert FIRST_ANSWERS.setdefault("tour", answers) == answers


def test_remembers_the_first_answers_in_python_itself():
    answers = tour()
    assert vars(sys).setdefault("first_answers", answers) == answers


def test_asks_the_engine():
    assert BlockManager(2, 3).grid == list(map(list, cc.BlockManager(2, 3).grid))
