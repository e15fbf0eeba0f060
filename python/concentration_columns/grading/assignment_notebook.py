"""The lab as one notebook: its handout, its starter in cells, and the calls that check them."""

import ast
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from concentration_columns.grading.lab_folder import RUBRIC_FILE, Lab
from concentration_columns.labs.built_in import LAB_NAMES
from concentration_columns.support.words import listed

NOTEBOOK_FILE = "assignment.ipynb"

_IMPORT = "import concentration_columns as cc"
_OPENING = """\
**This notebook is the whole lab.** Read the instructions, write your code in the cells at the \
end, and hand in this notebook."""
# For what is left in a handout that an instructor has edited.
_ABOUT_A_FILE = " Where the instructions mention `{file}`, use those cells instead."
_ABOUT_PYTEST = " Where the instructions mention `pytest`, run the `cc.check` cell."
_KEEP_THE_RUBRIC = f" Keep `{RUBRIC_FILE}` and the other files beside it: the checks read them."
_KEEP_THE_SHARED = " Keep {files} beside it."
_YOUR_CODE = """\
## Your code

Run these cells from the top. After you change a cell, run it again, and then the check below it. \
To check only one part, name it: `{example}`."""
_CLOSING = """\
## Before you hand it in

Restart the kernel and run every cell, to be sure that nothing depends on an old version of a \
cell. Then save the notebook."""


def assignment_notebook(lab: Lab) -> bytes:
    """Raises LabError if the handout or the starter cannot be read."""
    rubric = lab.rubric
    checked = [part.name for part in rubric.without_hidden().parts if part.checks]
    first = next(iter(checked), next(iter(lab.definition.parts), rubric.parts[0].name))
    handout = handout_for_a_notebook(lab)
    shared = listed(f"`{name}`" for name in rubric.share)
    opening = (
        _OPENING
        + _ABOUT_A_FILE.format(file=rubric.file) * (rubric.file in handout)
        + _ABOUT_PYTEST * ("pytest" in handout)
        + _KEEP_THE_RUBRIC * (not lab.is_built_in)
        + _KEEP_THE_SHARED.format(files=shared) * bool(lab.is_built_in and shared)
    )
    cells = [
        ("markdown", opening),
        ("markdown", handout),
        ("markdown", _YOUR_CODE.format(example=_check_of(lab, first))),
        *(("code", code) for code in starter_cells(lab)),
        ("markdown", _CLOSING),
    ]
    return new_notebook(cells, concentration_columns={"lab": rubric.lab, "assignment": True})


def handout_for_a_notebook(lab: Lab) -> str:
    """Rewords what the built-in handouts say about a file and about pytest."""
    rewordings = {
        f"Write your code in `{lab.rubric.file}`, and hand in that file.\n\n": "",
        "Run `pytest` in this folder.": "Run the `cc.check` cell below your code.",
        "paste into a new file": "paste into a new cell",
    }
    rewordings |= {f"`pytest -k {p}`": f"`{_check_of(lab, p)}`" for p in lab.definition.parts}
    handout = lab.handout()
    for for_a_file, for_a_notebook in rewordings.items():
        handout = handout.replace(for_a_file, for_a_notebook)
    return handout


def _check_of(lab: Lab, part: str) -> str:
    about = lab.definition.parts.get(part)
    subject = f"{about.subject}, " if about and about.subject else "part="
    return f'cc.check({subject}"{part}"{_lab_argument(lab)})'


def new_notebook(cells: Iterable[tuple[str, str]], **metadata: object) -> bytes:
    """From each cell's type and text. The same cells give the same bytes."""
    from nbformat import v4  # Here, since it is slow to load, and every grader loads this module.

    new_cell: dict[str, Any] = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell}
    made = [
        new_cell[kind](text.strip("\n"), id=f"cell-{number}")
        for number, (kind, text) in enumerate(cells, 1)
    ]
    metadata["kernelspec"] = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata["language_info"] = {"name": "python"}
    return f"{v4.writes(v4.new_notebook(cells=made, metadata=metadata))}\n".encode()


def _lab_argument(lab: Lab) -> str:
    """Only a built-in lab's notebook may do without its rubric, as when it is uploaded alone."""
    if not lab.is_built_in:
        return ', lab="."'
    return "" if lab.rubric.lab in LAB_NAMES[:2] else f', lab="{lab.rubric.lab}"'


def starter_cells(lab: Lab) -> Iterator[str]:
    """Each class is checked as soon as all that its parts need has been defined."""
    parts, where = lab.definition.parts.values(), _lab_argument(lab)
    needs: dict[str, set[str]] = {}
    for part in (part for part in parts if part.subject):
        used = filter(None, (part.subject, part.function, *part.also_uses))
        needs.setdefault(part.subject, set()).update(used)
    pieces = list(_pieces(lab.starter(), {*lab.definition.subjects, *lab.definition.functions}))
    last = {
        subject: max((at for at, (name, _) in enumerate(pieces) if name in names), default=None)
        for subject, names in needs.items()
    }
    yield _IMPORT
    for at, (name, code) in enumerate(pieces):
        if code := f"{code}\n".lstrip("\n").removeprefix(f"{_IMPORT}\n").strip("\n"):
            yield code
        if name in lab.definition.functions:
            yield f"cc.try_out({name})"
        yield from (f"cc.check({subject}{where})" for subject in needs if last[subject] == at)
    if not any(name for name, _ in pieces):
        yield from (f"cc.check({subject}{where})" for subject in needs)
    if len(needs) != 1 and not lab.definition.name_marks:
        yield f"cc.check({where.removeprefix(', ')})"


def _pieces(starter: str, wanted: set[str]) -> Iterator[tuple[str, str]]:
    """The starter, cut before each of these definitions, with the name that each piece defines."""
    lines = starter.split("\n")
    try:
        body = ast.parse(starter).body
    except (SyntaxError, ValueError):
        body = []
    name, start, end = "", 0, 0
    for node in body:
        is_guard = isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)
        if is_guard or getattr(node, "name", None) in wanted:
            if any(lines[start:end]):
                yield name, "\n".join(lines[start:end])
            name, start = getattr(node, "name", ""), end
        end = node.end_lineno or node.lineno
        if isinstance(node, ast.If) and is_guard:
            # An unwritten main would stop "Run All", and an endless one would freeze it.
            calls = (ast.unparse(n.func) for n in ast.walk(node) if isinstance(n, ast.Call))
            if not any(each in wanted and each.islower() for each in calls):
                inside = lines[node.body[0].lineno - 1 : node.body[-1].end_lineno]
                yield "", textwrap.dedent("\n".join(inside))
            start = end
        elif node is body[0] and isinstance(node, ast.Expr) and not start:
            start = end  # The file's docstring, which sends the reader to handout.md.
    if "".join(lines[start:]).strip():
        yield name, "\n".join(lines[start:])
