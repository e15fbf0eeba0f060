"""A stepper, in this process, and the checks, in a worker, judge a position alike."""

import random
from contextlib import closing, suppress
from dataclasses import replace

import concentration_columns as cc
import pytest
from concentration_columns.grading.grade import WorkerExamination
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.labs.columns import adding, clearing, matching
from concentration_columns.labs.columns import probes as manager_probes
from concentration_columns.labs.columns.positions import CLASSIC, position, rows_in
from concentration_columns.labs.concentration import turning
from concentration_columns.labs.concentration.positions import Layout
from concentration_columns.student_code.feedback import Failure, wrong
from concentration_columns.student_code.objects import Definitions, write
from solutions import RIGHT, edited, wrong_columns, wrong_concentration
from solutions.marking import defined

DROPS = [
    ("... ... bb.", "aab", 2),
    ("... ... ... .ab abc", "abb", 2),
    ("c.... b..a. c.cbc babac bccab abcbc", "bbc", 1),
]
FIND = "    def find_matches(self):"
ONCE_DISPUTED = {
    "a generator for cascade": ("return counts", "yield from counts"),
    "both spellings": (FIND, f"{FIND} return {{(0, 0)}}\n    def findMatches(self):"),
    "exits": ("found = set()", "import os; os._exit(1)"),
}


def sources(lab, mistaken):
    right = {path.stem: path.read_text("utf-8") for path in RIGHT if path.parent.name == lab}
    return right | {each.name: each.source for each in mistaken}


MANAGERS = sources("columns", wrong_columns.WRONG)
MANAGERS |= {name: edited("columns", *edit) for name, edit in ONCE_DISPUTED.items()}
BOARDS = sources("concentration", wrong_concentration.WRONG)


@pytest.fixture
def fails(tmp_path):
    """Whether any of these judgements fails the source, each on a fresh load in a worker."""

    def fails(lab, source, judgements):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        examination = WorkerExamination(open_lab(lab), tmp_path / "mine.py", 0)
        with closing(examination.worker):
            for judge, *args in judgements:
                examination.examinee.restart("")
                try:
                    judge(examination.examinee, *args)
                except Failure as failure:
                    assert failure.feedback.cause != "grader", failure.feedback.details  # noqa: PT017
                    return True
        return False

    return fails


def judgements_of_a_drop(text, piece, column):
    yield adding.LANDING.judge, replace(position(CLASSIC, text), piece=piece, column=column)
    engine = cc.BlockManager.from_text(text)
    engine.add_piece(piece, column)
    landed = rows_in(engine)
    yield clearing.CASCADE.judge, position(CLASSIC, str(engine))
    while cells := engine.find_matches():
        yield matching.MATCHING.judge, position(CLASSIC, str(engine))
        yield (
            clearing.REMOVAL.judge,
            replace(position(CLASSIC, str(engine)), cells=frozenset(cells)),
        )
        engine.remove_and_drop(cells)
    yield matching.MATCHING.judge, position(CLASSIC, str(engine))
    yield judge_a_second_search, landed, rows_in(engine)


def judge_a_second_search(student, earlier, settled):
    """The stepper, like a game, asks one manager again and again."""
    calls = [(earlier, ()), (settled, ())]
    if student.run(manager_probes.perform_in_turn, "find_matches", calls)["result"]:
        raise wrong("It finds a line on a settled board.")


@pytest.mark.parametrize("name", MANAGERS)
def test_a_drop(name, fails):
    for text, *move in DROPS:
        definitions = Definitions(defined(MANAGERS[name]), bytes, ())
        manager = manager_probes.manager_with(definitions, text.split(), "abcdef")
        differs = cc.step_cascade(manager, *move)[-1].differs
        assert differs == fails("columns", MANAGERS[name], judgements_of_a_drop(text, *move)), text


def judge_a_call(student, layout, method, args):
    plays = [layout.play(student, "Board", method, *args)]
    turning.judge_tiles(method, plays)
    turning.judge_count(method, plays)


@pytest.mark.parametrize("name", BOARDS)
def test_a_turn(name, fails):
    layout = Layout.dealt(random.Random(1), 4)
    layout = layout.turning(0, layout.twin(0))
    first, *others = (place for place in range(16) if place not in layout.up)
    for second in (layout.twin(first), next(p for p in others if p != layout.twin(first))):
        cls = defined(BOARDS[name])["Board"]
        cls.fill_board = cls.fillBoard = lambda self: None
        board = cls(4, cc.FooList(sorted(set(layout.images))))
        write(board, "game_board", [cc.Tile(image) for image in layout.images])
        with suppress(Failure):  # It may be a property that counts the tiles.
            write(board, "number_of_tiles_face_up", 2)
        for place in layout.up:
            (getattr(board, "game_board", None) or board.gameBoard)[place].turn_face_up()
        calls = [
            (layout, "look_at_tile", (first,)),
            (layout.turning(first), "look_at_tile", (second,)),
            (layout.turning(first, second), "check_match", (first, second)),
        ]
        expected = fails("concentration", BOARDS[name], [(judge_a_call, *call) for call in calls])
        assert cc.step_check_match(board, first, second)[-1].differs == expected
