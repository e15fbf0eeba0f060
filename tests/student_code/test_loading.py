"""Files as students really hand them in."""

import pytest
from concentration_columns.grading.grade import blank_report, grade
from concentration_columns.grading.lab_folder import open_lab
from solutions import edited
from solutions.marking import failing_parts, first_feedback, graded

RIGHT = edited("concentration")
ACCENTED = RIGHT.replace("tiles = []", "tiles = []; print('déjà vu €'); assert len('é') == 1")


@pytest.mark.parametrize(
    "code",
    [
        "name = input('Your name? ')",
        "while True:\n    try: int(input())\n    except: pass",
        "while True: pass",
        "while True: print('again')",
        "import sys\nsys.exit(1)",
        "import os\nos._exit(1)",
        "import os\nos.kill(os.getpid(), 9)",
        "import no_such_module",
        "1 / 0",
        "import concentration_columns as cc\ncc.check(dict, 'fill_board')",
    ],
)
def test_top_level_code_costs_nothing_and_is_noted(tmp_path, code):
    report = graded(tmp_path, "concentration", f"{code}\n{RIGHT}")
    assert report.passed
    assert [note.partition(", line ")[0] for note in report.notes] == ["concentration.py"]


def test_a_trial_on_the_engine_costs_nothing_and_is_not_noted(tmp_path):
    code = "import concentration_columns as cc\nboard = cc.Board(4)\nboard.print_board()"
    report = graded(tmp_path, "concentration", f"{code}\n{RIGHT}")
    assert (report.passed, report.notes) == (True, ())


def test_top_level_code_that_the_definitions_need_is_run_for_every_check(tmp_path):
    source = RIGHT.replace("+ 3", "+ PADDING[0]")
    source += "PADDING = []\ndef set_up(): print('Hi'); PADDING.append(3)\nset_up()\n"
    assert graded(tmp_path, "concentration", source).passed


def test_a_global_whose_name_is_not_text_costs_nothing(tmp_path):
    assert graded(tmp_path, "concentration", f"{RIGHT}\nglobals()[1] = 2\n").passed


def test_a_failed_import_explains_the_name_that_is_missing(tmp_path):
    report = graded(tmp_path, "concentration", RIGHT.replace("import random", "import randum"))
    assert "No module named 'randum'" in first_feedback(report, "fill_board").message


@pytest.mark.parametrize(
    "data",
    [
        ACCENTED.encode("utf-8"),
        ACCENTED.replace("\n", "\r\n").encode("utf-8-sig"),
        ACCENTED.replace("\n", "\r").encode("utf-8"),
        ACCENTED.replace("\n", "\r\n").encode("utf-16"),
        ACCENTED.encode("utf-16-be"),
        ACCENTED.encode("cp1252"),
        f"# coding: iso-8859-15\n{ACCENTED}".encode("iso-8859-15"),
        f"# coding: utf-8\n{ACCENTED}".encode("utf-16"),
    ],
    ids=range(8),
)
def test_any_usual_encoding_gets_full_marks_under_any_locale(tmp_path, monkeypatch, data):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert graded(tmp_path, "concentration", data).passed


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "concentration.py holds no code."),
        (b"# to do\n", "concentration.py holds no code."),
        (b"PK\x03\x04\x00\x00" + b"zip" * 20, "concentration.py is not a text file"),
        (b"class Board:\n    def f(self)\n", "Python cannot read line 2 of concentration.py"),
        (b"class Board: pass\nreturn 1\n", "Python cannot read line 2 of concentration.py"),
        (b"print('hello')\n", "concentration.py defines no Board or Board2D."),
    ],
)
def test_a_file_that_cannot_be_graded_gives_its_cause(tmp_path, data, cause):
    report = graded(tmp_path, "concentration", data)
    assert report.problem.startswith(cause)
    assert (report.max_score, report.mistakes) == (100, ())


def test_a_missing_file_still_lists_every_check():
    report = blank_report(open_lab("columns"))
    assert report.problem.startswith("There is no file")
    assert (report.score, report.max_score) == (0, 100)


@pytest.mark.parametrize("name", ["lab (1).py", "random.py", "json.py"])
def test_the_file_may_have_any_name(tmp_path, name):
    (tmp_path / name).write_text(RIGHT)
    assert grade(open_lab("concentration"), tmp_path / name).passed


def test_the_last_definition_counts(tmp_path):
    wrong = RIGHT.replace("-= 2", "-= 1")
    assert graded(tmp_path, "concentration", wrong + RIGHT).passed
    assert failing_parts(graded(tmp_path, "concentration", RIGHT + wrong)) == {"check_match"}


def test_a_helper_module_is_loaded_with_the_same_care(tmp_path):
    (tmp_path / "boards.py").write_bytes(f"input()\n{ACCENTED}\nwhile 1: 0".encode("utf-16"))
    report = graded(tmp_path, "concentration", "from boards import Board, Board2D")
    assert report.passed
    assert [note.partition(",")[0] for note in report.notes] == ["boards.py"] * 2
    assert {path.name for path in tmp_path.iterdir()} == {"boards.py", "concentration.py"}


def test_a_syntax_error_in_a_helper_module_is_named(tmp_path):
    (tmp_path / "boards.py").write_text("x = (\n")
    report = graded(tmp_path, "concentration", f"import boards\n{RIGHT}")
    assert report.problem.startswith("Python cannot read line 1 of boards.py")


def test_a_statement_that_fails_only_in_a_later_load_costs_nothing(tmp_path):
    fails = "import os\nopen('loads', 'a').write('x')\nassert os.path.getsize('loads') < 4\n"
    assert graded(tmp_path, "columns", fails + edited("columns")).passed
    assert len((tmp_path / "loads").read_text()) > 4
