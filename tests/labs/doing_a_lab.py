"""One piece of work, marked in each of the ways that a student or an instructor has."""

import re
import subprocess
import sys

import nbformat
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.reports.report import Report
from concentration_columns.submission.assignment import read_assignment
from concentration_columns.submission.autograde import autograde
from course.classroom import run
from mutation.game_and_bot import results_of
from nbclient import NotebookClient


def in_a_worker(folder, lab, source):
    path = folder / open_lab(lab).rubric.file
    path.write_text(source, "utf-8")
    return grade(open_lab(lab), path)


def in_this_process(lab, source):
    return Report(lab, 0, tuple(results_of(lab, source)))


def lost(report):
    return {check.name for check in report.checks if not check.passed}


def marks_everywhere(folder, lab, source, cells):
    """`cells` go in place of the starter's, by their first lines. Gives all that was shown too."""
    run("new", lab, folder / "lab")
    name = open_lab(lab).rubric.file
    (folder / "lab" / name).write_text(source, "utf-8")
    command = [sys.executable, "-m", "pytest", "--no-summary"]
    shown = subprocess.run(
        command, cwd=folder / "lab", capture_output=True, encoding="utf-8"
    ).stdout
    marks = {"pytest": float(re.search(r"total +([\d.]+) / 100", shown)[1])}

    document = nbformat.read(folder / "lab" / "assignment.ipynb", 4)
    code = [cell for cell in document.cells if cell.cell_type == "code"]
    for start, text in cells.items():
        (cell,) = (cell for cell in code if cell.source.startswith(start))
        cell.source = text
    *earlier, check = (cell for cell in code if cell.source.startswith("cc.check"))
    document.cells = [cell for cell in document.cells if cell not in earlier]
    check.source = f"{check.source[:-1]}, hints=False)"
    home = {"metadata": {"path": str(folder / "lab")}}
    NotebookClient(document, allow_errors=True, timeout=300, resources=home).execute()
    report = check.outputs[-1]
    marks["kernel"] = float(re.search(r"total +([\d.]+) / 100", report.data["text/plain"])[1])

    assignment = read_assignment(open_lab(lab), 0, False)
    for file, text in {name: source, "assignment.ipynb": nbformat.writes(document)}.items():
        result = autograde(assignment, {file: text.encode()}, "", folder / "scratch")
        assert (result.problem, result.warnings) == ("", ())
        marks[file] = result.report.score
        shown += str(result.report)
    return marks, shown
