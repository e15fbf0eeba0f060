"""One bot in a worker: it scores what it would at home, or has a cause."""

import itertools
import json
import pickle
import random

import concentration_columns as cc
import numpy
import pytest
from concentration_columns.student_code import seeding
from concentration_columns.student_code.process.supervisor import Child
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
    requests, ask = [], Child.ask
    monkeypatch.setattr(Child, "ask", lambda *args: requests.append(args[1]) or ask(*args))
    files = {"mine.py": REMEMBERS_EARLIER_GAMES, "helper.py": "N = 9"}
    results = play(COLUMNS, files).results
    at_home = REMEMBERS_EARLIER_GAMES.replace("import helper", "").replace("helper.N", "9")
    expected = COLUMNS.play(defined(at_home.rpartition("print(")[0]))
    assert results.to_dict() == expected.to_dict()
    assert [results.replay(n).history for n in range(3)] == [
        expected.replay(n).history for n in range(3)
    ]
    # The first boards of two games are alike to the byte, so they hold nothing of their deals.
    views = [each for args in sent for each in args if isinstance(each, cc.ColumnsView)]
    assert len(views) == 3
    assert len({pickle.dumps(board) for v in views for board in (v.board, v._untouched)}) == 1
    assert len(requests) > sum(results.pieces)
    for secret in (str(SEED).encode(), SEED.to_bytes(4, "little"), b"ColumnsGame"):
        assert secret not in b"".join(requests)


@pytest.mark.parametrize("contest", [COLUMNS, CONCENTRATION])
def test_a_bot_is_shown_the_views_of_a_simulation_in_their_order(play, contest):
    code = """
import zlib
seen = 0
def bot(view):
    global seen
    moves = view.moves if hasattr(view, "moves") else view.face_down
    seen = zlib.crc32(repr((view, view.rng.random())).encode(), seen)
    if seen % 7 == 0:
        print("now and then")
    move = moves[seen % len(moves)]
    moves.clear()
    return move
"""
    assert (
        play(contest, {"bot.py": code}).results.to_dict() == contest.play(defined(code)).to_dict()
    )


@pytest.mark.parametrize(
    "code",
    [
        doing("for _ in range(150_000):", "    pass", "return 0, 0"),
        doing("print('x' * 150_000, file=sys.stderr)", "return 0, 0"),
        "def moves():\n while True:\n  yield 0, 0\n  for _ in range(150_000):\n   pass\n"
        "all_moves = moves()\nnext(all_moves)\nbot = all_moves.send",
    ],
    ids=["lines", "printing", "generator"],
)
def test_each_move_has_the_limits_to_itself(play, code):
    showing = play(Contest("columns", 1, SEED), {"bot.py": code})
    assert showing.results.pieces[0] >= 5


SLOW = "[sum(range(10**5)) for _ in range(50)]"


@pytest.mark.parametrize(
    ("third", "fourth", "cause"),
    [
        ("pass", "1 / 0", "crashed"),
        ("pass", "while True: pass", "looped, or was too slow"),
        ("pass", "for _ in range(10**7): pass", "looped, or was too slow"),
        # After one slow move there is no head start, so the limit is exact.
        (SLOW, "for _ in range(501_000): pass", "looped, or was too slow"),
        (f"{SLOW}; sys.settrace(None)", "for _ in range(10**6): pass", "looped, or was too slow"),
        (
            "pass",
            "with __import__('contextlib').suppress(BaseException): input()",
            "asked for input",
        ),
    ],
)
def test_a_failure_in_the_middle_of_a_game_names_its_move(play, third, fourth, cause):
    lines = ["calls.append(0)", "if len(calls) == 3:", f" {third}", "if len(calls) == 4:"]
    showing = play(COLUMNS, {"bot.py": "calls = []\n" + doing(*lines, f" {fourth}", "return 0, 0")})
    assert showing.cause == cause
    assert showing.details.startswith("In game 0, at move 3: ")


def test_a_worker_that_is_lost_in_a_game_is_replaced(tmp_path, monkeypatch):
    calls, repeat = itertools.count(), InWorker.repeat

    def after_a_loss(worker, position):
        if next(calls) == 5:
            worker._child.kill()
        return repeat(worker, position)

    monkeypatch.setattr(InWorker, "repeat", after_a_loss)
    showing = play_submission(COLUMNS, [*folder_entries(write(tmp_path, {"bot.py": LUCKY}))])
    assert showing.results.to_dict() == COLUMNS.play(defined(LUCKY)).to_dict()


def test_a_file_that_seeds_the_shared_generator_does_so_for_every_game(play):
    code = "import random\nrandom.seed(7)\n" + doing("return random.choice(view.moves)")
    results = play(COLUMNS, {"bot.py": code}).results
    first_moves = [results.replay(number).history[:4] for number in range(3)]
    assert first_moves[0] == first_moves[1] == first_moves[2]


@pytest.mark.parametrize(
    "line",
    ["random.random()", "random.Random()", "cc.BlockManager(3, 3)", "numpy.random.seed(1)", "pass"],
)
def test_any_use_of_the_shared_generators_is_noticed(line):
    with seeding.repeatable():
        seeding.seed_everything("a seed")
        exec(line, {"random": random, "cc": cc, "numpy": numpy})
        assert seeding.was_used_since("a seed") == (line != "pass")


def test_a_module_that_a_bot_imports_late_keeps_its_state_as_at_home(play):
    code = doing(
        "import notes", "notes.moves += 1", "return view.moves[notes.moves % len(view.moves)]"
    )
    results = play(COLUMNS, {"bot.py": code, "notes.py": "moves = 0"}).results
    moves = itertools.count(1)
    at_home = COLUMNS.play(lambda view: view.moves[next(moves) % len(view.moves)])
    assert results.scores == at_home.scores
    assert results.replay(2).history == at_home.replay(2).history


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
        (doing("return 0, 10**5000"), "moved illegally", "a huge number"),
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
