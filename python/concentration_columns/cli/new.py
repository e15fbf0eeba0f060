"""``concentration-columns new``: makes a lab's folder."""

import contextlib
from pathlib import Path
from typing import Any

import click

from concentration_columns._engine import Rules
from concentration_columns.authoring.stored import CASES_FILE
from concentration_columns.cli._rules_options import rules_options
from concentration_columns.grading.assignment_notebook import NOTEBOOK_FILE
from concentration_columns.grading.lab_folder import HANDOUT_FILE, RUBRIC_FILE, Lab, open_typed_lab
from concentration_columns.grading.new_folders import (
    blank_files,
    checked_student_files,
    instructor_files,
)
from concentration_columns.grading.rubric import LabError
from concentration_columns.labs.built_in import LAB_NAMES
from concentration_columns.labs.variant import Variant, checked_variant


@click.command("new")
@click.argument("lab_name", metavar="LAB")
@click.argument("directory", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@click.option("--instructor", is_flag=True, help="Make a folder in which to edit the lab.")
@rules_options
@click.option(
    "--rename",
    "renames",
    metavar="OLD=NEW",
    multiple=True,
    help="Give a method another name, as in find_matches=find_runs. May be repeated.",
)
def command(
    lab_name: str, directory: Path | None, instructor: bool, renames: tuple[str, ...], **rules: Any
) -> None:
    """Make a folder with a lab's handout, starter and tests.

    LAB is concentration, columns, columns-tests, columns-game, concentration-game or columns-bot.
    It may also be an instructor's folder, whose model and hidden tests are then left out. No file
    is ever overwritten.

    With --instructor, the first two take new names for their methods, and columns takes other
    rules. `new blank DIR --instructor` starts a lab of your own.
    """
    if lab_name == "blank" and (instructor or not Path(lab_name).is_dir()):
        if not (instructor and directory) or renames or any(rules.values()):
            raise click.UsageError("To start a lab of your own, write: new blank DIR --instructor")
        _start_a_lab(directory)
        return
    if not instructor and (renames or any(value is not None for value in rules.values())):
        raise click.UsageError(
            "Other rules and names need --instructor. The students' folder is then made from the "
            "instructor's, and follows its rubric."
        )
    try:
        lab = open_typed_lab(lab_name)
        if instructor and not lab.is_built_in:
            raise LabError(f"{lab_name} is an instructor's folder already. Leave out --instructor.")
        if instructor:
            files = instructor_files(_variant(lab, Rules(**rules), renames))
        else:
            files = checked_student_files(lab, lambda note: click.echo(f"Note: {note}\n", err=True))
    except LabError as error:
        raise click.ClickException(str(error)) from None
    directory = directory or Path(f"{lab.rubric.lab}-{'instructor' if instructor else 'lab'}")
    _write_all(directory, files)
    place = _typed(directory)
    click.echo(f"Made {place}, with {', '.join(sorted(files))}.\n")
    if instructor:
        place = f"./{place}" if place in LAB_NAMES else place
        click.echo(
            f"Set the points in {RUBRIC_FILE} and add your tests to test_extra.py. Then make"
        )
        click.echo(f"the students' folder:\n\n    concentration-columns new {place} DIR")
    else:
        if not lab.is_built_in:
            click.echo("The hidden tests are left out, and so is the code that only they use.")
            if lab.rubric.exercises:
                click.echo(f"So is your model. {CASES_FILE} has the visible cases, their answers,")
                click.echo("and the lines of each exercise.")
            if lab.rubric.share:
                click.echo(f"The files in share are not changed: {', '.join(lab.rubric.share)}.")
            click.echo("Zip the folder and hand it out. Students do this:\n")
        click.echo(f"Read {HANDOUT_FILE}, write your code in {lab.rubric.file}, and check it:\n")
        click.echo(f"    cd {place}\n    pytest\n")
        click.echo(f"Or do it all in Jupyter: open {NOTEBOOK_FILE}.")


def _start_a_lab(directory: Path) -> None:
    files = blank_files(directory.resolve().name)
    _write_all(directory, files)
    place = _typed(directory)
    click.echo(f"Made {place}, with {', '.join(sorted(files))}.\n")
    click.echo("It is a small lab that works. Write your model in solution.py, and say how to")
    click.echo("call it in exercises.py. Edit the starter, handout and rubric to match, and run:\n")
    click.echo(f"    pytest {place} --cc-submission=solution.py")
    click.echo(f"    concentration-columns new {f'./{place}' if place in LAB_NAMES else place} DIR")


def _typed(directory: Path) -> str:
    return f'"{directory}"' if " " in str(directory) else str(directory)


def _variant(lab: Lab, rules: Rules, renames: tuple[str, ...]) -> Variant:
    pairs = [[name.strip() for name in pair.split("=")] for r in renames for pair in r.split(",")]
    if any(len(pair) != 2 for pair in pairs):
        raise click.UsageError("Write each new name as in --rename find_matches=find_runs.")
    try:
        return checked_variant(lab.rubric.lab, rules, ((old, new) for old, new in pairs))
    except ValueError as error:
        raise LabError(f"{error} Nothing was made.") from None


def _write_all(directory: Path, files: dict[str, bytes]) -> None:
    """Writes every file or none."""
    if taken := [name for name in files if (directory / name).exists()]:
        raise click.ClickException(
            f"{directory} already holds {', '.join(sorted(taken))}. Nothing was changed. "
            "Name another folder after the lab."
        )
    made: list[Path] = []
    try:
        for name, content in files.items():
            path = directory / name
            for folder in reversed(path.parents):
                if not folder.is_dir():
                    folder.mkdir()
                    made.append(folder)
            with path.open("xb") as file:
                made.append(path)
                file.write(content)
    except OSError as error:
        for path in reversed(made):
            with contextlib.suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        message = (
            f"Cannot make {error.filename or directory}: {error.strerror}. Nothing was changed."
        )
        raise click.ClickException(message) from None
