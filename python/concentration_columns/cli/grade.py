"""``concentration-columns grade``: grades a whole class."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from concentration_columns.cli._running import (
    INTERRUPTED,
    default_jobs,
    no_sandbox_option,
    printable,
    progress_bars,
)

if TYPE_CHECKING:
    from concentration_columns.course.output import OutputFolder
    from concentration_columns.course.publishing import Finished

_MOST_NOTES = 15


@click.command("grade")
@click.argument("lab_name", metavar="LAB")
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for grades.csv and the feedback.",
)
@click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The course site's exported gradebook, to be copied with the grades in it.",
)
@click.option("--column", metavar="NAME", help="The gradebook's column for this lab.")
@click.option(
    "--scale/--no-scale",
    default=None,
    help="Whether to convert the scores, if the gradebook's column has another maximum.",
)
@click.option(
    "--groups/--no-groups",
    default=None,
    help="Whether Canvas's submissions are by groups.  [default: as their names suggest]",
)
@click.option("--student", metavar="ID", help="Whose all these files are, if they came by email.")
@click.option(
    "--submitted",
    metavar="TIME",
    type=click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M:%S"]),
    help='When that work was handed in, such as "2026-03-02 21:30".',
)
@click.option("--remove", metavar="ID", multiple=True, help="Forget this student's earlier work.")
@click.option(
    "--remove-absent", is_flag=True, help="Remove everyone who is not among these submissions."
)
@click.option(
    "--hints", is_flag=True, help="Add to each page the line of its first mistake. Slower."
)
@click.option("--seed", metavar="N", type=int, help="The grading seed.  [default: 0]")
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1, 256),
    help="How many submissions to grade at once.  [default: one a processor]",
)
@no_sandbox_option
def command(
    lab_name: str,
    submissions: Path,
    out: Path,
    gradebook: Path | None,
    column: str | None,
    scale: bool | None,
    groups: bool | None,
    student: str | None,
    submitted: datetime | None,
    remove: tuple[str, ...],
    remove_absent: bool,
    hints: bool,
    seed: int | None,
    jobs: int | None,
    no_sandbox: bool,
) -> None:
    """Grade every submission in a folder or a course site's zip, or add one to a class.

    LAB is concentration, columns or an instructor's folder. Run the same command again to resume,
    or after a change: it grades only what has changed, and keeps everyone graded before.
    """
    from concentration_columns.course.changes import Request
    from concentration_columns.course.output import OutputFolder
    from concentration_columns.course.run import grade_class
    from concentration_columns.grading.lab_folder import open_typed_lab
    from concentration_columns.grading.rubric import LabError
    from concentration_columns.student_code.sandbox.trial import protection
    from concentration_columns.submission.assignment import read_assignment, sandboxed
    from concentration_columns.submission.errors import CourseError

    if gradebook is None and (column, scale, groups) != (None, None, None):
        raise click.UsageError("--column, --scale, --groups and their opposites need --gradebook.")
    if student is not None and not (student := student.strip()):
        raise click.UsageError("--student needs an id, as grades.csv has it.")
    request = Request(
        submissions,
        gradebook,
        column=column,
        scale=scale,
        groups=groups,
        student=student,
        submitted=submitted,
        remove=remove,
        remove_absent=remove_absent,
        has_a_seed=seed is not None,
    )
    folder = OutputFolder(out)
    try:
        assignment = read_assignment(open_typed_lab(lab_name), seed or 0, hints)
        if not no_sandbox:
            assignment = sandboxed(assignment, filter(None, [submissions, out, gradebook]))
        click.echo(protection(assignment.sandbox))
        with progress_bars() as on_progress:
            finished = grade_class(
                assignment,
                request,
                folder,
                jobs=jobs or default_jobs(assignment.lab.rubric.limits.memory_mb),
                on_progress=on_progress,
                on_wait=lambda: click.echo(f"Waiting for another run in {out} to end.", err=True),
            )
    except (CourseError, LabError) as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        click.echo("Stopped. The work so far is kept: run the same command to go on.", err=True)
        raise SystemExit(INTERRUPTED) from None
    say_what_was_done(finished, folder, is_export_fresh=gradebook is not None)


def say_what_was_done(
    finished: "Finished", folder: "OutputFolder", is_export_fresh: bool = False
) -> None:
    counts = finished.statuses
    unmarked = f"{counts['unmarked']} to mark by hand, " if counts["unmarked"] else ""
    click.echo(
        f"{counts['graded']} graded, {unmarked}{counts['needs_review']} to review, "
        f"{counts['missing']} missing."
        + (f" {finished.reused} had not changed." if finished.reused else "")
    )
    for notice in finished.notices:
        click.echo(f"\n{printable(notice)}")
    if finished.notes:
        click.echo("\nLook at these:")
    for student, note in list(finished.notes.items())[:_MOST_NOTES]:
        click.echo(printable(f"  {student}: {note}"))
    if len(finished.notes) > _MOST_NOTES:
        click.echo(f"  and {len(finished.notes) - _MOST_NOTES} more, on the class page")
    if counts["unmarked"]:
        click.echo(f"\nTo mark by hand: concentration-columns mark {_quoted(folder.path)}")
    click.echo(f"\nThe class page: {folder.class_page}")
    click.echo(f"The grades:     {folder.grades}")
    click.echo(f"The feedback:   {folder.feedback}")
    if finished.column is not None:
        click.echo(f"To upload:      {folder.gradebook}, with the grades under {finished.column!r}")
    if finished.has_feedback_zip:
        click.echo(
            f"{'Then upload:' if finished.column else 'To upload:':15} {folder.feedback_zip}"
        )
    if finished.has_feedback_zip and (waiting := counts["unmarked"] + counts["needs_review"]):
        click.echo(f"\nNo score yet for {waiting}: settle them before you upload the feedback.")
    if finished.column is None and folder.gradebook.exists():
        click.echo(f"\n{folder.gradebook} is from an earlier run. Add --gradebook to renew it.")
    elif finished.column is not None and not is_export_fresh:
        click.echo(
            "\nThat gradebook is the export that you gave before. If grades on the site have "
            "changed since, export it again and add --gradebook."
        )


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
