"""Packs a lab, or a tournament, as a Gradescope autograder."""

import stat
import time
import zipfile
from pathlib import Path

from concentration_columns.course.saving import replacing
from concentration_columns.gradescope.unlisted_files import require_enough
from concentration_columns.gradescope.wheel import linux_wheel
from concentration_columns.grading.lab_folder import RUBRIC_FILE
from concentration_columns.student_code.machine_causes import SITE_PYTHON
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.lab_files import lab_files, read_lab_file

_PREAMBLE = """\
#!/usr/bin/env bash
set -euo pipefail
# Set AUTOGRADER_DIR to try this outside Gradescope.
cd "${AUTOGRADER_DIR:-/autograder}"
"""
_SETUP = """\
if ! python3 -m venv tools; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
    python3 -m venv --clear tools
fi
install_with() {{
    "$@" -m venv --clear venv && venv/bin/python -m pip install source/*.whl{more}
}}
# Students may have written their work in the browser, whose Python is newer than Ubuntu's.
export UV_PYTHON_INSTALL_DIR="$PWD/python"
if ! {{ tools/bin/python -m pip install uv &&
    install_with tools/bin/uv run --no-project --python {python} python; }}; then
    echo "Python {python} could not be set up, so this system's own is used."
    install_with python3
fi
venv/bin/python --version
"""
# A lab that cannot run here should fail now, and not on a student's submission.
_SETUP_OF_A_LAB = """ &&
        if [ -f source/lab/requirements.txt ]; then
            venv/bin/python -m pip install -r source/lab/requirements.txt
        fi &&
        venv/bin/python -m concentration_columns.gradescope.autograder source/lab"""
_RUN = """\
exec venv/bin/python -m concentration_columns.gradescope.autograder \\
    source/lab {seed} {minutes:g} submission results/results.json
"""
_RUN_A_BOT = """\
exec venv/bin/python -m concentration_columns.tournament.on_gradescope \\
    {game} {games} {seed} {minutes:g} submission results/results.json
"""


def write_autograder(
    assignment: Assignment, wheel: Path | None, path: Path, minutes: float
) -> list[str]:
    """Returns the names of the files in the zip."""
    lab = assignment.lab
    own = (lab.folder / RUBRIC_FILE, *lab_files(lab, [path.resolve()]))
    packed = {each.relative_to(lab.folder).as_posix(): read_lab_file(each) for each in own}
    if lab.rubric.variant.own:
        # So the model stays here.
        packed |= lab.rubric.with_its_cases()
    require_enough(assignment, packed)
    files = {f"lab/{name}": content for name, content in packed.items()}
    run = _RUN.format(seed=assignment.seed, minutes=minutes)
    return _write_zip(path, wheel, _SETUP_OF_A_LAB, run, files)


def write_tournament_autograder(
    game: str, games: int, seed: int, wheel: Path | None, path: Path, minutes: float
) -> list[str]:
    run = _RUN_A_BOT.format(game=game, games=games, seed=seed, minutes=minutes)
    return _write_zip(path, wheel, "", run, {})


def _write_zip(
    path: Path, wheel: Path | None, more_setup: str, run: str, lab: dict[str, bytes]
) -> list[str]:
    setup = _SETUP.format(more=more_setup, python="{}.{}".format(*SITE_PYTHON))
    scripts = {"setup.sh": setup, "run_autograder": run}
    files = {name: (_PREAMBLE + text).encode() for name, text in scripts.items()}
    files.update([linux_wheel(wheel), *lab.items()])
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name, time.localtime()[:6])
            # Marked as made on Unix, so that the scripts stay executable when it is not.
            member.create_system = 3
            member.external_attr = (stat.S_IFREG | (0o755 if name in scripts else 0o644)) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return list(files)
