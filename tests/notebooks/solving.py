"""Makes the copy of a notebook that a student would hand in."""

import re
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
_SOLUTIONS = Path(__file__).parent / "solutions"


def read(path):
    return nbformat.read(path, as_version=4)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def solutions(path):
    """The code for each exercise cell, by the cell's id. `# %% id` heads each in the file."""
    text = (_SOLUTIONS / f"{path.stem}.py").read_text(encoding="utf-8")
    _, *pieces = re.split(r"^# %% (.+)$", text, flags=re.MULTILINE)
    return {name: code.strip() for name, code in zip(pieces[::2], pieces[1::2], strict=True)}


def solved(path):
    """The notebook with its exercises done, and the previous notebook's pasted where it asks."""
    notebook = read(path)
    for cell in tagged(notebook, "exercise"):
        cell.source = solutions(path)[cell.id]
    for cell in tagged(notebook, "paste"):
        (previous,) = NOTEBOOKS.glob(f"{int(path.name.partition('_')[0]) - 1}_*.ipynb")
        cell.source = "\n\n\n".join(solutions(previous).values())
    return notebook
