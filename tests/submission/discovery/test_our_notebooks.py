"""This package's own notebooks, as students hand them in."""

from unittest.mock import Mock

import nbconvert
import nbformat
import pytest
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.submission import run_plans
from concentration_columns.submission.assignment import read_assignment
from concentration_columns.submission.autograde import autograde
from notebooks.solving import NOTEBOOKS, path_of, solved, with_attached_methods

LABS = {"concentration": (2, 3), "columns": (4, 5)}


def copy_of(number, pasted=True, metadata=True):
    document = solved(path_of(number), pasted)
    if not metadata:
        document.metadata = {}
    return nbformat.writes(document).encode()


def report_on(files, lab, scratch):
    outcome = autograde(read_assignment(open_lab(lab), 0), files, "", scratch)
    assert not outcome.problem
    assert not outcome.report.notes
    return outcome.report


@pytest.mark.parametrize("lab", LABS)
def test_the_second_notebook_alone_is_the_whole_lab(lab, tmp_path):
    assert report_on({"lab.ipynb": copy_of(LABS[lab][1])}, lab, tmp_path).passed


@pytest.mark.parametrize("lab", LABS)
def test_filled_in_lessons_are_run_once(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(run_plans, "examine", examine := Mock(wraps=run_plans.examine))
    assert report_on({f"{n}.ipynb": copy_of(n) for n in LABS[lab]}, lab, tmp_path).passed
    assert examine.call_count == 1


@pytest.mark.parametrize("lab", LABS)
def test_methods_that_are_attached_in_later_cells_earn_full_marks(lab, tmp_path):
    first, second = (
        {f"{n}.ipynb": nbformat.writes(with_attached_methods(path_of(n))).encode()}
        for n in LABS[lab]
    )
    assert report_on(second, lab, tmp_path / "second").passed
    assert report_on(first | second, lab, tmp_path / "both").passed
    mixed = first | {"new.ipynb": copy_of(LABS[lab][1], pasted=False)}
    assert report_on(mixed, lab, tmp_path / "mixed").passed


@pytest.mark.parametrize("lab", LABS)
def test_the_whole_folder_of_notebooks_may_be_handed_in(lab, tmp_path):
    files = {path.name: path.read_bytes() for path in NOTEBOOKS.glob("*.ipynb")}
    files |= {path_of(number).name: copy_of(number) for number in (2, 3, 4, 5)}
    assert report_on(files, lab, tmp_path).passed


def test_scripts_exported_from_the_notebooks_count_as_the_notebooks(tmp_path):
    exporter = nbconvert.PythonExporter()
    files = {f"{n}.py": exporter.from_notebook_node(solved(path_of(n)))[0].encode() for n in (4, 5)}
    assert report_on(files, "columns", tmp_path / "alone").passed
    files |= {f"{number}.ipynb": copy_of(number) for number in (4, 5)}
    assert report_on(files, "columns", tmp_path / "with both").passed


@pytest.mark.parametrize("metadata", [True, False])
@pytest.mark.parametrize("lab", LABS)
def test_forgetting_to_paste_and_renaming_cost_nothing(lab, metadata, tmp_path):
    first, second = LABS[lab]
    files = {
        "z.ipynb": copy_of(first, metadata=metadata),
        "a.ipynb": copy_of(second, pasted=False, metadata=metadata),
    }
    assert report_on(files, lab, tmp_path).passed


@pytest.mark.parametrize("lab", LABS)
def test_half_the_work_earns_some_points_and_blank_notebooks_none(lab, tmp_path):
    first, second = LABS[lab]
    blank = {path_of(number).name: path_of(number).read_bytes() for number in (first, second)}
    assert report_on(blank, lab, tmp_path / "blank").score == 0
    half = report_on({**blank, path_of(first).name: copy_of(first)}, lab, tmp_path / "half")
    assert half.parts[0].passed
    assert half.parts[-1].status == "not started"
