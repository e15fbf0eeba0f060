"""A marker at work in Chromium, against the real command."""

import contextlib
import re
import shutil
import signal
import subprocess
import sys

import pytest
from concentration_columns.course.entries import ManualEntry, read_entries, standing, write_entries
from concentration_columns.course.folder import OUT_OF_DATE, GradesFolder
from course.classroom import INTERRUPTIBLE, MISSES_A_DIAGONAL, RIGHT, scores_of
from course.markers import DOWNLOAD, LATE, TRICK, grade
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
def marking(out, port=0, marker="marker1"):
    command = [*INTERRUPTIBLE, "mark", out, "--marker", marker]
    command += ["--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, next(line.strip() for line in process.stdout if "http://" in line)
        finally:
            process.kill()


def saved(out, student="4101"):
    """What counts of all that was entered: a mark's number or a comment's text, by its place."""
    entries = standing(read_entries(out / "marks" / "marker1.json", "columns", {}))
    own = (each for each in entries if each.student == student)
    return {each.part or each.line: each.text or each.score for each in own}


def until_saved(page):
    expect(page.locator("#saved")).to_have_text("All saved")


def resubmit(out, attempt, change):
    (name, code), *rest = DOWNLOAD.items()
    grade(out.parent, {name.replace("9001", str(attempt)): change(code), **dict(rest)})


@pytest.mark.skipif(sys.platform == "win32", reason="it ends the command with a signal")
def test_a_class_is_marked_from_the_keyboard(page, out):
    keys, who = page.keyboard, page.locator("h1")
    with marking(out) as (process, link):
        page.goto(link)
        expect(page.get_by_label("structure")).to_be_focused()
        expect(page.locator(".line").nth(1)).to_contain_text(TRICK)
        expect(page.locator(".keyword").first).to_be_visible()
        keys.type("15")
        expect(page.locator(".invalid:visible")).to_contain_text("from 0 to 5")
        expect(page.locator("#saved")).to_have_text("Not saved")
        expect(page.locator("#sum")).to_contain_text("none yet")
        page.locator(".line").nth(2).click()
        keys.insert_text(f"Split this up {TRICK}")
        keys.press("Escape")
        keys.type("4,5\n")

        expect(who).to_have_text("student02 (4102)")
        expect(page.locator("#done")).to_have_text("1 of 3 done")
        page.locator("[data-line='0/2/1']").click(position={"x": 100, "y": 5})
        keys.type("split")
        for key in ("ArrowDown", "Enter", "Escape", "3", "Alt+ArrowDown"):
            keys.press(key)

        expect(who).to_have_text("student03 (4103)")
        page.get_by_label("Score for the checks").fill("6")
        page.get_by_label("structure").fill("1")
        keys.press("Alt+ArrowUp")
        keys.press("Alt+ArrowUp")
        expect(who).to_have_text("student01 (4101)")
        expect(page.get_by_label("Comment on this line")).to_have_value(f"Split this up {TRICK}")
        expect(page.locator("#done")).to_have_text("3 of 3 done")
        assert (page.title(), page.locator("img").count()) == ("Marking columns as marker1", 0)
        process.send_signal(signal.SIGINT)
        assert "3 graded" in process.communicate(timeout=120)[0]
    assert scores_of(out) == {"4101": "14.5", "4102": "10", "4103": "7", "4104": ""}
    assert saved(out, "4102")[1] == f"Split this up {TRICK}"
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
        expect(page.get_by_label("structure")).to_have_value("2")
        expect(page.locator("#sum")).to_contain_text("12 of 15")
        page.get_by_label("structure").fill("")
        expect(page.locator("#sum")).to_contain_text("none yet")
        page.get_by_label("structure").fill("4")
        expect(page.locator("#sum")).to_contain_text("14 of 15")
        process.kill()
    assert saved(out)["structure"] == 4
    assert (out / OUT_OF_DATE).exists() or scores_of(out)["4101"] == "14"
    page.get_by_label("General comment").fill("Typed with no server")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.locator("#trouble")).to_contain_text("1 change is not saved")
    page.close()

    with marking(out, re.search(r":(\d+)/", link)[1]) as (_, new_link):
        page = page.context.new_page()
        page.goto(link)
        expect(page.locator("#trouble")).to_contain_text("Open the link that the mark command")
        page.goto(new_link)
        expect(page.locator("h1")).to_have_text("student01 (4101)")
        expect(page.locator("#saved")).to_have_text("All saved")
    assert saved(out)[None] == "Typed with no server"


