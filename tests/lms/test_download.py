"""Whose each file is, and what is refused before it is unpacked."""

import io
import sys
import zipfile

import pytest
from concentration_columns.lms.download import open_download
from concentration_columns.lms.plain_folder import Expected
from concentration_columns.submission import unpacking
from concentration_columns.submission.errors import CourseError, NeedsReview
from concentration_columns.submission.unpacking import read_files
from course.classroom import write, zipped

EXPECTED = Expected("block_manager.py", "class BlockManager", lambda data: b"TODO" in data)
WORK = "class BlockManager: ..."


def contents(path):
    """Each student's file names, or the reason for refusing them."""
    found = {}
    with open_download(path, EXPECTED) as download:
        for student, entries in download.entries.items():
            try:
                found[student] = list(read_files(entries))
            except NeedsReview as refusal:
                found[student] = str(refusal)
    return found


def labels(path):
    with open_download(path, EXPECTED) as download:
        return download.site, [
            (each.student, each.name, each.late) for each in download.submissions
        ]


def as_zip(tmp_path, files):
    return write(tmp_path, {"download.zip": zipped(files)}) / "download.zip"


@pytest.fixture(params=["folder", "zip", "zipped folder", "unzipped twice"])
def download(request, tmp_path):
    def make(files):
        if request.param == "folder":
            return write(tmp_path / "class", files)
        if request.param == "unzipped twice":
            return write(tmp_path / "class" / "class", files).parent
        prefix = "lab_2_2026_autumn/" if request.param == "zipped folder" else ""
        mac = {"__MACOSX/._student01.py": "x"}
        return as_zip(tmp_path, {prefix + name: data for name, data in files.items()} | mac)

    return make


def test_a_plain_folder_has_a_file_a_folder_or_a_zip_for_each_student(download):
    path = download(
        {
            "student10.py": "",
            "student2.name/lab.py": "",
            "student2.name/helpers/grid.py": "",
            "student3.zip": zipped({"work/lab.py": "", "__MACOSX/work/._lab.py": ""}),
            "student4.pdf": "",
        }
    )
    assert list(contents(path).items()) == [
        ("student2.name", ["helpers/grid.py", "lab.py"]),
        ("student3", ["student3.zip/work/lab.py"]),
        ("student4", ["student4.pdf"]),
        ("student10", ["student10.py"]),
    ]


def test_junk_and_virtual_environments_are_ignored(download):
    junk = [
        *(".ipynb_checkpoints/lab-checkpoint.ipynb", "__pycache__/lab.pyc", "._lab.py"),
        *(".venv/bin/activate_this.py", "my_env/pyvenv.cfg", "my_env/Scripts/tool.py", "Thumbs.db"),
    ]
    files = {f"student01/{name}": "" for name in ("lab.py", "lib/mine.py", *junk)}
    path = download({**files, "student02/.DS_Store": "", ".DS_Store": ""})
    assert contents(path) == {"student01": ["lab.py", "lib/mine.py"], "student02": []}


