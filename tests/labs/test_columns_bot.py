"""The columns-bot lab."""

import pickle
import random
import re

import concentration_columns as cc
import pytest
from concentration_columns.student_code.engine_ban import USED_THE_ENGINE
from concentration_columns.student_code.process.transport import InWorker
from concentration_columns.submission.entries import folder_entries
from concentration_columns.tournament.contest import Contest
from concentration_columns.tournament.referee import play_submission
from labs.doing_a_lab import in_a_worker, in_this_process, lost, marks_everywhere
from mutation.game_and_bot import is_really_wrong, lost_check, mutants_of
from solutions import FOLDER
from solutions.marking import defined, first_feedback
from tournament.entrants import GREEDY

LAB = "columns-bot"
RIGHT = sorted((FOLDER / "columns_bot").glob("*.py"))
CAREFUL = GREEDY.replace("def bot", "def my_bot")
LOW = "def my_bot(view): return min(view.moves, key=lambda move: view.board.height(move[0]))"
LUCKY = "def my_bot(view): return view.rng.choice(view.moves)"
TRIAL = """
import concentration_columns as cc
results = cc.simulate_columns(my_bot, games=2, seed=1, max_pieces=9)
mean = results.mean
print(mean, my_bot(cc.ColumnsView.of(cc.ColumnsGame())))
game = cc.ColumnsGame()
print(game)
"""


@pytest.mark.parametrize("path", RIGHT, ids=lambda path: path.stem)
def test_a_bot_that_looks_ahead_gets_full_marks(path, tmp_path):
    report = in_a_worker(tmp_path, LAB, path.read_text("utf-8"))
    assert (report.score, report.notes) == (100, ())


def test_the_same_file_enters_a_tournament(tmp_path):
    (tmp_path / "bot.py").write_text(LOW + TRIAL, "utf-8")
    contest = Contest("columns", 2, 5)
    results = play_submission(contest, [*folder_entries(tmp_path)]).results
    assert results.to_dict() == contest.play(defined(LOW)["my_bot"]).to_dict()


@pytest.mark.parametrize(("source", "score"), [(LUCKY, 25), (LOW, 35)])
def test_a_weak_bot_has_its_level_under_any_seed_and_is_told_what_it_scores_at_home(source, score):
    for seed in (0, -7):
        report = cc.check(defined(source)["my_bot"], lab=LAB, seed=seed)
        assert report.score == score
        feedback, names = first_feedback(report, "levels"), defined(source)
        exec(feedback.reproduce, names)
        assert f"mean score is {int(names['results'].mean)}." in feedback.message


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("None", "returned None"),
        ("2", "two whole numbers"),
        ("6, 0", "The columns are 0 to 5"),
        ("0, 3", "The rotation must be 0, 1 or 2"),
        ("0, 0", "Column 0 is full"),
        ("view.moves.append((9, 9)) or (9, 9)", "not one of view.moves"),
        ("max(view.after(view.moves[0]).moves)", "raised ValueError"),
    ],
)
def test_a_bad_move_is_explained_on_its_board(answer, words):
    report = in_this_process(LAB, f"def my_bot(view):\n move = {answer}\n return move")
    feedback = first_feedback(report, "legal_play")
    assert words in feedback.message
    assert [len(panel.rows) for panel in feedback.panels] == [13, 3]


def test_an_error_ends_only_its_game():
    source = CAREFUL.replace("return max", "assert view.score < 900\n    return max")
    report = in_this_process(LAB, source)
    assert lost(report) - {"crowded_boards"} == {"whole_games", "beats_greedy", "near_lookahead"}
    assert re.search(r"ended \d+ of the 40 games", first_feedback(report, "levels").message)


@pytest.mark.parametrize(
    "line",
    [
        "return cc.columns_bot('lookahead')(view)",
        "cc.simulate_columns('greedy', 1)",
        "cc.ColumnsGame(seed=0)",
    ],
)
def test_a_bot_may_use_no_game_and_no_bot_of_ours(line, tmp_path):
    source = f"import concentration_columns as cc\ndef my_bot(view):\n {line}\n return 0, 0"
    for report in (in_a_worker(tmp_path, LAB, source), in_this_process(LAB, source)):
        assert (report.score, set(report.mistakes)) == (0, {USED_THE_ENGINE})


def test_a_bot_is_sent_only_views_and_cannot_set_its_score(tmp_path, monkeypatch):
    sent, probe = [], InWorker.probe
    monkeypatch.setattr(InWorker, "probe", lambda *args: sent.append(args[2]) or probe(*args))
    source = "def my_bot(view):\n object.__setattr__(view, 'score', 9999)\n return view.moves[0]"
    assert in_a_worker(tmp_path, LAB, source).score == in_this_process(LAB, source).score == 25
    assert b"ColumnsGame" not in pickle.dumps(sent)
    # The empty boards of all the games are alike to the byte, so they hold nothing of their deals.
    boards = [each.board for args in sent for each in args if isinstance(each, cc.ColumnsView)]
    empty = [pickle.dumps(board) for board in boards if not board.height(0)]
    assert len(empty) >= 40
    assert len(set(empty)) == 1


def test_cc_check_takes_a_class_of_any_name_and_forgets_the_last_bot():
    names = defined("class Mine:\n def __call__(self, view): return view.moves[-1]\nmy_bot = Mine")
    assert eval("check(my_bot, 'legal_play')", names | {"check": cc.check}).score == 25
    assert cc.check(lambda view: None, lab=LAB).score == 0


def test_an_interrupt_stops_cc_check():
    def my_bot(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cc.check(my_bot, lab=LAB)


def test_it_has_one_mark_everywhere_and_a_trial_costs_nothing(tmp_path):
    marks, shown = marks_everywhere(tmp_path, LAB, LOW + TRIAL, {"def my_bot": LOW + TRIAL})
    assert set(marks.values()) == {35}
    assert "not allow" not in shown
    assert "did not finish" not in shown


def test_mutants_that_a_naive_judge_finds_wrong_lose_points():
    solution = "columns_bot/plain"
    sample = [source for _, source in random.Random(0).sample(list(mutants_of(solution)), 3)]
    wrong = [source for source in sample if is_really_wrong(solution, source)]
    assert wrong
    assert all(lost_check(solution, source) for source in wrong)
