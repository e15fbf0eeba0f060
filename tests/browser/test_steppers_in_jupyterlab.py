import re
import shutil

import nbformat
import pytest
from notebooks.solving import NOTEBOOKS
from playwright.sync_api import expect

CELLS = [
    "import concentration_columns as cc\n"
    "chain = cc.BlockManager.from_text('c.... b..a. c.cbc babac bccab abcbc')\n"
    "cc.step_cascade(chain, 'bbc', 1)",
    "cc.step_fill_board(cc.Board(6, seed=1))",
    "cc.step_check_match(cc.Board.from_images(['<b>&', '$x$', '$x$', '<b>&']), 1, 2)",
    "class Mine:\n"
    "    grid = [list(row) for row in chain.grid]\n"
    "    def add_piece(self, piece, column):\n"
    "        while self.grid: pass\n"
    "cc.step_cascade(Mine(), 'bbc', 1)",
    "cc.step_check_match(cc.Board.from_images(['<b>&', '$x$', '$x$', '<b>&']), 0, 1)[3]",
]
CASCADE, DEAL, TURN, OWN_CODE, ONE_STEP = range(len(CELLS))
BLUE_BLOCK = "rgb(142, 201, 255)"


@pytest.fixture(scope="module")
def page(lab):
    page = lab.open(lab.write("steppers", CELLS))
    lab.run_all(page)
    expect(page.locator(".cc-player")).to_have_count(4)
    return page


@pytest.fixture(scope="module")
def saved(lab, page):
    """The notebook as JupyterLab saves it once it has been run."""
    lab.command(page, "docmanager:save")
    return lab.folder / "steppers.ipynb"


def player(lab, page, cell):
    found = lab.cell(page, cell).locator(".cc-player")
    press(found, "First")
    return found


def press(player, name):
    # Forced, because a button at the end of its travel calls itself disabled.
    player.get_by_role("button", name=name).click(force=True)


def expect_step(player, number, words=""):
    expect(player.locator(".cc-counter")).to_have_text(re.compile(f"^Step {number} of"))
    expect(player.locator(".cc-stage")).to_contain_text(words)


def test_the_buttons_and_the_slider_step_a_cascade(lab, page):
    cascade = player(lab, page, CASCADE)
    press(cascade, "Next")
    expect_step(cascade, 1, "lands in column 1")
    press(cascade, "Last")
    expect_step(cascade, 15, "counts = [3, 3, 3, 3]")
    press(cascade, "Back")
    expect_step(cascade, 14, "▸If there is none, stop.")
    cascade.get_by_role("slider").fill("11")
    expect_step(cascade, 11, "diagonal ↘ line")
    expect(lab.cell(page, CASCADE).get_by_text("This is a still picture")).to_be_hidden()


def test_the_keys_step_a_turn_and_stay_out_of_the_notebook(lab, page):
    turn = player(lab, page, TURN)
    for key, number in [("ArrowLeft", 0), ("ArrowRight", 1), ("End", 4), ("ArrowLeft", 3)]:
        page.keyboard.press(key)
        expect_step(turn, number)
    # To JupyterLab, this one means "add a cell below".
    page.keyboard.press("b")
    page.keyboard.press("Home")
    expect_step(turn, 0)
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(len(CELLS))


def test_shift_enter_still_moves_on_from_a_player(lab, page):
    player(lab, page, TURN)
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-Notebook .jp-Cell.jp-mod-active")).to_contain_text("class Mine")
    expect(page.locator(".jp-InputPrompt").nth(TURN)).to_have_text(f"[{len(CELLS) + 1}]:")
    expect(page.locator(".cc-player")).to_have_count(4)


def test_play_runs_to_the_end_and_stops(lab, page):
    turn = player(lab, page, TURN)
    press(turn, "Play")
    expect_step(turn, 4, "They are a pair")
    expect(turn.get_by_role("button", name="Play")).to_be_visible()


def test_a_long_deal_fetches_its_later_steps_from_the_kernel(lab, page):
    deal = player(lab, page, DEAL)
    press(deal, "Last")
    expect_step(deal, 75, "This is the deal that the board holds")
    press(deal, "First")
    expect_step(deal, 0, "36 empty places")


def test_a_students_endless_loop_ends_in_a_message(lab, page):
    own = player(lab, page, OWN_CODE)
    press(own, "Last")
    expect_step(own, 1, "Your add_piece seems to run forever")
    expect(own.locator("table")).to_have_count(2)


def test_text_is_neither_markup_nor_mathematics(lab, page):
    step = lab.cell(page, ONE_STEP)
    expect(step).to_contain_text("'<b>&' and '$x$' are different images.")
    expect(step.locator("b, mjx-container")).to_have_count(0)


def expect_strip(lab, page, cell):
    output = lab.cell(page, cell)
    expect(output.get_by_text("Round 4 finds a diagonal ↘ line")).to_be_visible()
    expect(output.locator("table")).to_have_count(16)
    lit = output.locator("td", has_text="b↘").first
    expect(lit).to_have_css("background-color", BLUE_BLOCK)
    expect(lit).to_have_css("color", "rgb(17, 17, 17)")
    expect(lit).to_have_css("border-top-width", "3px")


def is_trusted(page):
    cells = "[...window.jupyterapp.shell.currentWidget.content.model.cells]"
    return page.evaluate(f"() => {cells}.some(cell => cell.type === 'code' && cell.trusted)")


@pytest.mark.parametrize("trusted", [True, False])
def test_a_saved_notebook_shows_its_strips_without_its_kernel(lab, saved, trusted):
    copy = shutil.copy(saved, lab.folder / f"trusted_{trusted}.ipynb")
    if not trusted:
        # Any edit from outside breaks the signature, as if it came from someone else.
        notebook = nbformat.read(copy, as_version=4)
        notebook.cells[0].source += "\n"
        nbformat.write(notebook, copy)
    page = lab.open(copy.name)
    assert is_trusted(page) == trusted
    expect_strip(lab, page, CASCADE)
    expect(lab.cell(page, CASCADE).get_by_text("run the cells from the top")).to_be_visible()
    dead_widget = lab.cell(page, CASCADE).get_by_text("model not found")
    expect(dead_widget).to_have_count(1 if trusted else 0)
    expect(dead_widget).to_be_hidden()
    expect(lab.cell(page, ONE_STEP)).to_contain_text("'<b>&' and '$x$' are different images.")
    lab.close(page)


def test_a_lesson_reads_untrusted_in_the_dark_theme(lab):
    lesson = shutil.copy(NOTEBOOKS / "5_cascade.ipynb", lab.folder / "lesson.ipynb")
    code = [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    (chain,) = (n for n, cell in enumerate(code) if cell.source.startswith("chain_steps = "))
    page = lab.open(lesson.name)
    lab.set_theme(page, "Dark")
    expect_strip(lab, page, chain)
    caption = lab.cell(page, chain).get_by_text("Round 4 finds a diagonal ↘ line")
    expect(caption).to_have_css("color", re.compile(r"255, 255, 255"))
    answer = page.locator("p", has_text="Five times: the only way to know")
    expect(answer).to_be_hidden()
    page.locator("details", has=answer).locator("summary").click()
    expect(answer).to_be_visible()
    lab.close(page)
