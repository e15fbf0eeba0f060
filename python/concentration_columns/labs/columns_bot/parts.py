"""The parts of the bot lab and their checks. rubric.toml gives them their points."""

import math
from random import Random

from concentration_columns._engine import ColumnsGame
from concentration_columns.authoring.definition import LabDefinition, Part
from concentration_columns.labs.columns_bot.games import (
    BOT,
    GAMES,
    SYMBOLS,
    Player,
    call,
    played,
    seed_of,
    simulate,
)
from concentration_columns.simulation.views import ColumnsView
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong

_LAST_MOVES = 3


def first_move(student: Examinee) -> None:
    """Returns a legal move on an empty board."""
    for seed in range(seed_of(student), seed_of(student) + 5):
        code = f"game = cc.ColumnsGame(symbols={SYMBOLS}, seed={seed})"
        _try_on(student, ColumnsGame(symbols=SYMBOLS, seed=seed), code)


def crowded_boards(student: Examinee) -> None:
    """Returns a legal move when columns are full, or when every move ends the game."""
    # A good bot rarely gets into such trouble, so these are the last moves of the greedy one.
    results = simulate(student, "greedy")
    for number in range(GAMES):
        game = results.replay(number)
        code = f"game = {call(student, repr('greedy'))}.replay({number})"
        for _ in range(_LAST_MOVES if game.game_over else 0):
            game.undo()
            code += "\ngame.undo()"
            _try_on(student, game, code)


def _try_on(student: Examinee, game: ColumnsGame, code: str) -> None:
    name = student.name_of(BOT)
    lines = [
        code,
        "view = cc.ColumnsView.of(game)",
        f'print({name}(view), "should be one of", view.moves)  # For a class: {name}()(view)',
    ]
    view = ColumnsView.of(game, Random(student.rng.getrandbits(64)))
    Player(student, True, "\n".join(lines))(view)


def whole_games(student: Examinee) -> None:
    """Plays every game to its end with legal moves."""
    if failure := played(student).failure:
        raise Failure(failure.feedback)


def beats_random(student: Examinee) -> None:
    """Beats the random bot: scores at least 5% as much as the lookahead bot."""
    _require(student, 5, "A game lasts longer if the bot keeps its columns low.")


def near_greedy(student: Examinee) -> None:
    """Comes near the greedy bot: scores at least 35% as much as the lookahead bot."""
    advice = "Use view.preview(move) to find the moves that earn points, or that end the game."
    _require(student, 35, advice)


def beats_greedy(student: Examinee) -> None:
    """Beats the greedy bot: scores at least 60% as much as the lookahead bot."""
    _require(student, 60, "Most moves earn nothing now. Which ones make a line more likely later?")


def near_lookahead(student: Examinee) -> None:
    """Scores at least 88% as much as the lookahead bot."""
    _require(student, 88, "Use view.after(move) to plan for the next piece too.")


def _require(student: Examinee, percent: int, advice: str) -> None:
    """Every level is measured against one bot, since its mean varies least from seed to seed."""
    mine = played(student)
    theirs = student.once("lookahead", lambda: sum(simulate(student, "lookahead").scores))
    if 100 * mine.points >= percent * theirs:
        return
    # Rounded apart, so that a near miss does not show two equal numbers.
    got, needed = mine.points // GAMES, math.ceil(percent * theirs / 100 / GAMES)
    if mine.unfinished:
        advice = f"An error or an illegal move ended {mine.unfinished} of the {GAMES} games early."
    message = (
        f"Your bot's mean score is {got:,}. This level needs {needed:,}, which is {percent}% of "
        f"the lookahead bot's {theirs / GAMES:,.0f} in the same games. {advice}"
    )
    lines = [
        "import concentration_columns as cc",
        f"results = {call(student, student.name_of(BOT))}",
        "print(results)",
        "print(results.replay(results.scores.index(min(results.scores))))  # Your worst game",
    ]
    raise wrong(message, f"scores less than {percent}% of lookahead", reproduce="\n".join(lines))


LAB = LabDefinition(
    "columns-bot",
    {
        "legal_play": Part(BOT, (first_move, crowded_boards, whole_games)),
        "levels": Part(BOT, (beats_random, near_greedy, beats_greedy, near_lookahead)),
    },
    # The second, so that lesson 6's millions of games are skipped if its notebook is handed in.
    forbids=("ColumnsGame", "ConcentrationGame"),
)
