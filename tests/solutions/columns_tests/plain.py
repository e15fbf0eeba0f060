"""The model solution: one plain function for each promise of the handout."""

import pytest
from block_manager import BlockManager

REFUSAL = (ValueError, IndexError)


def manager_with(*rows):
    manager = BlockManager(len(rows), len(rows[0]))
    manager.grid = [list(row) for row in rows]
    return manager


def rows_of(manager):
    return ["".join(row) for row in manager.grid]


def pieces_of(manager):
    return ["".join(manager.random_piece()) for _ in range(10)]


def matches_in(*rows):
    return sorted(manager_with(*rows).find_matches())


def test_a_new_board_is_empty():
    assert BlockManager(2, 3).grid == [[".", ".", "."], [".", ".", "."]]


def test_the_text_has_the_top_row_first():
    assert str(manager_with("a.", "bc")).splitlines() == ["a.", "bc"]


def test_pieces_have_three_of_the_managers_symbols():
    for piece in pieces_of(BlockManager(3, 3, "XY", seed=1)):
        assert len(piece) == 3
        assert set(piece) <= {"X", "Y"}


def test_zero_is_a_seed():
    assert pieces_of(BlockManager(3, 3, seed=0)) == pieces_of(BlockManager(3, 3, seed=0))


def test_managers_do_not_share_their_pieces():
    first, second = BlockManager(3, 3, seed=5), BlockManager(3, 3, seed=5)
    assert pieces_of(first) == pieces_of(second)


def test_no_seed_gives_different_pieces():
    assert pieces_of(BlockManager(3, 3)) != pieces_of(BlockManager(3, 3))


def test_a_piece_lands_on_the_floor_in_order():
    manager = BlockManager(4, 2)
    manager.add_piece("abc", 1)
    assert rows_of(manager) == ["..", ".a", ".b", ".c"]


def test_a_piece_just_fits_on_a_pile():
    manager = manager_with(".", ".", ".", "d")
    manager.add_piece("abc", 0)
    assert rows_of(manager) == ["a", "b", "c", "d"]


def test_a_piece_that_does_not_fit_changes_nothing():
    manager = manager_with(".", ".", "d")
    with pytest.raises(REFUSAL):
        manager.add_piece("abc", 0)
    assert rows_of(manager) == [".", ".", "d"]


def test_there_is_no_column_minus_one():
    with pytest.raises(REFUSAL):
        BlockManager(4, 2).add_piece("abc", -1)


def test_there_is_no_column_after_the_last():
    with pytest.raises(REFUSAL):
        BlockManager(4, 2).add_piece("abc", 2)


def test_adding_a_piece_removes_no_line():
    manager = BlockManager(4, 1)
    manager.add_piece("aaa", 0)
    assert rows_of(manager) == [".", "a", "a", "a"]


def test_empty_cells_are_no_line():
    assert matches_in("...", "...", "...") == []


def test_a_line_across():
    assert matches_in("baaa") == [(0, 1), (0, 2), (0, 3)]


def test_a_line_down():
    assert matches_in("a", "a", "a") == [(0, 0), (1, 0), (2, 0)]


def test_a_falling_diagonal():
    assert matches_in("a..", "ba.", "cba") == [(0, 0), (1, 1), (2, 2)]


def test_a_rising_diagonal():
    assert matches_in("..a", ".ab", "abc") == [(0, 2), (1, 1), (2, 0)]


def test_a_line_of_four():
    assert matches_in("aaaa") == [(0, 0), (0, 1), (0, 2), (0, 3)]


def test_a_block_in_two_lines_is_there_once():
    assert matches_in("a..", "a..", "aaa") == [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]


def test_a_line_does_not_go_around_the_edge():
    assert matches_in("aaba") == []


def test_blocks_fall_through_several_gaps_in_order():
    manager = manager_with(".", "a", "b", "c", "d")
    manager.remove_and_drop({(2, 0), (4, 0)})
    assert rows_of(manager) == [".", ".", ".", "a", "c"]


def test_a_block_falls_from_the_top_row():
    manager = manager_with("a", "b")
    manager.remove_and_drop({(1, 0)})
    assert rows_of(manager) == [".", "a"]


def test_a_cascade_with_no_line():
    assert manager_with("abc").cascade() == []


def test_a_chain_reaction():
    manager = manager_with("b...", "a...", "a...", "abbc")
    assert manager.cascade() == [3, 3]
    assert rows_of(manager) == ["....", "....", "....", "...c"]
