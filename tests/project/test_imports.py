import ast
import subprocess
import sys
from pathlib import Path

import concentration_columns as cc

# Each part may import those after it.
LAYERS = ["cli", "terminal", "grading", "labs", "simulation", "display"]


def test_importing_loads_nothing_but_the_engine():
    program = (
        "import collections.abc, sys; before = set(sys.modules); import concentration_columns; "
        "print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "concentration_columns._engine" in loaded
    assert [name for name in loaded if not f"{name}._".startswith("concentration_columns._")] == []


def test_imports_point_one_way():
    backwards = []
    for rank, layer in enumerate(LAYERS):
        for path in (Path(cc.__file__).parent / layer).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                module = getattr(node, "module", None) if isinstance(node, ast.ImportFrom) else None
                package, part, *_ = f"{module}.".split(".")
                if package == "concentration_columns" and part in LAYERS[:rank]:
                    backwards.append(f"{path.name} imports {module}")
    assert backwards == []
