"""The bytes and the seconds from a site's front page to its first playable board, in Chromium.

Run it with: python benchmarks/first_board.py SITE_FOLDER [ANOTHER_SITE_FOLDER ...]
Several sites take turns, so that a busy machine slows them alike. Each is compared with the first.
"""

import argparse
import shutil
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Playwright, sync_playwright

VISITS = ("First visit", "Second visit")
sizes_sent: list[int] = []


class Visit(NamedTuple):
    megabytes: float
    seconds: float


class CountingHandler(SimpleHTTPRequestHandler):
    """Compresses nothing, so a real host sends less."""

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            sizes_sent.append(int(value))
        super().send_header(keyword, value)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving(site: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(CountingHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def visit(profile: BrowserContext, address: str) -> Visit:
    with profile.new_page() as page:
        sizes_sent.clear()
        start = time.perf_counter()
        page.goto(address)
        page.get_by_role("link", name="Play Concentration").click()
        page.locator(".cc-game [data-position='0']").wait_for(timeout=600_000)
        return Visit(sum(sizes_sent) / 1e6, time.perf_counter() - start)


def visits(playwright: Playwright, site: Path) -> list[Visit]:
    # A new profile on disk: a private one would cache no large file.
    profile = playwright.chromium.launch_persistent_context(
        "", executable_path=shutil.which("chromium"), args=["--disable-gpu"]
    )
    with serving(site) as address, profile:
        return [visit(profile, address) for _ in VISITS]


def spread(values: list[float], unit: str) -> str:
    return f"{statistics.median(values):.2f} {unit} ({min(values):.2f} to {max(values):.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    rounds: dict[Path, list[list[Visit]]] = {site: [] for site in options.sites}
    with sync_playwright() as playwright:
        for number in range(options.rounds):
            for site in reversed(rounds) if number % 2 else rounds:
                rounds[site].append(visits(playwright, site))
    first = options.sites[0]
    for site in rounds:
        size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
        print(f"{site} is {size / 1e6:.1f} MB.")
        for at, name in enumerate(VISITS):
            own = [each[at] for each in rounds[site]]
            megabytes = max(each.megabytes for each in own)
            figures = [f"{megabytes:.1f} MB", spread([each.seconds for each in own], "s")]
            if site != first:
                pairs = zip(rounds[first], own, strict=True)
                ratios = [other[at].seconds / each.seconds for other, each in pairs]
                figures.append(spread(ratios, "times as fast"))
            print(f"  {name}: {', '.join(figures)}")


if __name__ == "__main__":
    main()
