"""One bot in a worker: it scores what it would at home, or has a cause."""

import json
import pickle

import concentration_columns as cc
import pytest
from concentration_columns.student_code.process.transport import InWorker
from concentration_columns.submission.entries import folder_entries
from concentration_columns.submission.errors import NeedsReview
from concentration_columns.tournament.contest import Contest
from concentration_columns.tournament.finding import find_bot_file
from concentration_columns.tournament.referee import play_submission
from course.classroom import as_bytes, notebook, write
from tournament.entrants import GREEDY, LUCKY, defined, doing

from notebooks import solving

SEED = 987654321
COLUMNS, CONCENTRATION = Contest("columns", 3, SEED), Contest("concentration", 3, SEED)
REMEMBERS_EARLIER_GAMES = """
import concentration_columns as cc
import helper

moves = []
def remember():
    moves.append(0)
remember()

class bot:
    def __init__(self):
        self.offset = len(moves)

    def __call__(self, view):
        print("thinking")
        remember()
        return list(view.moves[(self.offset + view.rng.randrange(helper.N)) % len(view.moves)])

print(cc.simulate_columns("lookahead", games=10**8))
"""


def encoded(files):
    return {path: as_bytes(text) for path, text in files.items()}


@pytest.fixture
def play(tmp_path):
    return lambda contest, files: play_submission(
        contest, [*folder_entries(write(tmp_path, files))]
    )


def test_a_bot_scores_what_it_does_in_a_simulation_and_is_sent_no_seed(play, monkeypatch):
    sent, probe = [], InWorker.probe
    monkeypatch.setattr(InWorker, "probe", lambda *args: sent.append(args[2]) or probe(*args))
    files = {"mine.py": REMEMBERS_EARLIER_GAMES, "helper.py": "N = 9"}
    results = play(COLUMNS, files).results
    at_home = REMEMBERS_EARLIER_GAMES.replace("import helper", "").replace("helper.N", "9")
    expected = COLUMNS.play(defined(at_home.rpartition("print(")[0]))
    assert results.to_dict() == expected.to_dict()
    assert [results.replay(n).history for n in range(3)] == [
        expected.replay(n).history for n in range(3)
    ]
    # The first boards of two games are alike to the byte, so they hold nothing of their deals.
    boards = [args[0].board for args in sent if isinstance(args[0], cc.ColumnsView)]
    assert pickle.dumps(boards[0]) == pickle.dumps(boards[results.pieces[0]])
    assert str(SEED).encode() not in pickle.dumps(sent)


@pytest.mark.parametrize(("contest", "name"), [(COLUMNS, "my_bot"), (CONCENTRATION, "Elephant")])
def test_lesson_6_is_taken_as_it_is_handed_in(play, contest, name):
    path = solving.path_of(6)
    lesson = solving.solved(path)
    last = "bot = my_bot" if name == "Elephant" else "for bot in (careful, grabber):\n    pass"
    lesson.cells.append({"cell_type": "code", "source": last})
    showing = play(contest, {path.name: json.dumps(lesson)})
    answer = (solving._SOLUTIONS / "6_bots.py").read_text("utf-8")
    assert showing.results.to_dict() == contest.play(defined(answer, name)).to_dict()
    assert not showing.details


@pytest.mark.parametrize(
    ("code", "cause", "detail"),
    [
        (doing("while True: pass"), "looped, or was too slow", "500,000 lines"),
        (doing("sum(range(10**12))"), "looped, or was too slow", "computing for 0.3 s"),
        (doing("while True: print('x' * 99)"), "printed without end", "200 kB"),
        (doing("os._exit(0)"), "exited", "In game 0, at move 0"),
        (doing("raise KeyboardInterrupt"), "exited", "end the whole program"),
        (doing("return 1 / (view.score < 0)"), "crashed", "bot.py, line 3"),
        (doing("return 6, 0"), "moved illegally", "there is no column 6"),
        (doing("return view, 10**5000"), "moved illegally", "a huge number"),
        (doing("view.moves[0]"), "moved illegally", "is a return missing?"),
        (
            doing("import concentration_columns as cc; cc.columns_bot('greedy')"),
            "crashed",
            "built-in bot",
        ),
        ("bot = 'greedy'", "no bot could be read", "must be a function or a class"),
        ("def bot(view:", "no bot could be read", "line 1 of bot.py"),
        ("def robot(view): return 0, 0", "no bot could be read", "Nothing is named"),
    ],
)
def test_a_bot_that_fails_has_its_cause(play, code, cause, detail):
    seconds = 0.3 if "computing" in detail else 20
    showing = play(Contest("columns", 2, SEED, seconds), {"bot.py": code})
    assert (showing.results, showing.cause) == (None, cause)
    assert detail in showing.details
    assert str(SEED) not in showing.details


@pytest.mark.parametrize(
    ("files", "source", "name", "is_unsure"),
    [
        ({"a.py": "from b import best as bot", "b.py": "def best(v): 0"}, "a.py", "bot", False),
        ({"a.py": "def f(v): 0\nbot = f", "b.py": "x = 1"}, "a.py", "bot", False),
        ({"bot.py": GREEDY, "old/bot.py": LUCKY, "z.py": LUCKY + "#"}, "bot.py", "bot", True),
        ({"bot.py": GREEDY, "bot-1.py": LUCKY}, "bot-1.py", "bot", True),
        ({"Bot.py.txt": GREEDY.encode("utf-16")}, "Bot.py.txt", "bot", False),
        ({"a.ipynb": notebook("def my_bot(v): 0"), "b.py": GREEDY}, "b.py", "bot", True),
        ({"a.ipynb": notebook("def my_bot(v): 0"), "b.ipynb": "{"}, "a.ipynb", "my_bot", True),
        ({"a.ipynb": notebook("def my_bot(v): 0", GREEDY)}, "a.ipynb", "bot", False),
    ],
)
def test_the_bot_is_found_among_a_students_files(files, source, name, is_unsure):
    found = find_bot_file(encoded(files), "my_bot")
    assert (found.version.sources[0], found.names[0], bool(found.note)) == (source, name, is_unsure)


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"bot.pdf": ""}, "no .py or .ipynb"),
        ({"a.py": "x = 1", "b.py": "y = 1"}, "unclear where bot or my_bot is"),
        ({"a.ipynb": notebook(GREEDY, "def bot(view):\n    return (")}, "cannot read a.ipynb"),
    ],
)
def test_files_without_a_readable_bot_are_refused(files, problem):
    with pytest.raises(NeedsReview, match=problem):
        find_bot_file(encoded(files), "my_bot")