def test_a_lone_students_folder_is_not_taken_for_the_class(tmp_path):
    files = {"student01/block_manager.py": "", "student01/helpers.py": ""}
    expected = {"student01": ["block_manager.py", "helpers.py"]}
    assert contents(as_zip(tmp_path, files)) == contents(write(tmp_path / "c", files)) == expected


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["A/s1/a.py", "A/s2/a.py", "B/s3/a.py", "B/s4/a.py"], "A in .* several students"),
        (["A/s1/a.py", "A/s2/a.py", "B/s3/a.py"], "A in .* several students"),
        (["A/s1.py", "A/s2.py", "B/s3.py", "B/s4.py"], "A in .* several students"),
        (["A/a_101_91_a.py", "A/b_102_92_a.py", "s3.py", "s4.py"], "A in .* several students"),
        (["Lab/block_manager.py", "Lab/block_manager - s2.py"], "Lab in .* several students"),
        (["block_manager(1).py", "block_manager - s2.py"], "does not show whose"),
        (["rubric.toml", "solution.py", "test_lab.py"], "a lab's folder"),
        ([f"{s}/block_manager{n}.py" for s in "AB" for n in ("", "(1)")], "A in .* several"),
        (["all/s1.py", "all/s2.py", "notes.txt", "syllabus.pdf"], "all in .* several students"),
        (["lab.py", "lab (1).py", "s3.py"], "does not show whose"),
        (["main.py", "grid.py"], "grid.py, and such a name does not show whose"),
        (["assignment.ipynb", "helpers.py"], "does not show whose"),
    ],
)
def test_students_are_never_merged_or_invented(tmp_path, names, cause):
    files = dict.fromkeys(names, f"import grid\n{WORK}")
    for path in (write(tmp_path / "class", files), as_zip(tmp_path, files)):
        with pytest.raises(CourseError, match=f"{cause}.*--student ID"):
            contents(path)


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["Lab/Lab.xlsx", "Lab/Work/s1/a.py", "Lab/Work/s2/a.py"], ["s1", "s2"]),
        (["s1/v1/a.py", "s1/v2/a.py", "s2.py", "s3.py", "list.csv"], ["s1", "s2", "s3"]),
        (["s1/a.py", "s1/a.ipynb", "s1/old/a.py", "s1/block_manager.py"], ["s1"]),
        (
            ["s1/4_block_manager.ipynb", "s1/5_cascade.ipynb", "s2/a.py", "s2/block_manager.py"],
            ["s1", "s2"],
        ),
        (["s1/src/a.py"], ["s1"]),
    ],
)
def test_a_clear_shape_gives_a_row_each(tmp_path, names, students):
    files = {name: WORK + "TODO" * name.endswith("/block_manager.py") for name in names}
    for path in (write(tmp_path / "class", files), as_zip(tmp_path, files)):
        assert list(contents(path)) == students


def test_canvas_names_give_the_id_the_name_and_lateness(download):
    path = download(
        {
            "student01_101_9001_block_manager-1.py": "",
            "student01_101_9002_2026_10_helpers.py": "",
            "student_two_LATE_102_9003_lab (1).ipynb": "",
            "student03_103_text.html": "",
            "学生_104_9004_lab.py": "",
            "विद्यार्थी_105_9005_lab.py": "",
        }
    )
    assert labels(path) == (
        "Canvas",
        [
            ("101", "student01", False),
            ("102", "student_two", True),
            ("103", "student03", False),
            ("104", "学生", False),
            ("105", "विद्यार्थी", False),
        ],
    )
    assert contents(path)["101"] == ["2026_10_helpers.py", "block_manager-1.py"]


def test_an_anonymous_canvas_download(tmp_path):
    path = as_zip(tmp_path, {"anon_a1B2c_9001_lab.py": "", "LATE_anon_12345_9002_lab.py": ""})
    assert labels(path) == ("Canvas", [("12345", "", True), ("a1B2c", "", False)])


def test_moodle_folders_and_flat_names(download):
    path = download(
        {
            "Student 01_71_assignsubmission_file/lab.py": "",
            "Student 01_71_assignsubmission_onlinetext/onlinetext.html": "",
            "Étudiant 02_72_assignsubmission_file_/src/lab.py": "",
            "Student 03_73_assignsubmission_file_my_lab.py": "",
        }
    )
    site, students = labels(path)
    assert (site, students[1]) == ("Moodle", ("72", "Étudiant 02", None))
    expected = {"71": ["lab.py", "onlinetext.html"], "72": ["src/lab.py"], "73": ["my_lab.py"]}
    assert contents(path) == expected


@pytest.mark.parametrize("pattern", ["{}_2026_10_lab.py", "lab_2_2026_{}.py"])
def test_a_date_in_plain_names_does_not_merge_students(tmp_path, pattern):
    names = [pattern.format(f"student0{number}") for number in (1, 2)]
    site, students = labels(write(tmp_path, dict.fromkeys(names, "")))
    assert (site, [f"{id}.py" for id, _, _ in students]) == ("", names)


def test_one_id_under_two_names_is_not_guessed(tmp_path):
    names = ["student01_101_1_a.py", "student02_101_2_a.py", "student03_103_3_a.py"]
    assert contents(as_zip(tmp_path, dict.fromkeys(names, ""))) == {
        "101": "Files under different names carry this id.",
        "103": ["a.py"],
    }


