"""The two labs in examples/, from the instructor's folder to the grades."""

import json
import zipfile

import pytest
from authoring.own_labs import EXAMPLES, checked, example, model_of
from concentration_columns.authoring.values import parsed, size_of
from concentration_columns.course.folder import GradesFolder
from concentration_columns.gradescope import autograder, autograder_zip
from concentration_columns.grading import slips
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.new_folders import student_files
from concentration_columns.labs.variant import Variant
from course.classroom import notebook, run, scores_of, write
from grading.lab_folders import new, run_pytest
from mutation.by_playing import of_connect_four

RIGHT = model_of("connect_four")
NO_DIAGONAL = model_of("connect_four", ", (-1, 1)]", "]")


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """The instructor's and the students'."""
    lab = example("connect_four", tmp_path_factory.mktemp("labs"))
    return lab, write(lab.parent / "students", student_files(open_lab(lab)))


def test_students_get_the_visible_cases_smallest_first_and_no_model(folders):
    everything = "".join(path.read_text("utf-8") for path in folders[1].glob("*.*"))
    assert not [word for word in ("disc_at", "has_two_winners", "_more") if word in everything]
    mine, theirs = (open_lab(each).rubric.variant.own.exercises for each in folders)
    assert [each for each in mine if each.cases and "_more" not in each.name] == list(theirs)
    (hidden,) = (each for each in mine if each.name == "winner_more")
    assert not any(case.position in everything for case in hidden.cases)
    for each in theirs:
        sizes = [size_of(parsed(case.position)) for case in each.cases]
        assert sizes == sorted(sizes)


def test_one_mark_everywhere(folders, tmp_path, monkeypatch):
    lab, students = folders
    write(tmp_path, {"connect_four.py": NO_DIAGONAL})
    said = run_pytest(students, f"--cc-submission={tmp_path}")[1]
    report = checked(students, NO_DIAGONAL, "ConnectFour")
    assert f"total {report.score:g} / 90 checked here" in said
    assert "10 points in hidden checks" in said
    assert "`game.winner()` should be" in said
    assert "Hint: connect_four.py, line 4." in said

    copied = NO_DIAGONAL.replace("disc", "piece")
    work = {"a.py": RIGHT, "b.py": NO_DIAGONAL, "c.ipynb": notebook(copied)}
    work["d.ipynb"] = (students / "assignment.ipynb").read_bytes()
    run("grade", lab, write(tmp_path / "class", work), "--out", tmp_path / "out")
    wrong = f"{report.score:g}"
    assert scores_of(tmp_path / "out") == {"a": "100", "b": wrong, "c": wrong, "d": "0"}
    pages = "".join(page.read_text("utf-8") for page in (tmp_path / "out/feedback").iterdir())
    assert "in more cases" not in pages

    monkeypatch.setattr(autograder_zip, "linux_wheel", lambda wheel: ("a.whl", b""))
    assert "points to 100" in run("gradescope", lab, "--out", tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert not [name for name in archive.namelist() if "solution" in name]
        archive.extractall(tmp_path / "source")
    write(tmp_path / "box", {"submission/connect_four.py": NO_DIAGONAL})
    results = tmp_path / "box" / "results" / "results.json"
    autograder.main(tmp_path / "source/lab", "0", "10", tmp_path / "box/submission", results)
    assert sum(test["score"] for test in json.loads(results.read_bytes())["tests"]) == report.score


def test_a_graded_class_opens_and_regrades_without_the_labs_folder(tmp_path):
    new("blank", lab := tmp_path / "lab", "--instructor")
    work = write(tmp_path / "class", {"a.py": (lab / "solution.py").read_bytes()})
    run("grade", lab, work, "--out", tmp_path / "out")
    own = open_lab(lab).rubric.variant.own
    lab.rename(tmp_path / "gone")
    stored = GradesFolder(tmp_path / "out").open().assignment
    assert (stored.lab.rubric.variant.own, stored.needs_its_folder) == (own, False)


def test_a_changed_model_regrades_the_class(tmp_path):
    new("blank", lab := tmp_path / "lab", "--instructor")
    model = (lab / "solution.py").read_text()
    command = ("grade", lab, write(tmp_path / "class", {"a.py": model}), "--out", tmp_path / "out")
    run(*command)
    assert scores_of(tmp_path / "out") == {"a": "10"}
    write(lab, {"solution.py": model.replace("!=", "==")})
    run(*command)
    assert scores_of(tmp_path / "out") == {"a": "5"}


def test_longest_line_is_one_more_part_of_the_columns_lab(tmp_path, monkeypatch):
    lab = example("longest_line", tmp_path)
    monkeypatch.setattr(slips, "MOST_SLIPS", 12)
    said = new(lab, students := tmp_path / "students")
    assert "lose points" in said
    assert not [words for words in ("cases miss", "No case runs", "disagree") if words in said]
    wrong = model_of("longest_line", "in DIRECTIONS if", "in DIRECTIONS[:3] if")
    report = checked(students, wrong, "BlockManager")
    assert (report.score, report.max_score) == (100, 110)
    (failed,) = (check.feedback for check in report.checks if check.feedback)
    assert "should be 2, but yours is 1" in failed.message
    assert sum(cell != "." for row in failed.panels[0].rows for cell in row) == 3
    for file, ours in (("handout.md", "handout.md"), ("block_manager.py", "starter.txt")):
        lines = (lab / file).read_text("utf-8").split("\n")
        assert set(Variant("columns").text(ours).split("\n")) <= set(lines)


def test_the_examples_are_short():
    def lines(name, *files):
        return sum(len((EXAMPLES / name / each).read_bytes().splitlines()) for each in files)

    assert lines("longest_line", "exercises.py") < 10
    assert lines("connect_four", "exercises.py", "rubric.toml", "pytest.ini", "test_lab.py") < 100


def test_really_wrong_mutants_of_connect_four_lose_points():
    verdicts = of_connect_four(every=11)
    assert verdicts[True, True] > 15
    assert not verdicts[True, False]
