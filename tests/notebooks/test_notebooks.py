import json
import re

import nbformat
import pytest
from nbclient import NotebookClient
from notebooks.solving import NOTEBOOKS, read, solutions, solved, tagged

PATHS = sorted(NOTEBOOKS.glob("*.ipynb"))
WITH_EXERCISES = [path for path in PATHS if tagged(read(path), "exercise")]

# Runs before a notebook's own cells, to note how its checks and step-throughs come out.
WATCH = """
import concentration_columns as _cc
_reports, _traces = [], []
def _watch(name, results):
    function = getattr(_cc, name)
    setattr(_cc, name, lambda *a, **k: results.append(function(*a, **k)) or results[-1])
_watch("check", _reports)
_watch("step_cascade", _traces)
_watch("step_check_match", _traces)
_watch("step_code", _traces)
"""
TELL = """
import json
print(json.dumps({
    "scores": [[report.score, report.max_score, str(report)] for report in _reports],
    "differences": [trace[-1].caption for trace in _traces if trace[-1].differs],
}))
"""


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def run(notebook, folder):
    notebook.cells = [
        nbformat.v4.new_code_cell(WATCH),
        *notebook.cells,
        nbformat.v4.new_code_cell(TELL),
    ]
    resources = {"metadata": {"path": str(folder)}}
    NotebookClient(
        notebook, resources=resources, startup_timeout=180, coalesce_streams=True
    ).execute()
    return json.loads(notebook.cells[-1].outputs[0].text)


def test_the_lessons_are_all_here():
    assert [path.name[0] for path in WITH_EXERCISES][:5] == list("12345")


@each(PATHS)
def test_runs_blank_and_earns_nothing(path, tmp_path):
    outcome = run(read(path), tmp_path)
    assert [text for score, _, text in outcome["scores"] if score] == []
    assert all("is not started" in caption for caption in outcome["differences"])
    assert list(tmp_path.iterdir()) == []


@each(WITH_EXERCISES)
def test_runs_solved_and_earns_everything(path, tmp_path):
    outcome = run(solved(path), tmp_path)
    assert [text for score, most, text in outcome["scores"] if score != most] == []
    assert outcome["differences"] == []
    if any("cc.check(" in cell.source for cell in read(path).cells):
        assert outcome["scores"]


@each(WITH_EXERCISES)
def test_every_exercise_has_a_solution_that_is_not_in_the_notebook(path):
    notebook = read(path)
    assert not any("Replace this line" in cell.source for cell in solved(path).cells)
    answers = [code for (_, name), code in solutions(path).items() if name != "__init__"]
    assert not [code for code in answers for cell in notebook.cells if code in cell.source]


@each([PATHS[1], PATHS[3]])
def test_run_all_comes_back_when_every_answer_prints_for_ever(path, tmp_path):
    notebook = read(path)
    for cell in tagged(notebook, "exercise"):
        cell.source = re.sub(r"pass\b.*", "while True: print('again')", cell.source)
    # The search for a hint is the slow part, and has tests of its own.
    no_hints = "\nimport functools\ncc.check = functools.partial(cc.check, hints=False)"
    notebook.cells[1].source += no_hints
    run(notebook, tmp_path)
    assert len(nbformat.writes(notebook)) < 500_000


@each(PATHS)
def test_is_stored_run_and_static(path):
    notebook = read(path)
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert any("<table" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    text = path.read_text(encoding="utf-8")
    assert not re.search(r"jupyter\.widget|site-packages|ipykernel_\d| at 0x", text)
    assert len(text) < 400_000
