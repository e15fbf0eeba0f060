"""``concentration-columns tournament``: plays a class's bots on the same games."""

from pathlib import Path

import click

from concentration_columns.cli._running import (
    INTERRUPTED,
    default_jobs,
    no_sandbox_option,
    printable,
    progress_bars,
)

MOST_GAMES = 10_000
MOST_SEED = 2**63 - 1
_PODIUM = 3


@click.command("tournament", short_help="Play the students' bots, and write a leaderboard.")
@click.argument("game", metavar="GAME", type=click.Choice(["columns", "concentration"], False))
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the leaderboard and the replays.",
)
@click.option(
    "--games",
    metavar="N",
    type=click.IntRange(1, MOST_GAMES),
    help="How many games each bot plays.  [default: 100 of Columns, 200 of Concentration]",
)
@click.option(
    "--seed",
    metavar="N",
    type=click.IntRange(0, MOST_SEED),
    help="The same seed gives the same games.  [default: one made from the submissions]",
)
@click.option(
    "--seconds",
    metavar="N",
    type=click.IntRange(1, 3600),
    default=60,
    help="The processor time that a bot may use in one game.  [default: 60]",
)
@click.option(
    "--aliases", is_flag=True, help="Show no names in DIR. The key is DIR-aliases.csv, beside it."
)
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1, 256),
    help="How many bots play at once.  [default: one per processor]",
)
@no_sandbox_option
def command(
    game: str,
    submissions: Path,
    out: Path,
    games: int | None,
    seed: int | None,
    seconds: int,
    aliases: bool,
    jobs: int | None,
    no_sandbox: bool,
) -> None:
    """Play every student's bot on the same games, and write the leaderboard.

    GAME is concentration or columns. SUBMISSIONS is a folder or a course site's zip. Each one
    defines `bot`, or is lesson 6.
    """
    from concentration_columns.student_code.sandbox.trial import protection
    from concentration_columns.submission.assignment import sandbox_without
    from concentration_columns.submission.errors import CourseError
    from concentration_columns.support.words import counted, shortened
    from concentration_columns.tournament.aliases import aliases_file
    from concentration_columns.tournament.contest import DISCIPLINES, Contest
    from concentration_columns.tournament.leaderboard import PAGE, TABLE
    from concentration_columns.tournament.running import hold_tournament

    try:
        sandbox = None if no_sandbox else sandbox_without([submissions, out, aliases_file(out)])
        click.echo(protection(sandbox))
        contest = Contest(game, games or DISCIPLINES[game].games, seed or 0, seconds, sandbox)
        with progress_bars() as on_progress:
            contest, standings = hold_tournament(
                contest,
                submissions,
                out,
                has_a_seed=seed is not None,
                uses_aliases=aliases,
                jobs=jobs or default_jobs(contest.limits.memory_mb),
                on_progress=on_progress,
            )
    except CourseError as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        click.echo("Stopped. Run the command again for a leaderboard.", err=True)
        raise SystemExit(INTERRUPTED) from None
    played = [(each, results) for each in standings if (results := each.showing.results)]
    click.echo(
        f"{len(played)} of {counted(len(standings), 'bot')} finished "
        f"{counted(contest.games, 'game')}, with --seed {contest.seed}."
    )
    for each, results in played[:_PODIUM]:
        mean = f"{results.mean:,.2f} {contest.discipline.unit}"
        level = ", not clearly ahead of the next" if each.is_level_with_next else ""
        click.echo(printable(f"  {each.rank}. {each.student}: {mean}{level}"))
    if remarked := [each for each in standings if each.showing.details or each.showing.warnings]:
        click.echo("\nLook at these:")
    for each in remarked:
        cause, details = each.showing.cause or "played", " ".join(each.showing.details.split())
        details = " ".join([*each.showing.warnings, details]).strip()
        click.echo(printable(f"  {each.student}: {cause}. {shortened(details, 400)}"))
    click.echo(f"\nThe leaderboard: {out / PAGE}\nAs a table:      {out / TABLE}")
    if aliases:
        click.echo(f"Keep private:    {aliases_file(out)}")