def test_typing_changes_only_its_own_box_and_can_be_undone(page, out):
    keys, box, sentence = (
        page.keyboard,
        page.get_by_label("structure"),
        "Rename this, it is unclear.",
    )
    with marking(out) as (_, link):
        page.goto(link)
        expect(box).to_be_focused()
        keys.type("4")
        page.locator(".definition").first.dblclick()
        keys.type(sentence)
        expect(page.get_by_label("Comment on this line")).to_have_value(sentence)
        page.locator("#sum h2").click()
        keys.type("name 3 cut pieces\n")
        expect(page.locator("#hint")).to_contain_text("was ignored")
        for text in ("m", "3 of them", "15"):
            keys.press("Escape")
            keys.type(text)
            expect(page.locator("#saved")).to_have_text("Not saved")
        keys.press("Control+a")
        keys.press("Backspace")
        until_saved(page)
        expect(box).to_have_value("4")
        assert list(saved(out).values()) in ([4, sentence], [sentence, 4])
        expect(page.locator("h1")).to_have_text("student01 (4101)")

        page.get_by_role("button", name="4102").click()
        expect(box).to_be_focused()
        keys.type("2 good work")
        keys.press("Alt+ArrowDown")
        expect(page.get_by_label("Score for the checks")).to_be_focused()
        expect(page.locator("#hint")).to_contain_text("“2 good work” is not a number")
        assert saved(out, "4102") == {"structure": 2}
        keys.type("99")
        for _ in range(2):
            keys.press("Control+z")
        expect(page.locator("#hint")).to_contain_text("nothing to undo for this student")
        keys.press("Escape")
        keys.type("1\n1\n")
        expect(page.locator("#hint")).to_contain_text("no more students")
        keys.type("3")
        for _ in range(2):
            page.get_by_role("button", name="Undo").click()
        assert "structure" in saved(out, "4102")
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("h1")).to_have_text("student02 (4102)")
        expect(box).to_have_value("")
        assert (saved(out, "4102"), saved(out)["structure"]) == ({}, 4)


def test_an_old_tab_follows_the_new_one_and_never_writes_over_it(page, out):
    comment = "General comment"
    with marking(out) as (_, link):
        page.goto(link)
        page.get_by_label(comment).fill("One.")
        until_saved(page)
    with marking(out, re.search(r":(\d+)/", link)[1]) as (_, link):
        new = page.context.new_page()
        new.goto(link)
        new.get_by_label(comment).fill("One. Two.")
        expect(page.get_by_label(comment)).to_have_value("One. Two.")
        page.route("**/student/*", lambda route: route.abort())
        new.get_by_label(comment).fill("A whole paragraph.")
        until_saved(new)
        page.get_by_label(comment).press("End")
        page.keyboard.type(" Old.")
        expect(page.locator("#held")).to_contain_text("“One. Two. Old.”")
        expect(page.locator("#saved")).to_have_text("Not saved")
        assert saved(out) == {None: "A whole paragraph."}
        page.unroute("**/student/*")
        for student in ("4102", "4101"):
            page.get_by_role("button", name=student).click()
            expect(page.locator("h1")).to_contain_text(student)
        expect(page.get_by_label(comment)).to_have_value("One. Two. Old.")
        page.get_by_role("button", name="Keep both").click()
        for tab in (page, new):
            expect(tab.get_by_label(comment)).to_have_value("A whole paragraph.\nOne. Two. Old.")


