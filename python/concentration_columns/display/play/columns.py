"""Columns, as a player sees it."""

from collections.abc import Iterator
from itertools import groupby

from concentration_columns._engine import BlockManager, ColumnsGame, Outcome
from concentration_columns.display.pictures.game_picture import game_picture, pile_picture
from concentration_columns.display.pictures.reading import show
from concentration_columns.display.play.scene import GamePresenter, Scene, Statistic
from concentration_columns.display.steps.announcements import columns_ending, score_message
from concentration_columns.display.steps.cascade_story import (
    FALL,
    FIND,
    LAND,
    REMOVE,
    landing_frames,
)
from concentration_columns.support.words import counted

_MOVES = ("left", "right", "cycle", "tick", "soft_drop", "hard_drop")
_SECONDS = {LAND: 0.1, FIND: 0.55, REMOVE: 0.25, FALL: 0.25}


class ColumnsPresenter(GamePresenter):
    """Its actions are "new_game", "undo" and the names of the methods that steer the piece."""

    game: ColumnsGame
    title = "Columns"

    def __init__(self, game: ColumnsGame) -> None:
        self.game = game
        # What the last landing earned stays on show while the next piece falls.
        self._news: tuple[list[tuple[int, int]], str] | None = None

    def scene(self) -> Scene:
        game = self.game
        if game.game_over:
            message = columns_ending(game)
        elif self._news is not None and self._news[0] == game.history:
            message = self._news[1]
        else:
            message = "Line up {line} alike: {directions}.".format_map(game.rules._words)
        statistics = (
            Statistic("Score", game.score),
            Statistic("Level", game.level),
            Statistic("Cleared", game.blocks_cleared),
        )
        next_piece = None if game.next_piece is None else show(game.next_piece)
        return Scene(game_picture(game), message, statistics, next_piece)

    def deal_again(self) -> None:
        start = self.game.restarted()
        self.game._become(
            ColumnsGame(
                symbols=start.symbols, rules=start.rules, board=start.board, level=start.level
            )
        )
        self._news = None

    def _move(self, action: str, position: int | None) -> list[Scene]:
        if action not in _MOVES:
            raise ValueError(f"Columns has no action {action!r}")
        before, tall_board, level = self.scene(), self.game._tall_board, self.game.level
        outcome = getattr(self.game, action)()
        if not isinstance(outcome, Outcome) or not outcome.rounds:
            return [self.scene()]
        faster = f" Level {self.game.level}!" if self.game.level > level else ""
        self._news = self.game.history, score_message(outcome) + faster
        return [*_cascade(before, tall_board, outcome), self.scene()]


def _cascade(before: Scene, tall_board: BlockManager, outcome: Outcome) -> Iterator[Scene]:
    picture, message = pile_picture(tall_board), before.message
    rounds = enumerate(outcome.rounds, 1)
    for line, frames in groupby(landing_frames(tall_board, outcome), key=lambda frame: frame.line):
        # Of a round's frames for its lines, the last lights them all.
        *_, frame = frames
        if line == FIND:
            number, blocks = next(rounds)
            message = f"Round {number}: {counted(blocks, 'block')}!"
        if line == FALL and not frame.changes:
            continue
        marks = {FIND: dict.fromkeys(frame.marks, "*"), REMOVE: frame.marks}.get(line, {})
        picture = picture._changed(frame.changes, marks)
        yield before._replace(picture=picture, message=message, seconds=_SECONDS[line])
