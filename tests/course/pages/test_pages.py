"""Both pages in a real browser, with markup wherever a student can put text."""

import pytest
from browser.conftest import chromium  # noqa: F401
from concentration_columns.course.pages.page import SIGNATURE
from course.classroom import MISSES_A_DIAGONAL, RIGHT, run, small_lab, write, zipped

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
    assert (out / name).read_bytes().startswith(SIGNATURE.encode())
    page = chromium.new_page(color_scheme="dark")
    page.goto((out / name).as_uri())
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(255, 255, 255)"
