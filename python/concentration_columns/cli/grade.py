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
from concentration_columns.support.words import counted, number_text

if TYPE_CHECKING:
    from concentration_columns.course.folder import GradesFolder
    from concentration_columns.course.publishing import Summary

_MOST_NOTES = 15


@click.command("grade", short_help="Grade a class, or add one submission to it.")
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
    help="Whether the submissions are by groups.  [default: as their names suggest]",
)
@click.option("--student", metavar="ID", help="The student who emailed all these files.")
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
    "--same-assignment",
    is_flag=True,
    help="Continue, even if DIR seems to hold another assignment or another class.",
)
@click.option("--dry-run", is_flag=True, help="Say whose score would change, and write nothing.")
@click.option(
    "--hints", is_flag=True, help="Add to each page the line of its first mistake. Slower."
)
@click.option("--seed", metavar="N", type=int, help="The grading seed.  [default: 0]")
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1, 256),
    help="How many submissions to grade at once.  [default: one per processor]",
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
    same_assignment: bool,
    dry_run: bool,
    hints: bool,
    seed: int | None,
    jobs: int | None,
    no_sandbox: bool,
) -> None:
    """Grade every submission in a folder or a course site's zip, or add one to a class.

    LAB is concentration, columns or an instructor's folder. Run the same command again to resume,
    or after a change: it grades only what has changed, and keeps everyone graded before.
    """
    from concentration_columns.course.folder import GradesFolder
    from concentration_columns.course.grade import Request, grade_class
    from concentration_columns.grading.lab_folder import open_typed_lab
    from concentration_columns.grading.rubric import LabError
    from concentration_columns.similarity.search import look_in_the_class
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
        same_assignment=same_assignment,
        dry_run=dry_run,
        seed=seed,
    )
    folder = GradesFolder(out)
    try:
        assignment = read_assignment(open_typed_lab(lab_name), seed or 0, hints)
        if not no_sandbox:
            assignment = sandboxed(assignment, filter(None, [submissions, out, gradebook]))
        click.echo(protection(assignment.sandbox))
        with progress_bars() as on_progress:
            summary = grade_class(
                assignment,
                request,
                folder,
                jobs=jobs or default_jobs(assignment.lab.rubric.limits.memory_mb),
                on_progress=on_progress,
                on_wait=lambda: click.echo(f"Waiting for another run in {out} to end.", err=True),
                on_graded=lambda store: look_in_the_class(store, assignment, folder.copies),
            )
    except (CourseError, LabError) as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        kept = " The work so far is kept: run the same command to continue." * (not dry_run)
        click.echo(f"Stopped.{kept}", err=True)
        raise SystemExit(INTERRUPTED) from None
    say_what_was_done(summary, folder, gradebook is not None, dry_run)


def say_what_was_done(
    summary: "Summary", folder: "GradesFolder", is_export_fresh: bool, is_a_dry_run: bool = False
) -> None:
    counts = summary.statuses
    unmarked = f"{counts['unmarked']} to mark by hand, " if counts["unmarked"] else ""
    click.echo(
        f"{counts['graded']} graded, {unmarked}{counts['needs_review']} to review, "
        f"{counts['missing']} missing."
        + (f" {summary.reused} had not changed." if summary.reused else "")
    )
    for notice in summary.notices:
        click.echo(f"\n{printable(notice)}")
    if summary.notes:
        click.echo("\nLook at these:")
    for student, note in list(summary.notes.items())[:_MOST_NOTES]:
        click.echo(printable(f"  {student}: {note}"))
    if len(summary.notes) > _MOST_NOTES:
        where = "" if is_a_dry_run else ", on the class page"
        click.echo(f"  and {len(summary.notes) - _MOST_NOTES} more{where}")
    if summary.changes:
        verb = "would change" if is_a_dry_run else "changed"
        click.echo(f"\n{counted(len(summary.changes), 'score')} {verb}:")
    for student, scores in summary.changes.items():
        then, now = ("no score" if each is None else number_text(each) for each in scores)
        click.echo(printable(f"  {student}: from {then} to {now}"))
    if is_a_dry_run:
        unchanged = "" if summary.changes else "No earlier score would change. "
        click.echo(f"\n{unchanged}This was a dry run, and nothing was written.")
        return
    if counts["unmarked"]:
        click.echo(f"\nTo mark by hand: concentration-columns mark {_quoted(folder.path)}")
    click.echo(f"\nThe class page: {folder.class_page}")
    click.echo(f"The grades:     {folder.grades}")
    click.echo(f"The feedback:   {folder.feedback}")
    if summary.gradebook:
        click.echo(f"To upload:      {summary.gradebook}, with the grades under {summary.column!r}")
    if summary.has_feedback_zip:
        click.echo(f"{'Then upload:' if summary.column else 'To upload:':15} {folder.feedback_zip}")
    if summary.has_feedback_zip and (waiting := counts["unmarked"] + counts["needs_review"]):
        click.echo(f"\nNo score yet for {waiting}: resolve them before you upload the feedback.")
    if not summary.gradebook and folder.gradebook().exists():
        click.echo(f"\n{folder.gradebook()} is from an earlier run. Add --gradebook to update it.")
    elif summary.gradebook and not is_export_fresh:
        click.echo(
            "\nThat gradebook is the export that you gave before. If grades on the site have "
            "changed since, export it again and add --gradebook."
        )


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
