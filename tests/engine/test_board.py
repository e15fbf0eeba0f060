import itertools
from collections import Counter

import concentration_columns as cc
import pytest
from rich.cells import cell_len

ANIMALS = ["fox", "dog", "cow", "cat", "ant", "bee", "elk", "owl"]


def images(board):
    return [tile.image for tile in board]


def small():
    return cc.Board.from_images(["fox", "dog", "dog", "fox", "cow", "cow"], cols=3)


def assert_uniform(counts, outcomes):
    """A chi-squared test at about five standard deviations, on both sides."""
    assert len(counts) == outcomes
    expected = counts.total() / outcomes
    statistic = sum((seen - expected) ** 2 / expected for seen in counts.values())
    assert abs(statistic - (outcomes - 1)) < 5 * (2 * (outcomes - 1)) ** 0.5


@pytest.mark.parametrize(("rows", "cols"), [(1, 2), (2, 1), (3, 4), (4, None), (13, 14)])
def test_a_deal_is_face_down_pairs(rows, cols):
    board = cc.Board(rows, cols=cols)
    assert (board.rows, board.row_length) == (rows, cols or rows)
    assert board.size == len(board) == rows * (cols or rows)
    assert set(Counter(images(board)).values()) == {2}
    assert all(image in board.possible_tile_values for image in images(board))
    assert not any(tile.is_face_up() for tile in board.game_board)


def test_every_choice_and_layout_is_equally_likely_across_seeds():
    deals = (cc.Board(2, ANIMALS[:4], 3, seed) for seed in range(36_000))
    assert_uniform(Counter(tuple(images(board)) for board in deals), outcomes=4 * 90)


def test_every_choice_and_layout_is_equally_likely_across_deals():
    board, counts = cc.Board(2, ANIMALS[:5], seed=1), Counter()
    for _ in range(12_000):
        board.fill_board()
        counts[tuple(images(board))] += 1
    assert_uniform(counts, outcomes=10 * 6)


def test_a_board_deals_from_its_own_seed_and_leaves_the_list_whole():
    lists = [cc.FooList(ANIMALS, seed=seed) for seed in (1, 2)]
    assert cc.Board(4, lists[0], seed=9) == cc.Board(4, lists[1], seed=9)
    assert list(lists[0]) == ANIMALS


def test_a_drawn_seed_deals_the_board_again():
    first, second = cc.Board(4), cc.Board(4)
    assert first.seed != second.seed
    assert cc.Board(4, seed=first.seed) == first


def test_a_set_of_images_deals_as_the_sorted_list_does():
    assert cc.Board(4, set(ANIMALS), seed=1) == cc.Board(4, sorted(ANIMALS), seed=1)


def test_a_miss_turns_both_back_and_a_match_stays():
    board = small()
    assert (board.look_at_tile(0), board.lookAtTile((0, 1))) == ("fox", "dog")
    assert board.number_of_tiles_face_up == 2
    assert board.check_match(0, 1) is False
    assert board.numberOfTilesFaceUp == 0
    for first, second in [(0, (1, 0)), (1, 2), ([1, 1], 5)]:
        assert not board.all_tiles_up()
        board.look_at_tile(first)
        board.look_at_tile(second)
        assert board.checkMatch(first, second) is True
    assert board.all_tiles_up()
    board.fillBoard()
    assert board.number_of_tiles_face_up == 0


def test_the_handouts_half_solved_board(capsys):
    layout = "fox fox dog dog cow ant ant bee cow cat bee elk elk owl owl cat"
    board = cc.Board.from_images(layout.split())
    for first, second in [(0, 1), (2, 3), (4, 8), (9, 15)]:
        board.look_at_tile(first)
        board.look_at_tile(second)
        board.check_match(first, second)
    board.printBoard()
    assert capsys.readouterr().out == (
        "   fox   fox   dog   dog\n"
        "   cow     5     6     7\n"
        "   cow   cat    10    11\n"
        "    12    13    14   cat\n"
    )


@pytest.mark.parametrize(
    "pictures",
    [["🦊", "🐶"], ["猫", "犬犬"], ["e\u0301te\u0301", "été!"], ["a", "elephant"], ["👩‍🚀", "❤️"]],
)
def test_columns_stay_aligned(pictures):
    board = cc.Board.from_images([*pictures, *pictures], cols=1)
    for position in range(3):
        board.look_at_tile(position)
    assert {cell_len(row) for row in str(board).split("\n")} == {max(map(cell_len, pictures)) + 3}


