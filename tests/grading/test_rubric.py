"""The rubric's TOML."""

import pickle
from datetime import datetime, timedelta, timezone

import concentration_columns as cc
import pytest
from concentration_columns import Rules
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.rubric import HandPart, LabError, RubricCheck, read_rubric
from concentration_columns.student_code.limits import Limits
from samples import SAMPLES
from solutions.marking import defined

SAMPLE = SAMPLES / "rubric-v1.toml"
SAMPLE_2 = SAMPLES / "rubric-v2.toml"


def test_the_sample_of_version_1():
    rubric = read_rubric(SAMPLE)
    assert (rubric.lab, rubric.file) == ("columns", "columns.py")
    assert rubric.part("find_matches").checks == (
        RubricCheck("horizontal", 1.5),
        RubricCheck("vertical", 2, hidden=True),
    )
    assert rubric.part("cascade").limits == Limits(lines=50_000, cpu_seconds=2.5, output_kb=10)
    assert [part.depends_on for part in rubric.parts] == [(), ("find_matches",), ()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_is_written_and_read_back_however_it_is_saved(tmp_path, encoding):
    text = f"# barème\n{read_rubric(SAMPLE).to_toml()}".replace("\n", "\r\n")
    (tmp_path / "rubric.toml").write_bytes(text.encode(encoding))
    assert read_rubric(tmp_path / "rubric.toml") == read_rubric(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("version = 1", "version = 4", "its version is 4.*upgrade"),
        ("[parts.style]", "[late]", "late needs version = 2"),
        ("version = 1", "", "no version"),
        ('"columns"', '"tetris"', "no lab 'tetris'"),
        ('"columns.py"', '"../columns.py"', "file must be a name"),
        ("pictures/", "../", "inside the lab's folder"),
        ("lines", "line", "limits cannot hold 'line'. It can hold lines"),
        ("50_000", "0", "limits.lines must be a whole number above 0"),
        ("horizontal", "horizontl", "cannot hold 'horizontl'. It can hold horizontal"),
        ("1.5", "-1", "checks.horizontal needs a number of points"),
        ("1.5", '"two"', "checks.horizontal needs a number of points"),
        ("1.5", "nan", "checks.horizontal needs a number of points"),
        ("1.5", "1,5", "line 11.*horizontal = 1,5.Write numbers like 2.5"),
        ("true", "True", "in lowercase"),
        ('"columns"', "“columns”", "straight quotation marks"),
        ("pictures/", "pictures\\ ", "Write / between"),
        ("lab = ", "lab =\xa0", "no-break space"),
        ("true", '"yes"', "hidden must be true or false"),
        ('["find_matches"]', '["style"]', "'style', which is not a part above it"),
        ("parts.cascade", "parts.cascades", "cascades has no built-in checks"),
        ("checks.one_round", "points", "parts.cascade cannot hold 'points'"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, words):
    (tmp_path / "rubric.toml").write_text(SAMPLE.read_text().replace(old, new), "utf-8")
    with pytest.raises(LabError, match=rf"(?s)rubric\.toml: .*{words}"):
        read_rubric(tmp_path / "rubric.toml")


def version_2(tmp_path, old="", new=""):
    text = SAMPLE_2.read_text("utf-8")
    assert old in text
    (tmp_path / "rubric.toml").write_text(text.replace(old, new), "utf-8")
    return read_rubric(tmp_path / "rubric.toml")


def test_the_sample_of_version_2():
    rubric = read_rubric(SAMPLE_2)
    assert rubric.variant.names == {"find_matches": "find_runs"}
    assert rubric.variant.rules == Rules(4, 2, ["horizontal", "diagonal_up"])
    assert rubric.part("cascade").depends_on == ("find_runs",)
    assert (rubric.hidden_points, rubric.test_points) == (7.5, 4)
    description = 'Short methods.\nNo "magic" numbers, s\'il vous plaît.'
    assert rubric.by_hand == (HandPart("structure", 10, description),)
    late = rubric.late
    assert late.deadline == datetime(2027, 3, 6, 4, 59, tzinfo=timezone.utc)
    assert late.deadline.tzinfo.key == "America/New_York"
    assert (late.grace, late.unit) == (timedelta(minutes=15), "percent of maximum")
    assert (late.penalty_per_day, late.cap) == (10, 30)


@pytest.mark.parametrize("explained", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        (),
        ('\ntime_zone = "America/New_York"', "+05:30"),
        ("2027-03-05T23:59:00", "2027-11-07T01:30:00-05:00"),  # The second half past one.
        ("cap = 30", ""),
    ],
)
def test_version_2_is_written_back_whole(tmp_path, change, explained):
    rubric = version_2(tmp_path, *change)
    (tmp_path / "again.toml").write_text(rubric.to_toml(explained), "utf-8")
    again = read_rubric(tmp_path / "again.toml")
    assert pickle.loads(pickle.dumps(again)) == rubric
    assert (again, repr(again)) == (rubric, repr(rubric))


def test_the_samples_of_version_3_and_of_its_cases():
    lab = open_lab(SAMPLES / "own-lab-v3")
    assert (lab.rubric.allow_engine, lab.rubric.hidden_points) == (("Tile",), 4)
    height = cc.check(defined("def height(board, column): return 0")["height"], lab=lab.folder)
    assert "`height(board, column)` should be 4, but yours is 0." in str(height)
    assert lab.rubric.with_its_cases()["cases.json"] == lab.read("cases.json")


def test_version_1_is_written_as_the_newest(tmp_path):
    text = read_rubric(SAMPLE).to_toml()
    assert text.startswith("version = 3\n")
    (tmp_path / "rubric.toml").write_text(text, "utf-8")
    assert read_rubric(tmp_path / "rubric.toml") == read_rubric(SAMPLE)


def test_the_commented_examples_work_once_uncommented(tmp_path):
    text = read_rubric(SAMPLE).to_toml(explained=True)
    start = text.index("# [by_hand")
    examples = text[start:].replace("\n# ", "\n").replace("\nAfter", "\n# After")
    (tmp_path / "rubric.toml").write_text(text[:start] + examples[2:], "utf-8")
    rubric = read_rubric(tmp_path / "rubric.toml")
    assert (rubric.by_hand[0].points, rubric.late.cap) == (10, 50)


def test_a_renamed_part_may_keep_its_built_in_name(tmp_path):
    assert version_2(tmp_path, "parts.find_runs", "parts.find_matches") == read_rubric(SAMPLE_2)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("find_matches =", "find_match =", "'find_match' cannot be renamed.*add_piece"),
        ('= "find_runs"', "= 3", "cannot be renamed 3"),
        ("parts.cascade", "parts.find_matches", "two parts are called find_runs"),
        ("by_hand.structure", "by_hand.cascade", "two parts are called cascade"),
        ("by_hand.structure", "by_hand", "needs a table of its own"),
        ("points = 10", "points = 0", "cannot be 0"),
        ("points = 10", "maximum = 10", "cannot hold 'maximum'. It can hold points"),
        ('Short methods.\nNo "magic" numbers, s\'il vous plaît.', "", "needs a description"),
        ('time_zone = "America/New_York"', "", "has no time zone"),
        ("America/New_York", "New York", "time_zone must be a name"),
        ("America/New_York", "../x", "time_zone must be a name"),
        ("T23:59:00", "", "needs a date and a time"),
        ("2027-03-05T23:59:00", '"2027-03-05 23:59"', "no quotation marks"),
        ("2027-03-05T23:59:00", "5/3/2027 23:59", "Write the date, the time"),
        ("23:59:00", "23:59:00-04:00", "clocks in America/New_York then show .*22:59"),
        ("03-05T23:59", "03-14T02:30", "clocks in America/New_York then show .*03:30"),
        ("= 15", "= -1", "grace_minutes needs a number of minutes"),
        ("= 15", "= 1e30", "more than a year"),
        ('unit = "percent of maximum"', "", "unit must say what the penalty is in"),
        ("percent of maximum", "percent", "not 'percent'"),
        ("day = 10", "day = 0.1", "For a tenth, write 10"),
        ("day = 10", "day = 10%", "Write the number alone"),
        ("penalty_per_day = 10", "", "penalty_per_day needs a number of percent"),
        ("cap = 30", "cap = 3", "not a number of days"),
        ("cap = 30", "cap = 130", "from 1 to 100"),
    ],
)
def test_a_fault_in_version_2_is_named(tmp_path, old, new, words):
    with pytest.raises(LabError, match=rf"(?s)rubric\.toml: .*{words}"):
        version_2(tmp_path, old, new)


@pytest.mark.parametrize("sample", [SAMPLE, SAMPLE_2])
def test_either_version_takes_test_files_and_allow_engine(tmp_path, sample):
    assert (read_rubric(sample).test_files, read_rubric(sample).allow_engine) == ((), False)
    path, text = tmp_path / "rubric.toml", sample.read_text("utf-8")
    path.write_text(f'test_files = ["data"]\nallow_engine = true\n{text}', "utf-8")
    path.write_text(read_rubric(path).to_toml(), "utf-8")
    assert (read_rubric(path).test_files, read_rubric(path).allow_engine) == (("data",), True)
    for line, words in [('test_files = ["../a"]', "inside"), ("allow_engine = 1", "true or false")]:
        path.write_text(f"{line}\n{text}", "utf-8")
        with pytest.raises(LabError, match=words):
            read_rubric(path)
