"""Measure where highlights land on a PDF's pages: python -m scripts.evaluate.pdf_placement [PDF ...]

The reading view paints every highlight, and every use of each key term. The painted rectangles are compared
with PDFium's box for each letter, which owes nothing to pdf.js or to the alignment. Faults are printed.
"""

import argparse
import re
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2

from scripts.evaluate.tables import Table
from scripts.harness.browser.browser import Browser
from scripts.harness.browser.chromium import Chromium
from scripts.harness.browser.firefox import Firefox
from scripts.harness.browser.server import running_server
from scripts.harness.browser.steps import drop
from scripts.harness.browser.tap import Tap
from scripts.harness.browser.view import Tab
from scripts.harness.browser.web import Web
from scripts.release.browser import DATA

Json = dict[str, Any]
# How many letters before and after a span are used to find it in PDFium's text, the most telling first.
CONTEXTS = ((30, 30), (30, 0), (0, 30), (10, 10), (10, 0), (0, 10), (4, 4), (4, 0), (0, 4), (0, 0))
TABLE = Table(
    "pdf-placement",
    "Browser and zoom",
    "Spans",
    "On their own words, %",
    "To the letter, %",
    "On other words",
)

# Scrolls to a page, and returns its painted rectangles as shares of its width and height.
PAINTED = """
const page = $(`.page[data-page-number="${number}"]`);
page.scrollIntoView();
while (!page.querySelector(".textLayer:not([hidden]) .endOfContent") || page.matches(".loadingIcon")) {
  await new Promise((done) => setTimeout(done, 30));
}
for (let frame = 0; frame < 3; frame++) await new Promise((drawn) => requestAnimationFrame(drawn));
const { x, y, width, height } = page.querySelector(".canvasWrapper").getBoundingClientRect();
return [...CSS.highlights.values()].flatMap((ranges) => [...ranges])
  .filter((range) => !range.collapsed && page.contains(range.startContainer))
  .flatMap((range) => [...range.getClientRects()])
  .map(({ left, top, right, bottom }) => [left - x, top - y, right - x, bottom - y])
  .map((edges) => edges.map((edge, side) => edge / (side % 2 ? height : width)));
"""


class Letter(NamedTuple):
    text: str
    x: float
    y: float
    word: int


def folded(text: str) -> str:
    """TeX's ℓ is left out, since PDFium does not know it for a letter."""
    plain = unicodedata.normalize("NFKD", text.replace("ℓ", "")).lower().replace("ı", "i")
    return "".join(letter for letter in plain if letter.isalnum() and unicodedata.category(letter) != "Lm")


def letters_of(page: pypdfium2.PdfPage) -> Iterator[Letter]:
    """Each letter with the centre of its box."""
    text, (left, bottom, right, top), word = page.get_textpage(), page.get_bbox(), 0
    for index in range(text.count_chars()):
        character = chr(pypdfium2.raw.FPDFText_GetUnicode(text.raw, index))
        word += not folded(character)
        x0, y0, x1, y1 = text.get_charbox(index)
        x, y = ((x0 + x1) / 2 - left) / (right - left), (top - (y0 + y1) / 2) / (top - bottom)
        yield from (Letter(letter, x, y, word) for letter in folded(character))


def with_every_use(answer: Json) -> Json:
    """Make a top highlight of each candidate and of each use of a key term, unless they overlap."""
    uses = [{**term, **span, "term": term["text"]} for term in answer["terms"] for span in term["spans"]]
    kept: list[Json] = []
    for span in [*answer["highlights"], *uses]:
        beside = (
            other
            for other in kept
            if (other["section"], other["paragraph"]) == (span["section"], span["paragraph"])
        )
        if span["paragraph"] >= 0 and not any(
            o["start"] < span["end"] and span["start"] < o["end"] for o in beside
        ):
            kept.append({**span, "score": 1})
    return {**answer, "highlights": kept}


def parts_by_page(document: Json, spans: Sequence[Json]) -> dict[int, list[tuple[str, str, str]]]:
    """Each span's letters, with those before and after it. A span that crosses pages is cut there."""
    starts = [((p["section"], p["paragraph"], p["start"]), p["number"]) for p in document["pages"]]
    # The extension marks a repeated paragraph only where it first stands.
    first: dict[str, tuple[int, int]] = {}
    for section, record in enumerate(document["sections"]):
        for paragraph, text in enumerate(record["paragraphs"]):
            first.setdefault(text, (section, paragraph))
    texts = (
        (document["sections"][s["section"]]["paragraphs"][s["paragraph"]], s["start"], s["end"])
        for s in spans
    )
    parts: dict[int, list[tuple[str, str, str]]] = {}
    for text, start, end in dict.fromkeys(texts):
        place, units = first[text], text.encode("utf-16-le")
        cuts = [start, *(at[2] for at, _ in starts if at[:2] == place and start < at[2] < end), end]
        for a, b in zip(cuts, cuts[1:], strict=False):  # noqa: RUF007
            number = max((pair for pair in starts if pair[0] <= (*place, a)), default=starts[0])[1]
            before, own, after = (
                folded(part.decode("utf-16-le"))
                for part in (units[: 2 * a], units[2 * a : 2 * b], units[2 * b :])
            )
            parts.setdefault(number, []).append((before, own, after))
    return parts


