"""A hint gives a true line and a question, or a fact, or nothing, and leaves no trace."""

import json
import pickle
import runpy
from dataclasses import replace

import concentration_columns as cc
import pytest
from concentration_columns.grading.grade import grade, hints_on
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.reports.report import Report
from course.classroom import SMALL_RUBRIC, notebook, run, scores_of, small_lab, snapshot, write
from solutions import FILE_NAMES, edited

SLIPS = {
    "a comparison": ("columns", "if free < 3:", "if free <= 3:"),
    "a missing self": ("columns", "self.cols = cols", "cols = cols"),
    "if for while": ("columns", "while matches :=", "if matches :="),
    "a constant": ("concentration", "-= 2", "-= 1"),
    "missing brackets": ("concentration", ".turn_face_up()", ".turn_face_up"),
}


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1


def hints_for(folder, lab, source):
    path = write(folder, {lab.rubric.file: source}) / lab.rubric.file
    return hints_on(lab, path, grade(lab, path))


def manager_in(folder, source):
    return runpy.run_path(str(write(folder, {"mine.py": source}) / "mine.py"))["BlockManager"]


@pytest.mark.parametrize(("lab", "old", "new"), SLIPS.values(), ids=SLIPS)
def test_a_hint_asks_about_the_line_of_the_slip_and_keeps_the_edit_back(tmp_path, lab, old, new):
    (hint,) = hints_for(tmp_path, open_lab(lab), edited(lab, old, new))
    assert (hint.file, hint.line) == (FILE_NAMES[lab], line_of(edited(lab), old))
    assert hint.text.endswith("?")
    assert old not in hint.text


@pytest.mark.parametrize(
    "edits",
    [
        (),
        (
            "def find_matches(self):",
            "def find_matches(self):\n        return set()\n    def f(self):",
        ),
    ],
    ids=["right", "no small edit fixes it"],
)
def test_there_is_no_guess(tmp_path, edits):
    assert hints_for(tmp_path, open_lab("columns"), edited("columns", *edits)) == ()


def test_check_hints_the_same_each_time_and_changes_nothing(tmp_path):
    source = edited("columns", "if free < 3:", "if free <= LEAST[0]:") + "\nLEAST = [3]\n"
    cls = manager_in(tmp_path, source)
    code, variables = cls.add_piece.__code__, dict(cls.add_piece.__globals__)
    report = cc.check(cls)
    assert report.hints[0].part == "add_piece"
    assert " ".join(str(report.hints[0]).split()) in " ".join(str(report).split())
    assert f"line {report.hints[0].line}" in report._repr_html_()
    assert cc.check(cls) == report
    assert cc.check(cls, hints=False) == replace(report, hints=())
    assert (cls.add_piece.__code__, cls.add_piece.__globals__) == (code, variables)
    assert variables["LEAST"] == [3]
    assert (tmp_path / "mine.py").read_text() == source
    assert Report.from_dict(json.loads(json.dumps(report.to_dict()))) == report
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_rubric_in_the_current_folder_switches_them_off(tmp_path, monkeypatch):
    cls = manager_in(tmp_path, edited(*SLIPS["a comparison"]))
    monkeypatch.chdir(small_lab(tmp_path, rubric="hints = false\n" + SMALL_RUBRIC))
    assert cc.check(cls, "add_piece").hints == ()


@pytest.mark.parametrize(("points", "count"), [("3", 1), ("{ points = 3, hidden = true }", 0)])
def test_a_hidden_check_has_no_say(tmp_path, points, count):
    rubric = SMALL_RUBRIC.replace("diagonal_up = 3", f"diagonal_up = {points}")
    lab = open_lab(small_lab(tmp_path / "lab", rubric=rubric))
    assert len(hints_for(tmp_path, lab, edited("columns", "(-1, 1)]", "(1, 1)]"))) == count


def test_grade_adds_them_to_the_pages_when_asked_and_changes_no_mark(tmp_path):
    source = edited("columns", "(-1, 1)]", "(1, 1)]")
    lab = small_lab(tmp_path / "lab")
    work = write(tmp_path / "work", {"student01/lab.ipynb": notebook("x = 1", source)})
    out, before = tmp_path / "out", snapshot(work)

    def pages(*options):
        run("grade", lab, work, "--out", out, *options)
        assert scores_of(out) == {"student01": "7"}
        return (out / "feedback" / "student01.html").read_text(encoding="utf-8")

    assert "Hint" not in pages()
    assert f"lab.ipynb, cell 3, line {line_of(source, '(1, 1)]')}" in pages("--hints")
    assert '"line": ' in (out / "results.json").read_text(encoding="utf-8")
    assert snapshot(work) == before
