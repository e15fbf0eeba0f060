"""Both games, played in a real JupyterLab."""

import re
from pathlib import Path

import concentration_columns as cc
import nbformat
import pytest
from display import own_games
from display.positions import about_to_chain
from playwright.sync_api import expect

SETUP = "import concentration_columns as cc\n"


@pytest.fixture(scope="module")
def page(lab):
    """One notebook for every test, since opening one is the slow part."""
    page = lab.open(lab.write("games", ["", "", "'a cell to lose'"]))
    yield page
    lab.close(page)


def start(lab, page, making):
    game = lab.run(page, 0, f"{SETUP}game = {making}\ngame").locator(".cc-game")
    expect(game).to_be_visible()
    return game


def python_says(lab, page, expression):
    output = lab.run(page, 1, f"print({expression}, end='|')")
    expect(output).to_contain_text("|")
    return output.inner_text().strip().removesuffix("|")


def expect_board(page, game, twin):
    drawn = cc.show(twin)._repr_html_()
    page.wait_for_function(
        """([board, html]) => {
            const wanted = Object.assign(document.createElement("div"), { innerHTML: html });
            return board.innerHTML === wanted.innerHTML;
        }""",
        arg=[game.locator(".cc-board").element_handle(), drawn],
    )


def keep_messages(game):
    """Passing messages are noted as they appear, so that a slow test cannot miss one."""
    game.evaluate(
        """(game) => {
            const message = game.querySelector(".cc-message");
            const board = game.querySelector(".cc-board");
            window.seen = [];
            new MutationObserver(() => {
                window.seen.push([message.textContent, board.textContent]);
            }).observe(message, { childList: true });
        }"""
    )
    return lambda: game.evaluate("() => window.seen")


