"""``concentration-columns gradescope``: makes a lab's autograder zip."""

from pathlib import Path

import click


@click.command("gradescope")
@click.argument("lab_name", metavar="LAB")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="autograder.zip",
    show_default=True,
    help="The zip to write.",
)
@click.option(
    "--wheel",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="This package's wheel for Linux x86-64. Needed if you are on another platform.",
)
@click.option("--seed", metavar="N", default=0, help="The grading seed.  [default: 0]")
@click.option(
    "--minutes",
    metavar="N",
    type=click.FloatRange(0.1, 1000),
    default=10,
    help="The autograder's timeout, as it is set on Gradescope.  [default: 10]",
)
@click.option("--force", is_flag=True, help="Replace the zip if it exists.")
def command(
    lab_name: str, out: Path, wheel: Path | None, seed: int, minutes: float, force: bool
) -> None:
    """Make a lab's autograder zip for Gradescope.

    LAB is concentration, columns or an instructor's folder.
    """
    from concentration_columns.course.assignment import read_assignment
    from concentration_columns.course.errors import CourseError
    from concentration_columns.course.gradescope.autograder_zip import write_autograder
    from concentration_columns.course.results import number_text
    from concentration_columns.grading.lab_folder import open_typed_lab
    from concentration_columns.grading.rubric import LabError

    if out.exists() and not force:
        raise click.ClickException(f"{out} exists already. Add --force to replace it.")
    try:
        assignment = read_assignment(open_typed_lab(lab_name), seed)
        names = write_autograder(assignment, wheel, out, minutes)
    except (CourseError, LabError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Made {out}, with:" + "".join(f"\n  {name}" for name in names))
    click.echo(
        "\nUpload it as the autograder of a programming assignment, and set that assignment's "
        f"autograder points to {number_text(assignment.checks_max)}."
    )
