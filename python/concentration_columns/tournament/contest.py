"""The games that every bot plays, and what a bot may spend on them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from concentration_columns.simulation.results import Results
from concentration_columns.simulation.simulate import Bot, simulate_columns, simulate_concentration
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.sandbox.confinement import Sandbox

BOT_NAME = "bot"


class Discipline(NamedTuple):
    simulate: Callable[..., Results[Any]]
    settings: Mapping[str, int]
    games: int
    built_in: tuple[str, ...]
    lesson_name: str
    """What lesson 6 calls the student's bot for this game."""
    unit: str
    more_is_better: bool


DISCIPLINES = {
    # With the usual six symbols a good bot never loses, and every game runs to the cap.
    "columns": Discipline(
        simulate_columns,
        {"symbols": 9, "max_pieces": 500},
        100,
        ("random", "greedy", "lookahead"),
        "my_bot",
        "points",
        more_is_better=True,
    ),
    "concentration": Discipline(
        simulate_concentration,
        {"pairs": 8},
        200,
        ("random", "perfect"),
        "Elephant",
        "turns",
        more_is_better=False,
    ),
}


@dataclass(frozen=True)
class Contest:
    game: str
    games: int
    seed: int
    seconds: float = 60
    """Of processor time a game: enough for both of lesson 6's ideas, even up to the cap."""
    sandbox: Sandbox | None = None

    @property
    def discipline(self) -> Discipline:
        return DISCIPLINES[self.game]

    @property
    def limits(self) -> Limits:
        return Limits(cpu_seconds=self.seconds, wall_seconds=max(30, self.seconds / 2))

    def play(self, bot: Bot) -> Results[Any]:
        settings = self.discipline.settings
        return self.discipline.simulate(
            bot, games=self.games, seed=self.seed, progress=False, **settings
        )

    def call(self, games: object, seed: object) -> str:
        """How a student plays such games at home."""
        given = {"games": games, "seed": seed, **self.discipline.settings}
        arguments = ", ".join(f"{name}={value}" for name, value in given.items())
        return f"cc.{self.discipline.simulate.__name__}({BOT_NAME}, {arguments})"

    def merits(self, results: Results[Any]) -> list[int]:
        """A number for each game, in which more is better."""
        sign = 1 if self.discipline.more_is_better else -1
        return [sign * figure for figure in results._figures[0]]
