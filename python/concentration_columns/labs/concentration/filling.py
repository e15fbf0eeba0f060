"""Checks of fill_board. They judge properties of its deals, so any honest shuffle passes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations, product
from typing import Any

from concentration_columns.authoring.definition import Check
from concentration_columns.labs.concentration import probes
from concentration_columns.labs.concentration.positions import (
    LARGE,
    UNUSUAL_PAIRS,
    tiles_panel,
    words,
)
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong
from concentration_columns.support.words import counted, listed

# The rarest things looked for, a pair on two given positions of 16 and one image of 121, come about
# once in 15 fair deals. At half that rate, something is absent from this many deals less than once
# in 10**12 times.
MOST_DEALS = 1000
_MOST_LARGE_DEALS = 50
_MOST_SINGLE_DEALS = 20
_BATCH = 10
_LETTERS = "abcdefghijk"
_MANY = [one + other for one in _LETTERS for other in _LETTERS]
_FACE = "tile.show_face()"
_SAMPLE = ((2, 2, 2), (2, 2, 18), (2, 5, 20), (4, 8, 10), (4, 12, 10), (6, 20, 10))
"""Each is n, the number of images in the FooList, and the number of deals."""

Deal = tuple[int, Sequence[str], Any]
"""n, the FooList's images, and what was dealt."""
Judge = Callable[[Examinee, Iterable[Deal]], None]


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
        self._tiles = "sum(board.game_board, [])" if subject == "Board2D" else "board.game_board"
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
        self._expect(student, self._expect_own_images, self._sample(student))
        self.face_down(student)
        self._expect_a_changing_layout(student)

    def pairs(self, student: Examinee) -> None:
        """Each image on the board is on exactly two Tiles."""
        self._expect(student, self._expect_pairs, self._sample(student))
        self._expect(student, self._expect_separate_objects, self._sample(student))

    def separate_tiles(self, student: Examinee) -> None:
        """Turning one tile over shows its image and no other."""
        self._expect(student, self._expect_separate_objects, self._sample(student))
        self.face_down(student)

    def face_down(self, student: Examinee) -> None:
        """Every tile starts face-down, and none is counted as face-up."""
        self._expect(student, self._expect_face_down, self._sample(student))

    def _expect_own_images(self, student: Examinee, deals: Iterable[Deal]) -> None:
        for n, foos, deal in deals:
            images = deal["images"]
            if strays := [at for at, image in enumerate(images) if image not in foos]:
                message = f"The image {images[strays[0]]!r} is not in the FooList."
                raise self._wrong(
                    student, n, foos, deal, strays, message, "an image from elsewhere"
                )

    def _expect_pairs(self, student: Examinee, deals: Iterable[Deal]) -> None:
        for n, foos, deal in deals:
            for image, times in Counter(deal["images"]).most_common():
                if times != 2:
                    places = [at for at, other in enumerate(deal["images"]) if other == image]
                    message = f"{image!r} is on {counted(times, 'tile')} instead of 2."
                    mistake = "an image is chosen again" if times > 2 else "an image has no pair"
                    raise self._wrong(student, n, foos, deal, places, message, mistake)

    def _expect_separate_objects(self, student: Examinee, deals: Iterable[Deal]) -> None:
        for n, foos, deal in deals:
            for place, first in enumerate(deal["objects"]):
                if first != place:
                    message = (
                        f"Positions {first} and {place} hold the same Tile object, so turning "
                        "one over would turn the other. A pair needs two Tiles with the same image."
                    )
                    mistake = "both cells hold the same Tile object"
                    raise self._wrong(
                        student, n, foos, deal, [first, place], message, mistake, "id(tile)"
                    )

    def _expect_face_down(self, student: Examinee, deals: Iterable[Deal]) -> None:
        for n, foos, deal in deals:
            if deal["up"]:
                message = "The marked tiles are face-up on a new board."
                raise self._wrong(
                    student,
                    n,
                    foos,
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
                    reproduce=f"{self._code(student, n, foos)}\nprint(board.{probes.COUNTER})",
                )

    def _expect_sound(self, student: Examinee, deals: Iterable[Deal]) -> None:
        deals = list(deals)
        self._expect_own_images(student, deals)
        self._expect_pairs(student, deals)
        self._expect_separate_objects(student, deals)
        self._expect_face_down(student, deals)

    def _expect_as_sound(self, student: Examinee, n: int, *lists: Sequence[str]) -> None:
        """For an unusual size or images. A fault that any deal shows has its own check."""
        try:
            usual = self._sample(student)
            student.once(f"{self._subject} sound", partial(self._expect_sound, student, usual))
        except Failure:
            lists = ()
        # The sample may come from an earlier check, which must not change the later deals.
        student.restart(f"{self._subject} unusual")
        for foos in lists:
            self._expect_sound(student, ((n, foos, d) for d in self._deals(student, n, foos, 1)))

    def random_images(self, student: Examinee) -> None:
        """Any image in the FooList can be chosen."""
        for n, foos in [(4, words(12)), (2, words(9)), (4, _MANY)]:
            # A bound on a long list cuts off one of its ends, and those are seen much sooner.
            wanted = [foos[0], foos[-1]] if foos is _MANY else foos
            unseen, _ = self._never(student, n, foos, wanted, set)
            if unseen:
                is_fixed = len(unseen) == len(foos) - n * n // 2
                raise wrong(
                    f"In {MOST_DEALS:,} deals from a FooList of {len(foos)} images, yours "
                    f"never chose {listed(map(repr, unseen), 8)}.",
                    "always takes the same images" if is_fixed else "an image is never chosen",
                    reproduce=self._code_for_unseen(student, n, foos),
                ).seen_by(FillBoardChecks(self._subject, 4 * _BATCH).random_images)
        self._expect_as_sound(student, 2, *UNUSUAL_PAIRS)

    def random_layout(self, student: Examinee) -> None:
        """Any pair can land on any two positions."""
        self._expect_a_changing_layout(student)
        unseen, deal = self._never(student, 4, words(8), combinations(range(16), 2), _pairs)
        if unseen:
            what = "positions {} and {} never held a pair".format(*unseen[0])
            raise self._partly_shuffled(student, 4, deal, list(unseen[0]), what)
        # An image that is never dealt at all is another check's business.
        unseen, deal = self._never(student, 4, words(8), product(range(16), words(8)), enumerate)
        if unseen := [each for each in unseen if each[1] in deal["images"]]:
            what = "position {} never held {!r}".format(*unseen[0])
            raise self._partly_shuffled(student, 4, deal, [unseen[0][0]], what)
        orders = permutations(words(2) * 2)
        unseen, deal = self._never(student, 2, words(2), orders, lambda images: [tuple(images)])
        if unseen and sorted(unseen[0]) == sorted(deal["images"]):
            what = f"the tiles were never in the order {', '.join(unseen[0])}"
            raise self._partly_shuffled(student, 2, deal, [], what)
        self._expect_as_sound(student, LARGE, words(LARGE**2 // 2))
        for n in (6, LARGE):
            stuck, deal = self._always_paired(student, n)
            if stuck:
                what = "positions {} and {} always held a pair".format(*stuck[0])
                raise self._partly_shuffled(student, n, deal, list(stuck[0]), what)

    def _partly_shuffled(
        self, student: Examinee, n: int, deal: Any, marked: list[int], what: str
    ) -> Failure:
        message = f"In {self._most(n):,} deals, {what}. Any pair should be able to land anywhere."
        return self._wrong(
            student, n, words(n * n // 2), deal, marked, message, "only partly shuffled"
        )

    def _expect_a_changing_layout(self, student: Examinee) -> None:
        stuck, deal = self._always_paired(student, 4)
        if len(stuck) == 8 and len(set(deal["images"])) == 8:
            message = f"In {MOST_DEALS:,} deals, the pairs were always in the same places."
            mistake = "the tiles are not shuffled"
            if not _is_in_order(deal["images"]):
                mistake = "every deal has the same layout"
                message += " If you give a seed, leave it out: it repeats the shuffle."
            raise self._wrong(student, 4, words(8), deal, list(stuck[0]), message, mistake).seen_by(
                FillBoardChecks(self._subject, 3)._expect_a_changing_layout
            )

    def _always_paired(self, student: Examinee, n: int) -> tuple[list[Any], Any]:
        """The positions that hold a pair in every deal, and the last deal."""
        first = _pairs(next(self._deals(student, n, words(n * n // 2), 1))["images"])
        return self._never(
            student, n, words(n * n // 2), first, lambda images: first - _pairs(images)
        )

    def _never(
        self,
        student: Examinee,
        n: int,
        foos: Sequence[str],
        wanted: Iterable[Any],
        seen_in: Callable[[list[str]], Iterable[Any]],
    ) -> tuple[list[Any], Any]:
        """Deals until all that is wanted has been seen. Gives what was not, and the last deal."""
        unseen = set(wanted)
        for deal in self._deals(student, n, foos, self._most(n), probes.deal_images):
            unseen.difference_update(seen_in(deal["images"]))
            if not unseen:
                break
        return sorted(unseen), deal

    def _most(self, n: int) -> int:
        return self._most_deals if n < LARGE else _MOST_LARGE_DEALS

    def _sample(self, student: Examinee) -> Iterator[Deal]:
        """Deals of several sizes, the smallest first."""

        def sample(name: str, n: int, foos: Sequence[str], most: int) -> list[Any]:
            student.restart(name)
            return list(self._deals(student, n, foos, most))

        for at, (n, count, most) in enumerate(_SAMPLE):
            name, foos = f"{self._subject} sample {at}", words(count)
            for deal in student.once(name, partial(sample, name, n, foos, most)):
                yield n, foos, deal

    def _deals(
        self,
        student: Examinee,
        n: int,
        foos: Sequence[str],
        most: int,
        probe: Callable[..., Any] = probes.deal,
    ) -> Iterator[Any]:
        batch = _BATCH if n < LARGE else 2
        for done in range(0, most, batch):
            times = min(batch, most - done)
            try:
                yield from student.run(probe, self._subject, n, foos, times)
            except Failure as failure:
                shown = failure.on(failure.feedback.panels, self._code(student, n, foos))
                if failure.feedback.panels:
                    shown.case = partial(self._deal_singly, lambda *_: None, n, foos)
                raise shown from None

    def _wrong(
        self,
        student: Examinee,
        n: int,
        foos: Sequence[str],
        deal: Any,
        marked: list[int],
        message: str,
        mistake: str,
        shown: str = _FACE,
    ) -> Failure:
        panel = tiles_panel("one of your deals", n, deal["images"], marked)
        return wrong(message, mistake, [panel], self._code(student, n, foos, shown))

    def _expect(self, student: Examinee, judge: Judge, deals: Iterable[Deal]) -> None:
        for n, foos, deal in deals:
            try:
                judge(student, [(n, foos, deal)])
            except Failure as failure:
                raise failure.seen_by(partial(self._deal_singly, judge, n, foos)) from None

    def _deal_singly(self, judge: Judge, n: int, foos: Sequence[str], student: Examinee) -> None:
        """A case in which the last deal is the wrong one, so that it can be stepped through."""
        for _ in range(_MOST_SINGLE_DEALS):
            judge(student, [(n, foos, next(self._deals(student, n, foos, 1)))])

    def _code(self, student: Examinee, n: int, foos: Sequence[str], shown: str = _FACE) -> str:
        return (
            f"{_setting_up(foos)}\n"
            f"board = {student.name_of(self._subject)}({n}, FooList(images))\n"
            f"print([{shown} for tile in {self._tiles}])  # each run is a new deal"
        )

    def _code_for_unseen(self, student: Examinee, n: int, foos: Sequence[str]) -> str:
        return (
            f"{_setting_up(foos)}\n"
            "unseen = set(images)\n"
            f"for _ in range({MOST_DEALS}):\n"
            f"    board = {student.name_of(self._subject)}({n}, FooList(images))\n"
            f"    unseen -= {{{_FACE} for tile in {self._tiles}}}\n"
            "print('never chosen:', sorted(unseen))"
        )


def _setting_up(foos: Sequence[str]) -> str:
    images = f"{' '.join(foos)!r}.split()"
    if foos == _MANY:
        images = f"[a + b for a in {_LETTERS!r} for b in {_LETTERS!r}]"
    return f"from concentration_columns import FooList\nimages = {images}"
