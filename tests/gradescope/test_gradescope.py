"""The autograder zip, tried by running its own scripts on a scratch folder."""

import json
import os
import platform
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from concentration_columns.gradescope import autograder
from concentration_columns.student_code.limits import Limits
from concentration_columns.submission.grader import Grader
from course.classroom import (
    HIDDEN_TEST,
    MISSES_A_DIAGONAL,
    RIGHT,
    notebook,
    run,
    small_lab,
    write,
)

TOP_KEYS = {
    *("score", "execution_time", "output", "output_format", "visibility", "stdout_visibility"),
    *("extra_data", "tests", "leaderboard"),
}
TEST_KEYS = {
    *("score", "max_score", "status", "name", "number", "output", "output_format", "tags"),
    "visibility",
}
VISIBILITIES = {"visible", "hidden", "after_due_date", "after_published"}
FAULTY_TEST = """
@pytest.mark.points(0)
def test_faulty(submission):
    if submission.EMPTY and submission.path.stem == "unlucky":
        misspelt_name
"""


@pytest.fixture(scope="module")
def submit(tmp_path_factory):
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        pytest.skip("the scripts and the wheel are for Gradescope's Linux")
    root = tmp_path_factory.mktemp("autograder")
    private = {"grades/grades.csv": "", "export.csv": "", "solution.py": RIGHT}
    lab = write(small_lab(root / "my lab", HIDDEN_TEST + FAULTY_TEST), private)
    assert "points to 12" in run("gradescope", lab, "--out", root / "a.zip", "--seed", 3)
    with zipfile.ZipFile(root / "a.zip") as archive:
        archive.extractall(root / "source")
        for name in ("setup.sh", "run_autograder"):
            (root / "source" / name).chmod(archive.getinfo(name).external_attr >> 16 & 0o777)
    assert sorted(os.listdir(root / "source" / "lab")) == ["rubric.toml", "test_extra.py"]
    shutil.rmtree(lab)
    shutil.copy(root / "source" / "run_autograder", root)
    # The dependencies are lent, so that no network is needed. The package comes from the zip.
    (root / "lent").mkdir()
    for path in Path(pytest.__file__).parents[1].iterdir():
        if not path.name.startswith(("concentration_columns", "pip")):
            (root / "lent" / path.name).symlink_to(path)
    environment = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}",
        "PYTHONPATH": str(root / "lent"),
        "PIP_NO_INDEX": "1",
        "AUTOGRADER_DIR": str(root),
    }
    subprocess.run([root / "source" / "setup.sh"], env=environment, check=True)

    def submit(files):
        for name in ("submission", "results"):
            shutil.rmtree(root / name, ignore_errors=True)
            (root / name).mkdir()
        write(root / "submission", files)
        ended = subprocess.run([root / "run_autograder"], env=environment, capture_output=True)
        path = root / "results" / "results.json"
        assert path.exists() == (ended.returncode == 0), ended.stderr
        printed = (ended.stdout + ended.stderr).decode()
        return held_to_the_spec(json.loads(path.read_bytes())) if path.exists() else None, printed

    return submit


def held_to_the_spec(results):
    assert set(results) <= TOP_KEYS
    assert isinstance(results["score"], int | float)
    assert (results["output_format"], results["stdout_visibility"]) == ("text", "hidden")
    for test in results.get("tests", ()):
        assert set(test) <= TEST_KEYS
        assert test["visibility"] in VISIBILITIES
        assert test["status"] in ("passed", "failed")
        assert test.get("output_format", "text") == "text"
        assert 0 <= test["score"] <= test["max_score"]
    assert sum(test["score"] for test in results.get("tests", ())) == results["score"]
    return results


# One test, so that parallel test runs build the autograder only once.
def test_the_scripts_grade_each_kind_of_submission(submit):
    results, _ = submit({"my lab.ipynb": notebook("!pip install x", RIGHT)})
    assert (results["score"], results["extra_data"]["seed"]) == (12, 3)
    assert sum(test["max_score"] for test in results["tests"]) == 12

    results, for_staff = submit({"block_manager.py": MISSES_A_DIAGONAL})
    failed = [test for test in results["tests"] if test["status"] == "failed"]
    assert [test["visibility"] for test in failed] == ["visible", "after_published"]
    assert "misses the ↗ diagonal" in failed[0]["output"]
    assert "secret" in for_staff
    assert "secret" not in json.dumps(results)

    results, _ = submit({"block_manager.py": "class BlockManager\n"})
    assert results["output"].startswith("NOT GRADED. Python cannot read line 1")

    results, for_staff = submit({"a.py": RIGHT.replace("rows = rows", "rows = rowz")})
    assert (results["extra_data"]["status"], len(results["tests"])) == ("needs_review", 5)
    assert ("provisional" in results["output"], "rowz" in for_staff) == (True, True)

    results, for_staff = submit({"unlucky.py": RIGHT})
    assert results is None
    assert "misspelt_name" in for_staff


@pytest.mark.parametrize(
    ("code", "tests", "first_try", "score", "words"),
    [
        ("import threading; threading.Event().wait()", None, 600, 2, "kept the checks waiting"),
        ("pass", HIDDEN_TEST + "    import time; time.sleep(999)", 2, 0, "took far too long"),
    ],
    ids=["the submission waits", "a test waits"],
)
def test_results_are_written_before_the_time_is_up(
    tmp_path, monkeypatch, code, tests, first_try, score, words
):
    """Either would take minutes under the rubric's own limits, and Gradescope allows 12 s."""
    allowed, seconds = [], [first_try, 0.5]

    def grader(assignment, most_seconds):
        """Only code that waits for ever meets a short limit, however busy this machine is."""
        allowed.append(most_seconds)
        right, waiting = assignment.lab.rubric.parts
        parts = (replace(right, limits=Limits()), waiting)
        lab = replace(assignment.lab, rubric=replace(assignment.lab.rubric, parts=parts))
        return Grader(replace(assignment, lab=lab), seconds.pop(0))

    monkeypatch.setattr(autograder, "Grader", grader)
    monkeypatch.setattr(autograder, "time", SimpleNamespace(monotonic=lambda: len(allowed) * 4))
    source = RIGHT.replace("found = set()", f"{code}; found = set()")
    submission, path = write(tmp_path / "in", {"a.py": source}), tmp_path / "results.json"
    autograder.main(small_lab(tmp_path / "lab", tests), "0", "0.2", submission, path)
    results = held_to_the_spec(json.loads(path.read_bytes()))
    assert (results["score"], words in results["output"]) == (score, True)
    assert allowed == pytest.approx([10.2, 6.2])