def true_places(page: str, before: str, own: str, after: str) -> list[range]:
    """Where a span stands in PDFium's text. There are several if no context tells them apart."""
    for back, ahead in CONTEXTS:
        lead = before[-back:] if back else ""
        pattern = f"(?<={re.escape(lead)}){re.escape(own)}(?={re.escape(after[:ahead])})"
        if (len(lead) >= min(back, 4) and len(after) >= min(ahead, 4)) and (
            found := list(re.finditer(pattern, page))
        ):
            return [range(*match.span()) for match in found]
    return []


def score_page(
    letters: Sequence[Letter],
    parts: Sequence[tuple[str, str, str]],
    boxes: Sequence[Sequence[float]],
    name: str,
) -> Counter[str]:
    """A span is on its own words if it is at most a letter out at each end. Any more is on another word."""
    page = "".join(letter.text for letter in letters)
    painted = {
        n
        for n, (_, x, y, _) in enumerate(letters)
        if any(a <= x <= c and b <= y <= d for a, b, c, d in boxes)
    }
    counts, allowed = Counter(spans=len(parts)), set()
    for before, own, after in parts:
        places = true_places(page, before, own, after)
        place = max(places, key=lambda one: len(painted.intersection(one) - allowed), default=range(0))
        is_own = painted.intersection(place) and painted.issuperset(place[1:-1])
        counts["own"] += bool(is_own)
        counts["whole"] += bool(is_own) and painted.issuperset(place)
        allowed.update(place)
        if not is_own:
            print(f"  {name}: missed {before[-15:]}[{own}]{after[:15]}")
    spilt = painted - allowed
    counts["spilt"] = len({letters[n].word for n in spilt})
    for word in {letters[n].word for n in spilt if not {n - 1, n + 1} & allowed}:
        counts["other"] += 1
        near = (n for n, letter in enumerate(letters) if abs(letter.word - word) < 4)
        print(f"  {name}: painted", "".join(page[n].upper() if n in spilt else page[n] for n in near))
    return counts


def open_whole(browser: Browser, path: Path) -> Tab:
    browser.close_views()
    view = browser.open_own_page("reading")
    view.see("#prompt")
    drop(view, path.name, path.read_bytes())
    view.wait("$('#contents').options.length")
    if not view.run("$('#contents').hidden"):
        view.do("$('#contents').value = -1; $('#contents').dispatchEvent(new Event('change'))")
        view.wait("location.hash === '#/all'")
    view.wait("!$('#waiting').textContent")
    return view


def score_file(
    browser: Browser, tap: Tap, path: Path, zooms: Sequence[str], most: int
) -> Iterator[tuple[str, Counter[str]]]:
    view = open_whole(browser, path)
    request = tap.asked("terms")[-1]
    parts = parts_by_page(request.body, request.answer["highlights"])
    numbers = sorted(parts)
    sample = sorted({numbers[(2 * step + 1) * len(numbers) // (2 * most)] for step in range(most)})
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        letters = {number: list(letters_of(pdf[number - 1])) for number in sample}
    for zoom in zooms:
        view.do(f"$('#zoom').value = {zoom!r}; $('#zoom').dispatchEvent(new Event('change'))")
        for number in sample:
            boxes = view.do(f"const number = {number}; {PAINTED}")
            yield zoom, score_page(letters[number], parts[number], boxes, f"{path.stem} p. {number}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: the evaluation data's")
    parser.add_argument("--browser", choices=["chromium", "firefox"], help="default: both")
    parser.add_argument("--zooms", nargs="+", choices=["1", "1.5", "2"], default=["1", "2"])
    parser.add_argument("--pages", type=int, default=3, help="of each file, evenly spread (3)")
    chosen = parser.parse_args()
    Table.saving = not chosen.files
    with running_server() as port, closing(Web()) as web:
        tap = Tap(port)
        tap.edits["terms"] = with_every_use
        for kind in (kind for kind in (Chromium, Firefox) if chosen.browser in (None, kind.name)):
            totals = {zoom: Counter[str]() for zoom in chosen.zooms}
            with (
                tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
                closing(kind(Path(folder), web.port)) as browser,
            ):
                browser.reset(tap.port)
                for path in chosen.files or sorted((DATA / "files").glob("*.pdf")):
                    for zoom, counts in score_file(browser, tap, path, chosen.zooms, chosen.pages):
                        totals[zoom] += counts
                    print(f"{kind.name}, up to {path.name}: {totals}", flush=True)
            for zoom, total in totals.items():
                exact = total["whole"] - total["spilt"]
                shares = (100 * count / total["spans"] for count in (total["own"], exact))
                TABLE.row(f"{kind.name.title()}, {float(zoom):.0%}", total["spans"], *shares, total["other"])
        tap.switch_off()


if __name__ == "__main__":
    main()
