"""Nobody here ever presses Save."""

import gzip
import json
import os
import shutil
import time

import pytest
from browser.site_visitor import visiting
from course.classroom import notebook
from notebooks.solving import NOTEBOOKS
from samples import SAMPLES

LAB = "Open the Columns lab"


@pytest.fixture
def student(host, downloads):
    with visiting("chromium", downloads) as visitor:
        visitor.open(host.site, LAB)
        yield visitor


def publish_a_newer_site(site):
    """Its notebook, its rubric and our package have changed, and keep their names."""
    packages, news = site / "pyodide/packages.bin", b"EDITION = 'newer package'"
    sizes, _, files = gzip.decompress(packages.read_bytes()).partition(b"\n")
    sizes = json.dumps([*json.loads(sizes), ["concentration_columns/news.py", len(news)]])
    packages.write_bytes(gzip.compress(f"{sizes}\n".encode() + files + news, 1))
    (site / "files/columns-lab/assignment.ipynb").write_text(notebook("newer = 'starter'"))
    with (site / "files/columns-lab/rubric.toml").open("a") as rubric:
        rubric.write("# newer rubric")
    for path in site.rglob("*"):
        os.utime(path, (time.time() + 5,) * 2)


def test_through_endless_loops_a_reload_and_a_newer_site(student, host):
    assert student.run("import js; js.crossOriginIsolated") == "False"
    assert student.run("open('rubric.toml').read()[-12:]") != "'newer rubric'"
    for printing in ("print('again')", "print(123456789, end=' ')"):
        flood = student.run(f"while True: {printing}")
        assert flood.endswith("Look for a print inside an endless loop.")
    student.run("open('my_game.json', 'w').write('[1]')")

    student.start("print(*range(99)); first = sum(iter(int, 1))")
    printed = " ".join(map(str, range(99)))
    student.until(lambda: student.outputs()[-1] == printed, "all that was printed before the loop")
    student.labelled("Stop Python").click()
    student.sees("Python has been restarted")
    assert student.outputs()[-1] == printed
    assert student.run("'first' in dir(), open('my_game.json').read()") == "(False, '[1]')"

    student.run(
        "import sys; sys.setrecursionlimit(10**5)\nclass A:\n def __str__(a): return f'{a}'"
    )
    student.start("while True: second = str(A())")
    student.sees("Python has crashed, but your code is safe")
    student.download()
    student.labelled("OK").click()
    student.sees("Python has crashed", "#cc-bar")
    student.choose("Kernel", "Stop Python")
    student.until(lambda: not student.find("#cc-trouble").text, "the notice to go")
    written = student.sources()
    assert written[-1] == "while True: second = str(A())"
    publish_a_newer_site(host.folder / "my course" / "lab")
    host.requests.clear()
    student.open(host.site, LAB)
    assert student.sources() == written
    student.sees("Your instructor has changed assignment.ipynb")
    student.sees("Your latest work is downloaded", "#cc-downloaded")
    news = "from concentration_columns import news; news.EDITION, open('rubric.toml').read()[-12:]"
    assert student.run(news) == "('newer package', 'newer rubric')"
    assert not [path for path, _ in host.requests if "jlab_core" in path or ".wasm" in path]

    written = student.sources()
    student.labelled("Start again").click()
    student.driver.switch_to.alert.accept()
    student.sees("This is a new copy")
    assert student.sources()[-1] == "newer = 'starter'"
    assert student.run("'news' in dir()") == "False"
    student.driver.get(student.labelled("assignment-earlier-1.ipynb").get_attribute("href"))
    student.find("#cc-state")
    assert student.sources() == written


FILL_THE_STORAGE = """
const { databases, localStorage: items } = arguments[0];
Object.assign(localStorage, items);
const fill = ({ name, version, stores }) => new Promise((resolve, reject) => {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [storeName, entries] of Object.entries(stores)) {
      const store = request.result.createObjectStore(storeName);
      for (const [key, value] of Object.entries(entries)) store.put(value, key);
    }
  };
  request.onsuccess = () => resolve(request.result.close());
  request.onerror = () => reject(request.error);
});
return Promise.all(databases.map(fill));
"""


def test_work_that_an_earlier_release_stored_in_the_browser_opens(host, downloads):
    text = (SAMPLES / "browser-storage-v1.json").read_text("utf-8")
    stored = json.loads(text.replace("ORIGIN", host.address))
    files = stored["databases"][0]["stores"]["files"]
    cells = files["columns-lab/assignment.ipynb"]["content"]["cells"]
    with visiting("chromium", downloads) as student:
        student.driver.get(host.site)
        student.script(FILL_THE_STORAGE, stored)
        student.open(host.site, LAB)
        assert student.sources() == ["".join(cell["source"]) for cell in cells]
        assert student.sources()[-1] == "mine = 'é'"
        assert student.run("open('my_game.json').read()") == "'[1]'"


def test_with_two_sites_on_one_host_and_two_tabs_on_one_file(student, host, built):
    shutil.copytree(built, host.folder / "other")
    first_tab = student.driver.current_window_handle
    student.type_in_a_new_cell("mine = 1")
    student.wait_until_saved()
    student.driver.switch_to.new_window("tab")
    student.open(f"{host.address}/other/", LAB)
    assert "mine = 1" not in student.sources()
    workers = (
        "return ServiceWorkerContainer.prototype.getRegistrations.call(navigator.serviceWorker)"
    )
    assert student.script(f"{workers}.then((all) => all.length)") == 2

    student.open(host.site, LAB)
    assert student.sources()[-1] == "mine = 1"
    student.driver.switch_to.window(first_tab)
    student.until(lambda: student.driver.current_url.endswith("#moved"))
    student.sees("You opened that file in another tab")


def test_bringing_a_file_back_keeps_the_one_that_it_replaces(student, tmp_path):
    student.type_in_a_new_cell("monday = 'é'")
    monday = student.download()
    student.run("tuesday = 2")
    before = student.sources()

    not_notebooks = {"cut.ipynb": monday.read_bytes()[:-9], "game.json": b"{}", "lab.py": b"x = 1"}
    for name, content in not_notebooks.items():
        (tmp_path / name).write_bytes(content)
        student.bring_back(tmp_path / name)
        student.sees(f"{name} is not a complete notebook")
        assert student.sources() == before

    (tmp_path / "other.ipynb").write_bytes((NOTEBOOKS / "6_bots.ipynb").read_bytes())
    student.bring_back(tmp_path / "other.ipynb")
    assert "to replace “The Columns lab”?" in student.question().text
    student.question().dismiss()
    student.sees("other.ipynb was not opened")
    assert student.sources() == before

    for number, encoding in enumerate(("utf-8-sig", "utf-16"), 1):
        resaved = tmp_path / f"assignment ({number}).ipynb"
        resaved.write_text(monday.read_text("utf-8"), encoding, newline="\r\n")
        student.bring_back(resaved)
        student.sees(f"kept as assignment-earlier-{number}.ipynb")
    student.sees("Your latest work is downloaded", "#cc-downloaded")
    assert student.run("'tuesday' in dir()") == "False"
    student.wait_until_saved()
    student.reload()
    assert student.sources()[:-1] == before[:-1]
    student.driver.get(student.driver.current_url.replace(".ipynb", "-earlier-1.ipynb"))
    student.find("#cc-state")
    assert student.sources() == before

    student.script(
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }"
    )
    student.write(0, "# the disk is full")
    student.sees("NOT saved", "#cc-state")
    assert "the disk is full" in student.download().read_text("utf-8")
