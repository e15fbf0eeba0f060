"""What `new` tells an instructor who makes the students' folder."""

import textwrap

import pytest
from concentration_columns.grading.before_handing_out import disagreements
from concentration_columns.grading.lab_folder import open_lab
from grading.lab_folders import edit, keep_parts, new
from solutions import edited

OWN_RULES = ("--line-length", 4, "--piece-length", 2, "--directions", "horizontal,diagonal_up")


def notes(folder):
    return " ".join(disagreements(open_lab(folder)))


@pytest.mark.parametrize(
    "version",
    [
        ("concentration", "--rename", "fill_board=deal"),
        ("columns",),
        ("columns", *OWN_RULES, "--rename", "cascade=settle"),
    ],
    ids=["concentration", "classic", "own_rules"],
)
def test_edited_prose_is_no_drift(tmp_path, version):
    new(version[0], tmp_path, "--instructor", *version[1:])
    assert notes(tmp_path) == ""
    handout = tmp_path / "handout.md"
    edit(handout, "You will", "For Friday, you will", "Write your code", "Put three or more files")
    text = handout.read_text("utf-8").partition("## Rules")[0]
    rewrapped = "\n".join(textwrap.fill(line, 40) for line in text.split("\n"))
    handout.write_bytes(rewrapped.replace("\n", "\r\n").encode("utf-16"))
    assert notes(tmp_path) == ""
    handout.write_text("See the course's page.")
    assert notes(tmp_path) == ""


@pytest.mark.parametrize(
    ("flags", "old", "new_text", "fix"),
    [
        ((), "[limits]", "[rules]\nline_length = 4\n[limits]", "--instructor --line-length 4"),
        ((), "[limits]", '[rules]\ndirections = ["vertical"]\n[limits]', "--directions vertical"),
        (OWN_RULES, "piece_length = 2", "piece_length = 5", "--piece-length 5"),
        (OWN_RULES, '"diagonal_up"]', '"diagonal_down"]', "horizontal,diagonal_down"),
    ],
    ids=["line", "directions", "piece", "other_diagonal"],
)
def test_rules_changed_only_in_the_rubric(tmp_path, flags, old, new_text, fix):
    new("columns", tmp_path, "--instructor", *flags)
    edit(tmp_path / "rubric.toml", old, new_text)
    said = notes(tmp_path)
    assert "handout.md and rubric.toml disagree" in said
    assert fix in said


def test_rules_changed_only_in_the_handout(tmp_path):
    new("columns", tmp_path, "--instructor")
    edit(tmp_path / "handout.md", "Three or more equal", "Four or more equal")
    assert "written for other rules at line 3" in notes(tmp_path)


def test_names_changed_only_in_the_rubric(tmp_path):
    new("columns", tmp_path / "lab", "--instructor")
    keep_parts(tmp_path / "lab", "constructor", "add_piece")
    edit(tmp_path / "lab" / "rubric.toml", "[limits]", '[names]\nadd_piece = "put"\n[limits]')
    said = new(tmp_path / "lab", tmp_path / "students")
    assert said.count("It says add_piece, which the rubric calls put.") == 2
    assert "--instructor --rename add_piece=put" in said


def test_deleted_checks_that_others_still_need(tmp_path):
    new("columns", tmp_path, "--instructor")
    rubric = tmp_path / "rubric.toml"
    edit(rubric, "checks.diagonal_down = 3\nchecks.diagonal_up = 3\n", "")
    said = notes(tmp_path)
    assert "no check of diagonal_down and diagonal_up, but such lines still count" in said
    assert said.endswith("--directions horizontal,vertical")
    edit(rubric, "checks.removal = 3\nchecks.gravity = 5\nchecks.several_gaps = 4\n", "")
    assert "remove_and_drop has no checks, but those of cascade still need it" in notes(tmp_path)


def test_a_solution_is_not_shared(tmp_path):
    new("columns", tmp_path / "lab", "--instructor")
    keep_parts(tmp_path / "lab", "constructor")
    (tmp_path / "lab" / "solution.py").write_text(edited("columns"))
    edit(tmp_path / "lab" / "rubric.toml", "file =", 'share = ["solution.py"]\nfile =')
    assert "solution.py earns full marks" in new(tmp_path / "lab", tmp_path / "students", status=1)
    assert not (tmp_path / "students").exists()
