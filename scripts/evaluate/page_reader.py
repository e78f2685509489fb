"""Measure how well and how fast the extension reads saved pages (docs/results.md).

python -m scripts.evaluate.page_reader text [--half dev|held-out]   word overlap with the expected texts
python -m scripts.evaluate.page_reader outlines                     Wikipedia outlines against the pages' own
python -m scripts.evaluate.page_reader speed                        the longest task while reading
"""

import argparse
import hashlib
import os
import re
import shutil
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, Route, sync_playwright

from scripts.evaluate.tables import Table

ROOT = Path(__file__).resolve().parents[2]
PAGES = Path(os.environ.get("SKIMLIGHT_DATA", ROOT.parent / "shared" / "data")) / "pages"
ORIGIN = "http://127.0.0.1"
LEAST_F1 = 0.90
LONG_TASK_MS = 50

TEXT = Table("page-text", "Half", "Pages", "Mean F1")
OUTLINES = Table("page-outlines", "", "Pages", "Outlines that match")

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
TOKEN = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")

READ = """async () => {
  const { readPage } = await import(location.origin + '/content/page-reader.js');
  return JSON.parse(JSON.stringify(readPage(document)));
}"""

# The page's own table of contents, or all its headings where it has none that fits it.
OWN_OUTLINE = r"""() => {
  const targets = [...document.querySelectorAll('#toc li > a, .vector-toc-link:has(.vector-toc-numb)')]
    .map((link) => link.getAttribute('href').split('#')[1])
    .map((id) => document.getElementById(id) ?? document.getElementById(decodeURIComponent(id)));
  const content = document.getElementById('mw-content-text') ?? document.body;
  const headings = targets.length && targets.every(Boolean)
    ? targets.map((target) => target.closest('h2, h3, h4, h5, h6'))
    : [...content.querySelectorAll('h2, h3, h4, h5, h6')].filter((heading) => !heading.closest('.toc'));
  return headings.map((heading) => [
    Number(heading.localName[1]),
    (heading.querySelector('.mw-headline') ?? heading).textContent.replace(/\s+/g, ' ').trim(),
  ]);
}"""

# A rival chain of messages runs between the reader's tasks, so its longest wait bounds the longest task.
TIME_SLICES = """async () => {
  const { readPageInSlices } = await import(location.origin + '/content/page-reader.js');
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 500)));
  const { port1, port2 } = new MessageChannel();
  const start = performance.now();
  let last = start, longest = 0;
  const tick = () => { longest = Math.max(longest, performance.now() - last); last = performance.now(); };
  port1.onmessage = () => { tick(); port2.postMessage(null); };
  port2.postMessage(null);
  await readPageInSlices(document);
  tick();
  port1.close();
  return [longest, last - start];
}"""


@contextmanager
def browser_tab() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"],
        )
        yield browser.new_page()
        browser.close()


def show(tab: Page, saved: Path) -> None:
    """Open a saved page. It and the extension's modules are the only requests answered."""

    def answer(route: Route) -> None:
        path = route.request.url.removeprefix(ORIGIN)
        module = ROOT / "extension" / path.lstrip("/")
        if path == "/saved":
            route.fulfill(path=saved, content_type="text/html; charset=utf-8")
        elif re.fullmatch(r"/[\w/-]+\.js", path) and module.is_file():
            route.fulfill(path=module, content_type="text/javascript")
        else:
            route.abort()

    tab.unroute_all()
    tab.route("**/*", answer)
    tab.goto(f"{ORIGIN}/saved")


def read(tab: Page, saved: Path) -> Any:
    show(tab, saved)
    return tab.evaluate(READ)


def text_of(page: Any) -> str:
    return "\n".join(
        text for section in page["sections"] for text in [section["heading"], *section["paragraphs"]]
    )


def overlap(found: str, expected: str) -> tuple[float, float, float]:
    """Precision, recall and F1 over bags of lower-cased words (characters in Chinese and Japanese)."""
    ours, theirs = (Counter(TOKEN.findall(text.lower())) for text in (found, expected))
    shared = (ours & theirs).total()
    if not shared:
        return 0.0, 0.0, 0.0
    return shared / ours.total(), shared / theirs.total(), 2 * shared / (ours.total() + theirs.total())


def web_pages(half: str | None) -> list[Path]:
    """The halves are fixed by a hash of each page's name."""
    pages = sorted(
        (PAGES / "web").glob("*.html"), key=lambda page: hashlib.sha256(page.stem.encode()).digest()
    )
    middle = len(pages) // 2
    return sorted({"dev": pages[:middle], "held-out": pages[middle:], None: pages}[half])


def report_text(tab: Page, half: str | None) -> bool:
    scores = {}
    print(f"{'page':24} precision  recall      F1")
    for saved in web_pages(half):
        expected = saved.with_suffix(".expected.txt").read_text(encoding="utf-8")
        precision, recall, f1 = overlap(text_of(read(tab, saved)), expected)
        scores[saved] = f1
        print(f"{saved.stem:24} {precision:9.3f} {recall:7.3f} {f1:7.3f}")
    for name in [half] if half else ["dev", "held-out", None]:
        own = [scores[saved] for saved in web_pages(name)]
        TEXT.row(f"`{name}`" if name else "Both", len(own), f"{statistics.mean(own):.3f}")
    return statistics.mean(scores.values()) >= LEAST_F1


def report_outlines(tab: Page) -> bool:
    verdicts = []
    for saved in sorted((PAGES / "wikipedia").glob("*.html")):
        sections = read(tab, saved)["sections"][1:]
        verdicts.append([[s["level"], s["heading"]] for s in sections] == tab.evaluate(OWN_OUTLINE))
        tail = takewhile(lambda section: not section["paragraphs"], reversed(sections))
        print(f"{saved.stem}: {len(sections)} headings, {'right' if verdicts[-1] else 'WRONG'}")
        print("  no text at the end:", ", ".join(reversed([section["heading"] for section in tail])))
    OUTLINES.row("Saved Wikipedia pages", len(verdicts), sum(verdicts))
    return all(verdicts)


def report_speed(tab: Page, runs: int = 7) -> bool:
    timings = []
    for _ in range(runs):
        show(tab, PAGES / "wikipedia" / "v2022-long-world-war-ii.html")
        timings.append(tab.evaluate(TIME_SLICES))
    longest, total = zip(*timings, strict=True)
    print(f"longest task: median {statistics.median(longest):.0f} ms, worst of {runs} {max(longest):.0f} ms")
    print(f"whole reading: median {statistics.median(total):.0f} ms")
    return bool(max(longest) < LONG_TASK_MS)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["text", "outlines", "speed"])
    parser.add_argument("--half", choices=["dev", "held-out"])
    options = parser.parse_args()
    if not PAGES.is_dir():
        parser.error(f"no saved pages at {PAGES}; set SKIMLIGHT_DATA to the folder that holds pages/")
    with browser_tab() as tab:
        if options.measure == "text":
            met = report_text(tab, options.half)
        else:
            met = report_outlines(tab) if options.measure == "outlines" else report_speed(tab)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
