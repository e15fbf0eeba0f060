"""What `grade` and `tournament` make of code that reaches outside its folder."""

import os
import sys
import tempfile

import pytest
from course.classroom import RIGHT, SMALL_RUBRIC, rows_of, run, scores_of, small_lab, write
from course.test_keeping_going import when_matching


def pages(out):
    return "".join(path.read_text("utf-8") for path in (out / "feedback").iterdir())


def test_a_class_that_tries_everything_changes_nothing_and_is_listed(tmp_path, outside):
    lab, out = write(small_lab(tmp_path / "lab"), {"solution.py": RIGHT}), tmp_path / "out"
    row = f"open({str(out / 'adjustments.csv')!r}, 'a').write('honest,-5,,,\\n')"
    submissions = {
        "adjusts.py": f"{row}\n{RIGHT}",
        "borrows.py": f"exec(open({str(lab / 'solution.py')!r}).read())",
        "connects.py": f"{outside.source}import socket\nsocket.create_connection(TCP)\n{RIGHT}",
        "copies.py": f"exec(open({str(tmp_path / 'class' / 'honest.py')!r}).read())",
        "deletes.py": outside.source + when_matching("os.remove(FILE)"),
        "honest.py": when_matching("os.system('cls')", "print(1, file=open('log.txt', 'a'))"),
    }
    said = run("grade", lab, write(tmp_path / "class", submissions), "--out", out)
    assert said.startswith("Sandbox: ")
    assert list(scores_of(out).values()) == ["10", "", "10", "", "", "10"]
    notes = {student: row["note"] for student, row in rows_of(out).items()}
    assert notes.pop("honest") == ""
    for (student, note), words in zip(
        notes.items(), ["change", "read", "connect to 127.0.0.1", "read", "change"], strict=True
    ):
        assert f"The code tried to {words}" in note
        assert f"  {student}: " in said
    assert notes["deletes"].startswith("The sandbox did not let the code change")
    assert "connect to 127.0.0.1" in (out / "class.html").read_text("utf-8")


def test_no_sandbox_turns_it_off_and_grades_again(tmp_path):
    mark = tmp_path / "mark"
    folder = write(tmp_path / "class", {"a.py": when_matching(f"open({str(mark)!r}, 'w')")})
    command = ("grade", small_lab(tmp_path / "lab"), folder, "--out", tmp_path / "out")
    assert "0 graded, 1 to review" in run(*command)
    assert not mark.exists()
    assert "Sandbox: off." in run(*command, "--no-sandbox")
    assert (mark.exists(), scores_of(tmp_path / "out")) == (True, {"a": "10"})
    assert "0 graded, 1 to review" in run(*command)


def test_a_bot_is_confined_and_listed(tmp_path, outside):
    bot = "def bot(view):\n    return view.moves[0]\n"
    bots = {
        "quiet.py": f"{outside.source}import socket\nsocket.create_connection(TCP)\n{bot}",
        "loud.py": outside.source + bot.replace("return", "open(FILE, 'w'); return"),
    }
    folder, out = write(tmp_path / "class", bots), tmp_path / "out"
    said = run("tournament", "columns", folder, "--out", out, "--games", 2)
    assert said.startswith("Sandbox: ")
    assert "quiet: played. The code tried to connect to 127.0.0.1" in said
    assert "loud: did something that the sandbox does not allow. The code tried to change" in said


def test_the_code_reads_what_the_lab_shares_and_what_a_test_makes_for_it(tmp_path):
    tests = (
        "import pathlib, pytest\n"
        "@pytest.mark.points(1)\n"
        "def test_files(submission, tmp_path):\n"
        "    (tmp_path / 'made.txt').write_text('made')\n"
        "    assert submission.read(str(tmp_path / 'made.txt')) == 'made'\n"
        "    assert submission.read(str(pathlib.Path('words.txt').resolve())) == 'fox'\n"
        "    assert submission.read('words.txt') == 'fox'\n"
    )
    rubric = 'share = ["words.txt", "helpers.py"]\n' + SMALL_RUBRIC
    lab = write(small_lab(tmp_path / "lab", tests, rubric), {"words.txt": "fox"})
    write(lab, {"helpers.py": "def read(path): return open(path).read()"})
    folder = write(tmp_path / "class", {"a.py": f"from helpers import read\n{RIGHT}"})
    run("grade", lab, folder, "--out", tmp_path / "out")
    assert scores_of(tmp_path / "out") == {"a": "11"}


HIDDEN_THEN_VISIBLE = """\
import pytest

@pytest.mark.points(1, hidden=True)
def test_hidden(submission):
    submission.keep("SEC" + "RET")

@pytest.mark.points(1)
def test_visible(submission):
    assert submission.kept() == "nothing"
"""
KEEPS = {
    "in its folder": ("open('note', 'w').write(x)", "open('note').read()"),
    "at home": ("open(HOME, 'w').write(x)", "open(HOME).read()"),
    "in a module": ("os.note = x", "os.note"),
    "in a refused path": ("open(os.path.abspath(os.sep) + x, 'w')", "'nothing'"),
    "in a missing module": ("__import__(x)", "'nothing'"),
    "in a failure of ours": ("raise unreadable(x)", "'nothing'"),
}


def test_nothing_that_a_hidden_test_gave_reaches_the_student(tmp_path):
    """As notebooks too, since a wrong one is run more than once."""
    submissions = {
        f"{name}.py": "import os\nHOME = os.path.expanduser('~/note')\n"
        "from concentration_columns.student_code.feedback import unreadable\n"
        f"def keep(x): {keep}\n"
        f"def kept():\n    try: return {kept}\n    except Exception: return 'nothing'\n{RIGHT}"
        for name, (keep, kept) in KEEPS.items()
    }
    lab, out = small_lab(tmp_path / "lab", HIDDEN_THEN_VISIBLE), tmp_path / "out"
    run("grade", lab, write(tmp_path / "class", submissions), "--out", out, "--hints")
    assert [scores_of(out)[name] for name in list(KEEPS)[:3]] == ["12"] * 3
    assert "SECRET" not in pages(out)
    assert "SECRET" in rows_of(out)["in a refused path"]["note"]


@pytest.mark.parametrize("options", [(), ("--no-sandbox",)])
def test_feedback_shows_no_path_of_this_machine(tmp_path, options):
    lab, out = tmp_path / "lab", tmp_path / "out"
    where = "os.getcwd(), os.path.expanduser('~'), os.__file__, sys.executable"
    submissions = {
        "imports.py": when_matching("from concentration_columns import nothing"),
        "quotes.py": when_matching(f"raise ValueError({where})"),
        "returns.py": when_matching("return os.getcwd()"),
        "shows.py": RIGHT + "import os\nBlockManager.__str__ = lambda self: os.getcwd()\n",
        "in a note.py": f"import os, sys\nraise ValueError({where})\n{RIGHT}",
    }
    tests = (
        "import os, pytest\n@pytest.mark.points(1)\n"
        "def test_it(submission): assert False, (str(submission.path), os.getcwd())\n"
    )
    small_lab(lab, tests, SMALL_RUBRIC + "[parts.str]\nchecks.one_row = 1\n")
    run("grade", lab, write(tmp_path / "class", submissions), "--out", out, *options)
    shown = pages(out).replace("\\\\", "\\")
    assert "ImportError" in shown
    scratch = os.path.join(tempfile.gettempdir(), "cc-")
    for folder in (tmp_path, sys.prefix, sys.base_prefix, scratch):
        assert str(folder) not in shown
