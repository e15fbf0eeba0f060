"""Checks of print_board. Only one minds white space and decoration, so those cost little."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from concentration_columns.authoring.definition import Check
from concentration_columns.authoring.judging import Mistakes, confirmed, in_order_among
from concentration_columns.authoring.panels import compare_text
from concentration_columns.labs.concentration.positions import (
    SMALLEST,
    UNUSUAL,
    Layout,
    Played,
    play_all,
)
from concentration_columns.labs.concentration.turning import TWIN_MISTAKE
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong
from concentration_columns.student_code.seeding import Random

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class PrintBoardChecks:
    def __init__(self, subject: str) -> None:
        self._subject = subject
        self.checks: tuple[Check, ...] = (
            self.positions,
            self.images,
            self.half_solved,
            self.other_sizes,
        )

    def positions(self, student: Examinee) -> None:
        """A face-down tile shows its position."""
        layouts = (SMALLEST[1], Layout.dealt(student.rng, 4))
        self._judge(student, _shows_the_cells, *(replace(s, spares=("koi",)) for s in layouts))

    def images(self, student: Examinee) -> None:
        """A face-up tile shows its image."""
        large = Layout.dealt(student.rng, 4).turning(*range(16))
        self._judge(student, _shows_the_cells, SMALLEST[0].turning(*range(4)), large)

    def half_solved(self, student: Examinee) -> None:
        """Prints a game in progress, and leaves it as it was."""
        small = (SMALLEST[2].turning(place) for place in range(4))
        dealt = Layout.dealt(student.rng, 4).turning(*student.rng.sample(range(16), 8))
        self._judge(student, _shows_the_cells, *small, *_in_progress(4, 3), dealt)

    def other_sizes(self, student: Examinee) -> None:
        """Prints the exact text, for any board size and any images."""
        sizes = [(2, 1), (2, 5), (4, 2), (6, 3), (12, 2)]
        spare = replace(SMALLEST[1].turning(0), spares=("koi", "jay", "cod"))
        sized = (_in_progress(*size)[0] for size in sizes)
        self._judge(student, _is_exact, spare, *sized, *(each.turning(0, 1) for each in UNUSUAL))

    def _judge(
        self,
        student: Examinee,
        is_right: Callable[[Played], bool],
        *layouts: Layout,
        names_it: bool = True,
    ) -> None:
        plays = play_all(student, self._subject, "print_board", ((each, ()) for each in layouts))
        for layout, played in zip(layouts, plays, strict=True):
            case = partial(self._judge_one, is_right, layout)
            before, outcome = played.before, played.outcome
            expected, printed = _texts(played)
            if not printed and outcome["returned_text"]:
                message = "print_board should print the board, but yours returns it."
                raise wrong(message, "returns instead of printing", (), played.code()).seen_by(case)
            if not is_right(played):
                raise wrong(
                    "The printed board is not right. A cell is a face-up tile's image or a "
                    "face-down tile's position, right-justified here in "
                    f"{len(before.images[0]) + 3} characters.",
                    self._name_mistake(student, played) if student.explains and names_it else None,
                    compare_text(expected, printed) if student.explains else (),
                    played.code(),
                ).seen_by(case)
            if set(outcome["up"]) != before.up or tuple(outcome["images"]) != before.images:
                message = "print_board should leave every tile as it was."
                raise wrong(message, "changes the board", (), played.code()).seen_by(case)

    def _judge_one(
        self, is_right: Callable[[Played], bool], layout: Layout, student: Examinee
    ) -> None:
        """Naming the mistake would play other boards after this one."""
        self._judge(student, is_right, layout, names_it=False)

    def _name_mistake(self, student: Examinee, played: Played) -> str | None:
        others = (s.play(student, self._subject, "print_board") for s in _in_progress(4, 3))
        with suppress(Failure):
            return confirmed(_mistakes(played), map(_mistakes, others))
        return None


def _in_progress(n: int, length: int) -> list[Layout]:
    """Two boards on which, between them, every position lies both ways up."""
    rng = Random(0)
    layout, places = Layout.dealt(rng, n, length), rng.sample(range(n * n), n * n)
    return [layout.turning(*places[::2]), layout.turning(*places[1::2])]


def _texts(played: Played) -> tuple[str, ...]:
    """The expected and the printed, without the blanks that end a line or the whole text."""
    texts = (str(played.before.engine()), played.outcome["printed"])
    return tuple("".join(f"{s.rstrip()}\n" for s in text.rstrip().splitlines()) for text in texts)


def _is_exact(played: Played) -> bool:
    expected, printed = _texts(played)
    return printed == expected


def _shows_the_cells(played: Played) -> bool:
    """Whether the right cells come in order, however spaced and framed, and no other image."""
    expected, printed = _texts(played)
    cells, images = expected.split(), set(played.before.images)
    words = re.findall(r"[^\W\d_]+|\d+", _COLOUR.sub("", printed))
    shown, wanted = ([word for word in each if word in images] for each in (words, cells))
    if "".join(cells) in "".join(words) and len(shown) <= len(wanted):
        return True
    unpadded = (word.lstrip("0") or "0" for word in words)
    return shown == wanted and in_order_among(cells, unpadded)


def _mistakes(played: Played) -> Mistakes:
    (expected, printed), layout = _texts(played), played.before
    cells, wanted = printed.split(), expected.split()

    def numbered(numbers: list[int]) -> bool:
        shown = (wanted[at] if at in layout.up else str(n) for at, n in enumerate(numbers))
        return cells == list(shown)

    n, places = layout.n, range(layout.n**2)
    rows, wanted_rows = ([s for s in text.split("\n") if s] for text in (printed, expected))
    same_rows = [*map(str.split, rows)] == [*map(str.split, wanted_rows)]
    spacing = {
        "an empty line before the board": printed.lstrip("\n") == expected,
        "empty lines between the rows": rows == wanted_rows,
        "lines break in the wrong places": cells == wanted and not same_rows,
        "cells are not right-justified": same_rows and printed[0] != " ",
        "cells have the wrong width": same_rows,
        "prints more than the board": len(cells) > len(wanted) and _shows_the_cells(played),
    }
    return {
        "prints nothing": not cells,
        "a method is named without its ()": " method " in printed,
        # Spacing may go wrong at some sizes only, so a right board rules none of those out.
        **({} if printed == expected else spacing),
        "shows the images of face-down tiles": cells == list(layout.images),
        "never shows an image": cells == list(map(str, places)),
        TWIN_MISTAKE: numbered([min(place, layout.twin(place)) for place in places]),
        "positions counted from 1 instead of 0": numbered([place + 1 for place in places]),
        "rows and columns are swapped": numbered([place % n * n + place // n for place in places]),
        "a position is not row * n + col": numbered([place % n for place in places])
        or numbered([sum(divmod(place, n)) for place in places]),
    }
