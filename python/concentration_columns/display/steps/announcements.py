"""How a move or a game came out, in a sentence."""

from concentration_columns._engine import ColumnsGame, ConcentrationGame, Outcome
from concentration_columns.support.words import counted, listed


def concentration_ending(game: ConcentrationGame) -> str:
    """For a game that is over."""
    if len(game.players) == 1:
        return f"Every pair is found, in {counted(game.turns, 'turn')}."
    names = listed(game.players[winner] for winner in game.winners)
    pairs = counted(max(game.scores), "pair")
    if len(game.winners) == 1:
        return f"{names} wins with {pairs}."
    return f"{names} tie with {pairs} each."


def columns_ending(game: ColumnsGame) -> str:
    """For a game that is over."""
    cause = "a block is left above the top" if game._sticks_out else "no column has room"
    return f"Game over with {counted(game.score, 'point')}: {cause}."


def score_message(outcome: Outcome) -> str:
    """For a move that made a line."""
    blocks, rounds = counted(sum(outcome.rounds), "block"), len(outcome.rounds)
    chain = f" in a chain of {rounds} rounds" if rounds > 1 else ""
    return f"Clearing {blocks}{chain} earns {counted(outcome.points, 'point')}."
