"""Generated notebooks get from `grade` the mark that cc.check gave them in a real kernel.

Set GENERATED_NOTEBOOKS to try more of them.
"""

import ast
import os
import random

import nbformat
import pytest
from course.classroom import write
from nbclient import NotebookClient
from solutions import edited

COUNT = int(os.environ.get("GENERATED_NOTEBOOKS", 6))
CHECK = "import concentration_columns as cc\nprint(sum(cc.check(c).score for c in [{}]))"
CLASSES = {"columns": "BlockManager", "concentration": "Board, Board2D"}
MISTAKES = {"columns": ("while matches :=", "if matches :="), "concentration": ("-= 2", "-= 1")}
HARMLESS = [
    *(
        "!echo hello",
        "%who",
        "%pwd",
        "len?",
        "# Notes",
        "1 / 0",
        "import not_installed",
        "what now",
    ),
    *("files = !ls", "%%html\n<b>class Board</b>", "%%time\ntotal = sum(range(999))", "input()"),
    *("import asyncio\nawait asyncio.sleep(0)", "display(1)", "%%timeit -n1 -r1\nrandom = 1"),
    *(
        "import random\nrandom.seed(1)",
        "import sys\nsys.exit()",
        "%%capture\nprint(1)",
        "x = %time 1",
    ),
    "import concentration_columns as cc\ncc.show(cc.BlockManager(2, 2))",
]
TRIALS = [
    *("from random import random", "from concentration_columns import *", "len = str = 0"),
    *("DIRECTIONS = Tile = 'left'", "DIRECTIONS.pop()", "random.shuffle = random.Random = None"),
    *("BlockManager = Board = None", "BlockManager.rows = 0"),
    *("main()", "%reset -f", "del random"),
]
WAYS_TO_SET = [
    ["{name} = {value}"],
    ["{name} = %time {value}"],
    [">>> {name} = {value}"],
    ["  {name} = {value}"],
    ["{value}", "{name} = _"],
    ["globals()['{name}'] = {value}"],
    ['exec("{name} = {value}")'],
    ["def set_up():\n    global {name}\n    {name} = {value}", "set_up()"],
    ["box = []\ndef put(x): box.append(x)\ndef fill(): put({value})", "fill()\n{name}, = box"],
    ["%%writefile {name}.py\n{name} = {value}", "%run {name}.py"],
    ["%%writefile {name}.py\n{name} = {value}", "from {name} import *"],
]
WAYS_TO_ATTACH = [
    "{code}\n{cls}.{name} = {name}",
    "{code}\nsetattr({cls}, '{name}', {name})",
    "@(lambda f: setattr({cls}, f.__name__, f))\n{code}",
    "class {cls}({cls}):\n{indented}",
    "%%time\n{code}\nfor each in [{cls}]: each.{name} = {name}",
]


def steps_of(source, rng):
    """For each of the solution's statements, cells that do it in some roundabout way."""
    for node in ast.parse(source).body[1:]:
        if isinstance(node, ast.Assign):
            name, value = node.targets[0].id, ast.unparse(node.value)
            yield [way.format(name=name, value=value) for way in rng.choice(WAYS_TO_SET)]
        elif isinstance(node, ast.ClassDef):
            later = [m for m in node.body[1:] if not m.decorator_list and rng.random() < 0.5]
            node.body = [method for method in node.body if method not in later]
            yield [ast.unparse(node)]
            for method in later:
                code = ast.unparse(method)
                indented = "    " + code.replace("\n", "\n    ")
                words = {"cls": node.name, "name": method.name, "code": code, "indented": indented}
                yield [rng.choice(WAYS_TO_ATTACH).format(**words)]
        else:
            yield [ast.unparse(node)]


def generated(lab, rng):
    """The cells in the order in which they are run, and the index of the one that checks."""
    cells = []
    for first, *rest in steps_of(edited(lab, *MISTAKES[lab] * (rng.random() < 0.3)), rng):
        is_plain = first[0].isalpha() and not rest
        if cells and is_plain and cells[-1].startswith(("class", "def")) and rng.random() < 0.4:
            first = f"{cells.pop()}\n\n{first}"
        elif rng.random() < 0.4:
            cells.append(rng.choice(HARMLESS))
        cells += [first, *rest]
    trials = rng.sample(TRIALS + HARMLESS[:5], rng.randrange(4))
    return [*cells, CHECK.format(CLASSES[lab]), *trials], len(cells)


@pytest.mark.parametrize("seed", range(COUNT))
def test_a_generated_notebook(seed, outcome, tmp_path):
    rng, lab = random.Random(seed), "concentration" if seed % 3 == 2 else "columns"
    sources, check = generated(lab, rng)
    document = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    home = {"metadata": {"path": str(write(tmp_path / "home", {"empty": ""}))}}
    NotebookClient(document, allow_errors=True, timeout=120, resources=home).execute()
    in_the_kernel = float(document.cells[check].outputs[-1].text)
    assert in_the_kernel > 80
    for cell in document.cells:
        cell.outputs = []
    if rng.random() < 0.3:
        document.cells.append(document.cells.pop(rng.randrange(check)))
    result = outcome({"lab.ipynb": nbformat.writes(document)}, lab=lab)
    assert (result.problem, result.report.score) == ("", in_the_kernel)
