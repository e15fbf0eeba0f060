"""Concentration, as a player sees it."""

from concentration_columns._engine import ConcentrationGame
from concentration_columns.display.pictures.reading import show
from concentration_columns.display.play.scene import GamePresenter, Scene, Statistic
from concentration_columns.display.steps.announcements import concentration_ending

SECONDS_TO_MEMORISE = 2.0
SECONDS_A_FLIP = 1.0


class ConcentrationPresenter(GamePresenter[ConcentrationGame]):
    """Its actions are "flip", with a position, "undo" and "new_game"."""

    title = "Concentration"
    is_columns = False

    def scene(self) -> Scene:
        game = self.game
        return Scene(
            show(game.board, highlight=game.first_flip),
            self._message(),
            self._statistics(),
            is_over=game.game_over,
            is_under_way=bool(game.history) and not game.game_over,
        )

    def deal_again(self) -> None:
        board = self.game.board
        board.fill_board()
        self.game._become(ConcentrationGame(board, self.game.players))

    def _move(self, action: str, position: int | None) -> None:
        if action != "flip" or position is None:
            raise ValueError(f"Concentration has no action {action!r} at position {position}")
        self.game.flip(position)

    def passing_scenes(self, snapshot: ConcentrationGame) -> list[Scene]:
        earlier, flips = snapshot.history, self.game.history
        if flips[: len(earlier)] != earlier or snapshot.restarted() != self.game.restarted():
            return []
        replay, scenes = ConcentrationPresenter(snapshot), []
        for number, position in enumerate(flips[len(earlier) :], len(earlier) + 1):
            first = snapshot.first_flip
            snapshot.flip(position)
            if first is not None and position in snapshot.face_down:
                both_up = show(snapshot.shown_board, highlight=[first, position])
                message = "No match. Remember them before they turn face-down!"
                miss = replay.scene()._replace(picture=both_up, message=message)
                scenes.append(miss._replace(seconds=SECONDS_TO_MEMORISE))
            elif number < len(flips):
                scenes.append(replay.scene()._replace(seconds=SECONDS_A_FLIP))
        return scenes

    def _message(self) -> str:
        game = self.game
        if game.game_over:
            return concentration_ending(game)
        if game.first_flip is not None:
            request = "now find the matching tile."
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
