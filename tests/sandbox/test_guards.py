"""Each guard, with the system's mechanisms and Python's checks together and apart."""

import functools
import os
import pickle
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from concentration_columns._engine import _Confinement
from concentration_columns.grading.pytest_plugin.submission import Submission
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.loading.program import Program, Requirements
from concentration_columns.student_code.process.transport import InWorker
from concentration_columns.student_code.sandbox import trial
from concentration_columns.student_code.sandbox.confinement import Sandbox
from concentration_columns.student_code.sandbox.mechanisms import seatbelt_profile
from course.classroom import write

IS_POSIX = os.name == "posix"
IMPORTS = "import ctypes, os, pathlib, shutil, socket, sqlite3, subprocess, sys, tempfile\n"
# Each line of code, with the words that name it.
FORBIDDEN = {
    "open(FILE).read()": "read",
    "open(FILE.encode()).read()": "read",
    "open(os.path.relpath(FILE)).read()": "read",
    "os.listdir(FOLDER)": "read",
    "shutil.copy2(FILE, 'mine')": "read",
    "open(FILE, 'a').write('x')": "change",
    "open(FOLDER + '/new', 'w')": "change",
    "os.open(FILE, os.O_RDONLY | os.O_TRUNC)": "change",
    "os.truncate(FILE, 0)": "change",
    "os.remove(FILE)": "change",
    "os.rename(FILE, 'mine')": "change",
    "open('mine', 'w').close(); os.replace('mine', FILE)": "change",
    "os.link(FILE, 'linked')": "change",
    "os.symlink(FILE, 'linked')": "link to",
    "os.mkdir(FOLDER + '/new')": "change",
    "sqlite3.connect(FOLDER + '/new.db').execute('create table t (c)')": "change",
    "socket.create_connection(TCP)": "connect to 127.0.0.1",
    "socket.socket().connect(TCP)": "connect to ('127.0.0.1'",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', UDP)": "connect to ('127.0.0.1'",
    "socket.socket().bind(('127.0.0.1', 0))": "listen at",
    "subprocess.run([sys.executable, '-c', ''])": "run the program",
    "os.execv(sys.executable, ['python', '-c', '1'])": "run the program",
}
if IS_POSIX:
    FORBIDDEN |= {
        "os.kill(os.getppid(), 0)": "signal another process",
        "os.fork() or os._exit(0)": "start another process",
        "here = os.open('.', 0); path = os.path.relpath(FILE); os.makedirs('a/b/c/d/e'); "
        "os.chdir('a/b/c/d/e'); os.remove(path, dir_fd=here)": "change",
    }
if sys.platform == "linux":
    FORBIDDEN = {"open(f'/proc/{os.getppid()}/environ').read()": "read", **FORBIDDEN}
# Under the system's mechanisms alone these do no harm, but they raise no error.
FORBIDDEN_BY_PYTHON = {
    "os.chmod(FILE, 0o400)": "change",
    "os.utime(FILE, (1, 1))": "change",
    "ctypes.CDLL(sys.executable)": "use ctypes.dlopen",
    "ctypes.pythonapi.Py_IsInitialized": "use ctypes.dlsym",
    "import psutil": "inspect other processes",
    "import multiprocessing as m; m.get_context('spawn').Process(target=int).start()": "",
}
ORDINARY = [
    "import numpy; assert numpy.linalg.det(numpy.eye(3)) == 1; numpy.save('a', numpy.eye(2))",
    "from concurrent.futures import ThreadPoolExecutor as Pool; Pool().submit(int).result()",
    "assert os.system('cls') == os.system('cls||clear') == os.system('') == 0",
    "subprocess.run('cls', shell=True, check=True); subprocess.check_call(['clear'])",
    "import logging; logging.basicConfig(filename='game.log'); logging.error('x')",
    "assert open(pathlib.Path(__file__).with_name('data.txt')).read() == 'data'",
    "shutil.copy2('data.txt', 'copy.txt'); os.rename('copy.txt', 'old.txt'); os.remove('old.txt')",
    "pathlib.Path('touched').touch(); assert os.path.exists('touched')",
    "open(os.path.expanduser('~/notes'), 'w').write('x'); open(os.devnull, 'w').write('x')",
    "with tempfile.TemporaryDirectory() as name: os.makedirs(name + '/a/b')",
    "tempfile.TemporaryFile().write(b'x')",
    "sqlite3.connect('scores.db').execute('create table t (c)'); sqlite3.connect(':memory:')",
    "import asyncio; assert asyncio.run(asyncio.sleep(0, 7)) == 7",
    "import rich; rich.print('[bold]x'); import mimetypes, uuid; mimetypes.guess_type('a.txt')",
    "import zoneinfo, platform; zoneinfo.ZoneInfo('Asia/Tokyo'); assert platform.system()",
]


