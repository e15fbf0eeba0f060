"""The lessons in JupyterLab, with a beginner's slips."""

import re
from contextlib import contextmanager

import nbformat
from browser.jupyter_lab import PATIENCE_SECONDS
from notebooks.solving import path_of, read, solved
from playwright.sync_api import expect


class OpenLesson:
    """Its cells go by their ids."""

    def __init__(self, lab, page, notebook):
        self.lab, self.page = lab, page
        self._sources = {cell.id: cell.source for cell in notebook.cells}

    def cell(self, name):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(list(self._sources).index(name))

    def output(self, name):
        return self.cell(name).locator(".jp-Cell-outputArea")

    def run(self, name, old="", new=""):
        assert old in self._sources[name]
        source = self._sources[name].replace(old, new)
        return self.lab.run(self.page, list(self._sources).index(name), source)


@contextmanager
def opened(lab, notebook, name):
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    nbformat.write(notebook, lab.folder / f"{name}.ipynb")
    page = lab.open(f"{name}.ipynb")
    yield OpenLesson(lab, page, notebook)
    lab.close(page)


def test_shift_enter_after_playing_keeps_the_tours_game(lab):
    with opened(lab, read(path_of(1)), "tour") as lesson:
        for name in ("cell-1", "deal", "play-1"):
            lesson.run(name)
        game = lesson.output("play-1").locator(".cc-game")
        game.locator("[data-position='0']").click()
        expect(game).to_contain_text("find the matching tile")
        game.locator("[data-position='1']").click()
        expect(game).to_contain_text(re.compile(r"Turns\s*1"))
        lesson.page.keyboard.press("Shift+Enter")
        expect(lesson.cell("play-2")).to_have_class(re.compile("jp-mod-active"))
        expect(lesson.run("play-5")).to_contain_text("(1, 0)")
        lesson.run("deal-for-two")
        expect(lesson.run("play-for-two").locator(".cc-game")).to_contain_text("Ada: pick a tile")


def test_a_class_with_a_syntax_error_is_not_marked_or_stepped(lab):
    with opened(lab, solved(path_of(4)), "manager") as lesson:
        lesson.run("cell-1")
        expect(lesson.run("manager")).to_contain_text("points")
        expect(lesson.run("manager", "matches = set()", "matches = (")).not_to_contain_text(
            "points"
        )
        expect(lesson.run("step-mine")).to_contain_text("has a syntax error")


def test_a_report_opens_with_the_failure_and_its_hint(lab):
    with opened(lab, solved(path_of(3)), "report") as lesson:
        lesson.run("cell-1")
        report = lesson.run(
            "board", "self.number_of_tiles_face_up -= 2", "self.number_of_tiles_face_up -= 1"
        )
        expect(report.locator("code").first).to_have_text("self.number_of_tiles_face_up -= 1")
        text = report.locator(".jp-OutputArea-output").inner_text().strip()
        assert text.startswith("✗ check_match")
        assert text.index("Hint:") < text.index("✓")
        assert "`" not in text
        report = lesson.run("board", "class Board:", "class board:")
        expect(report).to_contain_text("Python still has an earlier Board")
        expect(report).not_to_contain_text("points")


def test_run_all_survives_endless_printing_and_the_stepper_finds_a_missing_diagonal(lab):
    notebook = solved(path_of(5))
    for cell in notebook.cells:
        cell.source = cell.source.replace(", (-1, 1)]", "]")
        cell.source = cell.source.replace("def main():", "def main():\n    while True: print(1)")
    # The search for a hint is the slow part, and has tests of its own.
    no_hints = "\nimport functools\ncc.check = functools.partial(cc.check, hints=False)"
    notebook.cells[1].source += no_hints
    with opened(lab, notebook, "cascade") as lesson:
        lab.run_all(lesson.page)
        expect(lesson.output("cell-42")).to_contain_text("to run forever")
        expect(lesson.output("further")).to_contain_text("[3, 3, 3, 3]")
        player = lesson.output("cell-32").locator(".cc-player")
        player.get_by_role("button", name="Last").click()
        expect(player).to_contain_text("misses this diagonal ↗ line")


def test_interrupting_a_check_shows_a_line_or_two(lab):
    source = (
        "import pathlib, threading, concentration_columns as cc\n"
        "class Mine:\n"
        "    def __init__(self, *args):\n"
        "        pathlib.Path('started').touch()\n"
        "        threading.Event().wait()\n"
        "cc.check(Mine, 'constructor')"
    )
    page = lab.open(lab.write("interrupted", [source]))
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-cell') }")
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[*]:")
    for _ in range(PATIENCE_SECONDS * 10):
        if (lab.folder / "started").exists():
            break
        page.wait_for_timeout(100)
    lab.command(page, "notebook:interrupt-kernel")
    expect(lab.cell(page, 0)).to_contain_text("Interrupted")
    assert len(lab.cell(page, 0).inner_text().splitlines()) < 6
    lab.close(page)


def test_a_closed_answer_is_a_box_apart_from_the_text_after_it(lab):
    with opened(lab, read(path_of(6)), "bots") as lesson:
        expect(lesson.cell("cell-6").locator("details")).to_have_css("border-top-style", "solid")
        expect(lesson.cell("cell-6")).not_to_contain_text("The built-in bot")
