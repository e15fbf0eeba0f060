"""What a player sees of a game, in a notebook or a terminal alike."""

from abc import ABC, abstractmethod
from typing import NamedTuple, TypeAlias

from concentration_columns._engine import ColumnsGame, ConcentrationGame, IllegalMoveError
from concentration_columns.display.pictures.picture import Picture

Game: TypeAlias = ConcentrationGame | ColumnsGame


class Statistic(NamedTuple):
    label: str
    value: int
    has_the_turn: bool = False


class Scene(NamedTuple):
    picture: Picture
    message: str
    statistics: tuple[Statistic, ...]
    next_piece: Picture | None = None
    seconds: float = 0
    """How long a passing scene stays on show. The game as it stands has 0."""


class GamePresenter(ABC):
    """Hands a player's actions to the engine, and says what to show for each."""

    game: Game
    title: str

    @abstractmethod
    def scene(self) -> Scene:
        """The game as it stands."""

    @abstractmethod
    def _move(self, action: str, position: int | None) -> list[Scene]: ...

    @abstractmethod
    def deal_again(self) -> None:
        """Starts another game like this one, in the same object: a student's variable holds it."""

    def act(self, action: str, position: int | None = None) -> list[Scene]:
        """The scenes to show in turn. The last is the game as it now stands."""
        if action == "new_game":
            self.deal_again()
            return [self.scene()]
        if action == "undo":
            if not self.game.history:
                return [self.scene()._replace(message="There is no move to take back yet.")]
            self.game.undo()
            return [self.scene()]
        if self.game.game_over:
            return [self.scene()]
        try:
            return self._move(action, position)
        except IllegalMoveError as error:
            reason = str(error)
            return [self.scene()._replace(message=f"{reason[:1].upper()}{reason[1:]}.")]
