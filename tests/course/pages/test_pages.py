"""Both pages in a real browser, with markup wherever a student can put text."""

from dataclasses import replace

import pytest
from browser.conftest import chromium  # noqa: F401
from concentration_columns.course.pages.class_page import ClassPage
from concentration_columns.course.pages.page import student_page
from concentration_columns.support.files import PAGE_SIGNATURE
from course.classroom import MISSES_A_DIAGONAL, RIGHT, run, small_lab, write, zipped
from course.pages.examples import ASSIGNMENT, RESULT, student_with

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>&amp;"
NAME = "<img src=x> #1?"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    raises = f"raise ValueError({MARKUP!r} + chr(0xD800))"
    download = {
        f"{NAME}.py": RIGHT.replace("found = set()", raises) + raises,
        "student01.py": RIGHT,
        "student02.py": MISSES_A_DIAGONAL,
        "student03.py": MISSES_A_DIAGONAL,
        "student04.py": MARKUP,
    }
    adjustments = f"student,comment\n{NAME},{MARKUP}"
    write(folder, {"a.zip": zipped(download), "out/adjustments.csv": adjustments})
    run("grade", small_lab(folder / "lab"), folder / "a.zip", "--out", folder / "out")
    return folder / "out"


def section(page, heading):
    return page.locator(f"section:has(h2:has-text('{heading}'))")


def table_under(page, heading):
    rows = section(page, heading).locator("tr").all()[1:]
    return [[text for text in row.locator("td").all_inner_texts() if text] for row in rows]


def test_the_class_page_and_the_feedback_it_links_to(chromium, out):  # noqa: F811
    page = chromium.new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((out / "class.html").as_uri())
    scores = {band: count for band, count in table_under(page, "Scores") if count != "0"}
    assert scores == {"100%": "1", "70 to 79%": "2", "20 to 29%": "1"}
    assert table_under(page, "Parts, hardest first") == [
        ["find_matches", "1 of 4", "56%"],
        ["constructor", "4 of 4", "100%"],
    ]
    commonest = section(page, "Mistakes").locator("details").first
    assert commonest.inner_text() == "2 students: misses the ↗ diagonal (find_matches)"
    commonest.click()
    assert commonest.get_by_role("link").all_inner_texts() == ["student02", "student03"]
    student, cause = section(page, "Needs review").locator(".student > div").all_inner_texts()
    assert (student, cause.endswith(MARKUP)) == ("student04", True)
    assert page.locator("img, script").count() == 0

    section(page, "Graded").get_by_role("link", name=NAME).click()
    page.wait_for_url("**/feedback/*")
    text = page.locator("body").inner_text()
    assert NAME in text
    # The comment, the crash and the note about the line outside the functions.
    assert text.count(MARKUP) >= 3
    assert page.locator("img, script").count() == 0
    assert len(requests) == 2


@pytest.mark.parametrize("name", ["class.html", "feedback/student02.html"])
def test_a_page_is_signed_and_follows_a_dark_theme(chromium, out, name):  # noqa: F811
    assert (out / name).read_bytes().startswith(PAGE_SIGNATURE.encode())
    page = chromium.new_page(color_scheme="dark")
    page.goto((out / name).as_uri())
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(255, 255, 255)"


# A line may end at a hyphen or a bracket, but not between two letters.
BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


def test_on_a_phone_no_word_breaks_and_nothing_scrolls_sideways(chromium, out):  # noqa: F811
    summary = ClassPage(ASSIGNMENT)
    long_words = "number_of_tiles_face_up remove_and_drop"
    result = replace(student_with(flags=[long_words]), id="student01_of_section_2@example.org")
    summary.add(result, "a.html")
    real = (path.read_text("utf-8") for path in out.rglob("*.html"))
    page = chromium.new_page(viewport={"width": 390, "height": 800})
    for html in (student_page(result, ASSIGNMENT), summary.html(), *real):
        page.set_content(html.replace("<details", "<details open"))
        assert page.evaluate(BROKEN_WORDS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.set_content(student_page(replace(RESULT, name="W" * 200), ASSIGNMENT))
    assert page.evaluate(BROKEN_WORDS) == ["W" * 200]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_pair_of_copies_stands_side_by_side(chromium, out):  # noqa: F811
    page = chromium.new_page()
    page.goto((out / "class.html").as_uri())
    assert "short correct answers look similar" in section(page, "Similar").inner_text()
    pair = page.locator(".pair", has_text="100% student02 and student03")
    pair.locator("summary b").click()
    left, right = (each.bounding_box() for each in pair.locator("pre", has_text="def add_").all())
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] <= right["x"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
