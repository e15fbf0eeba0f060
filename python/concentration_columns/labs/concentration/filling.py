"""Checks of fill_board. They judge properties of its deals, so any honest shuffle passes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, permutations, product
from typing import Any

from concentration_columns._words import counted
from concentration_columns.labs.concentration import probes
from concentration_columns.labs.concentration.positions import tiles_panel, words
from concentration_columns.labs.definition import Check
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong

# The rarest thing looked for, a pair on two given positions of 16, comes once in 15 fair deals. At
# half that rate, something is absent from this many deals less than once in 10**12 times.
MOST_DEALS = 1000
_BATCH = 10
_FACE = "tile.show_face()"
_SAMPLE = ((2, 2, 2), (2, 2, 18), (2, 5, 20), (4, 8, 10), (4, 12, 10), (6, 20, 10))
"""Each is n, the number of images in the FooList, and the number of deals."""


def _pairs(images: list[str]) -> set[tuple[int, int]]:
    places: dict[str, list[int]] = {}
    for place, image in enumerate(images):
        places.setdefault(image, []).append(place)
    return {pair for same in places.values() for pair in combinations(same, 2)}


def _is_in_order(images: list[str]) -> bool:
    """Whether the twins lie side by side, or the second half repeats or mirrors the first."""
    half = len(images) // 2
    return images[::2] == images[1::2] or images[:half] in (images[half:], images[half:][::-1])


class FillBoardChecks:
    def __init__(self, subject: str, most_deals: int = MOST_DEALS) -> None:
        self._subject = subject
        self._most_deals = most_deals
        self.checks: tuple[Check, ...] = (
            self.full_board,
            self.pairs,
            self.separate_tiles,
            self.face_down,
            self.random_images,
            self.random_layout,
        )

    def full_board(self, student: Examinee) -> None:
        """Deals a game that can be played: hidden Tiles from the FooList, in changing places."""
        for n, count, deal in self._sample(student):
            images = deal["images"]
            if strays := [at for at, image in enumerate(images) if image not in words(count)]:
                message = f"The image {images[strays[0]]!r} is not in the FooList."
                raise self._wrong(
                    student, n, count, deal, strays, message, "an image from elsewhere"
                )
        self.face_down(student)
        self._expect_a_changing_layout(student)

    def pairs(self, student: Examinee) -> None:
        """Each image on the board is on exactly two Tiles."""
        for n, count, deal in self._sample(student):
            for image, times in Counter(deal["images"]).most_common():
                if times != 2:
                    places = [at for at, other in enumerate(deal["images"]) if other == image]
                    message = f"{image!r} is on {counted(times, 'tile')} instead of 2."
                    mistake = "an image is chosen again" if times > 2 else "an image has no twin"
                    raise self._wrong(student, n, count, deal, places, message, mistake)
        self._expect_separate_objects(student)

    def separate_tiles(self, student: Examinee) -> None:
        """Turning one tile over shows its image and no other."""
        self._expect_separate_objects(student)
        self.face_down(student)

    def _expect_separate_objects(self, student: Examinee) -> None:
        for n, count, deal in self._sample(student):
            for place, first in enumerate(deal["objects"]):
                if first != place:
                    message = (
                        f"Positions {first} and {place} hold one and the same Tile, so turning "
                        "one over would turn the other. A pair needs two Tiles with one image."
                    )
                    mistake = "both cells hold the same Tile object"
                    raise self._wrong(
                        student, n, count, deal, [first, place], message, mistake, "id(tile)"
                    )

    def face_down(self, student: Examinee) -> None:
        """Every tile starts face-down, and none is counted as face-up."""
        for n, count, deal in self._sample(student):
            if deal["up"]:
                message = "The marked tiles are face-up on a new board."
                raise self._wrong(
                    student,
                    n,
                    count,
                    deal,
                    deal["up"],
                    message,
                    "dealt face-up",
                    "tile.is_face_up()",
                )
            if deal["count"] and self._subject == "Board":
                raise wrong(
                    f"{probes.COUNTER} should be 0 on a new board, but it is {deal['count']}.",
                    "the face-up count does not start at 0",
                    reproduce=f"{self._code(student, n, count)}\nprint(board.{probes.COUNTER})",
                )

    def random_images(self, student: Examinee) -> None:
        """Any image in the FooList can be chosen."""
        for n, count in [(4, 12), (2, 9)]:
            unseen, _ = self._never(student, n, count, words(count), set)
            if unseen:
                is_fixed = len(unseen) == count - n * n // 2
                raise wrong(
                    f"In {MOST_DEALS:,} deals from a FooList of {count} images, these were never "
                    f"chosen: {', '.join(unseen)}.",
                    "always takes the same images" if is_fixed else "an image is never chosen",
                    reproduce=self._code(student, n, count),
                ).seen_by(FillBoardChecks(self._subject, 4 * _BATCH).random_images)

    def random_layout(self, student: Examinee) -> None:
        """Any pair can land on any two positions."""
        self._expect_a_changing_layout(student)
        unseen, deal = self._never(student, 4, 8, combinations(range(16), 2), _pairs)
        if unseen:
            what = "positions {} and {} never held a pair".format(*unseen[0])
            raise self._partly_shuffled(student, 4, deal, list(unseen[0]), what)
        # An image that is never dealt at all is another check's business.
        unseen, deal = self._never(student, 4, 8, product(range(16), words(8)), enumerate)
        if unseen := [each for each in unseen if each[1] in deal["images"]]:
            what = "position {} never held {!r}".format(*unseen[0])
            raise self._partly_shuffled(student, 4, deal, [unseen[0][0]], what)
        orders = permutations(words(2) * 2)
        unseen, deal = self._never(student, 2, 2, orders, lambda images: [tuple(images)])
        if unseen and sorted(unseen[0]) == sorted(deal["images"]):
            what = f"the tiles never lay in the order {', '.join(unseen[0])}"
            raise self._partly_shuffled(student, 2, deal, [], what)
        stuck, deal = self._always_paired(student, 6)
        if stuck:
            what = "positions {} and {} always held a pair".format(*stuck[0])
            raise self._partly_shuffled(student, 6, deal, list(stuck[0]), what)

    def _partly_shuffled(
        self, student: Examinee, n: int, deal: Any, marked: list[int], what: str
    ) -> Failure:
        message = f"In {MOST_DEALS:,} deals, {what}. Any pair should be able to land anywhere."
        return self._wrong(student, n, n * n // 2, deal, marked, message, "only partly shuffled")

    def _expect_a_changing_layout(self, student: Examinee) -> None:
        stuck, deal = self._always_paired(student, 4)
        if len(stuck) == 8 and len(set(deal["images"])) == 8:
            message = f"In {MOST_DEALS:,} deals, the pairs always lay in the same places."
            mistake = "the tiles are not shuffled"
            if not _is_in_order(deal["images"]):
                mistake = "every deal has the same layout"
                message += " If you give a seed, leave it out: it repeats the shuffle."
            raise self._wrong(student, 4, 8, deal, list(stuck[0]), message, mistake).seen_by(
                FillBoardChecks(self._subject, 3)._expect_a_changing_layout
            )

    def _always_paired(self, student: Examinee, n: int) -> tuple[list[Any], Any]:
        """The positions that hold a pair in every deal, and the last deal."""
        first = _pairs(next(self._deals(student, n, n * n // 2, 1))["images"])
        return self._never(student, n, n * n // 2, first, lambda images: first - _pairs(images))

    def _never(
        self,
        student: Examinee,
        n: int,
        count: int,
        wanted: Iterable[Any],
        seen_in: Callable[[list[str]], Iterable[Any]],
    ) -> tuple[list[Any], Any]:
        """Deals until all that is wanted has been seen. Gives what was not, and the last deal."""
        unseen = set(wanted)
        for deal in self._deals(student, n, count, self._most_deals):
            unseen.difference_update(seen_in(deal["images"]))
            if not unseen:
                break
        return sorted(unseen), deal

    def _sample(self, student: Examinee) -> Iterator[tuple[int, int, Any]]:
        """Deals of several sizes, the smallest first."""

        def sample(name: str, n: int, count: int, most: int) -> list[Any]:
            student.restart(name)
            return list(self._deals(student, n, count, most))

        for at, (n, count, most) in enumerate(_SAMPLE):
            name = f"{self._subject} sample {at}"
            for deal in student.once(name, partial(sample, name, n, count, most)):
                yield n, count, deal

    def _deals(self, student: Examinee, n: int, count: int, most: int) -> Iterator[Any]:
        for done in range(0, most, _BATCH):
            times = min(_BATCH, most - done)
            try:
                yield from student.run(probes.deal, self._subject, n, words(count), times)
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
        shown: str = _FACE,
    ) -> Failure:
        panel = tiles_panel("one of your deals", n, deal["images"], marked)
        return wrong(message, mistake, [panel], self._code(student, n, count, shown))

    def _code(self, student: Examinee, n: int, count: int, shown: str = _FACE) -> str:
        tiles = "sum(board.game_board, [])" if self._subject == "Board2D" else "board.game_board"
        return (
            "from concentration_columns import FooList\n"
            f"images = {' '.join(words(count))!r}.split()\n"
            f"board = {student.name_of(self._subject)}({n}, FooList(images))\n"
            f"print([{shown} for tile in {tiles}])  # each run is a new deal"
        )
