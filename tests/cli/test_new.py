"""`new`, and pytest in the folders that it makes, as a student and an instructor use them."""

import pytest
from click.testing import CliRunner
from concentration_columns.cli import main
from grading.lab_folders import run_pytest
from solutions import FILE_NAMES, edited

TESTS = """
import pytest

secret = pytest.mark.points(1, part="str", hidden=True)


@pytest.mark.points(3, part="str")
def test_shown(submission):
    assert str(submission.BlockManager(1, 2)) == ".."


# A classified remark.
@pytest.mark.points(2, part="find_matches", hidden=True)
def test_a_single_row(submission):
    manager = submission.BlockManager(1, 3)
    manager.grid = [["a", "a", "a"]]
    assert sorted(manager.find_matches()) == [(0, 0), (0, 1), (0, 2)], "classified"
    # Also classified.


@secret
class TestGroup:
    @pytest.mark.points(1, part="str")
    def test_classified(self, submission):
        assert str(submission.BlockManager(1, 1)) == "."
"""


def new(*args):
    return CliRunner().invoke(main, ["new", *map(str, args)])


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


@pytest.fixture
def instructor(tmp_path):
    folder = tmp_path / "instructor"
    assert new("columns", folder, "--instructor").exit_code == 0
    (folder / "solution.py").write_text(edited("columns"))
    (folder / "test_extra.py").write_text(TESTS)
    return folder


@pytest.mark.parametrize("lab", FILE_NAMES)
def test_a_student_runs_plain_pytest_until_it_is_green(tmp_path, monkeypatch, lab):
    monkeypatch.chdir(tmp_path)
    assert f"cd {lab}-lab" in new(lab).output
    folder = tmp_path / f"{lab}-lab"
    assert FILE_NAMES[lab] in (folder / "handout.md").read_text(encoding="utf-8")
    status, output = run_pytest(folder)
    assert (status, "not started total 0 / 100" in output, "FAILURES" in output) == (1, True, False)
    (folder / FILE_NAMES[lab]).write_text(edited(lab))
    status, output = run_pytest(folder, autoload=True)
    assert (status, "total 100 / 100" in output) == (0, True)


def test_one_part_with_a_mistake_on_an_old_console(tmp_path):
    new("columns", tmp_path)
    (tmp_path / "block_manager.py").write_text(edited("columns", ", (-1, 1)]", "]"))
    _, output = run_pytest(tmp_path, "-k", "find_matches", PYTHONIOENCODING="ascii")
    assert output.count("Likely mistake: misses the / diagonal") == 1
    assert "total 12 / 22" in output


def test_one_failure_is_explained_with_its_hint_and_the_next_step_comes_last(tmp_path):
    new("columns", tmp_path)
    assert "Start with constructor." in run_pytest(tmp_path)[1]
    source = edited("columns", "if free < 3:", "if free <= 3:", ", (-1, 1)]", "]")
    (tmp_path / "block_manager.py").write_text(source)
    line = source[: source.index("free <= 3")].count("\n") + 1
    _, output = run_pytest(tmp_path)
    assert output.count("To see it yourself") == 1
    assert f"Hint: block_manager.py, line {line}." in output
    assert "Next: fix add_piece" in output.partition("total ")[2]
    assert run_pytest(tmp_path, "-vv")[1].count("To see it yourself") > 2
    rubric = tmp_path / "rubric.toml"
    rubric.write_text("hints = false\n" + rubric.read_text())
    assert "Hint" not in run_pytest(tmp_path)[1]


def test_a_syntax_error_is_reported_once_with_its_line(tmp_path):
    new("columns", tmp_path)
    (tmp_path / "block_manager.py").write_text("class BlockManager\n")
    _, output = run_pytest(tmp_path)
    assert "Nothing could be checked. Python cannot read line 1 of block_manager.py" in output
    assert output.count("class BlockManager") == 1


def test_a_broken_rubric_is_named(tmp_path):
    new("columns", tmp_path)
    (tmp_path / "rubric.toml").write_text("version = 7")
    status, output = run_pytest(tmp_path)
    assert (status != 0, "its version is 7" in output, "Traceback" in output) == (True, True, False)


