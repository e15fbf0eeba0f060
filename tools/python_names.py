"""Write the table of the standard library's names that only some Pythons or systems have.

The facts come from the stubs that mypy carries. Run it again when a new Python comes out.
"""

import ast
import functools
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace

import mypy

STUBS = Path(mypy.__file__).parent / "typeshed" / "stdlib"
TABLE = Path(__file__).parents[1] / "python/concentration_columns/student_code/python_names.json"
MINORS = range(10, 16)
SYSTEMS = ("darwin", "linux", "win32")


@functools.cache
def stub_of(module: str) -> tuple[Path, list[ast.stmt]] | None:
    folder = STUBS.joinpath(*module.split("."))
    paths = [
        path for path in (folder.with_suffix(".pyi"), folder / "__init__.pyi") if path.exists()
    ]
    return (paths[0], ast.parse(paths[0].read_bytes()).body) if paths else None


def in_force(body: list[ast.stmt], minor: int, system: str) -> Iterator[ast.stmt]:
    for node in body:
        if isinstance(node, ast.If):
            python = SimpleNamespace(version_info=(3, minor, 99), platform=system)
            holds = eval(ast.unparse(node.test), {"sys": python})
            yield from in_force(node.body if holds else node.orelse, minor, system)
        else:
            yield node


@functools.cache
def names_in(module: str, minor: int, system: str, steps: int = 3) -> frozenset[str]:
    """Such as "batched", "batched(strict=)" and "Path.walk". It follows this many imports."""
    if not (stub := stub_of(module)):
        return frozenset()
    names = set(defined(stub[1], minor, system))
    for node in in_force(stub[1], minor, system):
        if isinstance(node, ast.ImportFrom):
            parts = module.split(".") + ["__init__"] * (stub[0].stem == "__init__")
            above = parts[: -node.level] if node.level else []
            source = ".".join(filter(None, [*above, node.module]))
            # A stub passes on only what it imports with * or as itself.
            wanted = {alias.name for alias in node.names if alias.asname or alias.name == "*"}
            names |= wanted - {"*"}
            if wanted and steps:
                theirs = names_in(source, minor, system, steps - 1)
                names |= {each for each in theirs if {"*", first_word(each)} & wanted}
    return frozenset(names)


def first_word(name: str) -> str:
    return name.partition("(")[0].partition(".")[0]


def defined(body: list[ast.stmt], minor: int, system: str) -> Iterator[str]:
    for node in in_force(body, minor, system):
        if isinstance(node, ast.ClassDef):
            yield node.name
            for member in defined(node.body, minor, system):
                name, bracket, rest = member.partition("(")
                is_constructor = name in ("__init__", "__new__") and bracket
                yield f"{node.name}({rest}" if is_constructor else f"{node.name}.{member}"
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.name
            keywords = {each.arg for each in (*node.args.args, *node.args.kwonlyargs)}
            yield from (f"{node.name}({each}=)" for each in keywords - {"self", "cls"})
        elif isinstance(node, ast.AnnAssign | ast.Assign):
            yield ast.unparse(node.target if isinstance(node, ast.AnnAssign) else node.targets[0])


def modules() -> Iterator[tuple[str, int, int]]:
    """Each public one, with the first and the last minor version that has it."""
    for line in (STUBS / "VERSIONS").read_text("utf-8").splitlines():
        module, _, span = line.partition("#")[0].strip().partition(": ")
        if span and not module.startswith("_") and "._" not in module:
            first, last = span.split("-")
            yield module, int(first[2:]), int(last[2:] or MINORS[-1])


def table() -> dict[str, list[str]]:
    """The names, by keys such as "12 15 linux win32": the versions and systems that have them."""
    places: dict[str, set[tuple[int, str]]] = defaultdict(set)
    for module, first, last in modules():
        for minor, system in ((m, s) for m in MINORS for s in SYSTEMS if first <= m <= last):
            names = [each for each in names_in(module, minor, system) if "._" not in f".{each}"]
            for name in [module] * bool(names) + [f"{module}.{each}" for each in names]:
                places[name].add((minor, system))
    everywhere = {(minor, system) for minor in MINORS for system in SYSTEMS}
    groups = defaultdict(list)
    for name, where in sorted(places.items()):
        owner = name.partition("(")[0] if "(" in name else name.rpartition(".")[0]
        # What comes and goes with its owner is never the name that is missed.
        if where not in (everywhere, places.get(owner)):
            minors, systems = zip(*where, strict=True)
            groups[f"{min(minors)} {max(minors)} {' '.join(sorted(set(systems)))}"].append(name)
    return dict(sorted(groups.items()))


if __name__ == "__main__":
    rows = (f"{json.dumps(key)}: {json.dumps(names)}" for key, names in table().items())
    TABLE.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8", newline="\n")
