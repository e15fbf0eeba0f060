"""Copy the engine's docstrings into _engine.pyi, where editors read them.

The Rust source is the original. With --check, report a stub that is behind instead of writing it.
"""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

from concentration_columns import _engine

STUB = Path(__file__).parent.parent / "python" / "concentration_columns" / "_engine.pyi"
HEADER = "# Write signatures by hand. tools/stub_docstrings.py fills in the docstrings.\n\n"
UNHASHABLE = "__hash__: ClassVar[None]"


def document(body: list[ast.stmt], owner: object, depth: int) -> None:
    for node in body:
        if not isinstance(node, ast.ClassDef | ast.FunctionDef) or node.name.startswith("__"):
            continue
        real = getattr(owner, node.name)
        members = [member for member in node.body if not isinstance(member, ast.Expr)]
        document(members, real, depth + 1)
        indent = "    " * depth
        text = inspect.cleandoc(real.__doc__).replace("\n", f"\n{indent}")
        ending = f"\n{indent}" if "\n" in text else ""
        node.body = [ast.Expr(ast.Constant(text + ending)), *members]


def documented_stub() -> str:
    module = ast.parse(STUB.read_text(encoding="utf-8"))
    document(module.body, _engine, depth=1)
    for node in module.body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            names = _engine.__all__
            node.value = ast.List([ast.Constant(name) for name in names])
    source = ast.unparse(module).replace(UNHASHABLE, f"{UNHASHABLE}  # type: ignore[assignment]")
    for step in (["check", "--quiet", "--fix-only", "--select", "I,RUF022"], ["format"]):
        command = [sys.executable, "-m", "ruff", *step, "--stdin-filename", str(STUB)]
        source = subprocess.check_output(command, input=source, encoding="utf-8")
    return HEADER + source


if __name__ == "__main__":
    wanted = documented_stub()
    if "--check" not in sys.argv:
        STUB.write_text(wanted, encoding="utf-8", newline="\n")
    elif wanted != STUB.read_text(encoding="utf-8"):
        sys.exit("_engine.pyi is behind the engine's docstrings: run tools/stub_docstrings.py")