def test_the_options_choose_the_submission_also_under_xdist(instructor):
    options = ["--cc-submission=instructor/solution.py", "--cc-seed=9", "-p", "xdist.plugin", "-n1"]
    status, output = run_pytest(instructor.parent, "instructor", *options)
    assert (status, "total 106 / 106" in output) == (0, True)
    assert "= constructor 6 / 6 passed random_piece 8 / 8 passed str 9 / 9 passed" in output


def test_the_plugin_is_inert_in_another_project(tmp_path):
    (tmp_path / "rubric.toml").write_text("not ours")
    (tmp_path / "conftest.py").write_text(
        "def pytest_addoption(parser): parser.addoption('--submission'); parser.addoption('--seed')"
    )
    (tmp_path / "test_theirs.py").write_text(
        "import sys, pytest\n"
        "@pytest.fixture\n"
        "def submission(): return 7\n"
        "@pytest.mark.points('any', 'thing')\n"
        "def test_theirs(submission):\n"
        "    assert submission == 7\n"
        "    assert 'concentration_columns.grading.pytest_plugin.session' not in sys.modules\n"
    )
    status, output = run_pytest(tmp_path)
    assert (status, "score" in output) == (0, False)


def test_the_students_folder_holds_nothing_hidden(instructor, tmp_path):
    rubric = instructor / "rubric.toml"
    text = rubric.read_text().replace("vertical = 3", "vertical = { points = 9, hidden = true }")
    rubric.write_text(text.replace("one_row = 2", "one_row = 12"))
    (instructor / "test_more.py").write_text(
        "import pytest\npytestmark = pytest.mark.points(1, hidden=True)\nDATA = 'classified'\n"
        "def test_it(submission): assert submission.main\n"
    )
    students = tmp_path / "students"
    assert new(instructor, students).exit_code == 0
    files = contents(students)
    assert not {"solution.py", "test_more.py"} & files.keys()
    assert not any(b"classified" in data for data in files.values())
    assert b"checks.vertical" not in files["rubric.toml"]
    status, output = run_pytest(students, f"--cc-submission={instructor / 'solution.py'}")
    assert (status, "total 110 / 110" in output) == (0, True)


def test_a_partly_hidden_test_is_refused(instructor, tmp_path):
    cases = "@pytest.mark.parametrize('n', [1, pytest.param(2, marks=secret)])"
    (instructor / "test_extra.py").write_text(f"{TESTS}\n{cases}\ndef test_n(submission, n): n\n")
    assert "only some cases of test_n are hidden" in new(instructor, tmp_path / "out").output
    assert not (tmp_path / "out").exists()


def test_a_solved_starter_is_not_handed_out(instructor, tmp_path):
    (instructor / "block_manager.py").write_text(edited("columns"))
    assert "earns full marks" in new(instructor, tmp_path / "out").output
    assert not (tmp_path / "out").exists()


def test_new_overwrites_nothing(tmp_path):
    (tmp_path / "block_manager.py").write_text("my work")
    result = new("columns", tmp_path)
    assert (result.exit_code, "already holds block_manager.py" in result.output) == (1, True)
    assert "Cannot make" in new("columns", tmp_path / "block_manager.py" / "lab").output
    assert "Give concentration, columns," in new("colums", tmp_path).output
    assert contents(tmp_path) == {"block_manager.py": b"my work"}


@pytest.mark.parametrize(("lab", "part"), [("columns", "single_row"), ("concentration", "large")])
def test_the_example_test_works_once_it_is_uncommented(tmp_path, lab, part):
    new(lab, tmp_path, "--instructor")
    example = tmp_path / "test_extra.py"
    example.write_text(example.read_text().replace("\n# ", "\n"))
    (tmp_path / FILE_NAMES[lab]).write_text(edited(lab))
    status, output = run_pytest(tmp_path, "-k", part)
    assert (status, "total 2 / 2" in output) == (0, True)
