"""What version 0.1.0 handed out is still known as ours, however it has been reworded since."""

from pathlib import Path

import pytest
from concentration_columns.course.pages.copies import read_copies
from concentration_columns.grading.before_handing_out import disagreements
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.similarity.search import look_for_copies
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.discovery.blank_copies import is_the_starter, work_elsewhere
from grading.lab_folders import edit, new

each_lab = pytest.mark.parametrize("name", ["columns", "concentration"])


def released(file):
    return (Path(__file__).parent / "released" / file).read_bytes()


@each_lab
def test_its_starter_is_blank_and_its_handout_is_not_work(name):
    lab, starter = open_lab(name), released(f"{name}_starter.txt")
    assert is_the_starter(starter, lab)
    files = {lab.rubric.file: starter, "handout.md": released(f"{name}_handout.md")}
    assert work_elsewhere(files, [], lab) == ""


@each_lab
def test_its_starter_and_lessons_are_left_out_of_the_search_for_copies(name, tmp_path):
    work = {"lab.py": released(f"{name}_starter.txt"), "lessons.py": released("lessons.txt")}
    everyone = [(who, work, ()) for who in "ab"]
    look_for_copies(Assignment(open_lab(name), 0, ()), everyone, tmp_path / "copies.json")
    assert read_copies(tmp_path / "copies.json")["too_short"] == ["a", "b"]


def test_its_handout_agrees_with_the_rubric_until_the_rules_change(tmp_path):
    new("columns", tmp_path, "--instructor")
    (tmp_path / "handout.md").write_bytes(released("columns_handout.md"))
    assert list(disagreements(open_lab(tmp_path))) == []
    edit(tmp_path / "rubric.toml", "[limits]", "[rules]\nline_length = 4\n[limits]")
    assert "handout.md and rubric.toml disagree" in " ".join(disagreements(open_lab(tmp_path)))