def test_comments_outlast_new_work_and_wait_until_they_are_kept_or_discarded(page, out):
    keys, line_comment = page.keyboard, page.get_by_label("Comment on this line")
    with marking(out) as (_, link):
        page.goto(link)
        page.get_by_label("structure").fill("4")
        page.get_by_label("General comment").fill("Not needed")
        page.locator(".line", has_text="class BlockManager").click(position={"x": 20, "y": 5})
        keys.type("Half a")
        resubmit(out, 9010, lambda code: f"\n\n{code}")
        expect(page.locator("#changed")).to_be_visible()
        keys.type(" sentence, then more")
        expect(line_comment).to_have_value("Half a sentence, then more")
        expect(line_comment).to_be_focused()
        until_saved(page)

        page.get_by_role("button", name="Show the new work").click()
        waiting = page.locator(".waiting")
        expect(waiting.last).to_contain_text(
            "class BlockManager: marker1 Half a sentence, then more"
        )
        page.locator(".part").get_by_role("button", name="Keep it").click()
        expect(page.locator("#sum")).to_contain_text("Look again at the comments.")
        waiting.first.get_by_role("button", name="Discard it").click()
        expect(waiting).to_have_count(1)
        waiting.get_by_role("button", name="Keep it").click()
        expect(page.locator(".line:has(+ .note)")).to_contain_text("class BlockManager")
        expect(page.locator("#sum .flag")).to_have_count(0)
        line_comment.fill("")
        until_saved(page)

        resubmit(out, 9020, lambda code: f"\n{code}")
        page.get_by_role("button", name="Show the new work").click()
        expect(page.locator("#sum")).to_contain_text("Look again at structure.")
        expect(waiting).to_have_count(0)
    assert saved(out, "4102") == {}


def test_a_marker_ticks_deductions_in_a_share_and_comes_back_to_it(page, out):
    students, total = page.locator("#students li"), page.locator(".total")
    with marking(out) as (_, link):
        page.goto(link)
        page.get_by_label("Description of the deduction").fill("Repeats code")
        page.get_by_label("Points off").fill("2")
        page.keyboard.press("Enter")
        expect(total).to_contain_text("13 of 15")
        page.get_by_label("Section").select_option("B")
        expect(students).to_have_text([re.compile("4102"), re.compile("4103")])
        expect(page.locator("h1")).to_have_text("student02 (4102)")
        page.get_by_role("checkbox", name="Repeats code").check()
        expect(total).to_contain_text("10 of 15")
        page.get_by_text("Change", exact=True).click()
        expect(page.locator(".deduction").get_by_label("Points off")).to_be_focused()
        page.keyboard.type("1")
        expect(page.locator("#saved")).to_have_text("Not saved")
        page.keyboard.press("Enter")
        expect(total).to_contain_text("11 of 15")
        page.get_by_label("structure").fill("5")
        expect(total).to_contain_text("12 of 15")
        expect(page.get_by_role("checkbox", name="Repeats code")).not_to_be_checked()
        page.get_by_label("Number of shares").select_option("2")
        page.get_by_label("Your share").select_option("2")
        expect(page.locator("h1")).to_have_text("student03 (4103)")
    with marking(out, re.search(r":(\d+)/", link)[1]) as (_, link):
        page.goto(link)
        expect(students).to_have_text([re.compile("4103")])
        page.get_by_label("Number of shares").select_option("1")
        page.get_by_label("Section").select_option("A")
        expect(students.first).to_contain_text("14")
        expect(page.locator("h1")).to_have_text("student03 (4103)")


def test_all_that_blocks_a_grade_is_settled_in_a_narrow_window(page, tmp_path):
    download = {
        "student01_LATE_4101_9001_a.py": RIGHT.replace("class BlockManager:", "class BlockManager"),
        "student02_4102_9002_a.py": MISSES_A_DIAGONAL,
        "student02_4102_9003_b.py": RIGHT,
    }
    out = grade(tmp_path, download, LATE)
    page.set_viewport_size({"width": 683, "height": 650})
    with marking(out) as (_, link):
        page.goto(link)
        page.get_by_label("structure").fill("5")
        for each in (page.get_by_label("structure"), page.locator("#saved")):
            expect(each).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") <= 683
        page.get_by_label("Days late").fill("2")
        page.get_by_role("button", name="Edit a copy").click()
        page.get_by_label("Your copy of the code").fill(RIGHT)
        page.reload()
        page.get_by_role("button", name="Run the checks").click()
        expect(page.locator("#ran")).to_contain_text("This copy gets 10 of 10")
        page.get_by_label("Points off for the fix").fill("1")
        page.get_by_role("button", name="Take this score").click()
        expect(page.locator(".total")).to_contain_text("12 of 15")

        page.get_by_role("button", name="Students").click()
        page.get_by_role("button", name="4102").click()
        page.get_by_role("checkbox", name="b.py").check()
        page.get_by_role("button", name="Run the checks").click()
        page.get_by_role("button", name="Take this score").click()
        page.get_by_label("structure").fill("5")
        expect(page.locator(".total")).to_contain_text("15 of 15")
