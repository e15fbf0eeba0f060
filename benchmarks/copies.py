"""How many disguised copies the class page lists, and how many pairs of independent solutions.

Run it with: python benchmarks/copies.py [--tuning] [--students 300]
"""

import argparse
import ast
import itertools
import json
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from concentration_columns.course.pages.copies import WORTH_A_LOOK
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.similarity.likeness import Comparison
from concentration_columns.similarity.passages import passages_of_file
from concentration_columns.similarity.search import given_code, look_for_copies
from concentration_columns.submission.assignment import Assignment, read_assignment

ROOT = Path(__file__).parent.parent
SEEDS = range(5)


def independent(lab: str, tuning: bool) -> list[str]:
    """The threshold was chosen on the tuning solutions, so they are not among the others."""
    mistakes = ROOT / "benchmarks" / "one_mistake"
    paths = [*mistakes.glob(f"{'tuning' if tuning else 'held_out'}/{lab}_*.txt")]
    if not tuning:
        paths += ROOT.glob(f"tests/solutions/{lab}/*.py")
    return [path.read_text("utf-8") for path in sorted(paths)]


def renamed(source: str, luck: random.Random) -> str:
    """With new names for variables and attributes, new comments and layout, methods shuffled."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    fields = {ast.Name: "id", ast.Attribute: "attr", ast.arg: "arg"}
    named = [(node, fields[type(node)]) for node in nodes if type(node) in fields]
    own = {getattr(n, f) for n, f in named if not isinstance(getattr(n, "ctx", None), ast.Load)}
    names = {name: f"v{luck.randrange(10**6)}" for name in sorted(own - {"self"})}
    for node, field in named:
        setattr(node, field, names.get(getattr(node, field), getattr(node, field)))
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            body = node.body[bool(ast.get_docstring(node)) :]
            node.body = [ast.Expr(ast.Constant("My own work.")), *body]
        elif isinstance(node, ast.ClassDef):
            luck.shuffle(node.body)
    lines = ast.unparse(tree).split("\n")
    return "\n".join(line + "  # it's my idea" * (luck.random() < 0.3) for line in lines)


def padded(source: str, luck: random.Random) -> str:
    """Renamed, and with a useless statement after about one statement in three."""
    tree = ast.parse(renamed(source, luck))
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.If):
            for place in range(len(node.body), 0, -1):
                if luck.random() < 1 / 3:
                    node.body.insert(place, ast.parse(f"unused = {luck.randrange(99)}").body[0])
    return ast.unparse(tree)


def shares(assignment: Assignment, sources: list[str]) -> dict[tuple[int, int], float]:
    """For every pair of a class. One with too little code to compare has 0."""
    works = [list(passages_of_file("lab.py", source.encode())) for source in sources]
    comparison = Comparison(works, given_code(assignment))
    rows = {n: dict(zip(comparison.compared, row, strict=True)) for n, row in comparison.shares()}
    pairs = itertools.combinations(range(len(sources)), 2)
    return {(one, other): rows.get(one, {}).get(other, 0) for one, other in pairs}


def of_copies(
    assignment: Assignment, sources: list[str], disguise: Callable[[str, random.Random], str]
) -> Iterator[float]:
    """Each copy joins the class of independent solutions alone."""
    for (n, source), seed in itertools.product(enumerate(sources), SEEDS):
        copy = disguise(source, random.Random(seed))
        yield shares(assignment, [*sources, copy])[n, len(sources)]


def time_a_class(assignment: Assignment, originals: list[str], students: int) -> str:
    sources = (renamed(originals[n % len(originals)], random.Random(n)) for n in range(students))
    works = [(f"student{n}", {"lab.py": text.encode()}, ()) for n, text in enumerate(sources)]
    with tempfile.TemporaryDirectory() as folder:
        path, started = Path(folder, "copies.json"), time.process_time()
        look_for_copies(assignment, works, path)
        seconds, found = time.process_time() - started, json.loads(path.read_bytes())
    return f"{seconds:.1f} s of CPU, {found['count']:,} pairs, {len(found['pairs'])} listed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the tuning solutions")
    parser.add_argument("--students", type=int, default=300, help="in the timed classes")
    options = parser.parse_args()
    for lab in ("concentration", "columns"):
        assignment, sources = read_assignment(open_lab(lab), 0), independent(lab, options.tuning)
        print(f"{lab}: {len(sources)} solutions")
        for kind, found in {
            "independent pairs": list(shares(assignment, sources).values()),
            "renamed copies": list(of_copies(assignment, sources, renamed)),
            "padded copies": list(of_copies(assignment, sources, padded)),
        }.items():
            listed = sum(share >= WORTH_A_LOOK for share in found)
            print(f"  {kind}: {listed} of {len(found)} ({min(found):.0%} to {max(found):.0%})")
        for originals in (sources, sources[:1]) if options.students else ():
            cost = time_a_class(assignment, originals, options.students)
            print(f"  {options.students} renamed copies of {len(originals)}: {cost}")


if __name__ == "__main__":
    main()
