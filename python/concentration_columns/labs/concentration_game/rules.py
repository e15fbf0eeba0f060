"""What the handout asks of `play`, a rule at a time. Its words and its layout are not judged."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from concentration_columns.labs.concentration_game.games import IMAGES, NAMES, Game
from concentration_columns.student_code.feedback import Failure, wrong
from concentration_columns.support.words import counted, legible

A_TURN = 2
"""Its typed lines. A game that stops only that much too early still earns what it showed."""
_ANY_NAME = re.compile("|".join(NAMES), re.IGNORECASE)
_MOST_LINES_SHOWN = 14


class Run(NamedTuple):
    """What `play` did in one game."""

    pages: list[str]
    """pages[0] was printed before the first line was typed, pages[1] after it, and so on."""
    scores: list[int | None]
    returned: str | None
    """None if it did not return."""

    def images_on(self, page: int) -> list[str]:
        return re.findall("|".join(IMAGES), self.pages[page].lower())

    def last_name(self, page: int) -> str | None:
        """The last one printed by the end of this page."""
        found = filter(None, map(_names_in, self.pages[page::-1]))
        return next((names[-1] for names in found), None)

    def fault(self, game: Game, page: int, message: str, mistake: str) -> Failure:
        """Shows the screen up to the end of this page."""
        typed = (f"{line}\n" for line in game.typed[:page])
        text = "".join(a + b for a, b in zip(self.pages, [*typed, ""], strict=False))
        lines = [legible(line.expandtabs(), 100) for line in text.splitlines() if line.strip()]
        kept = ["…"] * (len(lines) > _MOST_LINES_SHOWN) + lines[-_MOST_LINES_SHOWN:]
        return wrong(message, mistake, details="\n".join(["Your screen at that moment:", *kept]))


def _when(game: Game, page: int) -> str:
    if not page:
        return "Before the first question"
    return f"After input number {page}, which was {game.typed[page - 1]!r}"


def _boards(game: Game, run: Run) -> Iterator[tuple[int, Sequence[int]]]:
    """Each page that was printed, with the positions that are face-up on it."""
    return zip(range(len(run.pages)), [(), *(step.face_up for step in game.steps)], strict=False)


def _names_in(text: str) -> list[str]:
    return [name.title() for name in _ANY_NAME.findall(text)]


def _require_length(game: Game, run: Run, most_left: int) -> None:
    if (left := len(game.typed) + 1 - len(run.pages)) > most_left:
        message = f"play ended before the game was over, with {counted(left, 'tile')} to choose."
        raise run.fault(game, len(run.pages) - 1, message, "ends the game too early")


def whole_game(game: Game, run: Run) -> None:
    """Asks for one tile at a time, until every pair is found."""
    _require_length(game, run, 0)
    if run.returned is None:
        message = (
            "Every pair should be found by now, but play asks for more input. Does it turn the "
            "right tiles up and down? Does its loop end? Is input() used only to ask for a tile?"
        )
        raise run.fault(game, len(run.pages) - 1, message, "does not end the game")


def scores(game: Game, run: Run) -> None:
    """Returns how many pairs each player found."""
    whole_game(game, run)
    if run.scores != game.end.scores:
        message = f"play should return {game.end.scores}, but yours returned {run.returned}."
        raise wrong(message, "returns the wrong scores")


def shows_the_board(game: Game, run: Run) -> None:
    """Shows the board at the start, and after each tile is turned up."""
    _require_length(game, run, A_TURN)
    for page, up in _boards(game, run):
        shown, numbers = run.images_on(page), re.findall(r"0*(\d+)", run.pages[page])
        wanted = [game.images[at] for at in up]
        for at, image in enumerate(game.images):
            if at in up and shown.count(image) < wanted.count(image):
                what = f"{image!r} for the face-up tile at position {at}"
            elif at not in up and str(at) not in numbers:
                what = f"the number {at} for the face-down tile at that position"
            else:
                continue
            message = f"{_when(game, page)}, print the board, with {what}."
            raise run.fault(game, page, message, "does not show the whole board")


def _require_a_game(game: Game, run: Run) -> None:
    """A program that ignores what is typed has no secret to give away, and no bad input to mind."""
    try:
        shows_the_board(game, run)
    except Failure:
        whole_game(game, run)


def hides_the_rest(game: Game, run: Run) -> None:
    """Shows no image of a face-down tile."""
    _require_a_game(game, run)
    for page, up in _boards(game, run):
        if secrets := sorted(set(run.images_on(page)) - {game.images[at] for at in up}):
            message = (
                f"{_when(game, page)}, your game shows {secrets[0]!r}. Both tiles with that image "
                "should be face-down."
            )
            raise run.fault(game, page, message, "shows a face-down tile")


def whose_turn(game: Game, run: Run) -> None:
    """Names the player whose turn it is."""
    _require_length(game, run, A_TURN)
    for page, step in enumerate(game.steps[: len(run.pages) - 1]):
        if (name := run.last_name(page)) != NAMES[step.player]:
            seen = f"the last name printed is {name}" if name else "no name has been printed"
            message = f"{_when(game, page)}, it is {NAMES[step.player]}'s turn, but {seen}."
            raise run.fault(game, page, message, "names the wrong player")


def winner(game: Game, run: Run) -> None:
    """Ends by naming the winner, or both players after a draw."""
    whole_game(game, run)
    named = [set(), *filter(None, (set(_names_in(line)) for line in run.pages[-1].splitlines()))]
    right = [NAMES[player] for player in game.end.winners]
    # A mistake in the scores costs its points in that check.
    own = [n for n, s in zip(NAMES, run.scores, strict=False) if s == max(run.scores, key=_number)]
    if named[-1] != set(right) and not (len(run.scores) == 2 and named[-1] == set(own)):
        result = f"{right[0]} wins" if len(right) == 1 else "It is a tie"
        who = f"only {right[0]}" if len(right) == 1 else "both players"
        message = f"{result}, so end with a line that names {who}. Print no name after that line."
        raise run.fault(game, len(run.pages) - 1, message, "does not name the winner")


def _number(score: int | None) -> int:
    return score or 0


def changes_nothing(game: Game, run: Run, clean: Run) -> None:
    """`clean` had no bad lines. Only a difference from it is a mistake about bad input."""
    _require_a_game(game.without_bad_lines(), clean)
    page, last_bad = 0, None
    for at, step in enumerate(game.steps, 1):
        page += not step.refusal
        last_bad = step if step.refusal else last_bad
        if page + bool(step.refusal) >= len(clean.pages):
            return
        is_same = at < len(run.pages) and run.last_name(at) == clean.last_name(page)
        if is_same:
            shown, before = set(run.images_on(at)), set(clean.images_on(page))
            is_same = shown <= before | {game.images[up] for up in step.face_up}
            is_same &= bool(step.refusal) or shown >= before
            is_same &= at < len(game.steps) or run.scores == clean.scores
        if last_bad and not is_same:
            message = (
                f"{last_bad.line!r} {last_bad.refusal}, so your game should only ask the same "
                "player again. But that line changes the rest of the game."
            )
            raise run.fault(
                game, min(at, len(run.pages) - 1), message, "bad input changes the game"
            )
