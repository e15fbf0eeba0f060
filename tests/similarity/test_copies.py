"""Which pairs are listed, and what is shown of them."""

import json
import re
from importlib.resources import files

import pytest
from concentration_columns.course.pages.class_page import ClassPage
from concentration_columns.course.pages.copies import read_copies
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.similarity import search
from concentration_columns.similarity.passages import passages_of_file
from concentration_columns.submission.assignment import Assignment
from course.classroom import RIGHT, SMALL_RUBRIC, as_bytes, notebook, small_lab, write
from solutions import FOLDER

COLUMNS = Assignment(open_lab("columns"), 0, ())
OTHER = (FOLDER / "columns" / "four_loops.py").read_text("utf-8")
THIRD = (FOLDER / "columns" / "run_lengths.py").read_text("utf-8")


def disguised(source):
    """With other names and quotes, a docstring and a comment in each method, in reverse order."""
    source = re.sub(r"\b(row|col|cells|found|self|grid)\b", r"my_\1", source).replace('"', "'")
    source = re.sub(r"(?m)^    def .*:$", '\\g<0>  # it\'s mine\n        """Truly.\n"""', source)
    head, *methods = source.partition("\ndef ")[0].split("\n    def ")
    return "\n    def ".join([head, *reversed(methods)])


@pytest.fixture
def look(tmp_path):
    def look(works, assignment=COLUMNS, graded=()):
        def as_files(work):
            named = work if isinstance(work, dict) else {"block_manager.py": work}
            return {name: as_bytes(content) for name, content in named.items()}

        everyone = ((who, as_files(work), graded) for who, work in works.items())
        search.look_for_copies(assignment, everyone, tmp_path / "copies.json")
        return read_copies(tmp_path / "copies.json")

    return look


def pairs(found):
    return ["".join(pair["students"]) for pair in found["pairs"]]


@pytest.mark.parametrize(
    "copy",
    [
        disguised(RIGHT),
        RIGHT.replace("\n", "\r\n").encode("utf-16"),
        RIGHT.replace("return", "return ) '", 1),
        RIGHT + THIRD,
        {"lab.ipynb": notebook("%time x = 1", disguised(RIGHT))},
        {"lab.py": notebook("%%writefile block_manager.py\n" + RIGHT)},
    ],
    ids=["disguised", "utf-16", "broken", "with more", "notebook", "writefile"],
)
def test_a_copy_is_listed_and_independent_work_is_not(look, copy):
    found = look({"a": RIGHT, "b": OTHER, "c": copy})
    assert pairs(found) == ["ac"]
    assert found["pairs"][0]["share"] > 0.9


def test_each_method_stands_beside_its_copy_with_true_line_numbers(look):
    edited = disguised(RIGHT).replace("return my_found", "assert 1 < 2\n        return my_found")
    (pair,) = look({"a": RIGHT, "b": {"lab.ipynb": notebook("x = 1", edited)}})["pairs"]
    ((mine, theirs),) = [s for s in pair["passages"] if "def find_matches" in s[0]["lines"][0][1]]
    assert (mine["place"], theirs["place"]) == ("block_manager.py", "lab.ipynb, cell 3")
    assert "def find_matches" in theirs["lines"][0][1]
    assert all(edited.split("\n")[number - 1] == text for number, text, _ in theirs["lines"])
    shared = {text.split()[0]: is_shared for _, text, is_shared in theirs["lines"]}
    assert (shared["for"], shared["assert"], shared['"""Truly.']) == (True, False, False)


@pytest.mark.parametrize("lab", ["columns", "concentration"])
def test_the_starter_and_the_lessons_are_left_out(look, lab):
    assignment = Assignment(open_lab(lab), 0, ())
    lessons = files("concentration_columns") / "notebooks"
    work = {path.name: path.read_bytes() for path in lessons.iterdir()}
    cells = [cell for data in work.values() for cell in json.loads(data)["cells"]]
    export = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    work["lab.py"] = assignment.lab.starter()
    found = look({"a": work, "b": work, "c": export, "d": export}, assignment)
    assert (pairs(found), found["too_short"]) == ([], ["a", "b", "c", "d"])


@pytest.mark.parametrize(
    "given",
    [
        {"block_manager.py": RIGHT},
        {"handout.md": f"Start from:\n```python\n{RIGHT}```\n"},
        {"rubric.toml": f'share = ["helpers.py"]\n{SMALL_RUBRIC}', "helpers.py": RIGHT},
    ],
    ids=["starter", "handout", "shared"],
)
def test_what_the_instructor_gave_is_left_out_but_not_their_solution(look, tmp_path, given):
    lab = write(small_lab(tmp_path / "lab", "import solution"), {**given, "solution.py": OTHER})
    works = {"a": RIGHT, "b": RIGHT + THIRD, "c": OTHER, "d": OTHER}
    assert pairs(look(works)) == ["ab", "cd"]
    assert pairs(look(works, Assignment(open_lab(lab), 0, ()))) == ["cd"]


def test_only_the_graded_files_and_what_they_import_are_compared(look):
    works = {
        "a": {"lab.py": RIGHT, "library.py": THIRD},
        "b": {"lab.py": OTHER, "library.py": THIRD},
        "c": {"lab.py": "from helper import *", "helper.py": RIGHT},
    }
    assert pairs(look(works, graded=["lab.py"])) == ["ac"]


def test_a_class_that_is_all_alike_makes_a_small_page_that_hides_nobody(look, tmp_path):
    works = {f"student{n}": RIGHT for n in range(298)} | {"y": OTHER, "z": OTHER}
    found = look(works)
    assert {who for pair in found["pairs"] for who in pair["students"]} == set(works)
    page = " ".join(ClassPage(COLUMNS).html(tmp_path / "copies.json").split())
    assert f"{298 * 297 // 2 + 1:,} pairs share" in page
    assert "Only the 3 closest to each student are listed" in page
    assert len(page) < 500_000


def test_a_huge_file_is_cut_and_named(look):
    found = look({"a": RIGHT + "x = 1\n" * 5000, "b": RIGHT, "c": "'\\" * 10**5, "d": b"\0\xff"})
    assert (pairs(found), found["too_long"], found["too_short"]) == (["ab"], ["a"], ["c", "d"])


def test_a_search_is_repeated_only_for_changed_work_and_a_failure_is_told(
    look, tmp_path, monkeypatch
):
    found = look({"a": RIGHT, "b": RIGHT})
    monkeypatch.setattr(search, "alike_pairs", lambda *_: 1 / 0)
    assert look({"a": RIGHT, "b": RIGHT}) == found
    look({"a": RIGHT, "b": OTHER})
    page = ClassPage(COLUMNS).html(tmp_path / "copies.json")
    assert "failed, which affects no mark. ZeroDivisionError" in page


def test_without_the_extra_the_page_says_how_to_get_it(look, tmp_path, monkeypatch):
    look({"a": RIGHT, "b": RIGHT})
    monkeypatch.setattr(search, "find_spec", lambda name: None)
    assert look({"a": RIGHT, "b": OTHER}) == {"is_not_installed": True}
    assert "concentration-columns[copies]" in ClassPage(COLUMNS).html(tmp_path / "copies.json")


def test_quotes_and_comments_do_not_hide_the_code_around_them():
    code = "a = '#' + b  # \"\"\"\nc = '''x\ny''' + d\ne = f\"\\\"{g}\" + h"
    lines = [line for passage in passages_of_file("a.py", code.encode()) for line in passage.lines]
    assert [line.bare for line in lines] == ['a = "" + b', "c =", "+ d", 'e = "" + h']
