"""A student's own game, or their twist on one of the engine's, as a player sees it."""

from collections.abc import Callable
from typing import Any, TypeVar

from concentration_columns._engine import ColumnsGame, ConcentrationGame, IllegalMoveError
from concentration_columns.display.play import own_scenes
from concentration_columns.display.play.columns import MOVES
from concentration_columns.display.play.notebook import presenter_of
from concentration_columns.display.play.scene import GamePresenter, Presenter, Scene
from concentration_columns.student_code import objects
from concentration_columns.student_code.feedback import Failure, wrong
from concentration_columns.student_code.in_process import InProcess
from concentration_columns.student_code.limits import ASKED_FOR_INPUT, Limits
from concentration_columns.student_code.renaming import spellings
from concentration_columns.support.words import brief, shortened

T = TypeVar("T")

# Enough for a bot of theirs to think, and an endless loop still ends in about a second.
_LIMITS = Limits(lines=3_000_000, wall_seconds=10)
_STOPPED = "The game has stopped, because of a problem in your code."
_NO_INPUT = "Your code asks for input(), but here the keys make the moves. Take the input() out."
_MOST_PRINTED = 400
_OPTIONAL = ("undo", "new_game")


class OwnGamePresenter(Presenter):
    """An action calls their method of that name. What they lack comes from their `self.game`.

    Raises Failure if the game cannot be drawn at all.
    """

    def __init__(self, own: object) -> None:
        self._own = own
        self._engine: GamePresenter[Any] | None = None
        self.game = None
        self._printed = ""
        self.title = type(own).__name__
        self._attempt(self._find_engine)
        self.is_columns = self._engine is None or self._engine.is_columns
        if self._engine is None:
            self.lacks = self._attempt(lambda: tuple(n for n in _OPTIONAL if not self._method(n)))
        self._last = self._attempt(lambda: self._read(None))

    def scene(self) -> Scene:
        try:
            self._last = self._attempt(lambda: self._read(self._last))
        except Failure as failure:
            return self._crashed(self._last, failure)
        return self._last._replace(notes=self._printed)

    def act(self, action: str, position: int | None = None) -> list[Scene]:
        is_a_move = action not in _OPTIONAL
        if is_a_move and action not in (MOVES if self.is_columns else ("flip",)):
            raise ValueError(f"{self.title} has no action {action!r}")
        before = self.scene()
        if action in self.lacks or (is_a_move and (before.is_over or before.has_crashed)):
            return [before]
        # What a key printed stays on show while the piece falls.
        if action != "tick":
            self._printed = ""
        try:
            method = self._attempt(lambda: self._method(action))
            if method is None and self._engine is not None:
                *passing, last = self._engine.act(action, position)
                if last.message != self._engine.scene().message:
                    return [self.scene()._replace(message=last.message)]
            else:
                passing = self._call(method, action, position)
        except Failure as failure:
            return [self._crashed(self.scene(), failure)]
        except IllegalMoveError as refusal:
            return [self.scene().saying(refusal)]
        return self._ending_now(passing, before)

    def _call(self, method: Any, action: str, position: int | None) -> list[Scene]:
        """Gives the passing scenes of all that their method did to the engine's game."""
        if method is None:
            raise self._missing("tick" if action == "soft_drop" else action)
        engine, arguments = self._engine, () if position is None else (position,)
        snapshot = engine and engine.game._snapshot()
        # Choosing a tile that is face-up is the player's mistake, and not the program's.
        may_refuse = position is not None and position not in self.game.face_down

        def call() -> IllegalMoveError | None:
            try:
                method(*arguments)
            except IllegalMoveError as refusal:
                if not may_refuse:
                    raise
                return refusal
            return None

        if refusal := self._attempt(call):
            raise refusal
        return engine.passing_scenes(snapshot) if engine else []

    def _missing(self, name: str) -> Failure:
        try:
            objects.method_name(type(self._own), name)
        except Failure as misspelled_or_misplaced:
            if misspelled_or_misplaced.feedback.cause != "not_started":
                return misspelled_or_misplaced
        return wrong(f"Your {self.title} has no method {name}. Add it: def {name}(self):")

    def _ending_now(self, passing: list[Scene], before: Scene) -> list[Scene]:
        now = self.scene()
        if not passing or self._engine is None:
            return [now]
        # The engine's scenes must not show a board or figures that theirs replace.
        ours = self._engine.scene()
        if now.picture != ours.picture and now.picture.grid != self.game.board.grid:
            return [now]
        if now.statistics != ours.statistics:
            passing = [scene._replace(statistics=before.statistics) for scene in passing]
        return [*(scene._replace(notes=now.notes) for scene in passing), now]

    def _method(self, name: str) -> Any:
        """Their method, or None. The starter's empty one does not hide one in camelCase."""
        found = [getattr(self._own, each, None) for each in spellings(name)]
        written = [method for method in found if method is not None]
        written.sort(key=lambda method: objects.is_stub(getattr(method, "__func__", None)))
        if written and not callable(written[0]):
            raise wrong(f"Your {name} must be a method, but it is {brief(written[0])}.")
        if name == "soft_drop" and not (written and self._is_theirs(written[0])):
            return self._method("tick")
        return written[0] if written and self._is_theirs(written[0]) else None

    def _is_theirs(self, method: object) -> bool:
        """It is not, if their __getattr__ only passes it on from the engine's game."""
        return self._engine is None or getattr(method, "__self__", None) is not self.game

    def _find_engine(self) -> None:
        game = objects.attribute(self._own, "game")
        if isinstance(game, ColumnsGame | ConcentrationGame) and game is not self.game:
            self.game, self._engine = game, presenter_of(game)

    def _read(self, last: Scene | None) -> Scene:
        self._find_engine()
        if self._engine is not None and self._engine.is_columns != self.is_columns:
            raise wrong("Your self.game has become another kind of game. Call cc.play again.")
        read = own_scenes.columns if self.is_columns else own_scenes.concentration
        return read(own_scenes.Attributes(self._own, self._engine), last)

    def _attempt(self, work: Callable[[], T]) -> T:
        # A new one each time, since a notebook's keys and its cells come on different threads.
        transport = InProcess({}, ())
        transport.set_limits(_LIMITS)
        try:
            # Whatever goes wrong inside `invoke` counts as theirs.
            result: T = transport.attempt(lambda: objects.invoke(work))
            return result
        finally:
            self._printed = shortened(transport.printed.rstrip(), _MOST_PRINTED) or self._printed

    def _crashed(self, scene: Scene, failure: Failure) -> Scene:
        notes = "\n\n".join(filter(None, [explained(failure), self._printed]))
        return scene._replace(message=_STOPPED, notes=notes, has_crashed=True)


def explained(failure: Failure) -> str:
    feedback = failure.feedback
    message = _NO_INPUT if feedback.mistake == ASKED_FOR_INPUT.mistake else feedback.message
    return f"{message}\n{feedback.details}".strip()
