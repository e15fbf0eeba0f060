"""A forked worker is like a spawned one, and the clean process leaves nothing behind."""

import json
import os
import signal
import subprocess
import sys
from contextlib import closing, contextmanager, nullcontext

import psutil
import pytest
from concentration_columns.grading.pytest_plugin.submission import Submission
from concentration_columns.labs.built_in import module_of
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.loading.program import Program, Requirements
from concentration_columns.student_code.process.starting import forking_workers
from concentration_columns.student_code.process.transport import InWorker
from course.test_keeping_going import eventually, is_gone

only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

SOURCE = """
import os, random, sys, tempfile, traceback

def pids(): return os.getpid(), os.getppid()
def abort(): os.abort()
def mark(): random.marked = os.environ["MARKED"] = "yes"
def is_marked(): return hasattr(random, "marked") or "MARKED" in os.environ
def start_a_child():
    import subprocess
    return subprocess.Popen([sys.executable, "-c", "import time; time.sleep(200)"]).pid

def surroundings():
    import resource, signal, threading
    links = [f"/proc/self/fd/{each}" for each in sorted(os.listdir("/proc/self/fd"))]
    return {
        "leads": os.getpid() == os.getsid(0) == os.getpgid(0),
        "folders": [os.getcwd(), os.path.expanduser("~"), tempfile.gettempdir()],
        "environment": dict(os.environ),
        "descriptors": [os.readlink(each).split(":")[0] for each in links if os.path.exists(each)],
        "luck": [hash("abc"), random.random(), random.Random().random()],
        "limits": [resource.getrlimit(resource.RLIMIT_FSIZE), len(traceback.extract_stack())],
        "python": [sys.argv, sys.path, repr(sys.flags), threading.active_count()],
        "signals": [repr(signal.getsignal(each)) for each in (signal.SIGINT, signal.SIGCHLD)],
    }
"""


def forking():
    return forking_workers([module_of("columns")])


@pytest.fixture(params=["spawned", pytest.param("forked", marks=only_on_linux)])
def either_way(request):
    with forking() if request.param == "forked" else nullcontext():
        yield


@contextmanager
def student(folder, source=SOURCE, seed=0):
    path = folder / "work.py"
    path.write_text(source)
    with closing(InWorker(Program(path, root=folder), Requirements(), seed)) as worker:
        yield Submission(Examinee(worker, seed), path)


def test_a_worker_keeps_nothing_of_the_last(tmp_path, either_way):
    with student(tmp_path) as first:
        first.mark()
        assert first.is_marked()
    with student(tmp_path) as second:
        assert not second.is_marked()


def test_a_crash_is_told_from_a_kill(tmp_path, either_way):
    with student(tmp_path) as work, pytest.raises(Failure) as raised:
        work.abort()
    assert raised.value.feedback.mistake == "crashed the interpreter"


def test_a_worker_ends_with_its_children(tmp_path, either_way):
    with student(tmp_path) as work:
        worker, child = work.pids()[0], work.start_a_child()
    eventually(lambda: not psutil.pid_exists(worker) and is_gone(child))


def test_a_students_module_takes_the_place_of_a_standard_one(tmp_path, either_way):
    (tmp_path / "string.py").write_text("WHOSE = 'mine'")
    with student(tmp_path, "from string import WHOSE") as work:
        assert work.WHOSE == "mine"


@only_on_linux
@pytest.mark.parametrize(("seed", "is_forked"), [(0, True), (1, False)])
def test_a_worker_has_the_same_surroundings_either_way(tmp_path, monkeypatch, seed, is_forked):
    """Another is still running, which had another home and perhaps another hash seed."""
    with forking(), student(tmp_path) as other:
        other.pids()
        for name in ("HOME", "TMPDIR"):
            monkeypatch.setenv(name, str(tmp_path))
        with student(tmp_path, seed=seed) as work:
            assert (work.pids()[1] != os.getpid()) == is_forked
            seen = work.surroundings()
    with student(tmp_path, seed=seed) as spawned:
        assert spawned.pids()[1] == os.getpid()
        assert seen == spawned.surroundings()
    assert seen["folders"] == 3 * [str(tmp_path)]


@only_on_linux
def test_a_lost_clean_process_is_replaced_and_costs_nothing(tmp_path):
    with forking():
        with student(tmp_path) as work:
            worker, lost = work.pids()
            os.kill(lost, signal.SIGKILL)
            assert work.pids()[0] == worker
        eventually(lambda: is_gone(worker))
        with student(tmp_path) as work:
            clean = work.pids()[1]
    assert clean not in (lost, os.getpid())
    assert not psutil.pid_exists(clean)


@only_on_linux
def test_workers_are_spawned_if_no_clean_process_starts(tmp_path):
    with forking_workers(["no_such_module"]), student(tmp_path) as work:
        assert work.pids()[1] == os.getpid()


@only_on_linux
def test_a_waiting_worker_ends_when_its_command_is_killed(tmp_path):
    told = tmp_path / "pids"
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "student01.py").write_text(
        "import json, os, threading\n"
        "def bot(view):\n"
        f"    with open({str(told)!r}, 'w') as file: json.dump([os.getpid(), os.getppid()], file)\n"
        "    threading.Event().wait()\n"
    )
    command = [
        "tournament",
        "columns",
        tmp_path / "class",
        "--out",
        tmp_path / "out",
        "--no-sandbox",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "concentration_columns", *command],
        env={**os.environ, "TMPDIR": str(tmp_path)},
    ) as tournament:
        eventually(lambda: told.exists() and told.read_text())
        tournament.kill()
    worker, clean = json.loads(told.read_text())
    assert clean != tournament.pid
    eventually(lambda: is_gone(worker) and is_gone(clean))
