"""Puts the bots in order, and says which neighbours the games cannot separate."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from concentration_columns.simulation.figures import confidence_interval
from concentration_columns.submission.entries import natural_order
from concentration_columns.tournament.contest import Contest
from concentration_columns.tournament.referee import Showing


@dataclass(frozen=True)
class Standing:
    student: str
    showing: Showing
    name: str = ""
    is_built_in: bool = False
    rank: int | None = None
    """Among the students. Equal means share one, and so do all who have no results."""
    lead: tuple[float, float] | None = None
    """The 95% interval of its lead, game by game, over the next bot."""

    @property
    def is_level_with_next(self) -> bool:
        return self.lead is not None and self.lead[0] <= 0


def built_in_standings(contest: Contest) -> list[Standing]:
    return [
        Standing(f"{bot} (built in)", Showing(contest.play(bot)), is_built_in=True)
        for bot in contest.discipline.built_in
    ]


def ranked(contest: Contest, entrants: Iterable[Standing]) -> list[Standing]:
    """Best first. Equals are in the order of the names that are shown, which betrays no other."""

    def merits(standing: Standing) -> list[int]:
        return contest.merits(standing.showing.results) if standing.showing.results else []

    def worth(standing: Standing) -> tuple[bool, int]:
        return standing.showing.results is None, -sum(merits(standing))

    order = sorted(entrants, key=lambda each: (worth(each), natural_order(each.student)))
    students = [worth(each) for each in order if not each.is_built_in]
    standings = []
    for standing, following in zip(order, [*order[1:], None], strict=True):
        theirs = merits(following) if following else []
        leads = [mine - other for mine, other in zip(merits(standing), theirs, strict=False)]
        rank = None if standing.is_built_in else students.index(worth(standing)) + 1
        lead = confidence_interval(leads) if leads else None
        standings.append(replace(standing, rank=rank, lead=lead))
    return standings
