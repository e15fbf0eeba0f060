import copy
import random

import concentration_columns as cc
import pytest


def test_a_tile_hides_its_image_while_face_down():
    tile = cc.Tile("fox")
    assert (str(tile), repr(tile), tile.showFace()) == ("?", "<Tile face-down>", "fox")
    assert f"{tile:>3}" == "  ?"
    tile.turnFaceUp()
    assert (tile.toString(), repr(tile), tile.isFaceUp()) == ("fox", "<Tile 'fox' face-up>", True)


def test_tiles_compare_and_hash_by_their_fixed_image():
    up, down = cc.Tile("fox"), cc.Tile("fox")
    up.turn_face_up()
    assert up.equals(down)
    assert not up.equals("fox")
    assert len({up, down, cc.Tile("dog")}) == 2
    with pytest.raises(AttributeError):
        up.image = "dog"


def test_a_foo_list_reads_like_a_list():
    foos = cc.FooList(["fox", "dog"])
    foos.addFoo("cow")
    assert (list(foos), len(foos), foos[2]) == (["fox", "dog", "cow"], 3, "cow")
    assert (foos.found("dog"), "elk" in foos, 3 in foos) == (True, False, False)
    assert (foos[:2], sorted(random.sample(foos, 3))) == (["fox", "dog"], ["cow", "dog", "fox"])
    assert foos.getFooLength() == 3
    assert eval(repr(foos), vars(cc)) == foos


@pytest.mark.parametrize(("foo", "words"), [("fox", "already in"), ("wolf", "must have 3")])
def test_a_foo_list_refuses_repeats_and_other_lengths(foo, words):
    foos = cc.FooList(["fox"])
    with pytest.raises(ValueError, match=words):
        foos.add_foo(foo)
    assert list(foos) == ["fox"]


def test_a_foo_list_drains_and_keeps_its_length():
    foos = cc.FooList(["fox", "dog", "cow"])
    assert sorted(foos.remove_random_foo() for _ in range(3)) == ["cow", "dog", "fox"]
    assert foos.get_foo_length() == 3
    with pytest.raises(IndexError, match="empty"):
        foos.remove_random_foo()
    with pytest.raises(IndexError, match="empty"):
        foos[0]


def test_shuffling_a_foo_list_says_what_to_do_instead():
    with pytest.raises(TypeError, match=r"list\(\.\.\.\) first"):
        random.shuffle(cc.FooList(["fox", "dog"]))


def test_a_boards_own_list_is_read_only_but_its_copy_is_not():
    foos = cc.Board(2, ["a", "bb"]).possible_tile_values
    with pytest.raises(TypeError, match="cannot be changed"):
        foos.remove_random_foo()
    assert copy.copy(foos).remove_random_foo() in foos
