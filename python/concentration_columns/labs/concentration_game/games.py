"""Games to type into a student's `play`, and what the engine says of each line."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from concentration_columns._engine import Board, ConcentrationGame, IllegalMoveError

# No message of a student's is likely to hold one of these words, even as a part of another.
NAMES = ("Violet", "Indigo")
IMAGES = (
    *("zebra", "koala", "llama", "panda", "hippo", "camel", "tiger", "gecko", "lemur"),
    *("bison", "hyena", "moose", "rhino", "squid", "shark", "whale", "cobra", "dingo"),
)

NO_NUMBER = "is not a whole number"
OFF_THE_BOARD = "is not a position on this board"
FACE_UP = "is a tile that is already face-up"
_NO_NUMBERS = ("", "left", "1.5", "0 1", "1x", "-")


class Step(NamedTuple):
    """One typed line."""

    line: str
    player: int
    refusal: str | None
    face_up: tuple[int, ...]
    """The positions to show after it, with both tiles of a miss."""


@dataclass(frozen=True)
class Game:
    images: tuple[str, ...]
    typed: tuple[str, ...]

    @cached_property
    def _played(self) -> tuple[ConcentrationGame, list[Step]]:
        game = _dealt(self.images)
        return game, [_step(game, line) for line in self.typed]

    @property
    def end(self) -> ConcentrationGame:
        return self._played[0]

    @property
    def steps(self) -> list[Step]:
        return self._played[1]

    @property
    def refusals(self) -> set[str]:
        return {step.refusal for step in self.steps if step.refusal}

    @property
    def is_whole(self) -> bool:
        """Whether its last line ends the game."""
        return self.end.game_over and not self.steps[-1].refusal

    def without_bad_lines(self) -> "Game":
        return Game(self.images, tuple(step.line for step in self.steps if not step.refusal))


def _dealt(images: tuple[str, ...]) -> ConcentrationGame:
    return ConcentrationGame(Board.from_images(images), players=NAMES)


def _face_up(game: ConcentrationGame) -> list[int]:
    return sorted(set(range(len(game.board))) - set(game.face_down))


def _step(game: ConcentrationGame, line: str) -> Step:
    player, up = game.current_player, _face_up(game)
    try:
        game.flip(int(line))
    except IllegalMoveError:
        return Step(line, player, FACE_UP, tuple(up))
    except IndexError:
        return Step(line, player, OFF_THE_BOARD, tuple(up))
    except ValueError:
        return Step(line, player, NO_NUMBER, tuple(up))
    return Step(line, player, None, (*up, int(line)))


def for_a_check(seed: int, refusal: str | None) -> list[Game]:
    """The smallest first. Their bad lines are all of this kind."""
    rng = Random(f"{seed} {refusal}")
    sizes = (1, 2, 3, 3, 6) if refusal else (1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8)
    found = [_random_game(rng, pairs, rng.choice([0.4, 0.7]), refusal) for pairs in sizes]
    found += [] if refusal else [_random_game(rng, len(IMAGES), 0.9, None)]
    return sorted(found + _always_tried(refusal), key=lambda g: (len(g.images), len(g.typed)))


def _random_game(rng: Random, pairs: int, skill: float, refusal: str | None) -> Game:
    """`skill` is the chance that a player knows where the twin is."""
    images = tuple(rng.sample(2 * rng.sample(IMAGES, pairs), 2 * pairs))
    game, typed = _dealt(images), list[str]()
    while not game.game_over:
        bad = _bad_lines(game, refusal)
        while bad and rng.random() < 0.4:
            typed.append(str(rng.choice(bad)))
        choices, first = game.face_down, game.first_flip
        if first is not None and rng.random() < skill:
            choices = [each for each in choices if images[each] == images[first]]
        typed.append(str(rng.choice(choices)))
        game.flip(int(typed[-1]))
    return Game(images, tuple(typed))


def _bad_lines(game: ConcentrationGame, refusal: str | None) -> list[object]:
    size = len(game.board)
    lines: dict[str | None, list[object]] = {
        NO_NUMBER: [*_NO_NUMBERS],
        OFF_THE_BOARD: [-1, size, -size, size + 1, 100],
        FACE_UP: [*_face_up(game)],
    }
    return lines.get(refusal, [])


def _always_tried(refusal: str | None) -> list[Game]:
    """A win for each player and a draw, or else each bad line at each point of a small game."""
    two, four = IMAGES[:2] * 2, IMAGES[:4] * 2
    if not refusal:
        typed = [(two, "0213"), (two, "010213"), (two, "01230213"), (four, "0415232637")]
        return [Game(images, tuple(lines)) for images, lines in typed]
    game, lines, found = _dealt(two), tuple("010213"), list[Game]()
    for at, line in enumerate(lines):
        bad = map(str, _bad_lines(game, refusal) if at in (0, 1, 4, 5) else ())
        found += (Game(two, (*lines[:at], each, *lines[at:])) for each in bad)
        game.flip(int(line))
    return found
