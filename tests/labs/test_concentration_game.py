"""The concentration-game lab."""

import contextlib
import io
import random
import runpy

import pytest
from concentration_columns.authoring import keyboard
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.student_code.engine_ban import USED_THE_ENGINE
from labs.doing_a_lab import in_a_worker, in_this_process, lost, marks_everywhere
from mutation.game_and_bot import is_really_wrong, lost_check, mutants_of
from solutions import FOLDER, replaced
from solutions.marking import defined, first_feedback

LAB = "concentration-game"
RIGHT = sorted((FOLDER / "concentration_game").glob("*.py"))
PLAIN = (FOLDER / "concentration_game" / "plain.py").read_text("utf-8")
STARTS_FACE_UP = ("False\n\n    def show_face", "True\n\n    def show_face")
ENDING = {"whole_game", "scores", "winner"}


@pytest.mark.parametrize("path", RIGHT, ids=lambda path: path.stem)
def test_any_wording_and_layout_gets_full_marks(path, tmp_path):
    assert in_a_worker(tmp_path, LAB, path.read_text("utf-8")).score == 100


@pytest.mark.parametrize(
    ("edit", "checks", "words"),
    [
        (STARTS_FACE_UP, {"starts_face_down"}, "`tile.is_face_up()` should be False"),
        (("list(foos)", "foos"), {"own_copy"}, "changed the list that FooList was given"),
        (("return scores", "print(scores)"), {"scores"}, "yours returned None"),
        (("len(tiles) // 2", "len(tiles)"), ENDING, "play asks for more input"),
        (('f"{names[1]} wins!"', "names[1] + 1"), ENDING, "raised TypeError"),
        (("scores[1] > scores[0]", "True"), {"winner"}, "It is a tie"),
        (("{name}, choose", "Choose"), {"whose_turn"}, "no name has been printed"),
        (("{position:>8}", "{'?':>8}"), {"shows_the_board"}, "with the number 0"),
        (("{position:>8}", "{position} {tiles[position].image}"), {"hides_the_rest"}, "face-down"),
        (("except ValueError", "except KeyError"), {"no_number"}, "is not a whole number"),
        (("position < 0 or ", ""), {"off_the_board"}, "is not a position"),
        (("elif tiles[position].is_face_up()", "elif False"), {"already_up"}, "already face-up"),
    ],
)
def test_one_mistake_costs_its_own_points_and_the_lines_to_paste_show_it(edit, checks, words):
    source = replaced(PLAIN, edit)
    report = in_this_process(LAB, source)
    assert lost(report) == checks
    feedback = next(check.feedback for check in report.checks if check.feedback)
    assert words in feedback.message
    assert pasted(feedback.reproduce, source) != pasted(feedback.reproduce, PLAIN)


def pasted(code, source):
    with contextlib.redirect_stdout(io.StringIO()) as screen:
        try:
            exec(code, defined(source))
        except Exception as error:
            print(repr(error))
    return screen.getvalue()


@pytest.mark.parametrize("body", ["return [0, 0]", "print(names); input()", "while True: input()"])
def test_a_game_that_is_not_played_earns_nothing(body):
    source = f"{PLAIN}\ndef play(tiles, names):\n {body}"
    assert [part.score for part in in_this_process(LAB, source).parts] == [18, 27, 0, 0]


def test_the_engines_classes_earn_nothing_but_do_not_sink_the_loop(tmp_path):
    source = (
        f"from concentration_columns import FooList, Tile\n{PLAIN[PLAIN.index('def print_') :]}"
    )
    report = in_a_worker(tmp_path, LAB, source)
    assert [part.score for part in report.parts] == [0, 0, 37, 18]
    assert first_feedback(report, "foo_list").mistake == USED_THE_ENGINE


def test_the_finished_starter_is_played_by_running_it(tmp_path):
    starter = open_lab(LAB).starter()
    path = tmp_path / "concentration_game.py"
    path.write_text(
        PLAIN[: PLAIN.index("def new_")] + starter[starter.index("def new_") :], "utf-8"
    )
    every_pair = [each for a in range(12) for b in range(a) for each in (a, b)]
    random.seed(1)
    with keyboard("oops", *every_pair * 20) as screen:
        runpy.run_path(str(path), run_name="__main__")
    assert screen.pages[1].startswith("Please type a whole number.\nPlayer A")
    assert screen.text.count("A match!") == 6


def test_it_has_one_mark_everywhere(tmp_path):
    a, b, c, d = map(PLAIN.index, ["class Tile", "class FooList", "def print_", "if __name__"])
    cells = {"class Tile": PLAIN[a:b], "class FooList": PLAIN[b:c], "def play": PLAIN[c:d]}
    cells["def play"] += 'play(new_tiles(6), ["Player A", "Player B"])'
    marks, _ = marks_everywhere(tmp_path, LAB, PLAIN, cells)
    assert set(marks.values()) == {100}


def test_the_checks_agree_with_a_naive_judge_of_mutants():
    solution = "concentration_game/plain"
    sample = dict(random.Random(0).sample(list(mutants_of(solution)), 6))
    wrong = {change for change in sample if is_really_wrong(solution, sample[change])}
    assert len(wrong) >= len(sample) / 2
    assert {change for change in sample if lost_check(solution, sample[change])} == wrong
