"""``concentration-columns site``: writes a static site on which students need only a browser."""

import sys
from pathlib import Path

import click

from concentration_columns.grading.assignment_notebook import handout_for_a_notebook
from concentration_columns.grading.lab_folder import HANDOUT_FILE, open_typed_lab
from concentration_columns.grading.new_folders import checked_student_files
from concentration_columns.grading.rubric import LabError
from concentration_columns.site import SiteError
from concentration_columns.site.building import build
from concentration_columns.site.contents import HandedOut


@click.command("site", short_help="Write a web site with the games, the lessons and a lab.")
@click.argument("lab_name", metavar="[LAB]", required=False)
@click.option(
    "--out",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="A new or empty folder, or an earlier site to replace.",
)
@click.option(
    "--wheel",
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="This version's wheel for the browser. Its name ends in wasm32.whl.",
)
def command(lab_name: str | None, out: Path, wheel: Path) -> None:
    """Write a site with the games and the lessons, for any static host.

    With a LAB (a built-in one or an instructor's folder) it also holds what `new` hands to
    students. Building needs npm and the network; the site itself asks no other host for anything.
    """
    try:
        build(None if lab_name is None else _handed_out(lab_name), out, wheel, click.echo)
    except (LabError, SiteError) as error:
        raise click.ClickException(f"{error}\nNothing was changed.") from None
    except OSError as error:
        message = f"Cannot write {out}: {error.strerror or error}. Nothing was changed."
        raise click.ClickException(message) from None
    python = Path(sys.executable).stem
    click.echo(f"Made {out}. Put all of it on a static host with an https address. To try it, run")
    click.echo(f'\n    {python} -m http.server --bind 127.0.0.1 --directory "{out}"\n')
    click.echo("and open http://localhost:8000/")


def _handed_out(lab_name: str) -> HandedOut:
    lab = open_typed_lab(lab_name)
    files = checked_student_files(lab, lambda note: click.echo(f"Note: {note}", err=True))
    # The site has no terminal in which to run pytest.
    files[HANDOUT_FILE] = handout_for_a_notebook(lab).encode()
    return HandedOut(lab.rubric.lab, files)
