"""``concentration-columns quiz``: writes a different paper for each student, and the key."""

import secrets
from pathlib import Path

import click

from concentration_columns.grading.lab_folder import open_typed_lab
from concentration_columns.grading.rubric import LabError
from concentration_columns.quiz import QuizError
from concentration_columns.quiz.folder import PAGES, QUESTIONS_FILE, earlier_quiz, write_quiz
from concentration_columns.quiz.papers import MOST_COPIES, draw_quiz
from concentration_columns.support.words import counted


@click.command("quiz")
@click.argument("lab_name", metavar="LAB")
@click.option(
    "--copies",
    metavar="N",
    type=click.IntRange(1, MOST_COPIES),
    default=1,
    show_default=True,
    help="How many different papers.",
)
@click.option(
    "--seed",
    metavar="S",
    type=int,
    help="The same seed gives the same papers. By default, a random one that is hard to guess.",
)
@click.option(
    "--out",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write in. An earlier quiz there is replaced.",
)
def command(lab_name: str, copies: int, seed: int | None, out: Path) -> None:
    """Write a different paper for each student, and the key.

    LAB is concentration, columns or an instructor's folder, whose rules and names the papers
    follow. All the papers are equally hard.
    """
    seed = secrets.randbelow(10**12) if seed is None else seed
    try:
        lab = open_typed_lab(lab_name)
        earlier = earlier_quiz(out)
        write_quiz(draw_quiz(lab.rubric.variant, copies, seed), out)
    except (LabError, QuizError) as error:
        raise click.ClickException(f"{error}\nNothing was changed.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot write in {out}: {error.strerror or error}.") from None
    if earlier:
        again = f"--copies {earlier.get('copies')} --seed {earlier.get('seed')}"
        click.echo(f"Replaced the {earlier.get('lab')} quiz that was made with {again}.")
    papers, key = (out / name for name in PAGES)
    click.echo(f"Made {counted(copies, 'paper')} with --seed {seed}.")
    click.echo(f"Open {papers} in a browser, and print it. Each paper is two pages.")
    click.echo(f"Keep {key}, {out / QUESTIONS_FILE} and the seed secret.")
