"""A student at the site, in Chromium or Firefox. Selenium drives both as they are shipped."""

import os
import shutil
import sys
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import alert_is_present
from selenium.webdriver.support.wait import WebDriverWait

# Only ever waited out by a failure, so it can be generous to a busy machine.
PATIENCE_SECONDS = 240
TABLET = {"width": 768, "height": 1024, "pixelRatio": 1, "touch": True}
_PANEL = "const panel = window.jupyterapp?.shell.currentWidget, cells = panel?.content?.widgets;"


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip
        give_up(f"this test needs {names[0]} on PATH")
    return path


def _chromium(downloads, tablet):
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium", "chromium-browser")
    for flag in ("headless", "disable-gpu", "disable-quic", "disable-component-update"):
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    if tablet:
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": TABLET})
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def _firefox(downloads):
    options = webdriver.FirefoxOptions()
    launcher = _program("firefox", "firefox-esr")
    options.binary_location = os.path.realpath(launcher)
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


@contextmanager
def visiting(browser, downloads, tablet=False):
    """With a new profile: nothing is cached or stored."""
    with _firefox(downloads) if browser == "firefox" else _chromium(downloads, tablet) as driver:
        if not tablet:
            driver.set_window_size(1366, 768)
        yield Visitor(driver, downloads)


class Visitor:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def until(self, condition, what=""):
        stale = [StaleElementReferenceException]
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.2, stale)
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            page = self.script("return document.body.innerText")
            pytest.fail(f"Waited in vain for {what} on:\n{page[:700]}\n...\n{page[-1500:]}")

    def script(self, code, *arguments):
        """`panel` is the open file, and `cells` are its cells."""
        return self.driver.execute_script(_PANEL + code, *arguments)

    def find(self, selector):
        return self.until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def labelled(self, text, kind="*[self::a or self::button]"):
        path = f"//{kind}[contains(., '{text}')]"
        return self.until(lambda: self.driver.find_elements(By.XPATH, path), text)[0]

    def sees(self, text, selector="body"):
        self.until(lambda: text in self.find(selector).text, f"{text!r} in {selector}")

    def tap(self, element):
        self.script("arguments[0].scrollIntoView({block: 'center'})", element)
        finger = ActionBuilder(self.driver, mouse=PointerInput("touch", "finger"), duration=0)
        finger.pointer_action.move_to(element).pointer_down().pointer_up()
        finger.perform()

    def open(self, site, link):
        """Follows a link of the front page, and waits for the file, though not for Python."""
        self.driver.get(site)
        self.labelled(link).click()
        self.find("#cc-state")

    def reload(self):
        self.driver.refresh()
        self.find("#cc-state")

    def sources(self):
        return self.script("return cells.map((cell) => cell.model.sharedModel.source)")

    def code_cells(self):
        """The number and the source of each."""
        kinds = self.script("return cells.map((cell) => cell.model.type)")
        return [each for each in enumerate(self.sources()) if kinds[each[0]] == "code"]

    def outputs(self):
        """The text under each cell."""
        shown = "[...cell.node.querySelectorAll('.jp-OutputArea-output')].map((e) => e.innerText)"
        return self.script(f"return cells.map((cell) => {shown}.join('').trim())")

    def write(self, number, source):
        self.script("cells[arguments[0]].model.sharedModel.setSource(arguments[1])", number, source)

    def type_in_a_new_cell(self, text):
        self.script("panel.model.sharedModel.addCell({cell_type: 'code', source: ''})")
        self.script("panel.content.activeCellIndex = cells.length - 1")
        editor = self.find(".jp-Cell.jp-mod-active .cm-content")
        self.script("arguments[0].scrollIntoView({block: 'center'})", editor)
        editor.click()
        ActionChains(self.driver).send_keys(text).perform()

    def start(self, code):
        """Types one line and presses Ctrl+Enter, as soon as Python is ready."""
        self._wait_for_python()
        self.type_in_a_new_cell(code)
        keys = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(Keys.ENTER)
        keys.key_up(Keys.CONTROL).perform()

    def run(self, code):
        """The text that `code` shows in a new last cell."""
        self._wait_for_python()
        self.script(
            "panel.model.sharedModel.addCell({cell_type: 'code', source: arguments[0]})", code
        )
        self.script("panel.content.activeCellIndex = cells.length - 1")
        self.command("notebook:run-cell")
        return self.outputs()[-1]

    def run_all(self):
        self._wait_for_python()
        self.command("notebook:run-all-cells")

    def command(self, name):
        start = "jupyterapp.commands.execute(arguments[0]).finally(() => (window.isDone = true))"
        self.script(f"window.isDone = false; {start}", name)
        self.until(lambda: self.script("return window.isDone"), name)

    def _wait_for_python(self):
        ready = "return panel?.sessionContext?.session?.kernel?.status === 'idle'"
        self.until(lambda: self.script(ready), "Python to be ready")

    def wait_until_saved(self):
        self.sees("Saved in this browser", "#cc-state")

    def download(self, button="Download my work"):
        before = set(self.downloads.iterdir())
        self.labelled(button).click()

        def arrived():
            new = set(self.downloads.iterdir()) - before
            return len(new) == 1 and [p for p in new if p.suffix == ".ipynb" and p.stat().st_size]

        return self.until(arrived, "the download")[0]

    def bring_back(self, path):
        self.find("#cc-bar input[type=file]").send_keys(str(path))

    def question(self):
        """The browser's own dialog."""
        return self.until(lambda: alert_is_present()(self.driver), "a question")

    def menus(self):
        """The label of every item, with whether its command exists."""
        return self.script(
            """const bar = [...jupyterapp.shell.widgets("menu")].find((widget) => widget.menus);
            const commands = (menu) => menu.items.filter((item) => item.type !== "separator");
            return Object.fromEntries(bar.menus.flatMap(commands).map(
                (item) => [item.label || item.command, item.isVisible]
            ))"""
        )

    def choose(self, menu, item):
        for kind, text in (("MenuBar", menu), ("Menu", item)):
            self.labelled(text, f"*[@class='lm-{kind}-itemLabel']").click()
