"""The bytes and the seconds from an empty cache to the site's first playable board, in Chromium.

Run it with: python benchmarks/first_board.py SITE_FOLDER
"""

import argparse
import shutil
import statistics
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

sizes_sent: list[int] = []


class CountingHandler(SimpleHTTPRequestHandler):
    """Compresses nothing, so a real host sends less."""

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            sizes_sent.append(int(value))
        super().send_header(keyword, value)

    def log_message(self, *_: object) -> None:
        pass


def visit(page: Page, address: str) -> tuple[float, float]:
    """Megabytes and seconds."""
    sizes_sent.clear()
    start = time.perf_counter()
    page.goto(address)
    page.get_by_role("link", name="Play Concentration").click()
    page.locator(".cc-game [data-position='0']").wait_for(timeout=600_000)
    return sum(sizes_sent) / 1e6, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    size = sum(path.stat().st_size for path in options.site.rglob("*") if path.is_file())
    print(f"The site is {size / 1e6:.1f} MB.")
    handler = partial(CountingHandler, directory=options.site)
    visits: dict[str, list[tuple[float, float]]] = {"First visit": [], "Second visit": []}
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for _ in range(options.rounds):
            # A new profile on disk: a private one would cache no large file.
            with playwright.chromium.launch_persistent_context(
                "", executable_path=shutil.which("chromium"), args=["--disable-gpu"]
            ) as profile:
                for figures in visits.values():
                    page = profile.new_page()
                    figures.append(visit(page, f"http://127.0.0.1:{server.server_port}/"))
                    page.close()
        server.shutdown()
    for name, figures in visits.items():
        megabytes, seconds = zip(*figures, strict=True)
        spread = f"{min(seconds):.1f} to {max(seconds):.1f}"
        print(f"{name}: {max(megabytes):.1f} MB, {statistics.median(seconds):.1f} s ({spread})")


if __name__ == "__main__":
    main()
