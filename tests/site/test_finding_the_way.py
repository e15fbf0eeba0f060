"""The site's pages lead where they say, and say what is wrong."""

from browser.site_visitor import visiting
from selenium.webdriver import ActionChains, Keys

LAB = "Open the Columns lab"
LISTED = "*[contains(@class, 'jp-DirListing-itemText')]"


def test_a_python_that_cannot_load_says_why(host, downloads):
    folder = host.folder / "my course" / "lab" / "pyodide"
    # Some hosts send these, and JupyterLite then has other habits.
    host.extra_headers = {
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Embedder-Policy": "require-corp",
    }
    with visiting("chromium", downloads) as student:
        (folder / "pyodide.js").rename(folder / "away")
        student.open(host.site, LAB)
        student.sees("pyodide/pyodide.js", "#cc-trouble")
        (folder / "away").rename(folder / "pyodide.js")

        (folder / "python_stdlib.zip").rename(folder / "away")
        student.reload()
        student.sees("did not send python_stdlib.zip (error 404)", "#cc-trouble")
        student.sees("This is not a mistake in your code", "#cc-trouble")
        (folder / "away").rename(folder / "python_stdlib.zip")

        host.requests.clear()
        student.driver.refresh()
        student.sees("Python is loading", "#cc-loading")
        assert student.run("import js; print(6 * 7, js.crossOriginIsolated)") == "42 True"
        assert student.find("#cc-loading").text == student.find("#cc-trouble").text == ""
        # A reload trusts no copy that the browser has kept.
        assert [path for path, _ in host.requests if "pyodide.asm.wasm" in path]
        assert "cannot install packages" in student.run("%pip install numpy")


def test_menus_folders_and_the_handout(host, downloads):
    def double_click(name):
        student.until(lambda: student.labelled(name, LISTED).is_displayed(), name)
        ActionChains(student.driver).double_click(student.labelled(name, LISTED)).perform()

    def go_to_the_new_tab(count):
        student.until(lambda: len(student.driver.window_handles) == count, "a new tab")
        student.driver.switch_to.window(student.driver.window_handles[-1])

    with visiting("chromium", downloads) as student:
        student.open(host.site, LAB)
        items = student.menus()
        assert all(items.values()), items
        assert not [item for item in items if "Rename" in item or "Open" in item or " As" in item]
        student.find(".jp-CodeCell .cm-content").send_keys(Keys.CONTROL, Keys.SHIFT, "s")
        student.sees("Look for assignment.ipynb in your downloads")

        student.choose("File", "All my files")
        go_to_the_new_tab(2)
        double_click("columns-lab")
        student.labelled("handout.md", LISTED)
        student.driver.refresh()
        double_click("columns-lab")
        student.labelled("assignment.ipynb", LISTED).click()
        student.labelled("Rename", "jp-button").click()
        student.find(".jp-DirListing-editor").send_keys("mine\n")
        student.sees("assignment.ipynb keeps its name", ".jp-Dialog")
        student.find(".jp-Dialog .jp-mod-accept, .jp-Dialog .jp-mod-reject").click()

        double_click("handout.md")
        go_to_the_new_tab(3)
        student.sees("The Columns lab", ".jp-MarkdownViewer h1")
        assert "pytest" not in student.find(".jp-MarkdownViewer").text
        student.find("#cc-state")
        assert "/edit/index.html?" in student.driver.current_url
        assert all(student.menus().values())


def test_leaving_a_page_while_python_loads_does_not_crash_the_tab(host, downloads):
    """The crash depends on timing, so the page is left at many different moments."""
    start = "window.python = new Worker('web/python_worker.js', {type: 'module'})"
    with visiting("chromium", downloads) as student:
        student.open(host.site, LAB)
        for delay in range(100, 500, 20):
            student.driver.get(f"{host.site}?{delay}")
            student.driver.execute_async_script(f"{start}; setTimeout(arguments[0], {delay})")
        student.open(host.site, LAB)
        assert student.run("1 + 1") == "2"
