"""A zero for an untouched starter stands only if the work cannot be in another file."""

import pytest
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.new_folders import student_files
from course.classroom import RIGHT, notebook, rows_of, run, small_lab, write, zipped

PLACES = {
    "lab 2.1": RIGHT,
    "block_manager.py.bak": RIGHT.encode("utf-16"),
    ".mine.py": RIGHT,
    "venv/block_manager.py": RIGHT,
    "env/Scripts/work.py": RIGHT,
    ".ipynb_checkpoints/assignment-checkpoint.ipynb": notebook(RIGHT),
    "env/Lib/site-packages/mine.py": RIGHT,
    "work.py": RIGHT.replace("BlockManager", "Manager"),
    "work.docx": "PK",
}


@pytest.mark.parametrize("packed", [False, True], ids=["folders", "zips"])
def test_work_in_an_unusual_place_goes_to_review(tmp_path, packed):
    given = student_files(open_lab("columns")) | {
        "env/pyvenv.cfg": "",
        "env/Lib/site-packages/pandas/managers.py": "class BlockManager: pass",
    }
    given[".ipynb_checkpoints/blank.ipynb"] = given["assignment.ipynb"]
    students = [given, *(given | {name: text} for name, text in PLACES.items())]
    for number, files in enumerate(students):
        folder = {f"{number}/{name}": data for name, data in files.items()}
        write(tmp_path / "class", {f"{number}.zip": zipped(files)} if packed else folder)
    run("grade", small_lab(tmp_path / "lab"), tmp_path / "class", "--out", tmp_path / "out")
    untouched, *others = rows_of(tmp_path / "out").values()
    assert (untouched["score"], untouched["note"]) == ("0", "")
    for row, name in zip(others, PLACES, strict=True):
        assert (row["status"], name in row["note"]) == ("needs_review", True)


def test_a_zero_is_not_kept_when_only_a_hidden_file_is_new(tmp_path):
    folder = write(tmp_path / "class", {"a/block_manager.py": open_lab("columns").starter()})
    command = ("grade", small_lab(tmp_path / "lab"), folder, "--out", tmp_path / "out")
    assert "1 graded" in run(*command)
    write(folder, {"a/.history/block_manager.py": RIGHT})
    assert "1 to review" in run(*command)
