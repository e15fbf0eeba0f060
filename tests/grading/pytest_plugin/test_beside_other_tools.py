"""The plugin in other people's projects, and with pytest's own options and a debugger."""

import bdb
import sys
from xml.etree import ElementTree

import pytest
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import CHECKS_SOURCE, open_lab
from course.classroom import write
from grading.lab_folders import run_pytest
from solutions import edited

RUBRIC = """version = 1
lab = "columns"
file = "lab.py"
limits.wall_seconds = 0.5
[parts.str]
checks.one_row = 1.5
[parts.cascade]
checks.one_round = 3
"""
OWN_TEST = """import pytest
@pytest.mark.points(2, part="str")
def test_own(submission): assert str(submission.BlockManager(1, 2)) == ".."
"""
WRAPPER = "import pytest\n@pytest.fixture\ndef submission(submission): return submission\n"
UNRELATED = {
    "other/rubric.toml": 'title = "An essay"',
    "other/test_forms.py": (
        "import pytest\n"
        "@pytest.mark.points('many')\n"
        "def test_plain(): pass\n"
        "def test_form(submission): assert submission == 'a form'\n"
    ),
    "forms.py": "import pytest\n@pytest.fixture\ndef submission(): return 'a form'\n",
}


@pytest.fixture
def lab(tmp_path):
    source = edited("columns") + "\nBlockManager.cascade = lambda self: []\n"
    files = {"rubric.toml": RUBRIC, "test_lab.py": CHECKS_SOURCE, "lab.py": source}
    return write(tmp_path / "lab", {**files, "test_own.py": OWN_TEST})


@pytest.mark.parametrize("folders", [["other"], ["lab", "other"]])
def test_another_project_keeps_its_own_fixture_or_its_own_error(lab, folders):
    root = write(lab.parent, UNRELATED)
    _, output = run_pytest(root, "-rA", "-p", "forms", *folders)
    assert "PASSED other/test_forms.py::test_form" in output
    assert ("total 3.5 / 6.5" in output) == ("lab" in folders)
    _, output = run_pytest(root, "-rA", *folders)
    assert "ERROR other/test_forms.py::test_form" in output
    assert "PASSED other/test_forms.py::test_plain" in output


def test_scores_without_a_summary_and_in_junit_xml(lab):
    write(lab, {"conftest.py": WRAPPER})
    _, output = run_pytest(lab, "--no-summary", "--junitxml=out.xml")
    assert output.count("total 3.5 / 6.5") == 1
    assert "explained above" not in output
    assert {
        case.get("name"): [each.get("value") for each in case.iter("property")]
        for case in ElementTree.parse(lab / "out.xml").iter("testcase")
    } == {
        "test_lab[str-one_row]": ["str", "1.5", "1.5"],
        "test_lab[cascade-one_round]": ["cascade", "0", "3"],
        "test_own": ["str", "2", "2"],
    }


PAUSING = """
import threading
def __str__(self, real=BlockManager.__str__, waits=[1]):
    {}
    return real(self)
BlockManager.__str__ = __str__
"""


def test_the_clock_stops_only_under_a_debugger(lab):
    class Watching(bdb.Bdb):
        def trace_dispatch(self, frame, event, arg):
            return None

    write(
        lab,
        {
            "lab.py": edited("columns")
            + PAUSING.format("if waits: threading.Event().wait(waits.pop())")
        },
    )
    (lab / "test_own.py").unlink()
    assert grade(open_lab(lab), lab / "lab.py").checks[0].backstop_only
    before = sys.gettrace()
    sys.settrace(Watching().trace_dispatch)
    try:
        report = grade(open_lab(lab), lab / "lab.py")
    finally:
        sys.settrace(before)
    assert report.passed


def test_the_debugger_of_vs_code_fails_nothing(lab):
    pytest.importorskip("debugpy")
    pause = "assert 'pydevd' not in sys.modules; threading.Event().wait(waits and waits.pop() or 0)"
    write(lab, {"lab.py": edited("columns") + "import sys" + PAUSING.format(pause)})
    write(lab, {"conftest.py": "import debugpy\ndebugpy.listen(('127.0.0.1', 0))"})
    assert "total 1.5 / 1.5" in run_pytest(lab, "-k", "one_row")[1]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no way to suspend a job")
def test_a_suspended_run_fails_nothing(lab):
    pause = (
        "if waits: os.kill(os.getppid(), signal.SIGSTOP); threading.Event().wait(2 * waits.pop()); "
        "os.kill(os.getppid(), signal.SIGCONT); threading.Event().wait(0.2)"
    )
    write(lab, {"lab.py": edited("columns") + "import os, signal" + PAUSING.format(pause)})
    assert "total 1.5 / 1.5" in run_pytest(lab, "-k", "one_row")[1]
