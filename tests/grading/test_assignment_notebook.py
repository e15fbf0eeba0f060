"""The notebook in the students' folder, from being made to being graded."""

import json
import re

import nbformat
import pytest
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.submission.assignment import read_assignment
from concentration_columns.submission.autograde import autograde
from course.classroom import notebook
from grading.lab_folders import edit, keep_parts, new
from solutions import edited


def code_of(folder):
    document = nbformat.read(folder / "assignment.ipynb", 4)
    nbformat.validate(document)
    return [cell.source for cell in document.cells if cell.cell_type == "code"]


@pytest.mark.parametrize(
    ("lab", "checks"),
    [
        ("columns", ["cc.try_out(main)", "cc.check(BlockManager)"]),
        ("concentration", ["cc.check(Board)", "cc.check(Board2D)"]),
    ],
)
def test_it_holds_the_handout_and_runs_as_it_is(tmp_path, lab, checks):
    assert "assignment.ipynb" in new(lab, tmp_path)
    cells, session = code_of(tmp_path), {"__name__": "__main__"}
    assert [cell for cell in cells if cell.startswith("cc.")] == checks
    for cell in cells:
        exec(cell, session)
    handout = (tmp_path / "handout.md").read_text("utf-8").strip().split("\n\n")
    texts = [cell.source for cell in nbformat.read(tmp_path / "assignment.ipynb", 4).cells]
    left_out = [each for each in handout if each not in texts[1]]
    assert all(re.search("hand in that file|pytest|new file", each) for each in left_out)
    assert len(texts[1].split("\n\n")) == len(handout) - 1
    assert not re.search(r"pytest|\.py\b|new file", "".join(texts[:3]))
    assert eval(re.search(r"`(cc\.check\(.*?\))`", texts[1])[1], session).checks


def test_what_an_instructor_says_of_pytest_is_kept_and_explained(tmp_path):
    new("columns", tmp_path / "lab", "--instructor", "--rename", "find_matches=find_lines")
    edit(tmp_path / "lab" / "handout.md", "## Rules", "Use `pytest -x` too.\n\n## Rules")
    new(tmp_path / "lab", tmp_path / "students")
    opening, handout, *_ = nbformat.read(tmp_path / "students" / "assignment.ipynb", 4).cells
    assert "mention `pytest`, run the `cc.check` cell" in opening.source
    assert "Use `pytest -x` too." in handout.source
    assert '`cc.check(BlockManager, "find_lines", lab=".")`' in handout.source


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """A lab whose starter earns points, and has lines of the instructor's own."""
    top = tmp_path_factory.mktemp("notebook")
    new("columns", top / "lab", "--instructor")
    keep_parts(top / "lab", "constructor", "str")
    given = "self.grid = [[EMPTY] * cols for _ in range(rows)]"
    starter = top / "lab" / "block_manager.py"
    head, _, rest = starter.read_text().partition("        raise NotImplementedError")
    starter.write_text(f"{head}        {given}{rest}")
    edit(starter, "def main", "# About main.\ndef main", "    main()\n", "    main()\nLAST = 1\n")
    assert "already earns 6 points" in new(top / "lab", top / "students")
    return top


def test_it_is_made_from_the_instructors_starter(folders):
    cells = code_of(folders / "students")
    assert "[EMPTY] * cols" in cells[2]
    assert cells[3].startswith("# About main.\ndef main")
    assert cells[4:] == ["cc.try_out(main)", 'cc.check(BlockManager, lab=".")', "LAST = 1"]


@pytest.mark.parametrize("work", ["assignment.ipynb", "block_manager.py"])
def test_the_one_that_was_worked_on_is_graded(folders, tmp_path, work):
    files = {path.name: path.read_bytes() for path in (folders / "students").iterdir()}
    mine = edited("columns", "for _ in range(rows)]", "for _ in range(3)]")
    if work.endswith(".py"):
        files[work] = mine.encode()
    else:
        document = json.loads(files[work])
        cell = next(c for c in document["cells"] if c["source"][0].startswith("class "))
        cell["source"] = mine.partition("def main")[0]
        files[work] = json.dumps(document).encode()
    outcome = autograde(read_assignment(open_lab(folders / "lab"), 0), files, "", tmp_path)
    assert outcome.files == (work,)
    assert 0 < outcome.report.score < 11


def test_it_is_preferred_to_a_lesson_that_does_no_better(folders, tmp_path):
    document = json.loads((folders / "students" / "assignment.ipynb").read_bytes())
    next(c for c in document["cells"] if c["source"][0].startswith("class "))["source"] = edited(
        "columns"
    )
    lesson = json.loads(notebook(edited("columns", "def cascade", "def later")))
    lesson["metadata"] = {"concentration_columns": {"lab": "columns", "order": 4}}
    files = {"assignment.ipynb": document, "4_block_manager.ipynb": lesson}
    files = {name: json.dumps(each).encode() for name, each in files.items()}
    outcome = autograde(read_assignment(open_lab(folders / "lab"), 0), files, "", tmp_path)
    assert (outcome.files, outcome.report.score) == (("assignment.ipynb",), 11)


def test_work_is_not_taken_for_a_starter_that_has_since_been_solved(tmp_path):
    new("columns", tmp_path / "lab", "--instructor")
    keep_parts(tmp_path / "lab", "constructor")
    new("columns", tmp_path / "students")
    for folder in ("lab", "students"):
        (tmp_path / folder / "block_manager.py").write_text(edited("columns"))
    files = {path.name: path.read_bytes() for path in (tmp_path / "students").iterdir()}
    outcome = autograde(
        read_assignment(open_lab(tmp_path / "lab"), 0), files, "", tmp_path / "scratch"
    )
    assert (outcome.files, outcome.report.score) == (("block_manager.py",), 6)
