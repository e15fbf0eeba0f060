"""The answers, held to the model solutions, which share no rule with the engine."""

from collections import Counter

import pytest
from concentration_columns import FooList, Rules, Tile
from concentration_columns.labs.variant import Variant
from concentration_columns.quiz.papers import draw_quiz
from solutions import edited, under
from solutions.marking import defined
from solutions.versions import EVERY_VERSION

EXTREMES = [Rules(2, 6), Rules(8, 6), Rules(2, 1, ["vertical"]), Rules(8, 3, ["vertical"])]


def questions(lab, rules, copies, seed=0):
    papers = draw_quiz(Variant(lab, rules), copies, seed).papers
    return zip(*(paper.questions for paper in papers), strict=True)


class Model:
    def __init__(self, rules):
        self.names = defined(under(rules))

    def holding(self, question, **constants):
        self.names |= constants
        grid = list(map(list, question.given["board"].split("\n")))
        manager = self.names["BlockManager"](len(grid), len(grid[0]))
        manager.grid = grid
        return manager

    def marks(self, question):
        return sorted(map(list, self.holding(question).find_matches()))

    def after(self, question):
        manager = self.holding(question)
        manager.cascade()
        return str(manager)

    def landed(self, question, column, step=1):
        manager = self.holding(question)
        manager.add_piece(question.given["piece"][::step], column)
        return manager

    def best(self, question, rounds=None, step=1):
        columns = range(self.holding(question).cols)
        removed = [sum(self.landed(question, c, step).cascade()[:rounds]) for c in columns]
        best = [column for column in columns if removed[column] == max(removed)]
        return best[0] if len(best) == 1 else best

    def difficulty(self, manager):
        """The size, and for each round how many blocks are in a line of each direction."""
        ways, rounds = self.names["DIRECTIONS"], []
        while cells := manager.find_matches():
            for way in ways:
                self.names["DIRECTIONS"] = [way]
                rounds.append(len(manager.find_matches()))
            self.names["DIRECTIONS"] = ways
            manager.remove_and_drop(cells)
        return manager.rows, manager.cols, tuple(rounds)


def mistaken_rules(rules):
    length, piece, ways = rules.line_length, rules.piece_length, rules.directions
    words = ["horizontal", "vertical", "↘ diagonal", "↗ diagonal"]
    made = {
        f"misses {word} lines": Rules(length, piece, [way for way in ways if way != missed])
        for word, missed in zip(words, Rules().directions, strict=True)
        if ways != (missed,)
    }
    made["takes a run in any direction for a line"] = Rules(length, piece)
    made["follows the classic rules, not this lab's"] = Rules(3, piece)
    return made


@pytest.mark.parametrize("rules", [Rules(), *EXTREMES, *EVERY_VERSION[::29]], ids=repr)
def test_columns_answers_are_right_and_papers_equally_hard(rules):
    model = Model(rules)
    lines, cascades, choices = questions("columns", rules, 30 if rules == Rules() else 2)
    for kind, solve in [(lines, Model.marks), (cascades, Model.after), (choices, Model.best)]:
        assert len({question.given["board"] for question in kind}) == len(kind)
        for question in kind:
            assert question.answer.data == solve(model, question)
            assert question.mistakes
            assert question.answer.data not in [each.data for each in question.mistakes.values()]
        for name, other_rules in mistaken_rules(rules).items():
            if name in kind[0].mistakes:
                assert kind[0].mistakes[name].data == solve(Model(other_rules), kind[0]), name
    assert len({len(question.answer.data) for question in lines}) == 1
    assert len({model.difficulty(model.holding(question)) for question in cascades}) == 1
    assert len({model.difficulty(model.landed(q, q.answer.data)) for q in choices}) == 1
    for question in cascades:
        manager = model.holding(question)
        manager.remove_and_drop(manager.find_matches())
        assert question.mistakes["stops after one round"].data == str(manager)
    for question in choices:
        assert type(question.answer.data) is int
        assert not model.holding(question).find_matches()
        assert int in [type(each.data) for each in question.mistakes.values()]
        slips = {"stops after one round": (1, 1), "lands the piece upside down": (None, -1)}
        for name, slip in slips.items():
            told = question.mistakes.get(name, question.answer)
            assert told.data == model.best(question, *slip), name


def test_no_column_is_a_good_guess():
    *_, choices = questions("columns", Rules(), 60)
    counts = Counter(question.answer.data for question in choices)
    assert len(counts) == 6
    assert max(counts.values()) < len(choices) / 3


def dealt(question, *edits):
    images = [image for row in question.given["images"] for image in row]
    board = defined(edited("concentration", *edits))["Board"](4, FooList(sorted(set(images))))
    board.game_board = list(map(Tile, images))
    return board


def traced(question, *edits):
    board, counts = dealt(question, *edits), []
    for turn in question.given["turns"]:
        for position in turn:
            board.look_at_tile(position)
        board.check_match(*turn)
        counts.append(board.number_of_tiles_face_up)
    return {"counts": counts, "face_up": [p for p in range(16) if board.game_board[p].is_face_up()]}


def test_concentration_answers_are_right_and_papers_equally_hard(capsys):
    turns, positions, printed = questions("concentration", Rules(), 20)
    for question in turns:
        assert question.answer.data == traced(question)
        assert question.answer.data["counts"][-1] == 4
        assert question.mistakes["does not lower the count after a miss"].data == traced(
            question, "-= 2", "-= 0"
        )
        assert question.mistakes["turns a match face-down too"].data == traced(
            question, "first.show_face() != second.show_face()", "True"
        )
    for question in positions:
        cells = [list(divmod(p, question.given["cols"])) for p in question.given["positions"]]
        assert question.answer.data == cells
        assert question.mistakes["gives (col, row)"].data == [cell[::-1] for cell in cells]
    slips = {
        "no mistake": (),
        "left-justifies the cells": ("rjust(width)", "ljust(width)"),
        "counts positions from 1": ("else p,", "else p + 1,"),
        "prints a face-down tile, not its position": ("else p,", "else tile,"),
    }
    for question in printed:
        assert len(question.given["face_up"]) == 5
        for name, edits in slips.items():
            board = dealt(question, *edits)
            for position in question.given["face_up"]:
                board.look_at_tile(position)
            board.print_board()
            told = question.mistakes[name] if edits else question.answer
            assert capsys.readouterr().out == told.data + "\n", name


def test_a_large_class_gets_different_concentration_questions():
    for kind in questions("concentration", Rules(), 200, seed=5):
        assert len({repr(question.given) for question in kind}) == 200
