"""Tells a game of Concentration as a Trace, flip by flip."""

from collections.abc import Iterator

from concentration_columns._engine import ConcentrationGame
from concentration_columns.display.pictures.faces import FACE_DOWN, TileFace
from concentration_columns.display.pictures.reading import show
from concentration_columns.display.steps.announcements import concentration_ending
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.trace import Trace
from concentration_columns.support.words import counted

PSEUDOCODE = (
    START := "Start from the deal.",
    "Repeat, one turn at a time:",
    FIRST := "  Flip a tile.",
    SECOND := "  Flip another.",
    KEEP := "  The same: score the pair, and play again.",
    TURN_DOWN := "  Different: turn both down, and end the turn.",
    END := "The game is over when every pair is found.",
)


def trace(game: ConcentrationGame) -> Trace:
    replay = game.restarted()
    title = f"A game of Concentration: {counted(game.turns, 'turn')}"
    title += "" if game.game_over else " so far"
    return Trace(title, PSEUDOCODE, show(replay.board), _frames(replay, game.history))


def _frames(game: ConcentrationGame, flips: list[int]) -> Iterator[Frame]:
    cols, alone = game.board.cols, len(game.players) == 1
    yield Frame("This is the board before the first flip.", START, {}, {}, _variables(game))
    for position in flips:
        first, before = game.first_flip, _variables(game)
        player, score = game.current_player, game.scores[game.current_player]
        name = "The player" if alone else game.players[player]
        image, cell = game.flip(position), divmod(position, cols)
        caption = f"{name} flips tile {position}, which shows {image!r}."
        line = FIRST if first is None else SECOND
        yield Frame(caption, line, {cell: TileFace("up", image)}, {cell: ""}, before)
        if first is None:
            continue
        both = {divmod(first, cols): "", cell: ""}
        if game.scores[player] > score:
            pairs = counted(game.scores[player], "pair")
            caption = f"They match, which makes {pairs}{'' if alone else f' for {name}'}."
            line, face = KEEP, TileFace("matched", image)
        else:
            then = "" if alone else f", and {game.players[game.current_player]} is next"
            caption = f"They differ, so both turn face-down{then}."
            line, face = TURN_DOWN, FACE_DOWN
        yield Frame(caption, line, dict.fromkeys(both, face), both, _variables(game))
    if game.game_over:
        yield Frame(concentration_ending(game), END, {}, {}, _variables(game))


def _variables(game: ConcentrationGame) -> dict[str, object]:
    return {"turns": game.turns, "scores": game.scores}