def test_positions_wider_than_the_images_stay_apart():
    board = cc.Board(100, [chr(0x4E00 + n) for n in range(5050)], cols=101)
    assert str(board).split() == [str(position) for position in range(10_100)]
    assert len(set(map(len, str(board).split("\n")))) == 1


def test_format_right_justifies_by_width_on_screen():
    formatted = [cc.Board.format(value, 5) for value in ("go", 4, "猫", "too long")]
    assert formatted == ["   go", "    4", "   猫", "too long"]


@pytest.mark.parametrize(
    ("call", "arguments", "error", "words"),
    [
        ("look_at_tile", [6], IndexError, "no position 6.*0 to 5"),
        ("look_at_tile", [-1], IndexError, "no position -1"),
        ("look_at_tile", [(0, 3)], IndexError, r"\(0, 3\) is off the board"),
        ("look_at_tile", [10**30], IndexError, "far out of range"),
        ("look_at_tile", ["2"], TypeError, "not the string '2'"),
        ("look_at_tile", [1], cc.IllegalMoveError, "already face-up"),
        ("check_match", [1, (0, 1)], cc.IllegalMoveError, "against itself"),
        ("check_match", [1, 2], cc.IllegalMoveError, "tile 2 is face-down"),
        ("check_match", [1, 0], cc.IllegalMoveError, "tile 0 is already matched"),
        ("check_match", [1, 99], IndexError, "no position 99"),
    ],
)
def test_a_refused_move_changes_nothing(call, arguments, error, words):
    board, before = small(), small()
    for each in (board, before):
        for position in (0, 3, 1):
            each.look_at_tile(position)
        each.check_match(0, 3)
    with pytest.raises(error, match=words):
        getattr(board, call)(*arguments)
    assert board == before


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: cc.Board(3), ValueError, "9 tiles, but tiles come in pairs"),
        (lambda: cc.Board(0), ValueError, "rows must be at least 1, not 0"),
        (lambda: cc.Board(2, ["a", "a"]), ValueError, "needs 2 different images.*got 1"),
        (lambda: cc.Board(2, "ab"), TypeError, "a list of strings"),
        (lambda: cc.Board(2, 4), TypeError, "write cols="),
        (lambda: cc.Board(2, [1, 2]), TypeError, "each image must be a string, not 1"),
        (lambda: cc.Board(2, ["a", " "]), ValueError, "cannot be seen"),
        (lambda: cc.Board(2, ["a", "b\n"]), ValueError, "line break"),
        (lambda: cc.Board(2, itertools.cycle("ab")), ValueError, "at most 1048576"),
        (lambda: cc.Board(1024, cols=1026), ValueError, "at most 1048576 tiles"),
        (lambda: cc.Board.from_images(["a", "a", "a", "b"]), ValueError, "'a' appears 3 times"),
        (lambda: cc.Board.from_images(list("aabb"), cols=3), ValueError, "do not fill rows of 3"),
        (lambda: cc.Board.from_images([]), ValueError, "at least 2, not 0"),
    ],
)
def test_an_impossible_board_is_refused(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_the_largest_board_deals_and_prints():
    board = cc.Board(1024, seed=1)
    image = board.look_at_tile((1023, 1023))
    assert str(board).endswith(f" 1048574   {image}")


def test_tiles_are_live_until_the_next_deal():
    board = small()
    tile = board.grid[1][0]
    tile.turn_face_up()
    board.look_at_tile(0)
    board.check_match(0, 3)
    assert board[3].is_face_up()
    assert board.is_matched(3)

    board.pick_tile(0).turn_face_down()
    assert (board.is_matched(3), board.number_of_tiles_face_up) == (False, 1)

    board.fill_board()
    assert (tile.image, tile.is_face_up()) == ("fox", True)
    tile.turn_face_down()
    tile.turn_face_up()
    assert board.number_of_tiles_face_up == 0


def test_nothing_printed_gives_away_a_face_down_image():
    board = small()
    assert "fox" not in f"{board} {board!r} {board.grid} {board[0]}"
