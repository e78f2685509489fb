"""Time the reading view on a PDF of 300 pages: python -m scripts.benchmark.reading_view

Chromium prints the start of The Origin of Species as the PDF. Needs what scripts.release.screenshots needs.
"""

import argparse
import base64
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path

import skimlight
from scripts.harness.browser.chromium import Chromium, ChromiumView
from scripts.harness.browser.steps import full_sidebar
from scripts.harness.browser.tracing import PAINTED, longest_task, trace
from scripts.release.browser import DATA, browsing

PAGES = 300
BOOK = "https://books.test/origin"
Steps = Iterator[tuple[str, Callable[[], object]]]


def book_as_html() -> bytes:
    book = skimlight.read_file(DATA / "files" / "origin-of-species.epub")
    body = "".join(
        f"<h{section.level}>{escape(section.heading)}</h{section.level}>"
        + "".join(f"<p>{escape(text)}" for text in section.paragraphs)
        for section in book.sections[1:]
    )
    style = "body { font: 12pt / 1.4 serif; margin: 0 3em } p { margin: 0; text-indent: 2em }"
    return f"<title>{book.title}</title><style>{style}</style><h1>{book.title}</h1>{body}".encode()


def steps(browser: Chromium, view: ChromiumView, pdf: Path) -> Steps:
    def turn_to(route: str) -> None:
        view.do(f"CSS.highlights.clear(); location.hash = '#/{route}'")

    def chapter() -> str:
        return str(view.run("$$('option').find(({ text }) => text.startsWith('IV')).value"))

    yield "open the file, to its text", lambda: (view.choose_file("#file", pdf), view.see("#text h1"))
    yield "turn to a chapter, to highlights", lambda: (turn_to(chapter()), view.wait(PAINTED))
    yield "open and fill the sidebar", lambda: full_sidebar(browser)
    yield "skim view", lambda: (view.click("#skim"), view.wait("CSS.highlights.has('skimlight-skim-key')"))
    view.click("#skim")
    browser.home.run("chrome.windows.getCurrent().then(({ id }) => chrome.sidePanel.close({ windowId: id }))")
    yield "the whole text, to highlights", lambda: (turn_to("all"), view.wait(PAINTED))
    yield (
        "scroll ten screens of it",
        lambda: [(view.run("scrollBy(0, innerHeight)"), view.frames(6)) for _ in range(10)],
    )


def measured(browser: Chromium, view: ChromiumView, action: Callable[[], object]) -> tuple[float, ...]:
    seconds = []

    def timed() -> None:
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)

    task = longest_task(trace(browser, view, timed))
    return seconds[0], *task


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    results = defaultdict(list)
    with browsing(pages={BOOK: book_as_html()}) as browser, tempfile.TemporaryDirectory() as folder:
        pdf = Path(folder, "book.pdf")
        printed = browser.new_tab(BOOK).send(
            "Page.printToPDF", pageRanges=f"1-{PAGES}", generateTaggedPDF=False
        )
        pdf.write_bytes(base64.b64decode(printed["data"]))
        for _ in range(runs):
            browser.close_views()
            view = browser.open_own_page("reading")
            view.see("#prompt")
            for name, action in steps(browser, view, pdf):
                results[name].append(measured(browser, view, action))
        words = view.run("$('#text').innerText.split(/\\s+/).length")
        print(f"{view.see('#last-page').removeprefix('of ')} pages, {words:,} words; medians of {runs}")
    print(f"{'':36}{'seconds':>10}{'longest task, ms':>20}{'its CPU, ms':>14}")
    for name, rows in results.items():
        seconds, clock, processor = map(statistics.median, zip(*rows, strict=True))
        print(f"{name:36}{seconds:10.1f}{clock:20.0f}{processor:14.0f}")


if __name__ == "__main__":
    main()
