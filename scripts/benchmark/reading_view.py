"""Measure the reading view on a PDF of 300 pages: python -m scripts.benchmark.reading_view [opening] [memory]

  opening   the time to the first page, beside a bare pdf.js viewer, and to its highlights, beside the
            time that release 0.2.0 took to show any text. That release is taken from git
  memory    the browser's memory while every page is scrolled through

Chromium prints the start of The Origin of Species as the PDF, which is kept in build/.
"""

import base64
import io
import os
import statistics
import subprocess
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from html import escape
from pathlib import Path
from unittest import mock

import psutil

import skimlight
from scripts.evaluate.tables import Table, run_parts
from scripts.harness.browser.browser import extension_without_secret
from scripts.harness.browser.chromium import Chromium, ChromiumView
from scripts.harness.browser.server import running_server
from scripts.harness.browser.web import Web
from scripts.harness.support import ROOT
from scripts.release.browser import DATA

PAGES, RUNS = 300, 3
RELEASE = "a6af460"
PDF = ROOT / "build" / "origin-300-pages.pdf"

BARE_PAGE = """<!doctype html><link rel="stylesheet" href="../vendor/pdfjs/pdf_viewer.css">
<script type="module" src="bare.js"></script><input id="file" type="file">
<div id="box" style="position: absolute; inset: 48px 0 0; overflow: auto">
<div class="pdfViewer"></div></div>"""
BARE_SCRIPT = """
const core = await import("../vendor/pdfjs/pdf.min.mjs");
const { EventBus, PDFViewer } = await import("../vendor/pdfjs/pdf_viewer.mjs");
core.GlobalWorkerOptions.workerSrc = "../vendor/pdfjs/pdf.worker.min.mjs";
const eventBus = new EventBus();
const viewer = new PDFViewer({ container: document.getElementById("box"), eventBus });
eventBus.on("pagesinit", () => (viewer.currentScaleValue = "auto"));
document.getElementById("file").onchange = async ({ target }) =>
  viewer.setDocument(await core.getDocument({ data: await target.files[0].arrayBuffer() }).promise);
"""
# Notes how many seconds after a file is chosen each thing is first seen.
STOPWATCH = """
const signs = {
  page: () => $(".page[data-loaded]:not(.loadingIcon) canvas"),
  text: () => $("#text p"),
  highlights: () => CSS.highlights.size,
};
window.seconds = {};
addEventListener("change", () => {
  const start = performance.now();
  setInterval(() => {
    for (const name in signs) if (signs[name]()) seconds[name] ??= (performance.now() - start) / 1000;
  }, 10);
}, { capture: true });
"""
SCROLL = """
const page = $(`.page[data-page-number="${number}"]`);
page.scrollIntoView();
while (!page.querySelector(".endOfContent")) await new Promise((done) => setTimeout(done, 10));
"""


def book_as_html() -> str:
    book = skimlight.read_file(DATA / "files" / "origin-of-species.epub")
    body = "".join(
        f"<h{section.level}>{escape(section.heading)}</h{section.level}>"
        + "".join(f"<p>{escape(text)}" for text in section.paragraphs)
        for section in book.sections[1:]
    )
    style = "body { font: 12pt / 1.4 serif; margin: 0 3em } p { margin: 0; text-indent: 2em }"
    return f"<title>{book.title}</title><style>{style}</style><h1>{book.title}</h1>{body}"


@contextmanager
def browsing() -> Iterator[Chromium]:
    """The extension is a copy, with a bare viewer added. The server uses the index in SKIMLIGHT_HOME."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        running_server() as port,
        closing(Web()) as web,
    ):
        extension = extension_without_secret(Path(folder, "extension"))
        (extension / "bare").mkdir()
        (extension / "bare" / "bare.html").write_text(BARE_PAGE, "utf-8")
        (extension / "bare" / "bare.js").write_text(BARE_SCRIPT, "utf-8")
        with closing(Chromium(Path(folder), web.port, extension)) as browser:
            browser.reset(port)
            if not PDF.exists():
                tab = browser.new_tab(web.serve("https://books.test/origin", book_as_html()))
                printed = tab.send("Page.printToPDF", pageRanges=f"1-{PAGES}", generateTaggedPDF=False)
                PDF.parent.mkdir(exist_ok=True)
                PDF.write_bytes(base64.b64decode(printed["data"]))
            yield browser


@contextmanager
def browsing_with_release() -> Iterator[Chromium]:
    """Release 0.2.0's extension and server. It ranks only after showing the text, so it needs no index."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        archive = subprocess.check_output(["git", "archive", RELEASE, "server", "extension"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        with mock.patch.dict(os.environ, PYTHONPATH=str(folder / "server")):
            port = stack.enter_context(running_server(folder / "home"))
        web = stack.enter_context(closing(Web()))
        browser = stack.enter_context(closing(Chromium(folder, web.port, folder / "extension")))
        browser.reset(port)
        yield browser


def opened(browser: Chromium, name: str, until: str) -> ChromiumView:
    view = browser.open_own_page(name)
    view.wait("Boolean($('#file'))")
    # As long as a reader takes to choose the file.
    time.sleep(2)
    view.do(STOPWATCH)
    view.choose_file("#file", PDF)
    view.wait(f"seconds.{until}")
    return view


def servers_seconds() -> float:
    """The processor time of the servers that are running, with that of the readers that they started."""
    servers = (child for child in psutil.Process().children() if "serve" in child.cmdline())
    return sum(sum(server.cpu_times()[:4]) for server in servers)


def timed(browser: Chromium, name: str, until: str) -> dict[str, float]:
    before = servers_seconds()
    seconds = opened(browser, name, until).run("seconds") | {"server": servers_seconds() - before}
    browser.close_views()
    return seconds


def opening() -> None:
    with browsing() as browser, browsing_with_release() as release:
        runs = [
            {
                "bare": timed(browser, "bare", "page"),
                "own": timed(browser, "reading", "highlights"),
                "release": timed(release, "reading", "text"),
            }
            for _ in range(RUNS)
        ]
    print(*runs, sep="\n")
    table = Table("pdf-opening", "From choosing the file to", "Seconds", "Ratio", "To")
    for label, sign, peer, peers_sign, meaning in (
        ("The first page", "page", "bare", "page", "a bare pdf.js viewer"),
        ("Its highlights", "highlights", "release", "text", "release 0.2.0's first text"),
        ("The same, in the server's processor time", "server", "release", "server", "the same"),
    ):
        seconds = statistics.median(run["own"][sign] for run in runs)
        ratio = statistics.median(run["own"][sign] / run[peer][peers_sign] for run in runs)
        table.row(label, seconds, f"{ratio:.2f}", meaning)


def memory() -> None:
    stops = range(50, PAGES + 1, 50)
    sizes, drawn = [], []
    with browsing() as browser:
        view = opened(browser, "reading", "highlights")
        for number in range(1, PAGES + 1):
            view.do(f"const number = {number}; {SCROLL}")
            if number in stops:
                view.send("HeapProfiler.collectGarbage")
                processes = psutil.Process(browser.process.pid).children(recursive=True)
                sizes.append(sum(process.memory_full_info().pss for process in processes) // 2**20)
                drawn.append(view.run("$$('.textLayer').length"))
                print(number, sizes[-1], drawn[-1], flush=True)
    table = Table("pdf-memory", "After page", *map(str, stops))
    table.row("The browser's child processes, MB", *sizes)
    table.row("Pages held", *drawn)


if __name__ == "__main__":
    run_parts(__doc__, {"opening": opening, "memory": memory}, {})
