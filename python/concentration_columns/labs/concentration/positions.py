"""The boards that the checks set up, and how they are shown to the student."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from concentration_columns._engine import Board
from concentration_columns.labs.concentration import probes
from concentration_columns.labs.panels import board_panel
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, Panel

_ANIMALS = "fox dog cow cat hen owl bee ant elk emu yak pig rat bat eel ram ape cod jay koi"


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

    @classmethod
    def dealt(cls, rng: random.Random, n: int, length: int = 3) -> "Layout":
        board = Board(n, words(n * n // 2, length), seed=rng.getrandbits(32))
        return cls(n, tuple(tile.image for tile in board.game_board))

    def turning(self, *places: int) -> "Layout":
        return Layout(self.n, self.images, self.up | set(places))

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

    def play(self, student: Examinee, subject: str, method: str, *args: int) -> Any:
        try:
            return student.run(probes.play, subject, self.n, self.images, self.up, method, *args)
        except Failure as failure:
            code = self.code(student, subject, method, *args)
            raise failure.on([self.panel("the board", self.up)], code) from None

    def code(self, student: Examinee, subject: str, method: str, *args: int) -> str:
        """Python that sets this position up, without the student's fill_board, and makes a call."""
        name = student.name_of(subject)
        lines = [
            "from concentration_columns import FooList, Tile",
            f"class Unfilled({name}):",
            "    def fill_board(self): pass",
            f"images = {' '.join(self.images)!r}.split()",
            f"board = Unfilled({self.n}, FooList(sorted(set(images))))",
            "tiles = [Tile(image) for image in images]",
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


SMALLEST = [
    Layout(2, ("fox", "fox", "dog", "dog")),
    Layout(2, ("fox", "dog", "fox", "dog")),
    Layout(2, ("fox", "dog", "dog", "fox")),
]
