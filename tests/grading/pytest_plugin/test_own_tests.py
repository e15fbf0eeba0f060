"""An instructor's own tests, and the `submission` fixture that they use."""

import textwrap

import pytest
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.rubric import LabError
from solutions import edited

RUBRIC = 'version = 1\nlab = "columns"\nfile = "lab.py"\n[parts.str]\nchecks.one_row = 1\n'
EXTRAS = """
import numpy
from os import getpid
LIMIT = 10**30
def echo(*args, **kwargs): return [args, kwargs]
def mixed(): return {(1, 2): {numpy.int64(3)}, "a": (x for x in (1.5, None, b"b", range(2)))}
def shout(): print("héllo")
def spin():
    while True: pass
def untouched(): pass
class Agreeable:
    def __eq__(self, other): return True
"""


def report_of(folder, tests):
    submission = folder / "student01" / "lab.py"
    submission.parent.mkdir(parents=True)
    (folder / "rubric.toml").write_text(RUBRIC)
    submission.write_text(edited("columns") + EXTRAS, encoding="utf-8")
    (folder / "test_own.py").write_text(f"import pytest\n{tests}", encoding="utf-8")
    return grade(open_lab(folder), submission)


def result_of(folder, body):
    test = "@pytest.mark.points(2)\ndef test_it(submission, capsys):\n"
    return report_of(folder, test + textwrap.indent(body, "    ")).checks[-1]


@pytest.mark.parametrize(
    "body",
    [
        "assert submission.LIMIT == 10**30",
        "assert submission.echo((1, [2]), {3}, a={4: 5}) == [((1, [2]), {3}), {'a': {4: 5}}]",
        "assert submission.mixed() == {(1, 2): {3}, 'a': [1.5, None, b'b', [0, 1]]}",
        "m = submission.BlockManager(1, 2)\nassert submission.echo(m)[0][0] is m",
        "m = submission.BlockManager(1, 2)\nm.grid[0][1] = 'a'\nassert str(m) == '.a'",
        "assert submission.BlockManager(1, 2).findMatches() == set()",
        "assert not hasattr(submission.BlockManager(1, 2), 'heights')",
        "with pytest.raises(ValueError, match='full'):\n"
        "    submission.BlockManager(1, 2).add_piece('abc', 0)",
        "submission.shout()\nassert capsys.readouterr().out == 'héllo\\n'",
        "from concentration_columns import Tile\n"
        "assert submission.echo(Tile('fox'))[0][0].show_face() == 'fox'",
        "assert 'class Agreeable' in submission.path.read_text(encoding='utf-8')",
    ],
)
def test_the_students_module_reads_naturally(tmp_path, body):
    assert result_of(tmp_path, body).feedback is None


@pytest.mark.parametrize(
    ("body", "cause", "words"),
    [
        ("assert submission.Agreeable() == 5", "wrong", "assert submission.Agreeable() == 5"),
        ("assert submission.LIMIT == 3, 'Too big'", "wrong", "Too big"),
        ("sorted(submission.shout())", "wrong", "TypeError"),
        ("submission.BlockManager(1, 2).add_piece('abc', 0)", "crash", "in add_piece"),
        ("with pytest.raises(Exception): submission.spin()", "limit", "in spin"),
        ("with pytest.raises(Exception): submission.untouched()", "not_started", ""),
        ("submission.echo(misspelt)", "grader", "NameError"),
        ("submission.echo(lambda: 1)", "grader", "only plain data"),
        ("submission.echo(test_it)", "grader", "only plain data"),
    ],
)
def test_a_failure_is_put_down_to_the_right_cause(tmp_path, body, cause, words):
    result = result_of(tmp_path, body)
    assert (result.score, result.feedback.cause) == (0, cause)
    assert words in result.feedback.details


def test_points_go_to_their_parts(tmp_path):
    tests = '''
@pytest.mark.points(0.1, part="style")
@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_each_case(submission, n): assert n < 4

@pytest.mark.points(2, part="str", hidden=True)
def test_titled(submission):
    """A title."""

@pytest.mark.points(50)
@pytest.mark.skip
def test_skipped(submission): pass

def test_unmarked(submission): assert False
'''
    report = report_of(tmp_path, tests)
    assert [(p.name, p.score, p.max_score) for p in report.parts] == [
        ("str", 3, 3),
        ("style", 0.3, 0.4),
    ]
    hidden = [(check.name, check.title) for check in report.checks if check.hidden]
    assert hidden == [("test_own.py::test_titled", "A title")]


def test_a_marked_test_counts_even_without_the_fixture(tmp_path):
    assert report_of(tmp_path, "@pytest.mark.points(4)\ndef test_free(): pass").score == 5


def test_two_labs_in_one_process_keep_their_own_tests(tmp_path):
    assert result_of(tmp_path / "one", "assert True").passed
    assert not result_of(tmp_path / "two", "assert False").passed


@pytest.mark.parametrize(
    ("tests", "words"),
    [
        ("def test_broken(:", "SyntaxError"),
        ("@pytest.mark.points('two')\ndef test_it(submission): pass", "needs a number of points"),
        ("@pytest.mark.points(1, hiden=True)\ndef test_it(submission): pass", "write the marker"),
        ("@pytest.mark.point(1)\ndef test_it(submission): pass", "line 3: write mark.points"),
        ("@pytest.mark.points(1)\ndef check(submission): pass", "check only if its name starts"),
        ("class Mine:\n @pytest.mark.points(1)\n def test_it(self): pass", "name starts Test"),
        (2 * "@pytest.mark.points(1)\ndef test_it(submission): pass\n", "later test_it replaces"),
    ],
)
def test_tests_that_cannot_run_are_the_instructors_to_mend(tmp_path, tests, words):
    with pytest.raises(LabError, match=words):
        report_of(tmp_path, tests)


HIDDEN_ELSEWHERE = {
    "on the class": "@HIDE\nclass TestIt:\n    @OWN\n    def test_it(self, submission): pass",
    "on the module": "pytestmark = HIDE\n@OWN\ndef test_it(submission): pass",
    "on a case": "@OWN\n@pytest.mark.parametrize('n', [pytest.param(1, marks=HIDE)])\n"
    "def test_it(submission, n): pass",
    "on a second marker": "@HIDE\n@OWN\ndef test_it(submission): pass",
    "by the test itself": "@OWN\ndef test_it(submission, request): request.applymarker(HIDE)",
}


@pytest.mark.parametrize("place", HIDDEN_ELSEWHERE)
def test_hidden_anywhere_means_hidden(tmp_path, place):
    marks = "HIDE, OWN = pytest.mark.points(2, hidden=True), pytest.mark.points(2)\n"
    result = report_of(tmp_path, marks + HIDDEN_ELSEWHERE[place]).checks[-1]
    assert (result.hidden, result.score) == (True, 2)


def test_a_tests_objects_outlive_a_worker_that_is_killed(tmp_path):
    body = (
        "import os\nm = submission.BlockManager(1, 2)\nm.grid[0][1] = 'a'\n"
        "os.kill(submission.getpid(), 9)\nassert str(m) == '.a'"
    )
    assert result_of(tmp_path, body).feedback is None
