"""The rubric's TOML."""

import pytest
from concentration_columns.grading.rubric import LabError, RubricCheck, read_rubric
from concentration_columns.student_code.limits import Limits
from samples import SAMPLES

SAMPLE = SAMPLES / "rubric-v1.toml"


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
        ("version = 1", "version = 2", "its version is 2"),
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
        ("true", "True", "in small letters"),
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
