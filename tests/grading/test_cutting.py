"""The students' folder has what the visible tests use, and nothing that only hidden ones use."""

import pytest
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.new_folders import student_files
from concentration_columns.grading.rubric import LabError
from course.classroom import RIGHT, SMALL_RUBRIC, run, small_lab, write

SHOWN = "@pytest.mark.points(1)"
HIDDEN = "@pytest.mark.points(1, hidden=True)"


def two_tests(top, shown="True", hidden="CASES", shown_takes="", hidden_takes=""):
    return (
        f"import pytest\n{top}\n\n\n{SHOWN}\ndef test_shown({shown_takes}):\n    assert {shown}\n"
        f"\n\n{HIDDEN}\ndef test_secret({hidden_takes}):\n    assert {hidden}\n"
    )


def fixture(name, value, options=""):
    return f"@pytest.fixture({options})\ndef {name}(request):\n    return {value}\n"


def hook(name, value):
    return (
        f"def pytest_generate_tests(metafunc):\n    if {name!r} in metafunc.fixturenames:\n"
        f"        metafunc.parametrize({name!r}, {value})\n"
    )


def lab_with(tmp_path, files):
    files = files if isinstance(files, dict) else {"test_extra.py": files}
    return write(small_lab(tmp_path / "lab"), {"handout.md": "", "block_manager.py": "", **files})


CLASSES = f"""\
import pytest
class Base:
    SIZE = 'kept'
    KEY = 'secret'
class Empty:
    OTHER = 'secret'
class TestOne(Base, Empty):
    # A secret comment.
    CASES = ['secret']
    def setup_method(self): self.ready = True
    def helper(self): return self.KEY + self.OTHER
    {fixture("board", "'secret'").replace(chr(10), chr(10) + "    ").rstrip()}
    {SHOWN}
    def test_shown(self): assert self.SIZE and self.ready
    {HIDDEN}
    @pytest.mark.parametrize('case', CASES)
    def test_secret(self, case, board): assert self.helper() and self.CASES
class TestTwo:
    CASES = [1]
    {SHOWN}
    def test_shown(self): assert self.CASES
"""
REUSED_NAME = f"""\
import pytest
CASES = ['kept']
{SHOWN}
@pytest.mark.parametrize('case', CASES)
def test_shown(case): assert case
CASES = ['secret']
{HIDDEN}
@pytest.mark.parametrize('case', CASES)
def test_secret(case): assert case
"""
CUT = {
    "a constant": two_tests("# A secret.\nCASES = [\n  'secret',\n]  # secret\n'''secret'''"),
    "a local of the same name": two_tests("CASES = 'secret'", "[CASES for CASES in [1]]"),
    "a chain of helpers": two_tests(
        "A = 'kept'\nB = 'secret'\nclass Secret: x = A + B\ndef make(): return Secret.x",
        "A",
        "make()",
    ),
    "filled later": two_tests(
        "import random\nCASES = []\nSEEN = []\nCASES.append('secret')\nCASES += ['secret']\n"
        "for row in ['kept']:\n    SEEN.append(row)\n"
        "for row in ['secret']:\n    CASES.append(row)\n"
        "random.shuffle(CASES)\nCASES[0] = 'secret'\nassert 'secret' in CASES",
        "SEEN and random",
    ),
    "filled by a function": two_tests(
        "CASES = []\nSEEN = []\ndef add(x): CASES.append(x)\ndef see(x): SEEN.append(x)\n"
        "add('secret')\nsee('kept')",
        "SEEN",
    ),
    "filled from a shared value": two_tests(
        "BASE = ['kept']\nSEEN = []\nSEEN.extend(BASE)\nCASES = ['secret']\nCASES.extend(BASE)",
        "SEEN",
        "CASES and BASE",
    ),
    "unused helpers": two_tests(
        "import os\nCASES = 1\nKEY = 'secret'\ndef old(): return CASES, KEY\ndef kept(): os.sep",
        hidden="CASES and os",
    ),
    "fixtures": two_tests(
        fixture("one", "'secret'", "name='board'")
        + fixture("two", "'kept'")
        + fixture("three", "'secret'"),
        "request.getfixturevalue('two')",
        "board and two",
        "request",
        "board, two",
    ).replace(HIDDEN, f"{HIDDEN}\n@pytest.mark.usefixtures('three')"),
    "a hook": two_tests(hook("case", "['secret']"), hidden="case", hidden_takes="case"),
    "a visible hook": two_tests(hook("case", "['kept']"), "case", "1", "case"),
    "classes": CLASSES,
    "a name that is used again": REUSED_NAME,
    "imports": {
        "test_extra.py": two_tests(
            "import os, secret_a\nfrom secret_b import *", "os", "secret_a.A and B"
        ),
        "secret_a.py": "A = 1",
        "secret_b.py": "B = 1",
    },
    "conftest.py": {
        "conftest.py": "import pytest\nA = 'secret'\nB = 'secret'\nC = 'kept'\n"
        + fixture("board", "A")
        + fixture("always", "C", "autouse=True"),
        "test_extra.py": two_tests("D = 'secret'", hidden="1"),
        "test_more.py": f"import pytest, conftest\nfrom test_extra import D\n{HIDDEN}\n"
        "def test_it(board): assert conftest.B and D",
        "tests/conftest.py": "SECRET = 1",
    },
}


