"""Reads a CSV file however it was saved, and gives it back with some cells changed."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from concentration_columns.submission.errors import CourseError
from concentration_columns.support.files import encoding_of

MOST_MB = 50
_SEPARATORS = ",;\t|"
_MOST_ROWS_ABOVE_HEADER = 20
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")

# A cell may hold a student's whole text.
csv.field_size_limit(MOST_MB * 10**6)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    last_line: int
    cells: tuple[str, ...]
    """Without quotes or outer white space."""

    def __getitem__(self, column: int) -> str:
        """Spreadsheets leave out the empty cells that end a row."""
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    path: Path
    header: Row
    rows: list[Row]
    """Those below the header that hold anything."""
    separator: str
    lines: list[str]
    encoding: str

    def error(self, row: Row, problem: str) -> CourseError:
        return CourseError(f"{self.path}, line {row.line}: {problem}")

    def with_cells(self, values: Mapping[Row, Mapping[int, str]]) -> bytes:
        """The file as it was read, but for these cells, which are given by row and column."""
        lines = list(self.lines)
        for row in sorted(values, key=lambda row: -row.line):
            own = lines[row.line - 1 : row.last_line]
            cells = next(csv.reader(own, delimiter=self.separator))
            if len(cells) != len(row.cells):
                cells = next(csv.reader(own, delimiter=self.separator, skipinitialspace=True))
            body = "".join(own).rstrip("\r\n")
            quotes_all = body == self._line(cells, True)
            cells += [""] * (max(values[row]) + 1 - len(cells))
            changed = [values[row].get(column, cell) for column, cell in enumerate(cells)]
            ending = "".join(own).removeprefix(body)
            lines[row.line - 1 : row.last_line] = [self._line(changed, quotes_all) + ending]
        return "".join(lines).encode(self.encoding, "surrogateescape")

    def _line(self, cells: Sequence[str], quotes_all: bool) -> str:
        line = io.StringIO()
        writer = csv.writer(
            line, delimiter=self.separator, quoting=csv.QUOTE_ALL if quotes_all else 0
        )
        writer.writerow(cells)
        return line.getvalue().removesuffix("\r\n")


def read_table(
    path: Path,
    is_header: Callable[[Sequence[Row]], bool],
    expected: str,
    data: bytes | None = None,
) -> Table:
    """`is_header` sees a row and some below it. `expected` is said if it accepts none."""
    data = table_bytes(path) if data is None else data
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise CourseError(f"{path} is a workbook or a zip, not a CSV file. Save it as CSV.")
    encoding = encoding_of(data)
    try:
        lines = list(io.StringIO(data.decode(encoding, "surrogateescape"), newline=""))
        for separator in _SEPARATORS:
            top = list(islice(_rows(lines, separator), 2 * _MOST_ROWS_ABOVE_HEADER))
            for index in range(min(len(top), _MOST_ROWS_ABOVE_HEADER)):
                if is_header(top[index:]):
                    header, *rows = islice(_rows(lines, separator), index, None)
                    return _with_closed_quotes(
                        Table(path, header, rows, separator, lines, encoding)
                    )
    except (UnicodeError, csv.Error):
        raise CourseError(f"{path} is incomplete or is not text. Save it again as CSV.") from None
    raise CourseError(f"{path} {expected}")


def table_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MOST_MB * 10**6:
            raise CourseError(f"{path} is over {MOST_MB} MB, too large to be the right file.")
        return path.read_bytes()
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from None


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    visible = (_INVISIBLE.sub("", line) for line in lines)
    reader, first = csv.reader(visible, delimiter=separator, skipinitialspace=True), 1
    for written in reader:
        cells = tuple(cell.strip().encode("utf-8", "replace").decode() for cell in written)
        if any(cells):
            yield Row(first, reader.line_num, cells)
        first = reader.line_num + 1


def _with_closed_quotes(table: Table) -> Table:
    """A quote that never closes takes in the rows below it, or the rest of its own."""
    for row in table.rows:
        own = table.lines[row.line - 1 : row.last_line]
        try:
            if len(own) > 1 or own[0].count('"') % 2:
                next(csv.reader(own, delimiter=table.separator, skipinitialspace=True, strict=True))
        except csv.Error:
            raise table.error(row, "a cell opens a quotation mark and does not close it.") from None
    return table


def parse_number(text: str) -> float | None:
    """A number with a decimal point or comma. None for anything else, and for 1,500."""
    text = unicodedata.normalize("NFKC", text).lstrip("'")
    text = re.sub(r"^([-+]) ", r"\1", re.sub("[−–]", "-", text))
    is_plain = re.fullmatch(r"[-+]?([0-9]{1,9}([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?0?[0-9])?", text)
    if not is_plain or re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", text):
        return None
    return float(text.replace(",", "."))


def as_retyped(student: str) -> str:
    """An id without what a spreadsheet changes: case, leading zeros, a guarding apostrophe."""
    text = unicodedata.normalize("NFKC", student).strip().removeprefix("'").casefold()
    number = re.fullmatch(r"0*([0-9]+)(\.0)?", text)
    return number[1] if number else text
