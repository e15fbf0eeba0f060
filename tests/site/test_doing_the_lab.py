"""From the front page to the instructor's grades, in each browser."""

import ast
import contextlib
import io
import re

import pytest
from browser.site_visitor import visiting
from browser.static_host import serving
from course.classroom import run, scores_of
from solutions import replaced

SEEDED = """
import concentration_columns as cc
print([tile.image for tile in cc.Board(4, seed=2**40 + 7).game_board])
print(cc.simulate_concentration("memory", 8, 20, seed=2**63, memory=3).turns)
print(cc.simulate_columns("lookahead", 5, seed=1, max_pieces=100).scores)
print(cc.simulate_columns(lambda view: view.rng.choice(view.moves), 5, seed=1).scores)
"""
# For a built-in check, the exercise and the instructor's test.
SLIPS = ("len(line) >= ", "len(line) > ", "longest = 0", "longest = 1", "int(input(", "str(input(")


def on_a_desktop(code):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    return printed.getvalue().strip()


def fill_in(student, solution):
    """Puts the class in its cell, with what goes above it, and the rest in main's."""
    body = ast.parse(solution).body
    (cut,) = (node.end_lineno for node in body if isinstance(node, ast.ClassDef))
    lines = solution.split("\n")
    parts = {"class BlockManager": lines[:cut], "def main(": lines[cut : body[-1].lineno - 1]}
    for number, source in student.code_cells():
        for start in filter(lambda start: start in source, parts):
            student.write(number, "\n".join(parts[start]))


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_a_lab_to_full_marks(browser, host, instructors_lab, downloads, tmp_path):
    right = (instructors_lab / "solution.py").read_text("utf-8")
    with visiting(browser, downloads) as student:
        student.open(host.site, "Open the Columns lab")
        assert "pytest" not in "".join(student.sources())
        assert "Press **Download my work**" in student.sources()[-1]
        student.sees("Not downloaded yet", "#cc-downloaded")
        slip = replaced(right, SLIPS)
        line = slip[: slip.index("len(line) > ")].count("\n") + 1
        fill_in(student, slip)
        student.run_all()
        shown = "".join(student.outputs())
        assert re.search(rf"Hint: .*line {line}\.", shown)
        assert "longest_line: 0 of 10" in shown, shown
        assert "asking: 0 of 3" in shown, shown
        wrong = "[step.line for step in cc.step_code(BlockManager) if step.differs][0]"
        assert student.run(f"print({wrong})") == "if len(line) > LINE_LENGTH:"
        student.find(".jp-CodeCell .cm-lineNumbers")
        student.sees("Your score has gone up", "#cc-bar")
        student.download("Download it now")
        student.sees("Your latest work is downloaded", "#cc-downloaded")
        fill_in(student, right)
        student.sees("Changed since your last download", "#cc-downloaded")
        student.run_all()
        assert "Total: 113 of 113 points" in "".join(student.outputs())
        student.sees("Your score has gone up", "#cc-bar")
        for earlier in downloads.iterdir():
            earlier.unlink()
        handed_in = student.download()
        student.run("cc.check(BlockManager)")
        assert "gone up" not in student.find("#cc-bar").text
        assert student.run(SEEDED) == on_a_desktop(SEEDED)

        assert host.elsewhere == []
        # The host has nothing outside the site's own path. A browser asks for the icon unbidden.
        assert {path for path, status in host.requests if status >= 400} <= {"/favicon.ico"}
        # The watch does see a request to another host, even from Python's worker.
        with serving(tmp_path) as other:
            student.run(f"import js; await js.fetch('{other.address}/downloads/')")
            student.until(lambda: host.elsewhere, "a report of the request")

    assert handed_in.name == "assignment.ipynb"
    (tmp_path / "class" / "student01").mkdir(parents=True)
    handed_in.rename(tmp_path / "class" / "student01" / handed_in.name)
    run("grade", instructors_lab, tmp_path / "class", "--out", tmp_path / "grades")
    assert scores_of(tmp_path / "grades") == {"student01": "115"}
