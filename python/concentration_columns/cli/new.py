"""``concentration-columns new``: makes a lab's folder."""

import contextlib
from pathlib import Path

import click

from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import HANDOUT_FILE, RUBRIC_FILE, Lab, open_typed_lab
from concentration_columns.grading.new_folders import instructor_files, student_files
from concentration_columns.grading.rubric import LabError
from concentration_columns.labs.definition import LAB_NAMES


@click.command("new")
@click.argument("lab_name", metavar="LAB")
@click.argument("directory", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@click.option("--instructor", is_flag=True, help="Make a folder in which to edit the lab.")
def command(lab_name: str, directory: Path | None, instructor: bool) -> None:
    """Make a folder with a lab's handout, starter and tests.

    LAB is concentration or columns. It may also be an instructor's folder, whose hidden tests are
    then left out. No file is ever overwritten.
    """
    try:
        lab = open_typed_lab(lab_name)
        if instructor and not lab.is_built_in:
            raise LabError(f"{lab_name} is an instructor's folder already. Leave out --instructor.")
        files = instructor_files(lab) if instructor else student_files(lab)
        if not lab.is_built_in:
            _refuse_a_solved_starter(lab)
    except LabError as error:
        raise click.ClickException(str(error)) from None
    directory = directory or Path(f"{lab.rubric.lab}-{'instructor' if instructor else 'lab'}")
    _write_all(directory, files)
    place = f'"{directory}"' if " " in str(directory) else str(directory)
    click.echo(f"Made {place}, with {', '.join(sorted(files))}.\n")
    if instructor:
        place = f"./{place}" if place in LAB_NAMES else place
        click.echo(
            f"Set the points in {RUBRIC_FILE} and add your tests to test_extra.py. Then make"
        )
        click.echo(f"the students' folder:\n\n    concentration-columns new {place} DIR")
    else:
        click.echo(f"Read {HANDOUT_FILE}, write your code in {lab.rubric.file}, and check it:\n")
        click.echo(f"    cd {place}\n    pytest")


def _refuse_a_solved_starter(lab: Lab) -> None:
    starter = lab.folder / lab.rubric.file
    report = grade(lab, starter)
    if report.problem:
        click.echo(f"Note about the starter: {report.problem}", err=True)
    if report.score and report.score == report.max_score:
        raise LabError(
            f"{starter} is the starter that students get, and it earns full marks. Keep your "
            "solution under another name, and try it with pytest --cc-submission=solution.py."
        )
    if report.score:
        click.echo(f"Note: the starter already earns {report.score:g} points.", err=True)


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
