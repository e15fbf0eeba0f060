import copy
import pickle

import concentration_columns as cc
import pytest


class Labelled(cc.BlockManager):
    def __init__(self, label):
        super().__init__(4, 3, seed=1)
        self.label = label


class Slotted(cc.Board):
    __slots__ = ("label",)

    def __init__(self, label):
        super().__init__(2, seed=1)
        self.label = label


@pytest.mark.parametrize("kind", [Labelled, Slotted])
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_subclass_keeps_its_own_attributes(kind, clone):
    twin = clone(kind("mine"))
    assert (type(twin), twin.label, twin) == (kind, "mine", kind("other"))


def test_forgetting_super_init_says_so():
    class Forgetful(cc.Board):
        def __init__(self):
            pass

    with pytest.raises(TypeError, match=r"super\(\).__init__"):
        Forgetful().look_at_tile(0)


def test_an_override_answers_to_both_spellings(capsys):
    class Loud(cc.Board):
        def lookAtTile(self, position):
            return super().look_at_tile(position).upper()

        def toString(self):
            return "mine"

    class Louder(Loud):
        def look_at_tile(self, position):
            return super().lookAtTile(position) + "!"

    assert Loud.from_images(["a", "a"]).look_at_tile(0) == "A"
    assert Louder.from_images(["a", "a"]).lookAtTile(0) == "A!"
    Louder(2).print_board()
    assert capsys.readouterr().out == "mine\n"


def test_an_override_in_a_mixin_answers_to_both_spellings():
    class Fixed:
        def randomPiece(self):
            return "aaa"

    class Mine(Fixed, cc.BlockManager):
        pass

    assert Mine(3, 3).random_piece() == "aaa"


@pytest.mark.parametrize(
    ("base", "name", "words"),
    [
        (cc.BlockManager, "find_matches", "BlockManager.cascade and BlockManager.drop will not"),
        (cc.BlockManager, "addPiece", "BlockManager.drop will not"),
        (cc.Board, "fillBoard", "Board.__init__ will not"),
    ],
)
def test_an_override_that_the_engine_will_not_call_warns_once(base, name, words):
    with pytest.warns(UserWarning, match=words) as caught:
        type("Child", (type("Mine", (base,), {name: lambda self: None}),), {})
    assert [warning.filename for warning in caught] == [__file__]


def test_there_is_no_warning_when_the_callers_are_overridden_too(recwarn):
    type("Mine", (cc.BlockManager,), dict.fromkeys(["findMatches", "cascade", "drop"], print))
    assert not recwarn
