"""Makes instructors' and students' folders, as `new` does."""

import os
import re
import subprocess
import sys

from click.testing import CliRunner
from concentration_columns.cli import main

PLUGIN = "concentration_columns.grading.pytest_plugin.hooks"


def new(*args, status=0):
    """What it printed, with its lines joined."""
    result = CliRunner().invoke(main, ["new", *map(str, args)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return " ".join(result.output.split())


def run_pytest(folder, *options, autoload=False, **environment):
    """The exit status and output. Other plugins are left out, as they are slow to load."""
    inherited = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    plugins = [] if autoload else ["--disable-plugin-autoload", "-p", PLUGIN]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *plugins, *options],
        cwd=folder,
        env={**inherited, "PYTHONIOENCODING": "utf-8", **environment},
        capture_output=True,
        encoding="utf-8",
    )
    return run.returncode, " ".join((run.stdout + run.stderr).split())


def edit(path, *edits):
    """Replacements, given as old, new, old, new..."""
    text = path.read_text("utf-8")
    for old, replacement in zip(edits[::2], edits[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, replacement)
    path.write_text(text, "utf-8")


def keep_parts(folder, *names):
    """Drops the rubric's other parts, so that checking is quick."""
    rubric = folder / "rubric.toml"
    others = rf"(?ms)^\[parts\.(?!(?:{'|'.join(names)})\]).*?\n\n"
    rubric.write_text(re.sub(others, "", rubric.read_text("utf-8")), "utf-8")
