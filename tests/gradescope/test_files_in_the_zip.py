"""The zip takes the tests, what they import, tests/ and the rubric's list, and nothing else."""

import re
import zipfile

import pytest
from concentration_columns.gradescope import autograder, autograder_zip
from course.classroom import RIGHT, SMALL_RUBRIC, run, scores_of, small_lab, write

PRIVATE = {"solution.py": RIGHT, "export.csv": "", "grades/grades.csv": "", "other.json": ""}


@pytest.fixture(autouse=True)
def no_wheel(monkeypatch):
    monkeypatch.setattr(autograder_zip, "linux_wheel", lambda wheel: ("a.whl", b""))


def lab_with(tmp_path, top="", body="pass", files=(), listed=""):
    tests = (
        f"import glob, importlib, os, pathlib, pytest\n{top}\n"
        f"@pytest.mark.points(1)\ndef test_it(submission):\n"
        f"    submission.BlockManager\n    {body}\n"
    )
    lab = small_lab(tmp_path / "lab", tests, f"{listed}\n{SMALL_RUBRIC}")
    return write(lab, PRIVATE | dict(files))


def packed(lab):
    run("gradescope", lab, "--out", lab.parent / "a.zip")
    with zipfile.ZipFile(lab.parent / "a.zip") as archive:
        names = {name[4:] for name in archive.namelist() if name.startswith("lab/")}
    return names - {"rubric.toml", "test_extra.py"}


def test_a_mention_takes_nothing_and_an_import_takes_its_module(tmp_path):
    wanted = {
        "helpers.py": "from boards import small",
        "boards/small.py": "from . import sizes",
        "boards/sizes.py": "",
        "tests/a.txt": "",
        "data/deep/b.txt": "",
    }
    top = "# Tried with solution.py, see export.csv and 'grades/'.\nimport helpers"
    files = wanted | {"boards/private.py": "", "tests/.env": ""}
    lab = lab_with(tmp_path, top, "submission.path.read_bytes()", files, 'test_files = ["data"]')
    assert packed(lab) == wanted.keys()


@pytest.mark.parametrize(
    ("top", "body", "name"),
    [
        ("open('cases.json').close()", "pass", "cases.json"),
        ("", "(pathlib.Path(__file__).parent / 'cases.json').read_text()", "cases.json"),
        ("glob.glob('case*.json')", "pass", "cases.json"),
        ("list(pathlib.Path('data').glob('*.txt'))", "pass", "data/a.txt"),
        ("os.listdir('data')", "pass", "data/a.txt"),
        ("list(pathlib.Path('data').iterdir())", "pass", "data/a.txt"),
        ("importlib.import_module('data.more')", "pass", "data/more.py"),
    ],
)
def test_an_unlisted_file_gets_the_line_to_add(tmp_path, top, body, name):
    lab = lab_with(tmp_path, top, body, {name: ""})
    output = run("gradescope", lab, "--out", tmp_path / "a.zip", status=1)
    (line,) = re.findall(r"test_files = .*", output)
    assert (line, (tmp_path / "a.zip").exists()) == (f'test_files = ["{name}"]', False)
    write(lab, {"rubric.toml": f"{line}\n{SMALL_RUBRIC}"})
    assert packed(lab) == {name}


def test_tests_that_fail_in_the_zip_are_refused(tmp_path):
    lab = lab_with(tmp_path, "assert os.path.exists('other.json')")
    assert "test_files" in run("gradescope", lab, "--out", tmp_path / "a.zip", status=1)


def test_a_listed_file_must_be_there(tmp_path):
    lab = lab_with(tmp_path, listed='test_files = ["gone.txt"]')
    assert "lists gone.txt, which is not in" in run("gradescope", lab, status=1)


def test_staff_get_the_line_for_a_file_that_is_missed_only_on_gradescope(tmp_path, capsys):
    lab = lab_with(tmp_path, "", "open('late.txt')", listed='test_files = ["other.json"]')
    submission = write(tmp_path / "in", {"a.py": RIGHT})
    with pytest.raises(SystemExit):
        autograder.main(lab, "0", "10", submission, tmp_path / "results.json")
    assert 'test_files = ["other.json", "late.txt"]' in capsys.readouterr().out


def test_grade_notices_a_change_to_an_unlisted_file(tmp_path):
    lab = lab_with(tmp_path, "", "assert not os.path.exists('.data/' + 'flag')")
    command = ("grade", lab, write(tmp_path / "in", {"a.py": RIGHT}), "--out", lab / "out")
    run(*command)
    assert scores_of(lab / "out") == {"a": "11"}
    write(lab, {".data/flag": ""})
    run(*command)
    assert scores_of(lab / "out") == {"a": "10"}
