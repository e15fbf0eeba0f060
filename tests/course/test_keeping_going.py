"""No accident of one submission's, and no interruption, costs anyone else anything."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.submission import grader
from concentration_columns.submission.assignment import read_assignment
from course.classroom import (
    INTERRUPTIBLE,
    RIGHT,
    SMALL_RUBRIC,
    rows_of,
    run,
    scores_of,
    small_lab,
    snapshot,
    write,
)

PATIENCE_SECONDS = 90


def when_matching(*lines):
    """The right solution, but for running these lines first in find_matches."""
    indented = "".join(f"        {line}\n" for line in lines)
    return "import os, sys\n" + RIGHT.replace(
        "        found = set()\n", f"{indented}        found = set()\n"
    )


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_accidents_touch_no_other_result_however_many_jobs(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_SITE_TOKEN", "private")
    child = tmp_path / "child"
    submissions = {
        "1 loops.py": when_matching("while True: pass"),
        "2 eats.py": when_matching("hoard = []", "while True: hoard.append(bytearray(10**7))"),
        "3 floods.py": when_matching("while True: print('x' * 100)"),
        "4 exits.py": when_matching("os._exit(0)"),
        "5 aborts.py": when_matching("os.abort()"),
        "6 leaves a child.py": "import subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(200)'])\n"
        f"print(child.pid, file=open({str(child)!r}, 'a'))\n{RIGHT}",
        "7 writes.py": "import os, tempfile, random\n"
        "for place in ('.', '..', os.path.expanduser('~'), tempfile.gettempdir()):\n"
        "    open(os.path.join(place, 'left.txt'), 'w').close()\n"
        f"open(__file__, 'w').close()\nrandom.left = True\n{RIGHT}",
        "8 looks.py": when_matching(
            "import tempfile",
            "for place in ('.', '..', os.path.expanduser('~'), tempfile.gettempdir()):",
            "    assert 'left.txt' not in os.listdir(place)",
            "assert not hasattr(random, 'left') and 'COURSE_SITE_TOKEN' not in os.environ",
            "assert os.environ['PIP_NO_INDEX']",
        ),
    }
    folder = write(tmp_path / "class", submissions)
    lab = small_lab(tmp_path / "lab", rubric=SMALL_RUBRIC + "[limits]\nmemory_mb = 64")
    originals = snapshot(folder)
    for jobs in (1, 3):
        options = ["--no-sandbox"] if jobs == 1 else []
        run("grade", lab, folder, "--out", tmp_path / str(jobs), "--jobs", jobs, *options)
        assert list(scores_of(tmp_path / str(jobs)).values()) == 5 * ["2"] + 3 * ["10"]
    assert (
        "The code tried to run the program" in rows_of(tmp_path / "3")["6 leaves a child"]["note"]
    )
    assert snapshot(folder) == originals
    children = list(map(int, child.read_text().split()))
    assert children
    eventually(lambda: all(map(is_gone, children)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a file's size")
def test_a_loop_of_writes_cannot_fill_the_disk(tmp_path):
    # It stops by itself, so that this test cannot fill the disk either.
    writes = when_matching(
        "log = open('log', 'wb')", "for _ in range(150): log.write(bytes(10**6))"
    )
    folder = write(tmp_path / "class", {"a.py": writes})
    run("grade", small_lab(tmp_path / "lab"), folder, "--out", tmp_path / "out")
    assert "File too large" in (tmp_path / "out" / "feedback" / "a.html").read_text("utf-8")


def test_a_check_that_only_the_clock_stopped_is_tried_again_alone(tmp_path):
    once = repr(str(tmp_path / "waited once"))
    wait = "import threading; threading.Event().wait()"
    submissions = {
        "unlucky.py": when_matching(
            f"if not os.path.exists({once}):", f"    open({once}, 'w'); {wait}"
        ),
        "waits.py": when_matching(wait),
    }
    rubric = SMALL_RUBRIC.replace("checks.diagonal_up = 3", "limits.wall_seconds = 5")
    lab = small_lab(tmp_path / "lab", rubric=rubric)
    folder = write(tmp_path / "class", submissions)
    run("grade", lab, folder, "--out", tmp_path / "out", "--no-sandbox")
    assert (tmp_path / "waited once").exists()
    assert scores_of(tmp_path / "out") == {"unlucky": "7", "waits": ""}


def test_a_lost_grader_is_nobodys_zero_and_is_tried_again_next_time(tmp_path):
    crash = tmp_path / "crash"
    crash.touch()
    tests = (
        "import os, pytest\n@pytest.mark.points(1)\ndef test_it(submission):\n"
        f"    if submission.path.stem == 'a' and os.path.exists({str(crash)!r}):\n"
        "        os._exit(1)\n"
    )
    folder = write(tmp_path / "class", {"a.py": RIGHT, "b.py": RIGHT})
    command = ("grade", small_lab(tmp_path / "lab", tests), folder, "--out", tmp_path / "out")
    assert "a: The grader itself had an error" in run(*command, "--jobs", 1)
    assert scores_of(tmp_path / "out") == {"a": "", "b": "11"}
    crash.unlink()
    assert "1 had not changed" in run(*command)
    assert scores_of(tmp_path / "out") == {"a": "11", "b": "11"}


def test_an_instructors_test_that_never_ends_stops_nobody_else(tmp_path, monkeypatch):
    monkeypatch.setattr(grader, "_MOST_CPU_SECONDS", 2)
    tests = (
        "import pytest\n@pytest.mark.points(1)\ndef test_it(submission):\n"
        "    while submission.path.stem == 'a': pass\n"
    )
    folder = write(tmp_path / "class", {"a.py": RIGHT, "b.py": RIGHT})
    command = ("grade", small_lab(tmp_path / "lab", tests), folder, "--out", tmp_path / "out")
    assert "a: Grading this submission took far too long" in run(*command, "--jobs", 1)
    assert scores_of(tmp_path / "out") == {"a": "", "b": "11"}


@pytest.mark.skipif(sys.platform == "win32", reason="it stops the run with POSIX signals")
@pytest.mark.parametrize("how", ["Ctrl-C", "killed"])
def test_an_interrupted_run_leaves_nothing_running_and_resumes(tmp_path, how):
    stuck, out = tmp_path / "stuck", tmp_path / "out"
    sticks_once = when_matching(
        f"if not os.path.exists({str(stuck)!r}):",
        "    open('stuck', 'w'); import threading; threading.Event().wait()",
    )
    folder = write(tmp_path / "class", {"a.py": RIGHT, "b.py": sticks_once, "c.py": RIGHT})
    command = ["grade", small_lab(tmp_path / "lab"), folder, "--out", out, "--jobs", "1"]
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with subprocess.Popen(
        [*INTERRUPTIBLE, *command],
        stderr=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(scratch)},
    ) as batch:
        eventually(lambda: any("stuck" in files for _, _, files in os.walk(scratch)))
        stuck.touch()
        family = [each.pid for each in psutil.Process(batch.pid).children(recursive=True)]
        batch.send_signal(signal.SIGINT) if how == "Ctrl-C" else batch.kill()
        said = batch.communicate()[1].decode()
    if how == "Ctrl-C":
        assert (batch.returncode, "run the same command" in said) == (130, True)
    assert len(family) >= 2
    eventually(lambda: all(map(is_gone, family)) and not os.listdir(scratch))
    assert not (out / "grades.csv").exists()
    assert "3 graded, 0 to review, 0 missing. 1 had not changed." in run(*command)
    assert [s["score"] for s in json.loads((out / "results.json").read_bytes())["students"]] == [
        10
    ] * 3


@pytest.mark.skipif(sys.platform == "win32", reason="there every test runs behind a launcher")
def test_the_real_process_is_watched_behind_a_launcher(tmp_path, monkeypatch):
    """A Windows venv's python.exe only starts the real Python, and waits for it."""
    script = f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n'
    launcher = write(tmp_path, {"python": script}) / "python"
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    monkeypatch.setattr(grader, "_MOST_CPU_SECONDS", 2)
    tests = (
        "import pytest, time\n@pytest.mark.points(1)\ndef test_it(submission):\n"
        "    while submission.path.stem == 'a' and time.process_time() < 20: pass\n"
    )
    folder = write(tmp_path / "class", {"a.py": RIGHT, "b.py": RIGHT})
    run("grade", small_lab(tmp_path / "lab", tests), folder, "--out", tmp_path / "out")
    assert scores_of(tmp_path / "out") == {"a": "", "b": "11"}


