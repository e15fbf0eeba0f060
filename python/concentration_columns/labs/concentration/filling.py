"""Checks of fill_board. They judge properties of its deals, so any honest shuffle passes."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from concentration_columns._words import counted
from concentration_columns.labs.concentration import probes
from concentration_columns.labs.concentration.positions import tiles_panel, words
from concentration_columns.labs.definition import Check
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong

# A fair 4 by 4 deal puts a pair on two given positions once in 15 times. A shuffle that does so
# only half as often misses one of the 120 choices in this many deals less than once in 10**12.
LAYOUT_DEALS = 1000
# A fair deal takes a given one of 12 images 2 times in 3. At a quarter of that rate, the chance
# that this many deals miss one of them is below 10**-14.
IMAGE_DEALS = 200
_BATCH = 10
_SIZES = ((2, 2), (2, 5), (4, 8), (4, 12), (6, 20))
"""Each is n, and the number of images in the FooList."""


def _is_in_order(images: list[str]) -> bool:
    """Whether the twins lie side by side, or the second half repeats or mirrors the first."""
    half = len(images) // 2
    return images[::2] == images[1::2] or images[:half] in (images[half:], images[half:][::-1])


class FillBoardChecks:
    def __init__(self, subject: str) -> None:
        self._subject = subject
        self.checks: tuple[Check, ...] = (
            self.full_board,
            self.pairs,
            self.separate_tiles,
            self.face_down,
            self.random_images,
            self.random_layout,
        )

    def full_board(self, student: Examinee) -> None:
        """Every position holds a Tile with an image from the FooList."""
        for n, count, deal in self._sample(student):
            images = deal["images"]
            if strays := [at for at, image in enumerate(images) if image not in words(count)]:
                message = f"The image {images[strays[0]]!r} is not in the FooList."
                raise self._wrong(
                    student, n, count, deal, strays, message, "an image from elsewhere"
                )

    def pairs(self, student: Examinee) -> None:
        """Each image on the board is there exactly twice."""
        for n, count, deal in self._sample(student):
            for image, times in Counter(deal["images"]).most_common():
                if times != 2:
                    places = [at for at, other in enumerate(deal["images"]) if other == image]
                    message = f"{image!r} is on {counted(times, 'tile')} instead of 2."
                    mistake = "an image is chosen again" if times > 2 else "an image has no twin"
                    raise self._wrong(student, n, count, deal, places, message, mistake)

    def separate_tiles(self, student: Examinee) -> None:
        """Each position has a Tile object of its own."""
        for n, count, deal in self._sample(student):
            for place, first in enumerate(deal["objects"]):
                if first != place:
                    message = (
                        f"Positions {first} and {place} hold one and the same Tile, so turning "
                        "one over would turn the other. A pair needs two Tiles with one image."
                    )
                    mistake = "both cells hold the same Tile object"
                    raise self._wrong(student, n, count, deal, [first, place], message, mistake)

    def face_down(self, student: Examinee) -> None:
        """Every tile starts face-down."""
        for n, count, deal in self._sample(student):
            if deal["up"]:
                message = "The marked tiles are face-up on a new board."
                raise self._wrong(student, n, count, deal, deal["up"], message, "dealt face-up")

    def random_images(self, student: Examinee) -> None:
        """Any image in the FooList can be chosen."""
        unseen = set(words(12))
        for deal in self._deals(student, 4, 12, IMAGE_DEALS):
            unseen -= set(deal["images"])
            if not unseen:
                return
        raise wrong(
            f"In {IMAGE_DEALS} deals from a FooList of 12 images, these were never chosen: "
            f"{', '.join(word for word in words(12) if word in unseen)}.",
            "always takes the same images" if len(unseen) >= 4 else "an image is never chosen",
            reproduce=self._code(student, 4, 12),
        )

    def random_layout(self, student: Examinee) -> None:
        """A pair can land on any two positions."""
        unseen = set(combinations(range(16), 2))
        for deal in self._deals(student, 4, 8, LAYOUT_DEALS):
            images = deal["images"]
            unseen = {(one, other) for one, other in unseen if images[one] != images[other]}
            if not unseen:
                return
        one, other = min(unseen)
        message = (
            f"In {LAYOUT_DEALS:,} deals, positions {one} and {other} never held a pair. A good "
            "shuffle puts one there about once in 15 deals."
        )
        mistake = "only partly shuffled"
        if len(unseen) >= 112:
            mistake = "the tiles are not shuffled"
            if not _is_in_order(images):
                mistake = "every deal has the same layout"
                message += " If you give a seed, leave it out: it repeats the shuffle."
        raise self._wrong(student, 4, 8, deal, [one, other], message, mistake)

    def _sample(self, student: Examinee) -> list[tuple[int, int, Any]]:
        """Deals of several sizes, the smallest first."""

        def sample() -> list[tuple[int, int, Any]]:
            student.restart(f"{self._subject} sample")
            return [(n, k, deal) for n, k in _SIZES for deal in self._deals(student, n, k, _BATCH)]

        return student.once(f"{self._subject} sample", sample)

    def _deals(self, student: Examinee, n: int, count: int, most: int) -> Iterator[Any]:
        for _ in range(most // _BATCH):
            try:
                yield from student.run(probes.deal, self._subject, n, words(count), _BATCH)
            except Failure as failure:
                raise failure.on([], self._code(student, n, count)) from None

    def _wrong(
        self,
        student: Examinee,
        n: int,
        count: int,
        deal: Any,
        marked: list[int],
        message: str,
        mistake: str,
    ) -> Failure:
        panel = tiles_panel("one of your deals", n, deal["images"], marked)
        return wrong(message, mistake, [panel], self._code(student, n, count))

    def _code(self, student: Examinee, n: int, count: int) -> str:
        tiles = "sum(board.game_board, [])" if self._subject == "Board2D" else "board.game_board"
        return (
            "from concentration_columns import FooList\n"
            f"images = {' '.join(words(count))!r}.split()\n"
            f"board = {student.name_of(self._subject)}({n}, FooList(images))\n"
            f"print([tile.show_face() for tile in {tiles}])  # each run is a new deal"
        )
