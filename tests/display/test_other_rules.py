"""Pictures, step-throughs and scenes follow the rules of what they show."""

import copy

import concentration_columns as cc
import pytest
from concentration_columns.display.markup import FAINT
from concentration_columns.display.play.columns import ColumnsPresenter


def test_a_cascade_is_told_in_the_words_of_its_rules():
    rules = cc.Rules(2, 1, ["horizontal", "diagonal_up"])
    trace = cc.step_cascade(cc.BlockManager.from_text("b. b. a.", rules=rules), "a", 1)
    assert [step.caption for step in trace[1:4]] == [
        "The piece 'a' lands in column 1, in row 2.",
        "Round 1 finds a horizontal line of 2 'a' blocks, from (2, 0) to (2, 1).",
        "Both blocks vanish at the same moment.",
    ]
    line = trace[2].pseudocode[trace[2].line_number]
    assert line == "  Find every line of two or more, running across or diagonally up (↗)."
    assert trace[-1].board.grid == ((".", "."), ("b", "."), ("b", "."))


@pytest.mark.parametrize(
    ("rules", "words"),
    [(cc.Rules(4), "four anywhere"), (cc.Rules(directions="vertical"), "three that runs down")],
)
def test_a_classic_line_need_not_be_one(rules, words):
    trace = cc.step_cascade(cc.BlockManager.from_text("aaa", rules=rules))
    assert trace[1].caption == f"There is no line of {words}, so the cascade stops at once."


@pytest.mark.parametrize("length", range(1, 7))
def test_a_whole_game_is_shown_and_told(length):
    game = cc.ColumnsGame(4, 4, 3, seed=length, rules=cc.Rules(4, length, "horizontal,vertical"))
    presenter = ColumnsPresenter(game)
    assert presenter.scene().message == "Put four equal blocks in a line: across or down."
    assert cc.show(game).highlight == tuple((row, 1) for row in range(1 - length, 1))
    assert len(str(cc.show(game)).splitlines()) == 4 + length - 1
    while not game.game_over:
        presenter.act("hard_drop")
    last = cc.step_game(game)[-1]
    assert last.board == cc.show(game)
    above = "".join(str(last.board).splitlines()[: length - 1]).strip()
    assert last.caption.endswith("above the top." if above else "no column has room.")
    assert "  While there are lines of four or more, running across or down:" in last.pseudocode


@pytest.mark.parametrize("length", [1, 3])
def test_the_pile_stays_bright_under_a_falling_piece(length):
    game = cc.ColumnsGame(seed=1, rules=cc.Rules(piece_length=length))
    faint_numbers = cc.show(game)._repr_html_().count(FAINT)
    game.place(0)
    assert copy.copy(cc.show(game))._repr_html_().count(FAINT) == faint_numbers
