"""Columns, as a player sees it."""

from collections.abc import Iterator
from itertools import groupby

from concentration_columns._engine import ColumnsGame
from concentration_columns.display.pictures.game_picture import game_picture, pile_picture
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.pictures.reading import show
from concentration_columns.display.play.scene import GamePresenter, Scene, Statistic
from concentration_columns.display.steps.announcements import columns_ending, score_message
from concentration_columns.display.steps.cascade_story import FALL, FIND, LAND, REMOVE
from concentration_columns.display.steps.columns_game_story import CHANGE, Event, events
from concentration_columns.support.words import counted

MOVES = ("left", "right", "cycle", "tick", "soft_drop", "hard_drop")
_SECONDS = {LAND: 0.1, CHANGE: 0.55, FIND: 0.55, REMOVE: 0.25, FALL: 0.25}


class ColumnsPresenter(GamePresenter[ColumnsGame]):
    """Its actions are "new_game", "undo" and the names of the methods that steer the piece."""

    title = "Columns"
    is_columns = True
    # What the last landing earned stays on show while the next piece falls.
    _news: tuple[list[tuple[int, int]], str] | None = None

    def scene(self) -> Scene:
        game = self.game
        if game.game_over:
            message = columns_ending(game)
        elif self._news is not None and self._news[0] == game.history:
            message = self._news[1]
        else:
            message = "Put {line} equal blocks in a line: {directions}.".format_map(
                game.rules._words
            )
        statistics = (
            Statistic("Score", game.score),
            Statistic("Level", game.level),
            Statistic("Cleared", game.blocks_cleared),
        )
        return Scene(
            game_picture(game),
            message,
            statistics,
            None if game.next_piece is None else show(game.next_piece),
            is_over=game.game_over,
            is_under_way=game.pieces > 0 and not game.game_over,
            tick_seconds=game.tick_seconds,
            pieces=game.pieces,
        )

    def deal_again(self) -> None:
        start = self.game.restarted()
        self.game._become(
            ColumnsGame(
                symbols=start.symbols, rules=start.rules, board=start.board, level=start.level
            )
        )
        self._news = None

    def _move(self, action: str, position: int | None) -> None:
        if action not in MOVES:
            raise ValueError(f"Columns has no action {action!r}")
        getattr(self.game, action)()

    def passing_scenes(self, snapshot: ColumnsGame) -> list[Scene]:
        game = self.game
        if not _leads_to(snapshot, game):
            return []
        replay = ColumnsPresenter(snapshot)
        replay._news = self._news
        before, picture = replay.scene(), pile_picture(snapshot._tall_board)
        score, level = snapshot.score, snapshot.level
        happened = list(events(snapshot, game))
        outcomes = [event.outcome for event in happened if event.outcome is not None]
        if game.score > score:
            earners = [each for each in outcomes if each.points == game.score - score]
            news = f"That earns {counted(game.score - score, 'point')}."
            faster = f" Level {game.level}!" if game.level > level else ""
            self._news = game.history, (score_message(earners[0]) if earners else news) + faster
        if all(each.piece is not None and not each.rounds for each in outcomes):
            return []
        return list(_animated(before, picture, happened))


def _leads_to(earlier: ColumnsGame, game: ColumnsGame) -> bool:
    """Whether `game` has gone on from there. A student's method may also undo, or start again."""
    made, changes = earlier._changes, game._changes
    return (
        (game.pieces, len(changes)) != (earlier.pieces, len(made))
        and game.history[: earlier.pieces] == earlier.history
        and changes[: len(made)] == made
        and all(time >= earlier.pieces for time, _, _ in changes[len(made) :])
        and game.restarted() == earlier.restarted()
    )


def _animated(before: Scene, picture: Picture, happened: list[Event]) -> Iterator[Scene]:
    message = before.message
    for event in happened:
        if event.outcome is None:
            continue
        rounds = enumerate(event.outcome.rounds, 1)
        for line, frames in groupby(event.frames, key=lambda frame: frame.line):
            # Of a round's frames for its lines, the last lights them all.
            *_, frame = frames
            if line == FIND:
                number, blocks = next(rounds)
                message = f"Round {number}: {counted(blocks, 'block')}!"
            elif line == CHANGE:
                message = frame.caption
            if line == FALL and not frame.changes:
                continue
            marks = {FIND: dict.fromkeys(frame.marks, "*"), LAND: {}, FALL: {}}
            picture = picture._changed(frame.changes, marks.get(line, frame.marks))
            yield before._replace(picture=picture, message=message, seconds=_SECONDS[line])
