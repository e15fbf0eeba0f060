"""Finds boards in what main() printed, whose layout is the student's own.

A board is printed where its rows come in order, each with its cells evenly set apart, and with no
other row among them. Whatever else is on those lines is decoration.
"""

import functools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice, product

_UNSEEN = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\ufe0f\r]")
_WIDEST_GAP = 7
_MOST_RULES = 3
_MOST_ABREAST = 20
# So that a huge output is not read once for every board that is missing from it, a search goes
# only this many characters, and beyond that uses an allowance that all searches share.
_REACH = 4_000
_SHARED_REACH = 10_000_000
_MOST_GUESSES = 50_000


class Transcript:
    def __init__(self, output: str, symbols: str, legend: dict[str, str] | None = None) -> None:
        """`legend` gives the signs that are printed in place of symbols, or of "."."""
        self.lines = _UNSEEN.sub("", output).split("\n")
        self.symbols, self.legend = symbols, legend or {}
        # Capitals may be used to point at blocks.
        self._fold = str.lower if len(set(symbols.lower())) == len(symbols) else str
        text = self._fold("\n".join(self.lines))
        # Cells that are even on the screen may not be so in characters, as emoji or as [a].
        even = {ord(c): f"{c} " for c in set(text) if unicodedata.east_asian_width(c) == "W"}
        even |= {ord(bracket): " " for bracket in "[]()"}
        self._views = [view.split("\n") for view in dict.fromkeys([text, text.translate(even)])]
        self._reach_left, self._guesses_left = _SHARED_REACH, _MOST_GUESSES
        self._sift()

    def _sift(self) -> None:
        """Keeps a view with nothing but cells, and a mark where a list of lists ends."""
        self._signs = self._fold(self.symbols + "".join(self.legend.values())) + "."
        text = "\n".join(self._views[0]).replace("]]", "]]\0")
        self._bare = re.sub(f"[^{re.escape(self._signs.replace(' ', ''))}\0\n]+", "", text).split(
            "\n"
        )

    def find(self, rows: Sequence[str], first: int) -> int | None:
        return next(self.prints(rows, first), None)

    def prints(self, rows: Sequence[str], first: int = 0) -> Iterator[int]:
        """The top line of each print of this board, from line `first` on."""
        forms = []
        for legend in ({}, self.legend) if self.legend else ({},):
            signs = [self._fold(row.translate(str.maketrans(legend))) for row in rows]
            empty = legend.get(".", ".")
            forms += [(view, signs, empty) for view in (*self._views, self._bare)]
            forms.append((self._bare, ["".join(signs)], empty))
        # A line that lacks a sign of the bottom row cannot be that row.
        needed = [set(signs[-1]) - {" "} | {signs[-1][0]} for _, signs, _ in forms]
        reach = _REACH
        for bottom in range(first, len(self.lines)):
            cost = len(self.lines[bottom]) + 10
            if (reach := reach - cost) < 0:
                self._reach_left -= cost
                if self._reach_left < 0:
                    return
            for (view, signs, empty), cells in zip(forms, needed, strict=True):
                top = self._top(view, signs, empty, bottom) if cells.issubset(view[bottom]) else -1
                if top >= first:
                    yield top
                    break

    def _top(self, view: list[str], rows: list[str], empty: str, bottom: int) -> int:
        """The line where the board begins, if it ends at line `bottom`, or else -1."""
        blocks = set(self._signs) - {empty, "."}

        def line_of(row: str, last: int, gap: str, left: int) -> int:
            for at in range(last, max(last - _MOST_RULES - 1, -1), -1):
                if _holds(view[at], row, gap, empty, left):
                    return at
                if last == bottom or (empty in view[at] and not blocks.isdisjoint(view[at])):
                    break
            return -1

        padding = " " * (_WIDEST_GAP * len(rows[-1]) if empty == " " else 0)
        # A pattern is slow to compile, above all for a whole board as one row.
        if len(line := view[bottom] + padding) < len(rows[-1]):
            return -1
        for match in islice(row_pattern(rows[-1]).finditer(line), _MOST_ABREAST):
            top = bottom + 1
            if all(
                (top := line_of(row, top - 1, match[1], match.start())) >= 0 for row in rows[::-1]
            ):
                return top
        return -1

    def learn(self, rows: Sequence[str], first: int) -> bool:
        """Adds to the legend, if this board is printed with a sign of its own for each symbol."""
        cells, taken = "".join(rows), self._fold(self.symbols) + " "
        for signs in self._guesses(rows, first):
            pairs = set(zip(self._fold(cells), signs, strict=True)) - {(".", " ")}
            # A symbol that is printed as another, or as a blank, makes a wrong board.
            if _is_one_for_one(cells, signs) and all(s == c or s not in taken for c, s in pairs):
                self.legend |= dict(zip(cells, signs, strict=True))
                self._sift()
                return True
        return False

    def _guesses(self, rows: Sequence[str], first: int) -> Iterator[str]:
        """The characters of each nearby lattice of this size whose last row could be this one's."""
        height, width = len(rows), len(rows[0])
        bottoms = range(first + height - 1, min(first + 5 * height + 20, len(self.lines)))
        for bottom, view, step in product(bottoms, self._views, range(1, _WIDEST_GAP)):
            line = view[bottom]
            for left in range(min(len(line) - step * (width - 1), self._guesses_left)):
                self._guesses_left -= 1
                if not _is_one_for_one(rows[-1], line[left::step][:width]):
                    continue
                for stride, justify in product((1, 2), (str.ljust, str.rjust)):
                    if (top := bottom - stride * (height - 1)) >= first:
                        lines = (
                            justify(each, len(line)) for each in view[top : bottom + 1 : stride]
                        )
                        yield "".join(each[left::step][:width] for each in lines)

    def board_like(self, rows: Sequence[str], first: int, end: int) -> list[str] | None:
        """The first plain board of this size that is printed between these lines."""
        lines = [line.replace(" ", "") for line in self.lines[first:end]]
        is_row = [len(line) == len(rows[0]) and set(line) <= {*self.symbols, "."} for line in lines]
        tops = (top for top in range(len(lines)) if sum(is_row[top : top + len(rows)]) == len(rows))
        return next((lines[top : top + len(rows)] for top in tops), None)


@functools.lru_cache(maxsize=4096)
def row_pattern(row: str) -> re.Pattern[str]:
    """Matches the row's cells with the same gap, which is group 1, between each two."""
    first, *rest = map(re.escape, row)
    gap = f"([^.\n]{{0,{_WIDEST_GAP}}}?)" if rest else "()"
    return re.compile(first + gap + r"(?:\1)".join(rest))


def _holds(line: str, row: str, gap: str, empty: str, left: int) -> bool:
    text = gap.join(row)
    if empty == " ":
        return line[left : left + len(text)].ljust(len(text)) == text
    at = -1
    while (at := line.find(text, at + 1)) >= 0:
        # A further empty cell makes it a part of another row, unless it ends a label, as in "2."
        label = line[max(at - len(gap) - 2, 0) : at]
        goes_left = label.endswith(empty + gap) and not label[0].isalnum()
        if not (goes_left or line.startswith(gap + empty, at + len(text))):
            return True
    return False


def _is_one_for_one(cells: str, signs: str) -> bool:
    return len(set(cells)) == len(set(signs)) == len(set(zip(cells, signs, strict=True)))
