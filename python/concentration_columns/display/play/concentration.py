"""Concentration, as a player sees it."""

from concentration_columns._engine import ConcentrationGame
from concentration_columns.display.pictures.reading import show
from concentration_columns.display.play.scene import GamePresenter, Scene, Statistic
from concentration_columns.display.steps.announcements import concentration_ending

SECONDS_TO_MEMORISE = 2.0


class ConcentrationPresenter(GamePresenter):
    """Its actions are "flip", with a position, "undo" and "new_game"."""

    game: ConcentrationGame
    title = "Concentration"

    def __init__(self, game: ConcentrationGame) -> None:
        self.game = game

    def scene(self) -> Scene:
        picture = show(self.game.board, highlight=self.game.first_flip)
        return Scene(picture, self._message(), self._statistics())

    def deal_again(self) -> None:
        board = self.game.board
        board.fill_board()
        self.game._become(ConcentrationGame(board, self.game.players))

    def _move(self, action: str, position: int | None) -> list[Scene]:
        if action != "flip" or position is None:
            raise ValueError(f"Concentration has no action {action!r} at position {position}")
        first = self.game.first_flip
        self.game.flip(position)
        now = self.scene()
        if first is None or position not in self.game.face_down:
            return [now]
        both_up = show(self.game.shown_board, highlight=[first, position])
        message = "No match. Remember them before they turn back!"
        return [now._replace(picture=both_up, message=message, seconds=SECONDS_TO_MEMORISE), now]

    def _message(self) -> str:
        game = self.game
        if game.game_over:
            return concentration_ending(game)
        if game.first_flip is not None:
            request = "now look for its twin."
        elif game.history and game.history[-1] not in game.face_down:
            request = "a pair! Pick another tile."
        else:
            request = "pick a tile."
        if len(game.players) == 1:
            return request[0].upper() + request[1:]
        return f"{game.players[game.current_player]}: {request}"

    def _statistics(self) -> tuple[Statistic, ...]:
        game = self.game
        turns = Statistic("Turns", game.turns)
        if len(game.players) == 1:
            return turns, Statistic("Pairs", game.scores[0])
        to_play = None if game.game_over else game.current_player
        players = enumerate(zip(game.players, game.scores, strict=True))
        return turns, *(Statistic(name, score, at == to_play) for at, (name, score) in players)
