"""Separates the numbers that may be counts of blocks from those that label something."""

import re
from collections import Counter
from collections.abc import Sequence

from concentration_columns.labs.columns.main.transcript import row_pattern

_NO_COUNT = re.compile(
    r"(?:\b(?<!\ba )(?:row|col|column)[ =#]*|^\W*(?:round|turn|move|step|drop|piece)[ #]*)"
    r"\d+\b(?! +(?:block|cell|match))"
    r"|(?:[(\[]\d+, ?\d+[)\]],? ?){3,}",
    re.IGNORECASE | re.MULTILINE,
)


def counts_in(lines: Sequence[str], boards: Sequence[Sequence[str]]) -> Counter[int]:
    """The numbers on these lines, without those that come with printing such boards."""
    text = "\n".join(lines)
    for row in {row for rows in boards for row in rows if re.search(r"\d", row)}:
        text = row_pattern(row).sub(" ", text) if len(row) > 1 else text
    for labels in _labellings(len(boards[0][0])):
        text = re.sub(r"(?<!\d)" + r"[^\d\n]{0,7}".join(labels) + r"(?!\d)", " ", text)
    numbers = "".join(f"<{digits}>" for digits in re.findall(r"\d{1,9}", _NO_COUNT.sub("", text)))
    for labels in _labellings(len(boards[0])):
        for times in (2, 1):
            numbers = numbers.replace("".join(f"<{label}>" * times for label in labels), "")
    return Counter(map(int, re.findall(r"\d+", numbers)))


def _labellings(size: int) -> list[list[str]]:
    upwards = [[str(number + first) for number in range(size)] for first in (0, 1)]
    return [*upwards, *(labels[::-1] for labels in upwards)] if size > 3 else []
