"""How often a hint gives the right line of a solution with one bug, and how long it takes.

Run it with: python benchmarks/hints.py [FOLDER ...] [--list]
"""

import argparse
import ast
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from concentration_columns.grading.grade import grade, hints_on
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.labs.settings import tomllib  # type: ignore[attr-defined]


def mistakes(folder: Path) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for path in sorted(folder.glob("*.toml")):
        right = path.with_suffix(".txt").read_text("utf-8")
        for mistake in tomllib.loads(path.read_text("utf-8"))["mistake"]:
            yield path.stem, right.replace(mistake["old"], mistake["new"]), mistake


def chance_of_a_guess(source: str, lines: list[int]) -> float:
    """Of a right line, for someone who knows the function and picks one of its statements."""
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
    for function in functions:
        own = {
            n.lineno for each in function.body for n in ast.walk(each) if isinstance(n, ast.stmt)
        }
        if right := own.intersection(lines):
            return len(right) / len(own)
    return 0


def measure(solutions: Path, lists: bool) -> None:
    verdicts: Counter[str] = Counter()
    sources: Counter[str] = Counter()
    guesses, checking, hinting = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        for name, source, mistake in mistakes(solutions):
            lab = open_lab(name.partition("_")[0])
            path = Path(folder, lab.rubric.file)
            path.write_text(source, "utf-8")
            started = time.perf_counter()
            report = grade(lab, path)
            checking.append(time.perf_counter() - started)
            hints = hints_on(lab, path, report)
            hinting.append(time.perf_counter() - started - checking[-1])
            is_right = hints and hints[0].line in mistake["lines"]
            verdict = "the right line" if is_right else "a wrong line" if hints else "no hint"
            verdicts[verdict] += 1
            if hints:
                # Only a hint from an edit asks a question.
                sources[
                    f"{verdict}, from {'an edit' if hints[0].text.endswith('?') else 'evidence'}"
                ] += 1
            guesses.append(chance_of_a_guess(source, mistake["lines"]))
            if lists and not is_right:
                print(
                    f"{name}: {mistake['what']}: {verdict}, {hinting[-1]:.1f} s", *hints, flush=True
                )
    for verdict, count in verdicts.most_common():
        print(f"{verdict:<16}{count:4} of {verdicts.total()}  {count / verdicts.total():.1%}")
    for source, count in sorted(sources.items()):
        print(f"  {source}: {count}")
    print(f"baseline, a guess within the right function: {statistics.fmean(guesses):.1%}")
    for label, times in (("a hint", hinting), ("baseline, the checks alone", checking)):
        most = statistics.quantiles(times, n=10)[-1]
        print(
            f"{label}: median {statistics.median(times):.2f} s, 90% within {most:.2f} s, "
            f"longest {max(times):.2f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    held_out = [
        Path(__file__).with_name(kind) / "held_out" for kind in ("one_mistake", "deep_bugs")
    ]
    parser.add_argument("folders", nargs="*", type=Path, default=held_out)
    parser.add_argument("--list", action="store_true", help="name those that get no right hint")
    options = parser.parse_args()
    for folder in options.folders:
        print(f"\n{folder.parent.name}/{folder.name}")
        measure(folder, options.list)


if __name__ == "__main__":
    main()
