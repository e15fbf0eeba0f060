"""``concentration-columns notebooks``: copies the lessons out of the installed package."""

import shutil
from importlib.util import find_spec
from pathlib import Path

import click

from concentration_columns.support.extras import install_command

_LESSONS = Path(__file__).parent.parent / "notebooks"
_LIBRARIES = ("jupyterlab", "anywidget")


def _copy_unless_there(lesson: Path, target: Path) -> bool:
    try:
        copy = target.open("xb")
    except FileExistsError:
        return False
    try:
        with copy, lesson.open("rb") as original:
            shutil.copyfileobj(original, copy)
    except BaseException:
        # The next run would keep half a notebook as if it were the student's work.
        target.unlink()
        raise
    return True


@click.command("notebooks")
@click.argument(
    "folder", metavar="[DIR]", default="notebooks", type=click.Path(file_okay=False, path_type=Path)
)
def command(folder: Path) -> None:
    """Copy the notebooks into DIR (by default, ./notebooks). No file is ever overwritten."""
    lessons = sorted(_LESSONS.glob("*.ipynb"))
    if not lessons:
        raise click.ClickException(
            "This copy of the package has no notebooks in it. "
            "They are in the notebooks folder of its source."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in lessons:
            if _copy_unless_there(lesson, folder / lesson.name):
                click.echo(f"copied  {lesson.name}")
            else:
                click.echo(f"kept    {lesson.name} (it was already there)")
    except OSError as error:
        raise click.ClickException(
            f"Could not copy the notebooks to {folder}: {error.strerror}."
        ) from error
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        click.echo(f"\nTo run them on this computer, first run: {install_command(*missing)}")
    click.echo(f'\nBegin with: jupyter lab "{folder / lessons[0].name}"')