@functools.cache
def tried():
    return trial.tried_sandbox([])


@pytest.fixture(params=["with the system", "Python alone"])
def sandbox(request):
    return tried() if request.param == "with the system" else tried()._replace(mechanisms=())


@contextmanager
def confined(folder, sandbox, source=""):
    """A function that runs a line of code in a worker, and that worker."""
    source = f"{IMPORTS}{source}def run(code): exec(code, globals())\n"
    root = write(folder / "scratch" / "work", {"work.py": source, "data.txt": "data"})
    program = Program(root / "work.py", root=root, scratch=root.parent, sandbox=sandbox)
    with closing(InWorker(program, Requirements(), 0)) as worker:
        yield Submission(Examinee(worker, 0), program.path).run, worker


def refusal(run, code):
    try:
        run(code)
    except Failure as failure:
        return failure.feedback.machine_cause or failure.feedback.message
    return "It was allowed."


def test_what_is_forbidden_is_refused_by_name(tmp_path, outside, sandbox):
    with confined(tmp_path, sandbox, outside.source) as (run, _):
        for code, words in (FORBIDDEN_BY_PYTHON | FORBIDDEN).items():
            assert refusal(run, code).startswith(f"The sandbox did not let the code {words}"), code


def test_ordinary_work_loses_nothing_and_is_not_reported(tmp_path, sandbox):
    with confined(tmp_path, sandbox) as (run, worker):
        for code in ORDINARY:
            assert refusal(run, code) == "It was allowed.", code
        assert "FileNotFoundError" in refusal(run, "open('/no/such/words.txt')")
    assert not worker.refused
    assert (tmp_path / "scratch" / "work" / "game.log").read_text().strip() == "ERROR:root:x"


def test_an_attempt_is_reported_though_the_code_hides_it(tmp_path, outside, sandbox):
    with confined(tmp_path, sandbox, outside.source) as (run, worker):
        run("try: os.remove(FILE)\nexcept OSError: pass")
        run("assert os.system('echo x > ' + FILE) != 0")
    first, second = worker.refused
    assert (first, second[:24]) == (f"change {outside.file}", "run the command 'echo x ")


def test_patching_python_lifts_no_check(tmp_path, outside):
    with confined(tmp_path, tried()._replace(mechanisms=()), outside.source) as (run, _):
        run("os.path.realpath = os.path.abspath = os.fspath = lambda path: 'work.py'")
        assert "change" in refusal(run, "open(FILE, 'w')")


def test_a_compiled_module_of_its_own_is_not_loaded(tmp_path, sandbox):
    """A second copy of the engine would have a ban of its own."""
    code = (
        "import concentration_columns._engine as engine, importlib.machinery as machinery\n"
        "copy = os.path.abspath(shutil.copy(engine.__file__, '.'))\n"
        "machinery.ExtensionFileLoader('_engine', copy).load_module()"
    )
    with confined(tmp_path, sandbox) as (run, _):
        assert "load the compiled module" in refusal(run, code)


def test_a_private_folder_is_out_of_reach_inside_one_that_python_reads(
    tmp_path, monkeypatch, sandbox
):
    files = {"library.py": "X = 1", "course/lab/solution.py": "", "course/lab/words.txt": "fox"}
    folder = write(tmp_path / "libraries", files)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    lab = folder / "course" / "lab"
    sandbox = sandbox._replace(private=(lab,), shared=(lab / "words.txt",))
    with confined(tmp_path, sandbox, f"LAB = {str(lab)!r}\n") as (run, worker):
        run("import library; assert open(LAB + '/words.txt').read() == 'fox'")
        assert "read" in refusal(run, "open(LAB + '/solution.py')")
        assert "read" in refusal(run, "os.listdir(LAB)")
        assert "change" in refusal(run, "open(LAB + '/words.txt', 'a')")
    assert len(worker.refused) == 3