def test_a_change_to_any_file_of_the_package_regrades_everyone(tmp_path, monkeypatch):
    package = write(tmp_path, {"__init__.py": "", "new/folder/a.py": "", "labs/a/handout.md": ""})
    assignment = read_assignment(open_lab("columns"), 0)
    monkeypatch.setattr("concentration_columns.__file__", str(package / "__init__.py"))
    prints = [assignment.fingerprint(())]
    for path in snapshot(package):
        path.write_text("changed")
        prints.append(assignment.fingerprint(()))
    (package / "new" / "folder").rename(package / "moved")
    assert len({*prints, assignment.fingerprint(())}) == 5


@pytest.mark.parametrize(
    "reading",
    [
        "import pathlib; exec(pathlib.Path('../common/answer.py').read_text())",
        "import sys; sys.path.insert(0, '../common'); from answer import ANSWER",
    ],
)
def test_a_change_to_a_file_that_tests_read_outside_the_lab_is_not_missed(tmp_path, reading):
    tests = (
        f"import pytest\n{reading}\n"
        "@pytest.mark.points(1)\ndef test_it(submission):\n    assert ANSWER\n"
    )
    write(tmp_path / "common", {"answer.py": "ANSWER = False"})
    folder = write(tmp_path / "class", {"a.py": RIGHT, "b.py": RIGHT})
    lab = small_lab(tmp_path / "lab", tests)
    command = ("grade", lab, folder, "--out", tmp_path / "out", "--jobs", 1)
    run(*command)
    assert scores_of(tmp_path / "out") == {"a": "10", "b": "10"}
    write(tmp_path / "common", {"answer.py": "ANSWER = True"})
    run(*command)
    assert scores_of(tmp_path / "out") == {"a": "11", "b": "11"}


def test_tests_that_read_only_the_lab_and_the_work_are_not_run_again(tmp_path):
    tests = (
        "import fractions, pytest\n@pytest.mark.points(1)\ndef test_it(submission, tmp_path):\n"
        "    (tmp_path / 'a').write_text(open('rubric.toml').read())\n"
        "    assert submission.path.read_text() != (tmp_path / 'a').read_text()\n"
    )
    folder = write(tmp_path / "class", {"a.py": RIGHT, "b.py": RIGHT})
    command = ("grade", small_lab(tmp_path / "lab", tests), folder, "--out", tmp_path / "out")
    run(*command)
    assert "2 had not changed" in run(*command)


def test_a_worker_that_is_lost_goes_to_review_and_is_tried_again_next_time(tmp_path):
    short = tmp_path / "memory is short"
    short.touch()
    dies = when_matching(f"if os.path.exists({str(short)!r}): os.kill(os.getpid(), 9)")
    folder, out = write(tmp_path / "class", {"a.py": dies}), tmp_path / "out"
    command = ("grade", small_lab(tmp_path / "lab"), folder, "--out", out)
    assert "0 graded, 1 to review" in run(*command)
    short.unlink()
    run(*command)
    assert scores_of(out) == {"a": "10"}
