"""Measure what the file readers keep (docs/results.md).

python -m scripts.evaluate.readers html           saved pages against their expected texts, beside trafilatura
python -m scripts.evaluate.readers pdf FILE...    the lines that pdftotext finds and the reader leaves out
python -m scripts.evaluate.readers holes FILE...  the sentences that break off in those papers
"""

import argparse
import re
import statistics
import subprocess
import unicodedata
from collections.abc import Callable
from itertools import pairwise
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
HOLES = Table("pdf-holes", "Papers", "Lines of prose", "Sentences that break off")
REPORTED_PAPERS = {"agarwal11", "dyer12", "map-reduce", "mono04", "pedersen04", "zolotov04"}
BACK_MATTER = re.compile(r"(?im)^(?:\d+\.?\s*)?(?:references|bibliography|acknowledge?ments?)\s*$")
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


def by_pdftotext(path: Path) -> str:
    return subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, check=True).stdout.decode()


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
    printed = by_pdftotext(path)
    pages = enumerate(printed.split("\f"), 1)
    missing = [
        (page, line) for page, text in pages for line in text.splitlines() if letters(line) not in kept
    ]
    for page, line in missing:
        print(f"{page:4}  {line}")
    words = sum(len(WORD.findall(line)) for _, line in missing)
    Table.saving = path.name in REPORTED_PDFS
    PDF.row(REPORTED_PDFS.get(path.name, path.name), len(WORD.findall(printed)), words)


def latin(text: str) -> str:
    return re.sub("[^a-z]", "", letters(text))


def is_prose(line: str) -> bool:
    return len(re.findall(r"\b[a-z]{2,}\b", line)) >= 4


def is_kept(line: str, kept: str) -> bool:
    """Whether the reader has half of the line's word trigrams, leaving aside the very short ones."""
    words = line.split()
    trigrams = (latin("".join(words[start : start + 3])) for start in range(max(1, len(words) - 2)))
    found = [trigram in kept for trigram in trigrams if len(trigram) > 9]
    return 2 * sum(found) >= len(found)


def broken_off(lines: list[str], kept: str) -> list[str]:
    """Return the lines that the reader left out, although it kept the start of their sentence."""
    return [
        line
        for before, line in pairwise(lines)
        if is_prose(before) and is_prose(line) and line[0].islower() and re.search("[a-z,-]$", before)
        if latin(before)[-25:] in kept and not is_kept(line, kept)
    ]


def report_holes(paths: list[Path]) -> None:
    prose = holes = 0
    for path in paths:
        headings, text = by_skimlight(path)
        lines = BACK_MATTER.split(by_pdftotext(path))[0].splitlines()
        lost = broken_off(lines, latin(headings[0] + text))
        for line in lost:
            print(f"{path.name}: {line}")
        prose, holes = prose + sum(map(is_prose, lines)), holes + len(lost)
    Table.saving = {path.stem for path in paths} == REPORTED_PAPERS
    HOLES.row("Six two-column papers" if Table.saving else f"{len(paths)} files", prose, holes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=("html", "pdf", "holes"))
    parser.add_argument("files", nargs="*", type=Path)
    arguments = parser.parse_args()
    if arguments.kind == "html":
        report_html("Skimlight", by_skimlight)
        report_html("trafilatura, favouring recall", by_trafilatura)
    elif arguments.kind == "holes":
        report_holes(arguments.files)
    else:
        for path in arguments.files:
            report_pdf(path)


if __name__ == "__main__":
    main()
