"""The instructor's own export comes back with grades in it, and nothing else changed."""

import re
from pathlib import Path

import pytest
from concentration_columns.lms.table import read_table
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import Submission
from course.classroom import as_bytes, filled_in

# <A> and <B> stand where the first two students' grades go.
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Lab 2 (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"01, Étudiant",101,0071,student01,A,4.50,<A>,90.00
"02, ""Student"" ",102,0072,student02,"A
and B",EX,<B>,
"03, Student",103,0073,student03,A,,,
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)"
"Participant 101","Student 01",student01@example.org,"Submitted - 1 day late",<A>,10.00,-
"Participant 102","Student 02",student02@example.org,"Submitted for grading",<B>,10.00,-
"Participant 103","Student 03",student03@example.org,"No submission",,10.00,-
"""
GERMAN_MOODLE = """\
ID;Vollständiger Name;Matrikelnummer;Status;Bewertung;Bestwertung;Zuletzt geändert
Teilnehmer/in101;Student 01;5001;Zur Bewertung abgegeben;<A>;10,00;-
Teilnehmer/in102;Student 02;5002;Zur Bewertung abgegeben;<B>;10,00;-
"""
SCORES = {"101": 10, "102": 7.5}


def with_grades(text, first="", second=""):
    return text.replace("<A>", first).replace("<B>", second)


def cells_of(data):
    table = read_table(Path("a.csv"), lambda rows: len(rows[0].cells) > 5, "", as_bytes(data))
    return table.encoding, table.separator, [row.cells for row in (table.header, *table.rows)]


@pytest.fixture
def fill(tmp_path):
    def fill(data, scores=SCORES, column="lab 2", site="", name="", **options):
        data = with_grades(data).encode() if isinstance(data, str) else data
        members = [Submission(id, name, site=site) for id in scores]
        return filled_in(tmp_path, data, members, scores, column=column, **options)

    return fill


def separated(mark):
    return lambda text: re.sub(r",(?! )", mark, text).encode()


SAVED = {
    "as exported": str.encode,
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac lines": lambda text: text.replace("\n", "\r").encode(),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "Shift JIS": lambda text: text.replace("Étudiant", "学生").encode("shift_jis"),
    "UTF-16 with tabs": lambda text: separated("\t")(text).decode().encode("utf-16"),
    "semicolons": separated(";"),
    "a title and blank rows": lambda text: f"sep=,\nGrades\n,,\n{text}\n,,,\n".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize(("text", "column"), [(CANVAS, "Lab 2"), (MOODLE, None)])
def test_only_the_grades_change(fill, form, text, column):
    filled, results = fill(SAVED[form](with_grades(text)), column=column)
    expected = SAVED[form](with_grades(text, "10", "7.5"))
    assert cells_of(filled) == cells_of(expected)
    # Only a filled row may be quoted in another way.
    assert filled.replace(b'"\0', b"").replace(b'"', b"") == expected.replace(b'"\0', b"").replace(
        b'"', b""
    )
    assert [bool(each.work) for each in results.values()] == [True, True, False]


def test_a_translated_worksheet_keeps_its_decimal_comma(fill):
    filled, _ = fill(with_grades(GERMAN_MOODLE, "10,00", "10,00").encode(), column=None)
    assert filled.decode() == with_grades(GERMAN_MOODLE, "10", "7,5")


def test_a_decimal_comma_between_commas_is_quoted(fill):
    text = MOODLE.replace("10.00", '"10,00"')
    assert cells_of(fill(text, column=None)[0]) == cells_of(with_grades(text, "10", '"7,5"'))


def test_a_row_that_stops_short_is_lengthened(fill):
    text = "Student,ID,Section,Quiz (7),Lab 2 (8)\nstudent01,101,A\n"
    assert fill(text, {"101": 3})[0].decode() == text.replace(",A\n", ",A,,3\n")


def test_the_worksheet_says_who_was_late_and_gives_names(fill):
    _, results = fill(MOODLE, column=None)
    assert [(each.name, each.work and each.work.late) for each in results.values()] == [
        ("Student 01", True),
        ("Student 02", False),
        ("Student 03", None),
    ]


def test_a_row_that_quotes_every_cell_still_does(fill):
    text = '"Student","ID","Section","Lab 2 (8)"\n" One","101","","<A>"\n'
    assert fill(text, {"101": 3})[0].decode() == with_grades(text, "3")


@pytest.mark.parametrize(
    ("maximum", "grade"),
    [("1,000.00", "750.5"), ("1.000,00", "750,5"), ("1\xa0000,00", "750,5"), ("1,000", "750.5")],
)
def test_a_maximum_may_have_a_thousands_separator(fill, maximum, grade):
    text = CANVAS.replace("10.00", f'"{maximum}"')
    with pytest.raises(CourseError, match="is out of 1000"):
        fill(text)
    assert cells_of(fill(text, {"101": 7.505}, scale=True)[0])[2][3][6] == grade


@pytest.mark.parametrize("maximum", ["1.000", "ten", "", "1.000.00", "-5"])
@pytest.mark.parametrize("scale", [None, True, False])
def test_a_maximum_that_cannot_be_read_stops_the_run(fill, maximum, scale):
    with pytest.raises(CourseError, match=f"line 3: the maximum grade '{maximum}' is not"):
        fill(CANVAS.replace("10.00", maximum), scale=scale)


@pytest.mark.parametrize(
    ("name", "grades"),
    [
        ("lab2-student01", ("1", "3")),
        ("Student01@example.org (final)", ("1", "3")),
        ("lab_2_0071", ("1", "3")),
        ("lab2-student010", ("", "3")),
        ("lab2-student01b", ("", "3")),
        ("student01-and-student03", ("", "3")),
    ],
)
def test_a_name_that_holds_one_rows_login_matches_it(fill, name, grades):
    filled, results = fill(CANVAS, {name: 1, "102": 3})
    assert cells_of(filled) == cells_of(with_grades(CANVAS, *grades))
    assert bool(results[name].warning) == (not grades[0])


def test_a_number_that_stands_in_every_name_is_nobodys_id(fill):
    filled, _ = fill(CANVAS, {"cs-101-student01": 1, "cs-101-student02": 3})
    assert cells_of(filled) == cells_of(with_grades(CANVAS, "1", "3"))


def test_a_plain_folder_may_be_named_by_any_id(fill):
    filled, _ = fill(CANVAS, {"Student01": 1, "0072": 2})
    assert filled.decode() == with_grades(CANVAS, "1", "2")


@pytest.mark.parametrize(
    ("text", "scores", "site", "warnings"),
    [
        (CANVAS, {"999": 2}, "", {"999": "no row has this id"}),
        (CANVAS, {"0072": 2}, "Canvas", {"0072": "no row has this id"}),
        (CANVAS.replace(",103,", ",102,"), {"102": 2}, "Canvas", {"102": "lines 5 and 7 have"}),
        (CANVAS, {"102": 2, "student02": 3}, "", dict.fromkeys(["102", "student02"], "matches")),
        (CANVAS.replace("<B>", "EX"), {"102": 2}, "", {"102": "excused"}),
        (CANVAS.replace("<B>", "N/A"), {"102": 2}, "", {"102": "Canvas discards"}),
        (CANVAS.replace("<B>", "6.00"), {"102": None}, "", {"102": "still holds 6.00"}),
    ],
)
def test_a_doubt_is_reported_and_its_cell_left_alone(fill, text, scores, site, warnings):
    filled, results = fill(text, {"101": 10, **scores}, site=site)
    assert filled.decode() == with_grades(text, "10")
    assert {id for id, each in results.items() if each.warning} == set(warnings)
    assert all(words in results[id].warning for id, words in warnings.items())


@pytest.mark.parametrize(("name", "grade"), [("Group B", ""), ("Participant", "9")])
def test_a_moodle_groups_number_is_not_a_students(fill, name, grade):
    filled, results = fill(MOODLE, {"101": 9}, column=None, site="Moodle", name=name)
    assert cells_of(filled) == cells_of(with_grades(MOODLE, grade))
    assert ("is for Student 01" in results["101"].warning) == (not grade)


@pytest.mark.parametrize(("scale", "grades"), [(True, ("3.33", "2.5")), (False, ("10", "7.5"))])
def test_another_maximum_is_converted_only_on_request(fill, scale, grades):
    assert fill(CANVAS, max_score=30, scale=scale)[0].decode() == with_grades(CANVAS, *grades)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (CANVAS, {"max_score": 100}, "out of 100, but 'Lab 2 (8)'"),
        (CANVAS, {"column": None}, 'Choose one:\n  --column "Quiz (7)"\n  --column "Lab 2 (8)"'),
        (CANVAS, {"column": "Current Score"}, "no column 'Current Score'"),
        (CANVAS, {"site": "Moodle"}, "from Moodle, but"),
        (CANVAS, {"scores": {"a1B2c": 1}}, "No submission matches"),
        (CANVAS.replace(",103,", ",1.03E+2,"), {}, "line 7: '1.03E+2' is not a Canvas ID"),
        (CANVAS.replace('"01, Étudiant"', "01, Étudiant"), {}, "line 4: 'Étudiant' is not"),
        (CANVAS.replace(",A,4.50", ",A,4,50"), {}, "line 4: this row has more cells"),
        (CANVAS.replace(",A,,,", ',"A,,,'), {}, "line 7: a cell opens a quotation mark"),
        (MOODLE.replace("Maximum Grade", "Scale"), {"column": None}, "graded on a scale"),
        (MOODLE.replace("10.00", "#REF!"), {"column": None}, "maximum grade '#REF!' is not"),
        ("name,points\nstudent01,3\n", {}, "neither a Canvas gradebook"),
        (b"PK\x03\x04", {}, "Save it as CSV"),
    ],
)
def test_what_cannot_be_filled_safely_is_refused(fill, text, options, cause):
    with pytest.raises(CourseError, match=re.escape(cause)):
        fill(text, **options)
