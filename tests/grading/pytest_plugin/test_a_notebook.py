"""pytest gives a notebook the mark that `grade` gives it."""

import pytest
from course.classroom import (
    HIDDEN_TEST,
    MISSES_A_DIAGONAL,
    RIGHT,
    notebook,
    rows_of,
    run,
    small_lab,
    write,
)
from grading.lab_folders import new, run_pytest


@pytest.fixture
def folder(tmp_path):
    lab = small_lab(tmp_path / "lab", HIDDEN_TEST.replace(", hidden=True", ""))
    write(lab, {"block_manager.py": "class BlockManager: pass", "handout.md": ""})
    new(lab, tmp_path / "mine")
    return tmp_path / "mine"


@pytest.mark.parametrize(
    ("cells", "score", "words"),
    [
        ([RIGHT, "EMPTY = 0"], 12, "and 12 without lab.ipynb, cell 3"),
        (["from mine import X", MISSES_A_DIAGONAL], 7, "Hint: lab.ipynb, cell 3"),
    ],
)
def test_the_mark_is_the_same(folder, tmp_path, cells, score, words):
    files = {"lab.ipynb": notebook(*cells), "mine.py": "X = 1"}
    status, output = run_pytest(write(folder, files), "--cc-submission=lab.ipynb")
    assert (status == 0, f"total {score} / 12" in output) == (score == 12, True)
    assert words in output
    write(tmp_path / "class" / "a", files)
    run("grade", tmp_path / "lab", tmp_path / "class", "--out", tmp_path / "out")
    assert rows_of(tmp_path / "out")["a"]["score"] == str(score)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (notebook(RIGHT, MISSES_A_DIAGONAL), "more than one version"),
        ("{", "not a complete notebook"),
    ],
)
def test_a_review_is_told_with_its_cause(folder, text, words):
    status, output = run_pytest(write(folder, {"lab.ipynb": text}), "--cc-submission=lab.ipynb")
    assert (status, "This mark is not final" in output) == (1, True)
    assert words in output


def test_a_notebook_that_is_not_there_is_named(folder):
    assert "There is no file lab.ipynb" in run_pytest(folder, "--cc-submission=lab.ipynb")[1]
