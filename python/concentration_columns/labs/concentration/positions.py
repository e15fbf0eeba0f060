"""The boards that the checks set up, and how they are shown to the student."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from concentration_columns._engine import Board
from concentration_columns.authoring.panels import board_panel
from concentration_columns.labs.concentration import probes
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, Feedback, Panel

_ANIMALS = "fox dog cow cat hen owl bee ant elk emu yak pig rat bat eel ram ape cod jay koi"

UNUSUAL_PAIRS = [
    ("X", "*"),
    ("x", "X"),
    ("0", "1"),
    ("#", "-"),
    ("_", "?"),
    ("007", "7.0"),
    ("{}", "%s"),
    ("♥", "."),
    ("hippopotamus-1.png", "hippopotamus-2.png"),
]
"""Images that code may take for each other, for a position, or for a marker of its own."""
LARGE = 12
"""The least n at which a row, a column and a position all need one more digit."""


def words(count: int, length: int = 3) -> list[str]:
    """Distinct images of one length."""
    animals = _ANIMALS.split()
    if length == 3 and count <= len(animals):
        return animals[:count]
    letters = "abcdefghijklmnopqrstuvwxyz"
    return [(letters[n % 26] + letters[n // 26] * length)[:length] for n in range(count)]


def tiles_panel(title: str, n: int, cells: Sequence[str], marked: Collection[int] = ()) -> Panel:
    rows = [cells[start : start + n] for start in range(0, len(cells), n)]
    return board_panel(title, rows, (divmod(place, n) for place in marked))


@dataclass(frozen=True)
class Layout:
    n: int
    images: tuple[str, ...]
    up: frozenset[int] = frozenset()
    spares: tuple[str, ...] = ()
    """The FooList's other images. With none, dealing may have emptied it."""

    @classmethod
    def dealt(cls, rng: random.Random, n: int, length: int = 3) -> "Layout":
        board = Board(n, words(n * n // 2, length), seed=rng.getrandbits(32))
        return cls(n, tuple(tile.image for tile in board.game_board))

    @property
    def foos(self) -> list[str]:
        return sorted({*self.images, *self.spares})

    def turning(self, *places: int) -> "Layout":
        return replace(self, up=self.up | set(places))

    def twin(self, place: int) -> int:
        image = self.images[place]
        return next(at for at, other in enumerate(self.images) if other == image and at != place)

    def engine(self) -> Board:
        board = Board.from_images(list(self.images), cols=self.n)
        for place in self.up:
            board.look_at_tile(place)
        return board

    def panel(self, title: str, up: Collection[int], marked: Collection[int] = ()) -> Panel:
        """Shows the board as a player sees it."""
        cells = [image if place in up else str(place) for place, image in enumerate(self.images)]
        return tiles_panel(title, self.n, cells, marked)

    def play(self, student: Examinee, subject: str, method: str, *args: int) -> "Played":
        """Makes one call, on a board that the student's fill_board has dealt if it can."""
        own_deal, undealt = _prepare(student, subject, self.n, self.foos)
        layout = self
        if own_deal and set(Counter(own_deal["images"]).values()) == {2}:
            layout, args = self._moved_to(own_deal["images"], args)
        code = partial(layout._code, student, subject, self.foos, undealt, method, args)
        set_up = (self.n, self.foos if undealt else None, layout.images, layout.up)
        try:
            outcome = student.run(probes.play, subject, *set_up, method, *args)
            return Played(layout, args, outcome, code, bool(own_deal))
        except Failure as failure:
            is_other_form = undealt and undealt.in_setup and undealt.cause == "wrong"
            if undealt and is_other_form and failure.feedback.cause == "crash":
                raise Failure(undealt) from None
            panels = failure.feedback.panels or [layout.panel("the board", layout.up)]
            raise failure.on(panels, code()) from None

    def _moved_to(
        self, images: Sequence[str], args: tuple[int, ...]
    ) -> tuple["Layout", tuple[int, ...]]:
        """The same game and call, pair for pair, on another deal."""

        def pair_by_pair(deal: Sequence[str]) -> list[int]:
            return sorted(range(len(deal)), key=lambda place: deal.index(deal[place]))

        moved = dict(zip(pair_by_pair(self.images), pair_by_pair(images), strict=True))
        layout = replace(self, images=tuple(images), up=frozenset(moved[p] for p in self.up))
        return layout, tuple(moved[place] for place in args)

    def _code(
        self,
        student: Examinee,
        subject: str,
        foos: list[str],
        undealt: Feedback | None,
        method: str,
        args: tuple[int, ...],
    ) -> str:
        """Python that sets this position up as the check did, and makes the call."""
        name = student.name_of(subject)
        lines = ["from concentration_columns import FooList, Tile"]
        if undealt:
            lines += [f"class Unfilled({name}):", "    def fill_board(self): pass"]
        lines += [
            f"board = {'Unfilled' if undealt else name}({self.n}, "
            f"FooList({' '.join(foos)!r}.split()))",
            f"tiles = [Tile(image) for image in {' '.join(self.images)!r}.split()]",
        ]
        if self.up:
            lines.append(f"for p in {sorted(self.up)}: tiles[p].turn_face_up()")
            lines.append(f"board.{probes.COUNTER} = {len(self.up)}")
        by_rows = f"[tiles[p : p + {self.n}] for p in range(0, {self.n**2}, {self.n})]"
        lines.append(f"board.game_board = {by_rows if subject == 'Board2D' else 'tiles'}")
        lines.append(f"board.{method}({', '.join(map(str, args))})")
        if method != "print_board":
            lines.append(f"print([tile.is_face_up() for tile in tiles], board.{probes.COUNTER})")
        return "\n".join(lines)


@dataclass(frozen=True)
class Played:
    before: Layout
    args: tuple[int, ...]
    outcome: Any
    code: Callable[[], str]
    """The lines to paste."""
    keeps_its_deal: bool = False
    """The board may have a second record of its tiles, so the call was fitted to its own deal."""


Call = tuple[Layout, tuple[int, ...]]


def play_all(
    student: Examinee, subject: str, method: str, calls: Iterable[Call]
) -> Iterator[Played]:
    """Each call on a board of its own, just after a start. The first tells how boards are made."""
    (layout, args), *rest = calls
    yield (first := layout.play(student, subject, method, *args))
    if rest and not first.keeps_its_deal:
        if others := _played_at_once(student, subject, method, rest):
            yield from others
            return
        # One at a time, they show which call fails, and whether its deal was to blame.
        student.rewind()
        layout.play(student, subject, method, *args)
    yield from (layout.play(student, subject, method, *args) for layout, args in rest)


def _played_at_once(
    student: Examinee, subject: str, method: str, calls: Sequence[Call]
) -> list[Played]:
    """Empty if that did not work."""
    undealt = next(iter(_dealing_failures(student, subject)), None)
    data = [(each.n, each.foos, each.images, each.up, args) for each, args in calls]
    try:
        outcomes = student.run(probes.play_each, subject, method, not undealt, data)
    except Failure:
        return []
    plays = []
    for (layout, args), outcome in zip(calls, outcomes, strict=False):
        code = partial(layout._code, student, subject, layout.foos, undealt, method, args)
        plays.append(Played(layout, args, outcome, code))
    return plays


def _dealing_failures(student: Examinee, subject: str) -> list[Feedback]:
    return student.once(f"{subject} cannot deal", list)


def _prepare(
    student: Examinee, subject: str, n: int, foos: list[str]
) -> tuple[Any, Feedback | None]:
    """What `probes.prepare` gives, or why dealing failed. That is fill_board's to answer for."""
    failures = _dealing_failures(student, subject)
    if not failures:
        try:
            return student.run(probes.prepare, subject, n, foos), None
        except Failure as failure:
            if failure.feedback.cause in ("unreadable", "grader"):
                raise
            failures.append(failure.feedback)
            student.restart("without dealing")
    return None, failures[0]


SMALLEST = [
    Layout(2, ("fox", "fox", "dog", "dog")),
    Layout(2, ("fox", "dog", "fox", "dog")),
    Layout(2, ("fox", "dog", "dog", "fox")),
]
UNUSUAL = [Layout(2, pair * 2) for pair in UNUSUAL_PAIRS]
