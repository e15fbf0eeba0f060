"""Instructors' labs: the two examples, and small ones that a test writes."""

import shutil
import textwrap
from pathlib import Path

import concentration_columns as cc
from concentration_columns.grading.lab_folder import CHECKS_SOURCE
from course.classroom import write
from solutions import replaced
from solutions.marking import defined

EXAMPLES = Path(__file__).parents[2] / "examples"
IMPORTS = "from concentration_columns.authoring import exercise, keyboard, random_board\n"


def example(name, folder):
    return shutil.copytree(
        EXAMPLES / name, folder / name, ignore=shutil.ignore_patterns(".*", "_*")
    )


def model_of(name, *edits):
    return replaced((EXAMPLES / name / "solution.py").read_text("utf-8"), edits)


def own_lab(folder, model, exercises=None, top="", parts="[parts.f]\nchecks.f = 10\n", **more):
    """By default, one exercise `f` about a function `f`."""
    names = 'exercises = "exercises.py"\n' * bool(exercises)
    files = {
        "rubric.toml": f'version = 3\nlab = "mine"\nfile = "mine.py"\n{names}{top}\n{parts}',
        "mine.py": "def f(*given):\n    raise NotImplementedError\n",
        "solution.py": textwrap.dedent(model),
        "handout.md": "Write f.\n",
        "test_lab.py": CHECKS_SOURCE,
        **({"exercises.py": IMPORTS + textwrap.dedent(exercises)} if exercises else {}),
        **{f"{name}.py": textwrap.dedent(text) for name, text in more.items()},
    }
    return write(folder / "lab", files)


def checked(lab, source, name="f", **options):
    return cc.check(defined(textwrap.dedent(source))[name], lab=lab, hints=False, **options)
