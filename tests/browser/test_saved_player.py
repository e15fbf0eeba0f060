"""A saved trace in a browser, with no kernel and no network."""

import concentration_columns as cc
import pytest
from concentration_columns.display.live import assets
from concentration_columns.display.steps.player import Player
from display.support import CHAIN, Manager
from playwright.sync_api import expect

AWKWARD = ["</script><!--", "<img src=x>🦊"]
FITS = "stage => stage.scrollHeight <= stage.clientHeight && stage.scrollWidth <= stage.clientWidth"


class Idle(Manager):
    def find_matches(self):
        return set()


def chain():
    return cc.step_cascade(cc.BlockManager.from_text(CHAIN), "bbc", 1)


def game_of_other_rules():
    game = cc.ColumnsGame(seed=1, rules=cc.Rules(line_length=2, piece_length=4))
    game.place(0)
    return cc.step_game(game)


def first_gap(rows):
    for row in range(4):
        for col in range(2):
            if rows[row][col] == ".":
                rows[row][col] = "<b>"


def crash():
    return cc.step_code(first_gap, [list("ab"), list("c.")])


TRACES = {
    "own lines": crash,
    "own code": lambda: cc.step_cascade(Idle(), "bbc", 1),
    "other rules": game_of_other_rules,
    "awkward text": lambda: cc.step_check_match(cc.Board.from_images(AWKWARD * 2), 0, 1),
    "one step": lambda: cc.step_cascade(type("Empty", (), {})),
}


@pytest.fixture(scope="module")
def tab(chromium):
    return chromium.new_context(offline=True).new_page()


@pytest.fixture
def page(tab):
    faults = []

    def note(fault):
        faults.append(fault)

    tab.on("pageerror", note)
    tab.set_viewport_size({"width": 1024, "height": 768})
    yield tab
    tab.remove_listener("pageerror", note)
    assert faults == []


def opened(page, trace, folder, **part):
    trace.save(folder / "saved.html", **part)
    page.goto((folder / "saved.html").as_uri())
    return page.locator(".cc-stage")


def letter_height(where, words):
    """In pixels of the screen."""
    size = "text => parseFloat(getComputedStyle(text).fontSize) * text.currentCSSZoom"
    return where.locator(".cc-stage").get_by_text(words).evaluate(size)


@pytest.mark.parametrize("kind", TRACES)
def test_every_step_shows_as_in_a_notebook_and_fits(page, tmp_path, kind):
    trace = TRACES[kind]()
    stage = opened(page, trace, tmp_path)
    is_drawn = """(stage, html) => stage.innerHTML ===
        Object.assign(document.createElement("div"), {innerHTML: html}).innerHTML
    """
    for step in trace:
        assert stage.evaluate(is_drawn, step._repr_html_())
        assert stage.evaluate(FITS)
        page.keyboard.press("PageDown")
    assert page.title() == trace.title
    assert page.locator("[src], [href]:not([href^='data:'])").count() == 0


def test_own_code_skips_to_what_changes_and_jumps_to_what_goes_wrong(page, tmp_path):
    stage = opened(page, crash(), tmp_path)
    page.get_by_role("button", name="Skip ahead").click()
    expect(stage).to_contain_text("writes to (1, 1)")
    page.keyboard.press("Home")
    page.get_by_role("button", name="Where it goes wrong").click()
    expect(stage).to_contain_text("The index row was 2, but the board has 2 rows")
    opened(page, chain(), tmp_path)
    expect(page.get_by_role("button")).to_have_count(6)


def test_a_part_keeps_its_steps_numbers(page, tmp_path):
    opened(page, chain(), tmp_path, first=2, last=-12)
    for key, number in [("ArrowLeft", 2), ("End", 4), ("ArrowRight", 4), ("Home", 2)]:
        page.keyboard.press(key)
        expect(page.locator(".cc-counter")).to_have_text(f"Step {number} of 4")


def test_space_steps_even_after_escape_or_a_click_but_presses_a_button_reached_by_tab(
    page, tmp_path
):
    opened(page, chain(), tmp_path)
    counter = page.locator(".cc-counter")
    for key, number in [("Space", 1), ("Escape", 1), ("Space", 2), ("Shift+Space", 1)]:
        page.keyboard.press(key)
        expect(counter).to_contain_text(f"Step {number} of")
    page.get_by_role("button", name="Back").click()
    page.keyboard.press("Space")
    expect(counter).to_contain_text("Step 1 of")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(counter).to_contain_text("Step 0 of")


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768)])
def test_the_words_grow_with_the_screen(page, tmp_path, width, height):
    stage = opened(page, chain(), tmp_path)
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert letter_height(page, "before anything happens") > height / 25
    assert letter_height(page, "Report the count") > height / 36
    assert stage.evaluate(FITS)


def test_it_plays_in_a_sandboxed_frame_and_takes_the_screen_if_allowed(page, tmp_path):
    chain().save(tmp_path / "saved.html")
    frame = "<iframe src=saved.html width=640 height=400 sandbox=allow-scripts {}></iframe>"
    (tmp_path / "slides.html").write_text(frame.format("allow='fullscreen *'") + frame.format(""))
    page.goto((tmp_path / "slides.html").as_uri())
    allowed, refused = (page.frame_locator("iframe").nth(at) for at in (0, 1))
    refused.get_by_role("button", name="Next").click()
    expect(refused.locator(".cc-stage")).to_contain_text("lands in column 1")
    assert refused.locator(".cc-stage").evaluate(FITS)
    expect(refused.get_by_role("button", name="Full screen")).to_have_count(0)
    allowed.get_by_role("button", name="Full screen").click()
    expect(allowed.locator(".cc-player:fullscreen")).to_be_visible()
    allowed.get_by_role("button", name="Leave full screen").click()
    expect(allowed.locator(".cc-player:fullscreen")).to_have_count(0)


@pytest.mark.parametrize("is_refused", [False, True])
def test_the_notebooks_player_grows_and_comes_back_as_it_was(page, is_refused):
    widget = Player(chain())
    page.goto("about:blank")
    page.set_content(f"<style>{widget._css}</style><main style='contain:paint'></main>")
    script = assets("dom.js", "steps/large_screen.js", "steps/player.js").split("export")[0]
    state = {
        name: getattr(widget, name) for name in ("title", "first", "last", "page", "landmarks")
    }
    model = "{get: (name) => state[name], on() {}}"
    start = f"render({{model: {model}, el: document.querySelector('main')}})"
    page.evaluate(f"state => {{ {script}; {start} }}", state)
    if is_refused:
        page.evaluate("() => { Element.prototype.requestFullscreen = () => Promise.reject() }")
    player = page.locator(".cc-player")
    before = player.bounding_box()
    page.get_by_role("button", name="Full screen").click()
    expect(page.get_by_role("button", name="Leave full screen")).to_be_visible()
    assert player.bounding_box() == {"x": 0, "y": 0, "width": 1024, "height": 768}
    assert letter_height(page, "Report the count") > 21
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Full screen", exact=True)).to_be_visible()
    assert player.bounding_box() == before