def nested(depth):
    return zipped({"lab.py": ""} if depth == 1 else {"inner.zip": nested(depth - 1)})


def with_changed_byte(offset, value):
    data = bytearray(zipped({"lab.py": "x = 1\n" * 50}))
    data[data.index(b"PK\x01\x02") + offset] = value
    return bytes(data)


REFUSED = {
    "unpacks to more than 50 MB": lambda: zipped({"lab.py": bytes(50_000_001)}),
    "more than 1,000 files": lambda: zipped({f"{n}.py": "" for n in range(1000)}),
    "lists far more than": lambda: zipped({f"{n}" + "x" * 60_000: "" for n in range(140)}),
    "more than 3 deep": lambda: nested(4),
    "more than 20 deep": lambda: zipped({"a/" * 20 + "lab.py": ""}),
    "../../lab.py leads out": lambda: zipped({"../../lab.py": ""}),
    "/tmp/lab.py leads out": lambda: zipped({"/tmp/lab.py": ""}),
    "C:/lab.py leads out": lambda: zipped({"C:\\lab.py": ""}),
    "is damaged": lambda: zipped({"lab.py": ""})[:-30],
    "lab.py is damaged": lambda: with_changed_byte(16, 0),
    "locked with a password": lambda: with_changed_byte(8, 1),
    "other than zip's Deflate": lambda: with_changed_byte(10, zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_zip_is_refused_for_that_student_alone(tmp_path, cause):
    found = contents(
        as_zip(tmp_path, {"student01.zip": REFUSED[cause](), "student02.zip": nested(3)})
    )
    assert cause in found["student01"]
    assert found["student02"] == ["student02.zip/inner.zip/inner.zip/lab.py"]


def test_what_is_never_read_counts_towards_no_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_MB", 1)
    environment = {f"venv/lib/{number}.py": "x" * 2000 for number in range(1100)}
    files = {"lab.py": "", "demo.mp4": bytes(2_000_000), **environment}
    found = contents(as_zip(tmp_path, {"student01.zip": zipped(files)}))
    assert found == {"student01": ["student01.zip/demo.mp4", "student01.zip/lab.py"]}


def test_a_path_that_leaves_its_folder_spoils_no_other_student(tmp_path):
    names = ["all/student01/../student02/lab.py", "../student02/lab.py", "all/student02/lab.py"]
    found = contents(as_zip(tmp_path, dict.fromkeys(names, "")))
    assert found.pop("student02") == ["lab.py"]
    assert "leads out of its folder" in found.pop("student01")
    assert list(found.values()) == ["The path ../student02/lab.py leads out of its folder."]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_link_to_another_students_file_is_refused(tmp_path):
    write(tmp_path, {"student01/lab.py": "", "student02/notes.txt": ""})
    (tmp_path / "student01" / "again").symlink_to(tmp_path / "student01")
    (tmp_path / "student02" / "lab.py").symlink_to(tmp_path / "student01" / "lab.py")
    assert contents(tmp_path) == {
        "student01": ["lab.py"],
        "student02": "lab.py is a link to a place outside the submission.",
    }


def test_names_that_some_system_forbids_or_confuses_are_kept_apart(tmp_path):
    names = ["s/Lab.py", "s/lab.py", "s\\aux.py", "s/what?.py", "t/lab.py"]
    found = contents(as_zip(tmp_path, dict.fromkeys(names, "")))
    assert found["s"] == ["Lab.py", "_aux.py", "lab (2).py", "what_.py"]


def test_a_mac_zips_unflagged_utf8_names(tmp_path):
    data = zipped({"XXXtudiant.py": ""}).replace(b"XXX", "e\u0301".encode())
    assert not zipfile.ZipFile(io.BytesIO(data)).infolist()[0].flag_bits
    assert list(contents(write(tmp_path, {"a.zip": data}) / "a.zip")) == ["\u00e9tudiant"]


@pytest.mark.parametrize(
    ("data", "cause"), [(b"PK\x03\x04cut", "download it again"), (zipped({}), "no submissions")]
)
def test_a_download_that_cannot_be_used_stops_the_run(tmp_path, data, cause):
    with pytest.raises(CourseError, match=cause):
        contents(write(tmp_path, {"a.zip": data}) / "a.zip")
