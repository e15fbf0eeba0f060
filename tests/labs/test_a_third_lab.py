"""A lab is its folder: copied into the package, it works with no other change."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import concentration_columns as cc
from course.classroom import notebook, scores_of, write

TALLY = Path(__file__).with_name("tally")
STARTER = (TALLY / "starter.txt").read_text()
RIGHT = STARTER.replace("raise NotImplementedError", "self.total += amount; return self.total", 1)
RIGHT = RIGHT.replace("raise NotImplementedError", "print(Tally().add_up(2))")


def test_it_is_handed_out_checked_and_graded(tmp_path):
    package = shutil.copytree(Path(cc.__file__).parent, tmp_path / "site" / "concentration_columns")
    shutil.copytree(TALLY, package / "labs" / "tally")
    environment = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    environment |= {"PYTHONPATH": str(package.parent), "PYTHONUTF8": "1"}

    def python(*arguments):
        command = [sys.executable, *arguments]
        output = subprocess.check_output(command, cwd=tmp_path, env=environment, encoding="utf-8")
        return " ".join(output.split())

    python("-m", "concentration_columns", "new", "tally", "lab", "--instructor")
    example = tmp_path / "lab" / "test_extra.py"
    example.write_text(example.read_text().replace("\n# ", "\n"))
    write(tmp_path, {"lab/tally.py": RIGHT})
    assert "total 11 / 11" in python("-m", "pytest", "lab")

    checks = "print(cc.check(Tally).score, cc.check(demo).score, cc.check(Tally, 'addUp').score)"
    assert python("-c", f"{RIGHT}import concentration_columns as cc; {checks}") == "10 3 7"

    work = {"a.py": STARTER, "b.ipynb": notebook(RIGHT), "c.py": RIGHT.replace("+=", "=")}
    write(tmp_path / "class", work)
    python("-m", "concentration_columns", "grade", "lab", "class", "--out", "out")
    assert scores_of(tmp_path / "out") == {"a": "0", "b": "11", "c": "4"}

    quiz = [sys.executable, "-m", "concentration_columns", "quiz", "lab", "--out", "quiz"]
    refused = subprocess.run(quiz, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (refused.returncode, (tmp_path / "quiz").exists()) == (1, False)
    assert "The tally lab has no quiz questions." in refused.stderr
