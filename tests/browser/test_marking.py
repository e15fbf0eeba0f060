"""A marker at work in Chromium, against the real command."""

import contextlib
import json
import re
import shutil
import signal
import subprocess
import sys

import pytest
from concentration_columns.course.entries import ManualEntry, write_entries
from concentration_columns.course.folder import OUT_OF_DATE, GradesFolder
from course.classroom import INTERRUPTIBLE, scores_of
from course.markers import TRICK, grade
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def graded(chromium, tmp_path_factory):
    return grade(tmp_path_factory.mktemp("class"))


@pytest.fixture
def out(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "grades")


@pytest.fixture
def page(chromium):
    with chromium.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors


@contextlib.contextmanager
def marking(out, port=0):
    command = [*INTERRUPTIBLE, "mark", out, "--marker", "marker1"]
    command += ["--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, next(line.strip() for line in process.stdout if "http://" in line)
        finally:
            process.kill()


def saved(out, student):
    (sheet,) = json.loads((out / "marks/marker1.json").read_bytes())["students"][student].values()
    return sheet


@pytest.mark.skipif(sys.platform == "win32", reason="it ends the command with a signal")
def test_a_class_is_marked_from_the_keyboard(page, out):
    keys, who = page.keyboard, page.locator("h1")
    with marking(out) as (process, link):
        page.goto(link)
        expect(page.get_by_label("structure")).to_be_focused()
        expect(page.locator(".line").nth(1)).to_contain_text(TRICK)
        expect(page.locator(".keyword").first).to_be_visible()
        keys.type("15")
        expect(page.get_by_text("No mark is saved").first).to_be_visible()
        expect(page.locator("#saved")).to_have_text("All saved")
        expect(page.locator("#sum")).to_contain_text("none yet")
        page.locator(".line").nth(2).click()
        keys.insert_text(f"Split this up {TRICK}")
        keys.press("Escape")
        keys.type("m4,5\n")

        expect(who).to_have_text("student02 (4102)")
        expect(page.locator("#done")).to_have_text("1 of 3 done")
        page.locator("[data-line='0/2/1']").click()
        keys.type("split")
        for key in ("ArrowDown", "Enter", "Escape", "m", "3", "n"):
            keys.press(key)

        expect(who).to_have_text("student03 (4103)")
        page.get_by_label("Score for the checks").fill("6")
        page.get_by_label("structure").fill("1")
        keys.type("pp")
        expect(who).to_have_text("student01 (4101)")
        expect(page.get_by_label("Comment on this line")).to_have_value(f"Split this up {TRICK}")
        expect(page.locator("#done")).to_have_text("3 of 3 done")
        assert (page.title(), page.locator("img").count()) == ("Marking columns as marker1", 0)
        process.send_signal(signal.SIGINT)
        assert "3 graded" in process.communicate(timeout=120)[0]
    assert scores_of(out) == {"4101": "14.5", "4102": "10", "4103": "7", "4104": ""}
    assert saved(out, "4102")["comments"][0]["text"] == f"Split this up {TRICK}"
    assert not (out / OUT_OF_DATE).exists()


def test_a_killed_server_loses_nothing_and_the_page_says_what_is_not_saved(page, out):
    version = GradesFolder(out).open().submissions()["4101"].version
    theirs = ManualEntry("mark", "4101", version, 5, "marker2", part="structure", score=2)
    write_entries(out / "marks" / "marker2.json", "columns", [theirs])
    with marking(out) as (process, link):
        page.goto(link)
        page.get_by_role("button", name="4101").click()
        expect(page.locator("#marks")).to_contain_text("marker2: 2")
        page.get_by_label("structure").fill("4")
        expect(page.locator("#sum")).to_contain_text("4 from marker1 and 2 from marker2")
        page.get_by_role("button", name="Count this one").first.click()
        expect(page.locator("#marks")).not_to_contain_text("marker2")
        expect(page.locator("#sum")).to_contain_text("14 of 15")
        process.kill()
    assert saved(out, "4101")["marks"]["structure"]["points"] == 4
    assert (out / OUT_OF_DATE).exists() or scores_of(out)["4101"] == "14"
    page.get_by_label("Comment on the whole").fill("Typed with no server")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.locator("#trouble")).to_contain_text("1 change is not saved")
    page.close()

    with marking(out, re.search(r":(\d+)/", link)[1]) as (_, new_link):
        page = page.context.new_page()
        page.goto(link)
        expect(page.locator("#trouble")).to_contain_text("Open the link that the mark command")
        page.goto(new_link)
        expect(page.locator("h1")).to_have_text("student02 (4102)")
        expect(page.locator("#saved")).to_have_text("All saved")
    assert saved(out, "4101")["comments"] == [{"text": "Typed with no server"}]
