"""Time a Wikipedia page from its load to its first highlight: python -m scripts.benchmark.first_highlight

Each page is new to a server that has answered one other. The last two are a book's text in Wikipedia's
markup, at a usual length and at ten times that. Needs what scripts.release.screenshots needs.

With --cold, each page is also loaded with no server running, so that the browser has to start one. The
launcher is registered only in the throw-away profile.
"""

import argparse
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path

import skimlight
from scripts.harness.browser.chromium import Chromium
from scripts.harness.support import free_port
from scripts.release.browser import DATA, browsing
from skimlight.runtime.home import home_folder

SAVED = ("legacy-mozilla", "v2022-rust", "legacy-new-zealand", "v2022-long-world-war-ii")
USUAL_WORDS = 6000
WATCH = """const timer = setInterval(() => {
  if (!CSS.highlights.size) return;
  const [{ domContentLoadedEventStart: parsed, loadEventStart }] = performance.getEntriesByType("navigation");
  window.waits = [parsed, loadEventStart].map((since) => performance.now() - since);
  clearInterval(timer);
}, 5)"""


def book_as_article(words: int) -> bytes:
    parts = []
    for section in skimlight.read_file(DATA / "files" / "origin-of-species.epub").sections:
        parts.append(f"<h2>{escape(section.heading)}</h2>")
        for paragraph in section.paragraphs:
            if words <= 0:
                return f'<html lang="en"><h1>Species</h1><div id="mw-content-text">{"".join(parts)}'.encode()
            parts.append(f"<p>{escape(paragraph)}</p>")
            words -= len(paragraph.split())
    raise ValueError("The book is too short.")


def waits(browser: Chromium, url: str) -> list[float]:
    """Milliseconds from DOMContentLoaded, and from the load event."""
    tab = browser.new_tab("about:blank")
    tab.send("Page.enable")
    tab.send("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
    tab.go(url)
    found: list[float] = tab.wait("window.waits")
    tab.close()
    return found


@contextmanager
def launcher_for(browser: Chromium) -> Iterator[Path]:
    """Yields a data folder that borrows the user's index, so that the user's own launcher is left alone."""
    with tempfile.TemporaryDirectory() as name:
        for part in ("indexes", "in-use.json", "dictionary"):
            if (home_folder() / part).exists():
                Path(name, part).symlink_to(home_folder() / part)
        browser.run_skimlight(name, "setup", "--extension-id", browser.id)
        try:
            yield Path(name)
        finally:
            browser.run_skimlight(name, "stop")


def compare_with_cold(browser: Chromium, urls: dict[str, str], runs: int) -> None:
    """Loads with and without a server alternate, so that both meet the same state of the machine."""
    ports = browser.stored()["settings"]["port"], free_port()

    def wait_on(port: int, url: str) -> float:
        browser.configure(port=port)
        return waits(browser, url)[1]

    times: dict[str, list[list[float]]] = {name: [] for name in urls}
    with launcher_for(browser) as home:
        for name, url in [*urls.items()] * runs:
            times[name].append([wait_on(port, url) for port in ports])
            browser.run_skimlight(home, "stop")
    print(f"{f'median ms after load, of {runs}':36}{'running':>10}{'started':>10}{'more':>10}")
    for name, pairs in times.items():
        warm, cold = map(statistics.median, zip(*pairs, strict=True))
        print(f"{name:36}{warm:10.0f}{cold:10.0f}{cold - warm:10.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--cold", action="store_true")
    chosen = parser.parse_args()
    runs = chosen.runs
    bodies = {name: (DATA / "pages" / "wikipedia" / f"{name}.html").read_bytes() for name in SAVED}
    bodies |= {f"{words}-words": book_as_article(words) for words in (USUAL_WORDS, 10 * USUAL_WORDS)}
    pages = {f"https://en.wikipedia.org/wiki/{name}": body for name, body in bodies.items()}
    with browsing(pages=pages) as browser:
        waits(browser, list(pages)[-2])
        if chosen.cold:
            compare_with_cold(browser, dict(zip(bodies, pages, strict=True)), runs)
            return
        # The server remembers three pages, so in this order each is new to it.
        rounds = [[waits(browser, url) for url in pages] for _ in range(runs)]
    print(f"{f'ms to the first highlight, of {runs}':36}{'after parsing':>24}{'after load':>24}")
    print(f"{'':36}{f'''{'median':>16}{'best':>8}''' * 2}")
    for name, times in zip(bodies, zip(*rounds, strict=True), strict=True):
        columns = (f"{statistics.median(each):16.0f}{min(each):8.0f}" for each in zip(*times, strict=True))
        print(f"{name:36}{''.join(columns)}")


if __name__ == "__main__":
    main()