def test_concentration_is_played_by_mouse_and_keys(lab, page):
    # Spelled so that the images are not in the page as the cell's own text.
    images = "[word[::-1] for word in ('kay', 'ume', 'ume', 'kay')]"
    game = start(lab, page, f"cc.ConcentrationGame(cc.Board.from_images({images}), ['<b>', '$x$'])")
    message, seen = game.locator(".cc-message"), keep_messages(game)
    expect(message).to_have_text("<b>: pick a tile.")
    expect(lab.cell(page, 0).locator("table:visible")).to_have_count(1)
    assert not re.search("yak|emu", lab.cell(page, 0).inner_html())

    game.locator("[data-position='0']").click()
    expect(game).to_contain_text("yak")
    assert "emu" not in lab.cell(page, 0).inner_html()
    game.locator("[data-position='1']").click()
    expect(message).to_have_text("$x$: pick a tile.")
    assert any("No match" in text and "yak" in board and "emu" in board for text, board in seen())
    assert not re.search("yak|emu", lab.cell(page, 0).inner_html())

    for key in ("Space", "ArrowDown", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(message).to_have_text("$x$: a pair! Pick another tile.")
    assert python_says(lab, page, "game.history, game.scores") == "[0, 1, 1, 2] [0, 1]"

    python_says(lab, page, "game.flip(0)")
    expect(message).to_have_text("$x$: now find the matching tile.")
    game.locator("[data-position='3']").click()
    expect(message).to_have_text("$x$ wins with 2 pairs.")
    game.get_by_role("button", name="Undo").click()
    expect(message).to_have_text("$x$: now find the matching tile.")

    steps = lab.run(page, 1, "cc.step_game(game)")
    steps.get_by_role("button", name="Last").click()
    expect(steps.locator(".cc-stage")).to_contain_text("$x$ flips tile 0, which shows 'yak'.")


def test_columns_is_steered_by_keys_and_buttons_and_jupyter_sees_none_of_it(lab, page):
    game, twin = start(lab, page, "cc.ColumnsGame(seed=1)"), cc.ColumnsGame(seed=1)
    game.locator(".cc-board").click()
    keys = {"ArrowLeft": "left", "ArrowUp": "cycle", "ArrowDown": "soft_drop", "Space": "hard_drop"}
    for key, method in [*keys.items(), ("ArrowRight", "right"), ("u", "undo")]:
        page.keyboard.press(key)
        getattr(twin, method)()
        expect_board(page, game, twin)
    for key in "ddxabm":
        page.keyboard.press(key)
    buttons = {"Right": "right", "Cycle": "cycle", "Down": "soft_drop", "Drop": "hard_drop"}
    for name, method in [*buttons.items(), ("Left", "left")]:
        game.get_by_role("button", name=name).click()
        getattr(twin, method)()
        expect_board(page, game, twin)
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(3)
    expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(3)
    expect(game).to_be_focused()
    assert cc.ColumnsGame.from_json(python_says(lab, page, "game.to_json()")) == twin


def test_a_cascade_is_shown_round_by_round(lab, page):
    twin = about_to_chain()
    game = start(lab, page, f"cc.ColumnsGame.from_json({twin.to_json()!r})")
    seen, outcome = keep_messages(game), twin.hard_drop()
    game.get_by_role("button", name="Drop").click()
    expect(game).to_contain_text(f"earns {outcome.points} points")
    lit = [board.count("*") for text, board in seen() if text.startswith("Round")]
    assert lit == outcome.rounds
    expect_board(page, game, twin)


def test_the_piece_falls_once_started_and_leaving_the_game_pauses_it(lab, page):
    game = start(lab, page, "cc.ColumnsGame(rows=2, cols=1, symbols=26, seed=1)")
    game.get_by_role("button", name="Start").click()
    expect(game).to_contain_text("Game over")
    assert python_says(lab, page, "game.game_over") == "True"

    game = start(lab, page, "cc.ColumnsGame(rows=28, seed=1)")
    game.locator(".cc-board").click()
    page.keyboard.press("p")
    expect(game.get_by_role("button", name="Pause")).to_be_visible()
    page.locator(".jp-Notebook .cm-content").first.click()
    expect(game.get_by_role("button", name="Start")).to_be_visible()


def test_the_whole_of_columns_is_in_sight_at_once_and_it_pauses_out_of_sight(lab, page):
    lab.run(page, 2, "print('\\n' * 90)")
    game = start(lab, page, "cc.ColumnsGame(seed=1)")
    game.get_by_role("button", name="Start").click()
    expect(game).to_be_in_viewport(ratio=0.99)
    expect(game.get_by_role("button", name="Pause")).to_be_visible()
    page.mouse.wheel(0, 1000)
    expect(game.get_by_role("button", name="Start")).to_be_visible()
    expect(game).to_be_focused()
    expect(game).not_to_contain_text("Game over")


@pytest.mark.parametrize("making", ["cc.ColumnsGame()", "cc.step_fill_board(cc.Board(6))"])
def test_shift_enter_leaves_the_whole_game_or_player_in_sight(lab, page, making):
    lab.run(page, 2, "print('\\n' * 90)")
    game = lab.run(page, 0, SETUP + making).locator(".cc-player")
    game.evaluate("(game) => game.classList.add('earlier')")
    game.locator(".cc-title").click()
    page.keyboard.press("Shift+Enter")
    expect(lab.cell(page, 0).locator(".cc-player:not(.earlier)")).to_be_visible()
    expect(page.locator(".jp-Notebook .jp-Cell").nth(1)).to_have_class(re.compile("jp-mod-active"))
    # The notebook's own scrolling is over by then.
    page.wait_for_timeout(500)
    expect(game).to_be_in_viewport(ratio=0.99, timeout=5000)


def test_new_game_asks_twice_during_a_game_and_reaches_the_variable(lab, page):
    game = start(lab, page, "cc.ColumnsGame(seed=1)")
    game.get_by_role("button", name="Drop").click()
    twin = cc.ColumnsGame(seed=1)
    twin.hard_drop()
    expect_board(page, game, twin)
    game.get_by_role("button", name="New game").click()
    expect(game).to_contain_text("Press New game again")
    assert python_says(lab, page, "game.pieces") == "1"
    game.get_by_role("button", name="New game").click()
    expect(game).to_contain_text("equal blocks in a line")
    fresh = cc.ColumnsGame.from_json(python_says(lab, page, "game.to_json()"))
    assert (fresh.pieces, fresh.seed == 1) == (0, False)
    expect_board(page, game, fresh)


@pytest.mark.parametrize("twin", [cc.ColumnsGame(seed=1), about_to_chain()], ids=["plain", "chain"])
def test_keys_pressed_just_after_a_landing_steer_the_next_piece(lab, page, twin):
    game = start(lab, page, f"cc.ColumnsGame.from_json({twin.to_json()!r})")
    # All at once, so that none can wait for Python's answer to the one before.
    game.evaluate(
        """(game) => [" ", "ArrowLeft", "ArrowUp", " ", "ArrowRight"].forEach(
            (key) => game.dispatchEvent(new KeyboardEvent("keydown", { key }))
        )"""
    )
    for method in ("hard_drop", "left", "cycle", "hard_drop", "right"):
        getattr(twin, method)()
    expect_board(page, game, twin)


def test_the_cursor_shows_as_soon_as_concentration_has_the_keys(lab, page):
    game = start(lab, page, "cc.ConcentrationGame(cc.Board(4))")
    game.locator(".cc-title").click()
    expect(game.locator("[data-position='0']")).to_have_css("outline-style", "dashed")


@pytest.mark.parametrize("making", ["cc.ColumnsGame()", "cc.step_fill_board(cc.Board(2))"])
def test_escape_gives_the_keys_back_to_the_notebook(lab, page, making):
    widget = lab.run(page, 0, SETUP + making).locator(".cc-player")
    widget.locator(".cc-title").click()
    page.keyboard.press("Escape")
    expect(widget).not_to_be_focused()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".jp-Notebook .jp-Cell").nth(1)).to_have_class(re.compile("jp-mod-active"))