@pytest.mark.parametrize("files", CUT.values(), ids=CUT)
def test_what_only_hidden_tests_use_is_cut(tmp_path, files):
    lab = open_lab(lab_with(tmp_path, files))
    given = student_files(lab)
    text = b"".join(given.values()).decode()
    assert "secret" not in text.lower()
    assert text.count("kept") >= str(files).count("kept")
    students = open_lab(write(tmp_path / "students", {**given, "block_manager.py": RIGHT}))
    report = grade(students, students.folder / "block_manager.py")
    assert (report.passed, report.score) == (True, 10 + str(files).count(SHOWN))


REFUSED = {
    "gives cases to both": two_tests(hook("case", "[1]"), "1", "1", "case", "case"),
    "Move CASES to statements of its own": two_tests("SEEN, CASES = 1, 2", "SEEN"),
    "line 4: this makes or changes CASES": two_tests(
        "SEEN = []\nCASES = []\nfor n in (1, 2):\n    SEEN.append(n)\n    CASES.append(-n)", "SEEN"
    ),
    "a line of its own": two_tests("SEEN = 1; CASES = 2", "SEEN"),
    "makes it unclear": two_tests("CASES = 2", "globals()['CASES']"),
    "uses the hidden test": two_tests("", "test_secret", "1"),
    "Move it to conftest.py": {
        "test_extra.py": two_tests("from test_more import A", "A", "1"),
        "test_more.py": f"import pytest\nA = 1\n{HIDDEN}\ndef test_it(): pass",
    },
    "add it to share": {
        "test_extra.py": two_tests("import helpers", "helpers", "1"),
        "helpers.py": "",
    },
}


@pytest.mark.parametrize(("words", "files"), REFUSED.items(), ids=REFUSED)
def test_what_cannot_be_separated_is_refused(tmp_path, words, files):
    with pytest.raises(LabError, match=words):
        student_files(open_lab(lab_with(tmp_path, files)))


def test_shared_files_are_named_and_test_files_stay_behind(tmp_path):
    rubric = f'share = ["a.txt"]\ntest_files = ["secret.txt"]\nallow_engine = true\n{SMALL_RUBRIC}'
    lab = lab_with(tmp_path, {"rubric.toml": rubric, "a.txt": "", "secret.txt": ""})
    output = run("new", lab, tmp_path / "out")
    assert "are not changed: a.txt." in output
    assert "secret" not in output + (tmp_path / "out" / "rubric.toml").read_text("utf-8")
    assert open_lab(tmp_path / "out").rubric.allow_engine
