"""Makes the copy of a notebook that a student would hand in."""

import ast
import textwrap
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
_SOLUTIONS = Path(__file__).parent / "solutions"


def path_of(number):
    (path,) = NOTEBOOKS.glob(f"{number}_*.ipynb")
    return path


def read(path):
    return nbformat.read(path, as_version=4)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def _functions(source):
    """The lines of each function and method, by its class, if any, and its name."""
    return {
        (node.name if node is not each else "", each.name): slice(each.lineno - 1, each.end_lineno)
        for node in ast.parse(source).body
        for each in (node.body if isinstance(node, ast.ClassDef) else [node])
        if isinstance(each, ast.FunctionDef)
    }


def solutions(path):
    text = (_SOLUTIONS / f"{path.stem}.py").read_text(encoding="utf-8")
    return {key: "\n".join(text.split("\n")[lines]) for key, lines in _functions(text).items()}


def _written_in(source, answers):
    """Each answer replaces the blank of its name. A method with no blank follows __init__."""
    for (owner, name), answer in answers.items():
        places, lines = _functions(source), source.split("\n")
        if (owner, name) in places:
            lines[places[owner, name]] = [answer]
        elif constructor := places.get((owner, "__init__")):
            lines.insert(constructor.stop, f"\n{answer}")
        source = "\n".join(lines)
    return source


def solved(path, pasted=True):
    """The notebook with its exercises done, and the previous notebook's pasted where it asks."""
    notebook = read(path)
    for cell in tagged(notebook, "paste") if pasted else ():
        previous = path_of(int(path.name.partition("_")[0]) - 1)
        cell.source = _written_in(cell.source, solutions(previous))
    for cell in tagged(notebook, "exercise"):
        cell.source = _written_in(cell.source, solutions(path))
    return notebook


def with_attached_methods(path):
    """Solved, but each method after __init__ is attached in a cell whose id is Class-method."""
    notebook = solved(path)
    for cell in tagged(notebook, "exercise"):
        lines, at = cell.source.split("\n"), notebook.cells.index(cell)
        for (owner, name), place in reversed(_functions(cell.source).items()):
            is_decorated = "@" in lines[place.start - 1]
            if owner and name != "__init__" and not is_decorated:
                function = textwrap.dedent("\n".join(lines[place]))
                source = f"{function}\n\n{owner}.{name} = {name}"
                own = nbformat.v4.new_code_cell(
                    source, id=f"{owner}-{name}", metadata=cell.metadata
                )
                notebook.cells.insert(at + 1, own)
                del lines[place]
        cell.source = "\n".join(lines)
    return notebook
