# The notebook supplies the names that are not defined here.
# ruff: noqa: F821


def test_a_new_board():
    assert rows_of(BlockManager(2, 3)) == ["...", "..."]


def test_the_text_of_a_board():
    assert str(manager_with("a.", "bc")).splitlines() == ["a.", "bc"]


def test_a_piece_lands():
    manager = BlockManager(4, 2)
    manager.add_piece("abc", 1)
    assert rows_of(manager) == ["..", ".a", ".b", ".c"]


def test_lines_stay():
    manager = BlockManager(4, 1)
    manager.add_piece("aaa", 0)
    assert rows_of(manager) == [".", "a", "a", "a"]


def test_enough_room():
    manager = manager_with(".", ".", ".", "d")
    manager.add_piece("abc", 0)
    assert rows_of(manager) == ["a", "b", "c", "d"]


def test_too_little_room():
    manager = manager_with(".", ".", "d")
    with pytest.raises((ValueError, IndexError)):
        manager.add_piece("abc", 0)
    assert rows_of(manager) == [".", ".", "d"]


def test_no_such_column():
    for column in (-1, 2):
        with pytest.raises((ValueError, IndexError)):
            BlockManager(4, 2).add_piece("abc", column)
