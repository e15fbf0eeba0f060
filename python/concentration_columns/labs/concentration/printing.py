"""Checks of print_board."""

from concentration_columns.labs.concentration.positions import SMALLEST, Layout
from concentration_columns.labs.concentration.turning import TWIN_MISTAKE
from concentration_columns.labs.definition import Check
from concentration_columns.labs.panels import compare_text
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import wrong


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
        self._judge(student, SMALLEST[1], Layout.dealt(student.rng, 4))

    def images(self, student: Examinee) -> None:
        """A face-up tile shows its image."""
        large = Layout.dealt(student.rng, 4)
        self._judge(student, SMALLEST[0].turning(*range(4)), large.turning(*range(16)))

    def half_solved(self, student: Examinee) -> None:
        """Prints a game in progress, and leaves it as it was."""
        self._judge(student, *(SMALLEST[2].turning(place) for place in range(4)))
        self._judge(student, _in_progress(student, 4, 3), _in_progress(student, 4, 3))

    def other_sizes(self, student: Examinee) -> None:
        """Follows the board's size and the images' length."""
        sizes = [(2, 1), (2, 5), (4, 2), (6, 3), (12, 2)]
        self._judge(student, *(_in_progress(student, n, length) for n, length in sizes))

    def _judge(self, student: Examinee, *positions: Layout) -> None:
        for position in positions:
            outcome = position.play(student, self._subject, "print_board")
            expected, printed = _trimmed(str(position.engine())), _trimmed(outcome["printed"])
            code = position.code(student, self._subject, "print_board")
            if not printed and outcome["returned_text"]:
                message = "print_board should print the board, but yours returns it."
                raise wrong(message, "returns instead of printing", (), code)
            if printed != expected:
                raise wrong(
                    "The printed board is not right. A cell is a face-up tile's image or a "
                    "face-down tile's position, right-justified here in "
                    f"{len(position.images[0]) + 3} characters.",
                    _name_mistake(position, expected, printed),
                    compare_text(expected, printed),
                    code,
                )
            if set(outcome["up"]) != position.up or tuple(outcome["images"]) != position.images:
                message = "print_board should leave every tile as it was."
                raise wrong(message, "changes the board", (), code)


def _in_progress(student: Examinee, n: int, length: int) -> Layout:
    position = Layout.dealt(student.rng, n, length)
    return position.turning(*student.rng.sample(range(n * n), n * n // 2))


def _trimmed(text: str) -> str:
    """Without the blanks that end a line or the whole text."""
    return "".join(f"{line.rstrip()}\n" for line in text.rstrip().splitlines())


def _name_mistake(position: Layout, expected: str, printed: str) -> str | None:
    cells, wanted = printed.split(), expected.split()
    if cells == wanted:
        if printed.lstrip("\n") == expected:
            return "an empty line before the board"
        if [line.split() for line in printed.split("\n")] != [
            s.split() for s in expected.split("\n")
        ]:
            return "lines break in the wrong places"
        return (
            "cells are not right-justified" if printed[0] != " " else "cells have the wrong width"
        )

    def numbered(numbers: list[int]) -> bool:
        shown = (wanted[at] if at in position.up else str(n) for at, n in enumerate(numbers))
        return cells == list(shown)

    n, places = position.n, range(position.n**2)
    mistakes = {
        "prints nothing": not cells,
        "a method is named without its ()": " method " in printed,
        "shows the images of face-down tiles": cells == list(position.images),
        "never shows an image": cells == list(map(str, places)),
        TWIN_MISTAKE: numbered([min(place, position.twin(place)) for place in places]),
        "positions counted from 1 instead of 0": numbered([place + 1 for place in places]),
        "rows and columns are swapped": numbered([place % n * n + place // n for place in places]),
        "a position is not row * n + col": numbered([place % n for place in places])
        or numbered([sum(divmod(place, n)) for place in places]),
    }
    return next((name for name, made in mistakes.items() if made), None)
