"""What a player sees of a game, in a notebook or a terminal alike."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from concentration_columns._engine import ColumnsGame, ConcentrationGame, IllegalMoveError
from concentration_columns.display.pictures.picture import Picture

Game: TypeAlias = ConcentrationGame | ColumnsGame
SomeGame = TypeVar("SomeGame", ConcentrationGame, ColumnsGame)


class Statistic(NamedTuple):
    label: str
    value: float
    has_the_turn: bool = False


class Scene(NamedTuple):
    picture: Picture
    message: str
    statistics: tuple[Statistic, ...]
    next_piece: Picture | None = None
    seconds: float = 0
    """How long a passing scene is shown. The current game has 0."""
    is_over: bool = False
    is_under_way: bool = False
    tick_seconds: float = 0
    pieces: int = 0
    """How many have landed, where that is known."""
    notes: str = ""
    """What a student's code printed, and where it crashed."""
    has_crashed: bool = False

    def saying(self, refusal: IllegalMoveError) -> "Scene":
        reason = str(refusal)
        return self._replace(message=f"{reason[:1].upper()}{reason[1:]}.")


class Presenter(ABC):
    """Hands a player's actions to a game, and says what to show for each."""

    title: str
    is_columns: bool
    game: Any
    """The engine's game. A student's own game of Columns may have None."""
    lacks: tuple[str, ...] = ()
    """Which of "undo" and "new_game" this game cannot do."""

    @abstractmethod
    def scene(self) -> Scene:
        """The current game."""

    @abstractmethod
    def act(self, action: str, position: int | None = None) -> list[Scene]:
        """The scenes to show in turn. The last is the current game."""


class GamePresenter(Presenter, Generic[SomeGame]):
    """For a game of the engine's."""

    def __init__(self, game: SomeGame) -> None:
        self.game: SomeGame = game

    @abstractmethod
    def _move(self, action: str, position: int | None) -> None: ...

    @abstractmethod
    def passing_scenes(self, snapshot: SomeGame) -> list[Scene]:
        """Shows all that has happened since `snapshot`, which this uses up."""

    @abstractmethod
    def deal_again(self) -> None:
        """Starts another game like this one, in the same object: a student's variable holds it."""

    def act(self, action: str, position: int | None = None) -> list[Scene]:
        if action == "new_game":
            self.deal_again()
            return [self.scene()]
        if action == "undo":
            if not self.game.history:
                return [self.scene()._replace(message="There is no move to undo yet.")]
            self.game.undo()
            return [self.scene()]
        if self.game.game_over:
            return [self.scene()]
        snapshot: SomeGame = self.game._snapshot()
        try:
            self._move(action, position)
        except IllegalMoveError as refusal:
            return [self.scene().saying(refusal)]
        return [*self.passing_scenes(snapshot), self.scene()]
