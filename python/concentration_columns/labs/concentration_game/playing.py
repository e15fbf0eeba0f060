"""The checks of `play`. Each types whole games, and judges one rule of the handout."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from concentration_columns._engine import Tile
from concentration_columns.authoring import keyboard, shorter
from concentration_columns.authoring.case_check import CaseCheck
from concentration_columns.labs.concentration_game import games, rules
from concentration_columns.labs.concentration_game.games import IMAGES, NAMES, Game
from concentration_columns.labs.concentration_game.rules import Run
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, Feedback, Panel
from concentration_columns.student_code.objects import (
    Definitions,
    as_int,
    construct,
    invoke,
    items_of,
)
from concentration_columns.support.words import brief, listed

_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# Made now, since the engine makes no Tile while a student's code runs.
_OUR_TILES = {image: (Tile(image), Tile(image)) for image in IMAGES}


def _played(
    student: Definitions, images: list[str], typed: list[str], is_ours: bool, may_crash: bool
) -> Any:
    """A probe. With `may_crash`, an error in the last turn or after it only ends the run."""
    play = student.definition("play")
    if is_ours:
        tiles = [_OUR_TILES[image][image in images[:at]] for at, image in enumerate(images)]
        for tile in tiles:
            tile.turn_face_down()
    else:
        tiles = [construct(student.definition("Tile"), image) for image in images]
    with keyboard(*typed) as screen:
        try:
            result = invoke(play, tiles, list(NAMES))
        except Exception as error:
            is_late = may_crash and screen.pages[1:] and len(screen.unread) <= rules.A_TURN
            if is_late or (isinstance(error, EOFError) and not screen.unread):
                return screen.pages, [], None
            raise
    return screen.pages, [as_int(each) for each in items_of(result, 3) or ()], brief(result)


_AT_THE_END = (rules.whole_game, rules.scores, rules.winner)
_ON_THE_WAY = (rules.shows_the_board, rules.hides_the_rest, rules.whose_turn)
"""These judge only what was printed, so that a mistake at the very end costs nothing there."""


class PlayCheck(CaseCheck[Game]):
    NOUN = "game"
    MOST_SHRINKING_TRIES = 40

    def __init__(
        self, name: str, title: str | None, rule: Callable[..., None], refusal: str | None = None
    ) -> None:
        """With a `refusal`, `rule` also gets the run of the same game without its bad lines."""
        self.__name__, self.__doc__ = name, title
        self._rule, self._refusal = rule, refusal

    def __call__(self, student: Examinee) -> None:
        try:
            self.run(student, self._games(student))
        except Failure:
            # If it works with the engine's tiles, the mistake is in Tile and has cost points there.
            with suppress(Failure):
                if not self.after_restart(student, *self._games(student), is_ours=True):
                    return
            raise

    def __repr__(self) -> str:
        return f"<check {self.__name__}>"

    def _games(self, student: Examinee) -> list[Game]:
        refusal = self._refusal
        return student.once(f"games {refusal}", lambda: games.for_a_check(student.seed, refusal))

    @property
    def subject(self) -> str:
        return "play"

    def outcomes(self, student: Examinee, cases: Iterable[Game], **how: Any) -> Any:
        def run(game: Game, may_crash: bool) -> Run:
            pages, *result = student.run(_played, game.images, game.typed, bool(how), may_crash)
            return Run([_COLOURS.sub("", page) for page in pages], *result)

        def runs(game: Game) -> list[Run]:
            if not self._refusal:
                return [run(game, self._rule in _ON_THE_WAY)]
            clean = run(game.without_bad_lines(), True)
            return [run(game, clean.returned is None), clean]

        return list(map(runs, cases))

    def require_right(self, case: Game, outcome: Any) -> None:
        self._rule(case, *outcome)

    def control_cases(self, student: Examinee) -> Sequence[Game]:
        return self._games(student)[:3]

    def smaller(self, case: Game) -> Iterable[Game]:
        # Lines go singly or in whole turns, so that most of what is left is still a game.
        turns = [case.typed[at : at + 2] for at in range(0, len(case.typed), 2)]
        for typed in (*(sum(rest, ()) for rest in shorter(turns)), *shorter(case.typed)):
            game = Game(case.images, typed)
            if game.is_whole and game.refusals <= case.refusals:
                yield game

    def named(self, student: Examinee, case: Game, feedback: Feedback, witnessed: bool) -> Feedback:
        if feedback.in_setup:
            return feedback
        more = [f"The tiles are {list(case.images)}.", f"The check types {list(case.typed)}."]
        bad = [f"{step.line!r} {step.refusal}" for step in case.steps if step.refusal]
        if feedback.cause == "crash" and bad:
            more.append(f"{listed(dict.fromkeys(bad), 3)}, so ask the same player again.")
        return replace(feedback, message="\n".join([feedback.message, *more]))

    def panels(self, case: Game) -> Sequence[Panel]:
        return ()

    def code(self, student: Examinee, case: Game) -> str:
        lines = [
            "from concentration_columns.authoring import keyboard",
            f"tiles = [{student.name_of('Tile')}(image) for image in {list(case.images)}]",
            f"with keyboard({', '.join(map(repr, case.typed))}):  # It types for you.",
            f"    print({student.name_of('play')}(tiles, {list(NAMES)}))",
        ]
        return "\n".join(lines)


PLAY = tuple(PlayCheck(rule.__name__, rule.__doc__, rule) for rule in _AT_THE_END + _ON_THE_WAY)
BAD_INPUT = tuple(
    PlayCheck(name, f"Asks again when the answer {refusal}.", rules.changes_nothing, refusal)
    for name, refusal in (
        ("no_number", games.NO_NUMBER),
        ("off_the_board", games.OFF_THE_BOARD),
        ("already_up", games.FACE_UP),
    )
)