def test_an_untrusted_notebook_keeps_its_games_and_histogram(lab):
    results = cc.simulate_concentration("perfect", games=100, seed=1)
    subjects = [cc.ColumnsGame(seed=1), cc.ConcentrationGame(cc.Board(4)), results]
    path = lab.folder / lab.write("untrusted", [""] * len(subjects))
    notebook = nbformat.read(path, as_version=4)
    for cell, subject in zip(notebook.cells, subjects, strict=True):
        cell.outputs = [
            nbformat.v4.new_output("display_data", {"text/html": subject._repr_html_()})
        ]
    nbformat.write(notebook, path)
    page = lab.open(path.name)
    expect(lab.cell(page, 0)).to_contain_text("Score")
    expect(lab.cell(page, 1).locator("td", has_text="15")).to_have_css(
        "background-color", "rgb(59, 95, 168)"
    )
    commonest = max(set(results.turns), key=results.turns.count)
    tallest = lab.cell(page, 2).locator(f"[title^='{commonest} turns'] div")
    expect(tallest).to_have_css("height", "130px")
    expect(page.locator(".jp-Notebook .jp-OutputArea-output.jp-mod-trusted")).to_have_count(0)
    lab.close(page)


def test_a_students_own_game_is_played_and_a_crash_stops_it_beside_the_board(lab, page):
    source = Path(own_games.__file__).read_text("utf-8")
    game = lab.run(page, 0, f"{source}\ngame = Crashing()\ncc.play(game)").locator(".cc-game")
    game.get_by_role("button", name="Drop").click()
    expect(game.get_by_role("button", name=re.compile("Undo|New game"))).to_have_count(0)
    game.get_by_role("button", name="Start").click()
    page.keyboard.press("ArrowUp")
    expect(game.locator(".cc-notes")).to_contain_text("self.piece[0] = self.piece[3]")
    expect(game.locator(".cc-notes")).to_contain_text("cycling <b>")
    expect(game.get_by_role("button", name="Start")).to_be_visible()
    assert python_says(lab, page, "game.board.height(1)") == "3"
