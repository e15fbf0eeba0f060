"""``concentration-columns mark``: marking by hand, in a browser."""

import contextlib
import getpass
import importlib.util
import re
import threading
import webbrowser
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from concentration_columns.cli.grade import say_what_was_done
from concentration_columns.support.extras import install_command

if TYPE_CHECKING:
    from concentration_columns.course.folder import GradesFolder

_LIBRARIES = ("flask", "pygments", "waitress")


@click.command("mark", short_help="Mark by hand, comment on code and resolve reviews.")
@click.argument("out", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--marker", metavar="NAME", help="Names your file of marks.  [default: your login name]"
)
@click.option("--hide-names", is_flag=True, help="Hide students' names, ids and file names.")
@click.option(
    "--update", is_flag=True, help="Only rewrite the grades from the marks and adjustments."
)
@click.option(
    "--lab",
    metavar="LAB",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The lab's folder, to regrade with its own tests.  [default: where grade found it]",
)
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="The port to listen on.")
@click.option("--no-browser", is_flag=True, help="Print the link without opening it.")
def command(
    out: Path,
    marker: str | None,
    hide_names: bool,
    update: bool,
    lab: Path | None,
    port: int | None,
    no_browser: bool,
) -> None:
    """Mark by hand, comment on code and resolve reviews, in a page on this computer.

    DIR is a folder that grade has filled. Every change is saved at once, in DIR/marks/NAME.json.
    To merge the work of several markers, copy their files into one such folder.
    """
    from concentration_columns.course.folder import GradesFolder
    from concentration_columns.course.publishing import publish
    from concentration_columns.submission.errors import CourseError

    folder = GradesFolder(out)
    try:
        if not update:
            _serve(folder, _marker_name(marker), hide_names, lab, port, not no_browser)
        summary = publish(folder)
    except CourseError as error:
        raise click.ClickException(str(error)) from None
    if hide_names:
        summary = replace(summary, notes={}, notices=[], changes={})
    say_what_was_done(summary, folder, is_export_fresh=False)


def _marker_name(given: str | None) -> str:
    from concentration_columns.submission.unpacking import portable_name

    if given is None:
        try:
            return re.sub(r"\W+", "-", getpass.getuser())
        except (OSError, KeyError, ImportError):
            raise click.UsageError("Give your name with --marker.") from None
    if not re.fullmatch(r"\w[\w -]{0,49}", given) or portable_name(given) != given:
        raise click.UsageError("--marker names a file: use up to 50 letters, digits, - and _.")
    return given


def _serve(
    folder: "GradesFolder",
    marker: str,
    hide_names: bool,
    lab: Path | None,
    port: int | None,
    opens: bool,
) -> None:
    if absent := [name for name in _LIBRARIES if importlib.util.find_spec(name) is None]:
        raise click.ClickException(
            f"The marking page needs the extra named mark. To install what is missing, run: "
            f"{install_command(*absent)}"
        )
    from concentration_columns.marking import server
    from concentration_columns.marking.publisher import Publisher
    from concentration_columns.marking.session import Session

    session = Session(folder, marker, hide_names)
    token = server.new_token(session)
    with server.listen(port) as listening, Publisher(folder) as publisher:
        link = f"http://{server.LOOPBACK}:{listening.getsockname()[1]}/#token={token}"
        click.echo(f"Your marks are saved in {session.path}. Mark at\n\n    {link}\n")
        click.echo("Press Ctrl-C here when you have finished.")
        if opens:
            # A browser that runs in the terminal would keep the server from starting.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve(server.marking_app(session, publisher, token, lab), listening)
        click.echo("\nWriting the grades.")
