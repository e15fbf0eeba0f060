import re

import nbformat
from browser.site_visitor import TABLET, visiting
from notebooks.solving import NOTEBOOKS, solved
from solutions import edited

# Or the bots' lesson alone would take minutes.
FEWER_GAMES = {"1_000_000": "10_000", "games=200": "games=5", "games=50": "games=2"}
EVERY_PLAYER_IS_LIVE = (
    "return [...document.querySelectorAll('.cc-still')].every((e) => !e.offsetParent)"
)
PHONE = {"width": 360, "height": 660, "deviceScaleFactor": 1, "mobile": True}
OUT_OF_SIGHT = """
arguments[0].scrollIntoView();
return [...arguments[0].querySelectorAll("td, button")].filter((part) => {
    const { right, bottom } = part.getBoundingClientRect();
    return !part.contains(document.elementFromPoint(right - 4, bottom - 4));
}).map((part) => part.outerHTML);
"""


def test_both_games_and_a_player_by_touch_on_a_tablet_and_a_phone(host, downloads):
    with visiting("chromium", downloads, tablet=True) as student:
        student.driver.get(host.site)
        assert student.script("return document.documentElement.scrollWidth") <= TABLET["width"]
        student.tap(student.labelled("Play Concentration"))
        student.tap(student.find(".cc-game [data-position='0']"))
        student.sees("find the matching tile", ".cc-game")
        student.tap(student.find(".cc-game [data-position='1']"))
        student.until(lambda: re.search(r"Turns\s*1", student.find(".cc-game").text))
        edge = "return arguments[0].getBoundingClientRect().right"
        for needed in (student.find(".cc-game"), student.labelled("Stop Python")):
            assert student.script(edge, needed) <= TABLET["width"]
        bar, notebook = student.find("#cc-bar").rect, student.find("#main").rect
        assert (notebook["y"], notebook["y"] + notebook["height"]) == (
            bar["height"],
            TABLET["height"],
        )

        student.run("columns = cc.ColumnsGame(seed=1); columns")
        student.tap(student.labelled("Drop"))
        student.until(lambda: student.run("columns.pieces") == "1")

        student.run(edited("columns_game", "cc.play(Game(", "cc.play(own := Game("))
        drops = "//button[contains(., 'Drop')]"
        student.until(lambda: len(student.driver.find_elements("xpath", drops)) == 2, "their game")
        student.tap(student.driver.find_elements("xpath", drops)[1])
        blocks = "sum(cell != '.' for row in own.board.grid for cell in row) + own.score // 10"
        student.until(lambda: student.run(blocks) == "3", "their piece to land")

        student.run("cc.step_cascade(cc.BlockManager.from_text('... ... bb.'), 'aab', 2)")
        student.tap(student.labelled("Next ›"))
        student.sees("lands", ".cc-player:not(.cc-game)")

        student.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)
        for game in student.script("return [...document.querySelectorAll('.cc-game')]"):
            assert student.script(OUT_OF_SIGHT, game) == []


def test_stored_printing_reads_as_it_was_printed(host, downloads):
    """In a lesson that has not been run yet, and in a notebook from a student's own computer."""

    def streams(cells):
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        return [output["text"] for output in outputs if output["output_type"] == "stream"]

    def check_shown(lesson):
        stored = streams(nbformat.read(NOTEBOOKS / lesson, 4).cells)
        assert any(text.count("\n") > 1 for text in stored)
        assert streams(student.script("return panel.model.toJSON().cells")) == stored

    with visiting("chromium", downloads) as student:
        student.open(host.site, "A tour of two games")
        check_shown("1_tour.ipynb")
        student.bring_back(NOTEBOOKS / "6_bots.ipynb")
        student.question().accept()
        student.sees("This is now 6_bots.ipynb", "#cc-bar")
        check_shown("6_bots.ipynb")


def test_the_seven_lessons_run_solved(host, downloads):
    """In one Python, emptied between lessons, to save six starts."""
    with visiting("chromium", downloads) as student:
        student.open(host.site, "A tour of two games")
        for path in sorted(NOTEBOOKS.glob("*.ipynb")):
            lesson = solved(path)
            lesson.cells.append(nbformat.v4.new_code_cell("%reset -f\nprint('the end')"))
            for cell in lesson.cells:
                cell.get("outputs", []).clear()
                for many, few in FEWER_GAMES.items():
                    cell.source = cell.source.replace(many, few)
            student.script("panel.model.fromJSON(arguments[0])", lesson)
            student.run_all()
            outputs = student.outputs()
            assert outputs[-1] == "the end", [text for text in outputs if "Error" in text]
            student.until(lambda: student.script(EVERY_PLAYER_IS_LIVE), "every player to be live")
            marks = re.findall(r"([\d.]+) of ([\d.]+) point", "".join(outputs))
            assert all(score == most for score, most in marks), outputs
            assert marks or path.name.startswith("6")
            assert ("as good as a player can be" in "".join(outputs)) == path.name.startswith("6")

        student.start("print('one', 2); print(input('Name? ') * 2)")
        student.find(".jp-Stdin-input").send_keys("ab\n")
        student.sees("abab")
        assert re.match(r"one 2\s*Name", student.outputs()[-1])
        student.start("import concentration_columns as cc; cc.simulate_columns('random', 10**7)")
        student.find(".jp-OutputArea progress")
        assert host.elsewhere == []