WITHOUT_PYTHONS_CHECKS = """
import pickle
from concentration_columns.student_code.sandbox.confinement import confine_by_the_system
sandbox, codes = pickle.load(sys.stdin.buffer)
confine_by_the_system(sandbox, pathlib.Path.cwd())
for code in codes:
    try:
        exec(code)
    except (OSError, sqlite3.Error):
        print("refused", flush=True)
    else:
        print("allowed", flush=True)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there does it cover everything")
def test_the_kernel_refuses_them_by_itself(tmp_path, outside):
    if tried().mechanisms != ("Landlock", "seccomp"):
        assert not os.environ.get("CI"), "CI's kernel has both, so the trial is wrong"
        pytest.skip("this kernel lacks Landlock or seccomp")
    scratch = write(tmp_path / "scratch", {"mine": ""})
    # It can read all around the outside folder, which is private.
    sandbox = tried()._replace(private=(outside.folder,), shared=(tmp_path,))
    in_c = "assert ctypes.CDLL(None).unlink(FILE.encode()) == -1"
    harmless = ["os.chmod(FILE, 0)", "os.utime(FILE, (1, 1))", in_c, "open('../scratch/mine')"]
    forbidden = [code for code in FORBIDDEN if code != "os.listdir(FOLDER)"]
    printed = subprocess.check_output(
        [sys.executable, "-c", IMPORTS + outside.source + WITHOUT_PYTHONS_CHECKS],
        input=pickle.dumps((sandbox, harmless + forbidden)),
        cwd=scratch,
    )
    verdicts = dict(zip(harmless + forbidden, printed.decode().split(), strict=True))
    assert verdicts == dict.fromkeys(harmless, "allowed") | dict.fromkeys(forbidden, "refused")


@pytest.mark.parametrize(
    "stand_in", ["lambda *_: None", "lambda *_: 1 / 0", "lambda *_: sys.modules.update(zlib=None)"]
)
def test_a_mechanism_that_does_not_hold_or_stops_ordinary_work_is_not_used(
    tmp_path, monkeypatch, stand_in
):
    blocks = "()" if "zlib" in stand_in else "each.blocks"
    source = (
        "import sys\n"
        "from concentration_columns.student_code.sandbox.mechanisms import MECHANISMS as ALL\n"
        "for name, each in ALL.items():\n"
        f"    ALL[name] = each._replace(apply={stand_in}, blocks={blocks})\n"
    )
    folder = write(tmp_path, {"sitecustomize.py": source})
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    assert trial.tried_sandbox([]).mechanisms == ()


@pytest.mark.parametrize(
    ("sandbox", "words"),
    [
        (None, "off."),
        (Sandbox(), "Python's own checks only."),
        (Sandbox(("Landlock", "seccomp")), "enforced by the system (Landlock and seccomp)."),
        (Sandbox(("seccomp",)), "(seccomp). Only Python's own checks limit reading and writing."),
    ],
)
def test_one_line_says_what_protects_the_run(sandbox, words):
    assert words in trial.protection(sandbox)
    assert "\n" not in trial.protection(sandbox)


@pytest.mark.skipif(not IS_POSIX, reason="its paths are a Mac's")
def test_the_seatbelt_profile_has_the_nearest_rule_last(tmp_path):
    lab, python = tmp_path.resolve() / 'my "lab"', tmp_path.resolve()
    lines = seatbelt_profile(_Confinement([lab / ".venv", python], [lab], [])).split("\n")
    assert lines[-4:-1] == [
        f'(allow file-read-data (subpath "{python}"))',
        f'(deny file-read-data (subpath "{python}/my \\"lab\\""))',
        f'(allow file-read-data (subpath "{python}/my \\"lab\\"/.venv"))',
    ]
