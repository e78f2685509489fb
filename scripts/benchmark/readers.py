"""Time `read_file` on a 100,000-word book in each format."""

import html
import os
import statistics
import tempfile
import textwrap
import time
from collections.abc import Iterator
from pathlib import Path

from scripts.harness.corpora import keyphrase_set
from scripts.harness.sample_files import epub_of, pdf_of, text_at
from skimlight import read_file
from skimlight.document import Json

WORDS = 100_000
RUNS = 3
LINES_A_PAGE = 52


def book() -> Iterator[Json]:
    words = 0
    for section in (section for record in keyphrase_set("gutenberg.dev") for section in record["sections"]):
        yield section
        words += sum(len(paragraph.split()) for paragraph in section["paragraphs"])
        if words >= WORDS:
            return


def wrapped(sections: list[Json], heading_mark: str = "") -> str:
    texts = (
        text for section in sections for text in (heading_mark + section["heading"], *section["paragraphs"])
    )
    return "\n\n".join(textwrap.fill(text, 72) for text in texts)


def as_html(section: Json) -> str:
    paragraphs = "".join(f"<p>{html.escape(text)}</p>\n" for text in section["paragraphs"])
    return f"<h2>{html.escape(section['heading'])}</h2>\n{paragraphs}"


def as_pdf(text: str) -> bytes:
    lines = text.encode("ascii", "ignore").decode().translate(str.maketrans("()\\", "[]/")).split("\n")
    pages = (lines[start : start + LINES_A_PAGE] for start in range(0, len(lines), LINES_A_PAGE))
    return pdf_of(
        *("".join(text_at(72, 720 - 12 * row, line) for row, line in enumerate(page)) for page in pages)
    )


def main() -> None:
    sections = list(book())
    files = {
        "txt": wrapped(sections).encode(),
        "md": wrapped(sections, "## ").encode(),
        "html": "".join(map(as_html, sections)).encode(),
        "epub": epub_of(list(map(as_html, sections))),
        "pdf": as_pdf(wrapped(sections)),
    }
    print("| Format | Words read | Processor seconds | Elapsed seconds |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, data in files.items():
            path = Path(folder, f"book.{suffix}")
            path.write_bytes(data)
            runs = []
            for _ in range(RUNS):
                processor, elapsed = sum(os.times()[:4]), time.perf_counter()
                document = read_file(path)
                runs.append((sum(os.times()[:4]) - processor, time.perf_counter() - elapsed))
            words = sum(len(text.split()) for section in document.sections for text in section.paragraphs)
            processor, elapsed = map(statistics.median, zip(*runs, strict=True))
            print(f"| {suffix} | {words:,} | {processor:.2f} | {elapsed:.2f} |")


if __name__ == "__main__":
    main()
