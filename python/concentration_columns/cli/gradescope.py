"""``concentration-columns gradescope``: makes a lab's autograder zip."""

from pathlib import Path

import click

from concentration_columns.cli.tournament import MOST_GAMES, MOST_SEED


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
@click.option(
    "--seed", metavar="N", type=int, help="The seed.  [default: 0, or random for a tournament]"
)
@click.option(
    "--tournament", is_flag=True, help="Play each submission's bot, for Gradescope's leaderboard."
)
@click.option(
    "--games",
    metavar="N",
    type=click.IntRange(1, MOST_GAMES),
    help="How many games each bot plays.  [default: as for the tournament command]",
)
@click.option(
    "--minutes",
    metavar="N",
    type=click.FloatRange(0.1, 40),
    default=10,
    help="The autograder's timeout, as it is set on Gradescope.  [default: 10]",
)
@click.option("--force", is_flag=True, help="Replace the zip if it exists.")
def command(
    lab_name: str,
    out: Path,
    wheel: Path | None,
    seed: int | None,
    tournament: bool,
    games: int | None,
    minutes: float,
    force: bool,
) -> None:
    """Make a lab's autograder zip for Gradescope.

    LAB is concentration, columns or an instructor's folder.
    """
    from concentration_columns.gradescope.autograder_zip import write_autograder
    from concentration_columns.grading.lab_folder import open_typed_lab
    from concentration_columns.grading.rubric import LabError
    from concentration_columns.submission.assignment import read_assignment
    from concentration_columns.submission.errors import CourseError
    from concentration_columns.support.words import number_text

    if games and not tournament:
        raise click.UsageError("--games needs --tournament.")
    if out.exists() and not force:
        raise click.ClickException(f"{out} exists already. Add --force to replace it.")
    try:
        if tournament:
            names, advice = _pack_tournament(lab_name, games, seed, wheel, out, minutes)
        else:
            assignment = read_assignment(open_typed_lab(lab_name), seed or 0)
            names = write_autograder(assignment, wheel, out, minutes)
            advice = f"{number_text(assignment.checks_max)}."
    except (CourseError, LabError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Made {out}, with:" + "".join(f"\n  {name}" for name in names))
    click.echo(
        "\nUpload it as the autograder of a programming assignment, and set that assignment's "
        f"autograder points to {advice}"
    )


def _pack_tournament(
    game: str, games: int | None, seed: int | None, wheel: Path | None, out: Path, minutes: float
) -> tuple[list[str], str]:
    import secrets

    from concentration_columns.gradescope.autograder_zip import write_tournament_autograder
    from concentration_columns.tournament.contest import DISCIPLINES

    if (game := game.lower()) not in DISCIPLINES:
        raise click.UsageError("With --tournament, LAB is concentration or columns.")
    seed = secrets.randbits(48) if seed is None else seed
    if not 0 <= seed <= MOST_SEED:
        raise click.UsageError(f"A tournament's --seed is from 0 to {MOST_SEED}, not {seed}.")
    games = games or DISCIPLINES[game].games
    names = write_tournament_autograder(game, games, seed, wheel, out, minutes)
    return names, f"1. Enable its leaderboard. Keep the seed, {seed}, secret."
