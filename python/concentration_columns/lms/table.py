"""Reads a CSV file however it was saved, and changes cells without touching any other byte."""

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

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: tuple[str, ...]
    """Without quotes or outer white space."""
    span: Span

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
    text: str
    encoding: str

    def error(self, row: Row, problem: str) -> CourseError:
        return CourseError(f"{self.path}, line {row.line}: {problem}")

    def with_cells(self, values: Mapping[Row, Mapping[int, str]]) -> bytes:
        """The file as it was read, but for these cells, which are given by row and column."""
        pieces, done = [], 0
        for row in sorted(values, key=lambda row: row.span):
            found = _cell_pattern(self.separator).finditer(self.text, row.span[0])
            spans = [cell.span("raw") for cell in islice(found, len(row.cells))]
            width = len(spans)
            for column, value in sorted(values[row].items()):
                start, end = spans[column] if column < len(spans) else (row.span[1], row.span[1])
                if re.search(r'[\s"]', value) or self.separator in value or self._is_quoted(start):
                    value = '"' + value.replace('"', '""') + '"'
                pieces += [self.text[done:start], self.separator * (column + 1 - width), value]
                done, width = end, max(width, column + 1)
        return "".join([*pieces, self.text[done:]]).encode(self.encoding, "surrogateescape")

    def _is_quoted(self, start: int) -> bool:
        return self.text.startswith('"', start)


def read_table(path: Path, is_header: Callable[[Sequence[Row]], bool], expected: str) -> Table:
    """`is_header` sees a row and some below it. `expected` is said if it accepts none."""
    text, encoding = _read_text(path)
    for separator in _SEPARATORS:
        top = list(islice(_rows(text, separator), 2 * _MOST_ROWS_ABOVE_HEADER))
        for index in range(min(len(top), _MOST_ROWS_ABOVE_HEADER)):
            if is_header(top[index:]):
                header, *rows = islice(_rows(text, separator), index, None)
                table = Table(path, header, rows, separator, text, encoding)
                _refuse_open_quotes(table)
                return table
    raise CourseError(f"{path} {expected}")


def parse_number(text: str) -> float | None:
    """A number with a decimal point or comma. None for anything else, and for 1,500."""
    text = unicodedata.normalize("NFKC", text).lstrip("'")
    text = re.sub(r"^([-+]) ", r"\1", re.sub("[−–]", "-", text))
    is_plain = re.fullmatch(r"[-+]?([0-9]{1,9}([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?0?[0-9])?", text)
    if not is_plain or re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", text):
        return None
    return float(text.replace(",", "."))


def _read_text(path: Path) -> tuple[str, str]:
    try:
        if path.stat().st_size > MOST_MB * 10**6:
            raise CourseError(f"{path} is over {MOST_MB} MB, too large to be the right file.")
        data = path.read_bytes()
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from None
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise CourseError(f"{path} is a workbook or a zip, not a CSV file. Save it as CSV.")
    encoding = encoding_of(data)
    try:
        return data.decode(encoding, "surrogateescape"), encoding
    except UnicodeError:
        raise CourseError(f"{path} is cut short or is not text. Save it again as CSV.") from None


def _cell_pattern(separator: str) -> re.Pattern[str]:
    # The csv module does not say where in the text a cell lies, which with_column needs.
    mark = re.escape(separator)
    return re.compile(
        rf'(?P<raw>\ufeff* *"(?P<quoted>[^"]*(?:""[^"]*)*)" *|[^{mark}\r\n]*)'
        rf"(?P<end>{mark}|\r*\n|\r|\Z)"
    )


def _rows(text: str, separator: str) -> Iterator[Row]:
    cells: list[str] = []
    line, start = 1, 0
    for found in _cell_pattern(separator).finditer(text):
        cell = found["raw"] if found["quoted"] is None else found["quoted"].replace('""', '"')
        cells.append(_INVISIBLE.sub("", cell).strip().encode("utf-8", "replace").decode("utf-8"))
        if found["end"] != separator:
            if any(cells):
                yield Row(line, tuple(cells), (start, found.end("raw")))
            line += len(re.findall(r"\r*\n|\r", text[start : found.end()]))
            cells, start = [], found.end()


def _refuse_open_quotes(table: Table) -> None:
    """After a quote that never closes, nobody can tell which column a cell is in."""
    pattern = _cell_pattern(table.separator)
    for row in table.rows:
        for found in pattern.finditer(table.text, *row.span):
            if found["raw"].startswith('"') and found["raw"].count('"') % 2:
                raise table.error(row, "a cell opens a quotation mark and does not close it.")
