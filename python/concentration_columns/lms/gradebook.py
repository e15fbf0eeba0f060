"""What every site's exported gradebook comes down to: students' rows, and a column to fill."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from concentration_columns.lms.table import Row, Table, as_retyped, parse_number
from concentration_columns.submission.errors import CourseError

_SECTIONS = ("section", "sections", "section membership", "child course id", "group", "marker")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\1[0-9]{3})*(?P<rest>[.,][0-9]+)?")


@dataclass(frozen=True, slots=True)
class RosterRow:
    row: Row
    id: str
    name: str
    other_ids: tuple[str, ...]
    """Logins and the like, which the files of a plain folder may be named after."""
    late: bool | None = None
    submitted: datetime | None = None


Rows = list[RosterRow]


@dataclass(frozen=True)
class Gradebook:
    site: str
    table: Table
    column: int
    assignment: str
    """What distinguishes this column from other assignments', where the site has such a thing."""
    maximum: float | None
    decimal_mark: str
    students: Rows
    ending: str = ".csv"

    @property
    def title(self) -> str:
        return self.table.header[self.column]

    def column_named(self, heading: str) -> int | None:
        names = headings(self.table.header)
        return names.index(heading) if heading in names else None

    def sections_of(self, student: RosterRow) -> list[str]:
        """Whatever the export divides the class by."""
        return [student.row[at] for at in self._section_columns if student.row[at]]

    @cached_property
    def _section_columns(self) -> list[int]:
        return [at for at, name in enumerate(headings(self.table.header)) if name in _SECTIONS]

    def index(self, keys: Callable[[RosterRow], Iterable[str]]) -> dict[str, Rows]:
        found = defaultdict(list)
        for each in self.students:
            for key in set(keys(each)) - {""}:
                found[key].append(each)
        return dict(found)

    def has_the_id(self, name: str) -> bool:
        return as_retyped(name) in self._by_other_id

    def rows_named_by(self, name: str) -> Rows:
        """Those whose login, id or address is this name, or else appears in it as whole words."""
        if exact := self._by_other_id.get(as_retyped(name)):
            return exact
        words = list(re.finditer(r"[^\W_]+", name))
        pieces = (name[a.start() : b.end()] for at, a in enumerate(words) for b in words[at:])
        found = (each for piece in pieces for each in self._by_other_id.get(as_retyped(piece), ()))
        return sorted(set(found), key=lambda each: each.row.line)

    @cached_property
    def _by_other_id(self) -> dict[str, Rows]:
        return self.index(lambda each: map(as_retyped, each.other_ids))


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("_", " ").casefold().split())


def headings(header: Row) -> list[str]:
    return [plain(cell) for cell in header.cells]


def words_of(name: str) -> list[str]:
    """Without case, accents or punctuation, which a file's name may lose."""
    return re.sub(r"[^\w\s]|_", "", unicodedata.normalize("NFKD", name.casefold())).split()


def chosen_column(table: Table, names: Mapping[int, Sequence[str]], wanted: str | None) -> int:
    """`names` holds the columns that take grades, with their names besides the whole heading."""
    all_names = {at: (plain(table.header[at]), *others) for at, others in names.items()}
    matches = [at for at in names if not wanted or plain(wanted) in all_names[at]]
    if len(matches) == 1:
        return matches[0]
    if matches:
        problem = "has several columns that could take these grades"
    else:
        problem = f"has no column {wanted!r} that takes grades"
    choices = "".join(f'\n  --column "{table.header[at]}"' for at in matches or names)
    raise CourseError(f"{table.path} {problem}. Choose one:{choices}")


def read_maximum(table: Table, row: Row, text: str | None) -> tuple[float | None, str]:
    """With the decimal mark that it shows. `text` is None if the export states no maximum."""
    if text is None:
        return None, "."
    digits = unicodedata.normalize("NFKC", text)
    if grouped := _THOUSANDS.fullmatch(digits):
        # Alone, 1.000 may be one, and so may 1,000 where commas are decimal.
        unsure = ".," if table.separator == ";" else "."
        is_certain = (
            grouped["rest"][0] != grouped[1] if grouped["rest"] else grouped[1] not in unsure
        )
        digits = digits.replace(grouped[1], "") if is_certain else ""
    number = parse_number(digits)
    if number is None or number < 0:
        advice = "Write it there in plain digits, such as 1000, or export the gradebook again."
        raise table.error(row, f"the maximum grade {text!r} is not a clear number. {advice}")
    return number, "," if "," in digits else "."


def points_columns(header: Row, heading: re.Pattern[str]) -> dict[int, re.Match[str]]:
    """In a gradebook that is keyed by username, as Blackboard's and Brightspace's are."""
    names = headings(header)
    if not {"username", "orgdefinedid"} & set(names):
        return {}
    return {at: found for at, each in enumerate(names) if (found := heading.fullmatch(each))}


def read_by_username(
    site: str, table: Table, heading: re.Pattern[str], wanted: str | None
) -> Gradebook:
    """`heading` has the groups title and most, and perhaps id."""
    names, points = headings(table.header), points_columns(table.header, heading)
    titles = {at: (each["title"], each.groupdict().get("id", "")) for at, each in points.items()}
    column = chosen_column(table, titles, wanted)

    def cells(row: Row, *under: str) -> list[str]:
        found = (row[names.index(name)].lstrip("#") for name in under if name in names)
        return list(filter(None, found))

    students = []
    for row in table.rows:
        if not (keys := cells(row, "username", "orgdefinedid")):
            raise table.error(row, "this row has no username. Export the gradebook again.")
        name = " ".join(cells(row, "first name", "last name"))
        students.append(RosterRow(row, keys[0], name, (*keys, *cells(row, "student id", "email"))))
    title, number = titles[column]
    maximum = read_maximum(table, table.header, points[column]["most"])
    return Gradebook(site, table, column, number or title, *maximum, students)
