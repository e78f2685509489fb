"""Measure what the file readers keep (docs/results.md).

python -m scripts.evaluate.readers html           saved pages against their expected texts, beside trafilatura
python -m scripts.evaluate.readers pdf FILE...    the lines that pdftotext finds and the reader leaves out
"""

import argparse
import re
import statistics
import subprocess
import unicodedata
from collections.abc import Callable
from pathlib import Path

from lxml import html

import skimlight
from scripts.evaluate.page_reader import PAGES, overlap, web_pages
from scripts.evaluate.tables import Table

Reading = tuple[list[str], str]
"""A file's headings, and all of its text."""

WORD = re.compile(r"[^\W\d]{2,}")
HTML = Table("html-files", "Reader", "Mean F1", "Headings kept", "Wikipedia pages left with no heading")
PDF = Table("pdf-files", "PDF", "Words", "Words on lines left out", "Those lines are")
REPORTED_PDFS = {
    "clinical-science-ace-inhibitors.pdf": "A two-column paper (Clinical Science, doi:10.1042/CS20130403)",
    "federal-register-2020-17221.pdf": "A three-column notice (Federal Register, 2020-17221)",
    "word-processor-history.pdf": "A five-page essay from a word processor",
}


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text).lower()))


def by_skimlight(path: Path) -> Reading:
    document = skimlight.read_file(path)
    texts = (text for section in document.sections for text in (section.heading, *section.paragraphs))
    return [document.title, *(section.heading for section in document.sections)], "\n".join(texts)


def by_trafilatura(path: Path) -> Reading:
    import trafilatura

    found = trafilatura.bare_extraction(path.read_text("utf-8"), include_comments=False, favor_recall=True)
    if found is None:
        return [], ""
    headings = ["".join(heading.itertext()) for heading in found.body.iter("head")]
    return headings, "\n".join(" ".join(part.itertext()) for part in found.body)


def subheadings(path: Path) -> set[str]:
    root = html.fromstring(path.read_bytes(), parser=html.HTMLParser(encoding="utf-8"))
    for link in root.find_class("mw-editsection"):
        link.drop_tree()
    return {letters(heading.text_content()) for heading in root.iter("h2", "h3", "h4")} - {""}


def keeps_a_heading(path: Path, headings: list[str]) -> bool:
    """A heading that still ends in "[edit]" counts as kept."""
    own = tuple(subheadings(path))
    return any(letters(heading).startswith(own) for heading in headings)


def report_html(name: str, read: Callable[[Path], Reading]) -> None:
    scores, kept, wanted = [], 0, 0
    for path in web_pages(None):
        expected = path.with_suffix(".expected.txt").read_text("utf-8")
        headings, text = read(path)
        scores.append(overlap(text, expected)[2])
        own = subheadings(path) & set(map(letters, expected.splitlines()))
        kept, wanted = kept + len(own & set(map(letters, headings))), wanted + len(own)
    articles = sorted((PAGES / "wikipedia").glob("*.html"))
    bare = [path.stem for path in articles if not keeps_a_heading(path, read(path)[0])]
    HTML.row(name, f"{statistics.mean(scores):.3f}", f"{kept} of {wanted}", f"{len(bare)} of {len(articles)}")
    print("  with no heading:", *bare)


def report_pdf(path: Path) -> None:
    headings, text = by_skimlight(path)
    kept = letters(headings[0] + text)
    printed = subprocess.run(
        ["pdftotext", "-raw", path, "-"], capture_output=True, check=True
    ).stdout.decode()
    pages = enumerate(printed.split("\f"), 1)
    missing = [
        (page, line) for page, text in pages for line in text.splitlines() if letters(line) not in kept
    ]
    for page, line in missing:
        print(f"{page:4}  {line}")
    words = sum(len(WORD.findall(line)) for _, line in missing)
    Table.saving = path.name in REPORTED_PDFS
    PDF.row(REPORTED_PDFS.get(path.name, path.name), len(WORD.findall(printed)), words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=("html", "pdf"))
    parser.add_argument("files", nargs="*", type=Path)
    arguments = parser.parse_args()
    if arguments.kind == "html":
        report_html("Skimlight", by_skimlight)
        report_html("trafilatura, favouring recall", by_trafilatura)
    for path in arguments.files:
        report_pdf(path)


if __name__ == "__main__":
    main()
