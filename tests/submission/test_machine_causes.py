"""A failure that comes from where the code runs is made to work, or goes to review by name."""

import errno
import sys
import tempfile

import pytest
from concentration_columns.student_code.loading.newer_syntax import newer_syntax
from course.classroom import RIGHT, notebook, rows_of, run, small_lab, write
from course.test_keeping_going import when_matching

ONLY_IN_NEWER = {
    "import itertools; itertools.batched('ab', 1)": (12, "itertools.batched"),
    "from copy import replace": (13, "copy.replace"),
    "import annotationlib": (14, "annotationlib"),
    "(1).is_integer()": (12, "int.is_integer"),
    "self.rng.binomialvariate()": (12, "random.Random.binomialvariate"),
    "PythonFinalizationError": (13, "PythonFinalizationError"),
    "map(min, 'a', 'b', strict=True)": (14, "map(strict=)"),
    "exec('from math import *', globals()); sumprod([], [])": (12, "math.sumprod"),
    "import argparse; argparse.ArgumentParser(color=True)": (14, "ArgumentParser(color=)"),
    "'aa'.replace(\n'a', 'b',\ncount=1)": (13, "str.replace(count=)"),
    'f"{"a":>3}"': (12, "This form of f-string"),
}


@pytest.mark.parametrize("code", ONLY_IN_NEWER)
def test_a_feature_of_a_newer_python_says_which_to_grade_with(outcome, code):
    minor, name = ONLY_IN_NEWER[code]
    source = when_matching(code)
    for files in ({"a.py": source}, {"a.ipynb": notebook(source)}):
        result = outcome(files)
        if sys.version_info >= (3, minor):
            assert result.report.passed
        else:
            assert (result.report, result.depends_on_the_machine) == (None, True)
            assert f"{name} needs Python 3.{minor} or later" in result.problem
            assert "grade it with Python 3.14" in result.problem


@pytest.mark.parametrize(
    "code",
    [
        "import itertools; itertools.bacthed",
        "from copy import replase",
        "(1).is_intger()",
        "sorted('a', strict=True)",
        "raise OSError('full')",
        "os.path.join(1)",
        "import concentration_columns as cc; cc.shwo",
        "self.gird",
    ],
)
def test_a_typo_is_not_blamed_on_the_machine(outcome, code):
    source = when_matching(code)
    for files in ({"a.py": source}, {"a.ipynb": notebook(source)}):
        result = outcome(files)
        assert (result.report or result.provisional).score == 2
        assert not result.depends_on_the_machine


@pytest.mark.parametrize(
    "code",
    [
        "import packaging.version; packaging.version.LegacyVersion",
        "from packaging.version import LegacyVersion",
        "import packaging.version; packaging.version.Version('1').legacy",
    ],
)
def test_a_name_that_another_version_of_a_library_may_have_goes_to_review(outcome, code):
    result = outcome({"a.py": when_matching(code)})
    assert (result.report, result.depends_on_the_machine) == (None, True)
    assert "another version of packaging" in result.problem


def test_a_name_that_numpy_has_removed_goes_to_review(outcome):
    pytest.importorskip("numpy", minversion="2")
    result = outcome({"a.py": when_matching("import numpy; numpy.float_")})
    assert result.report is None
    assert "another version of numpy" in result.problem


@pytest.mark.parametrize(
    ("source", "minor"),
    [
        ("try: pass\nexcept* ValueError: pass", 11),
        ("print(f'{d['a']!r:>{w}}' f'b')", 12),
        ("x = f'{'\\n'.join(rows)}'\ny = (", 12),
        ("x = f'{[\n1,\n]}' # it's", 12),
        ("type Cell[T] = tuple[T, T]", 12),
        ("def first[T: (int, list[str])](items): pass", 12),
        ("x = t'{name=}'", 14),
        ("try: pass\nexcept ValueError, IndexError: pass", 14),
        ("print(f'{a b}')", 0),
        ("print(f'{a')", 0),
        ("print(f'a}')", 0),
        ("print(f'it's')", 0),
        ("type Cell tuple", 0),
        ("if x\n    y = f'{d['a']}'", 0),
    ],
)
def test_newer_syntax_is_told_from_a_typo(source, minor):
    is_newer = sys.version_info < (3, minor)
    assert (f"needs Python 3.{minor} " in newer_syntax(source)) == is_newer
    assert bool(newer_syntax(source)) == is_newer


OTHER_SYSTEM = "os.getuid()" if sys.platform == "win32" else "os.startfile('a.txt')"
NO_WINDOW = "raise type('TclError', (Exception,), {'__module__': '_tkinter'})('no display')"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (OTHER_SYSTEM, "exists only on"),
        ("import termios, msvcrt", "exists only on"),
        (NO_WINDOW, "a screen to open a window on"),
        ("os.environ['USERNAME']", "a setting of the student's own computer"),
        ("open('a', 'wb').write(b'caf\\xe9'); open('a').read()", "text encoding"),
        (f"raise OSError({errno.ENOSPC}, 'No space left on device')", "No space left"),
    ],
)
def test_what_this_machine_lacks_is_named_and_never_cached(tmp_path, code, cause):
    folder, out = write(tmp_path / "class", {"a.py": when_matching(code)}), tmp_path / "out"
    for _ in range(2):
        said = run("grade", small_lab(tmp_path / "lab"), folder, "--out", out)
        assert ("1 to review" in said, "had not changed" in said) == (True, False)
    assert cause in rows_of(out)["a"]["note"]


def test_no_room_for_a_copy_of_the_work_is_named(outcome, monkeypatch):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("concentration_columns.submission.run_plans.unpacked", full)
    result = outcome({"a.py": RIGHT})
    assert ("No space left" in result.problem, result.depends_on_the_machine) == (True, True)


def test_a_temporary_folder_that_cannot_be_used_stops_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    folder = write(tmp_path / "class", {"a.py": RIGHT})
    assert "TMPDIR" in run("grade", "columns", folder, "--out", tmp_path / "out", status=1)


MADE_TO_WORK = {
    "the terminal's size": {"a.py": when_matching("assert os.get_terminal_size().columns")},
    "an annotation that names its class": {
        "a.py": RIGHT.replace("def cascade(self):", "def cascade(self: BlockManager) -> Later:")
    },
    "annotations that the code reads": {
        "a.py": "class Cell: row: int\n" + when_matching("Cell.__annotations__['row']('1')")
    },
    "the user's name": {"a.py": when_matching("import getpass; getpass.getuser()")},
    "a helper named types": {
        "a.py": f"from types import Cell\n{when_matching('Cell()')}",
        "types.py": "def Cell(): pass",
    },
    "a helper whose name our own code needs": {
        "a.py": when_matching("import string, logging.config", "assert string.MINE"),
        "string.py": "MINE = 1",
    },
    "an old file named random": {"a.ipynb": notebook(RIGHT), "random.py": "x = input()"},
}


@pytest.mark.parametrize("case", MADE_TO_WORK)
def test_what_can_be_made_to_work_gets_full_marks(outcome, case):
    assert outcome(MADE_TO_WORK[case]).report.passed
