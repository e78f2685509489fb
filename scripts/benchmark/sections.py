"""Print the processor time that outlines cost a real server: python -m scripts.benchmark.sections

Each article is new to a server that has answered only one other. YAKE then runs on each of its main sections.
"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from scripts.benchmark.speed import level_2_texts
from scripts.evaluate.peers import yake_terms
from scripts.evaluate.tables import print_header, print_row
from scripts.harness.awkward_documents import SECTION_CHARACTERS, SHAPES
from scripts.harness.corpora import section_set
from scripts.harness.indexes import home_with_index
from scripts.harness.real_server import RealServer, real_server
from skimlight.document import Json

ARTICLES, TINY_SECTIONS = 12, 20_000
# As in extension/shared/analysis.js.
FIRST_PART, TERMS, SECTIONS = 12, {"method": "study", "top": 30}, {"top": 8, "measures": False}


def seconds(server: RealServer, route: str, *bodies: Json) -> float:
    before = server.processor_seconds()
    for body in bodies:
        status, answer = server.ask(route, body, timeout=None)
        assert status == 200, answer
    return server.processor_seconds() - before


def in_parts(record: Json) -> Iterator[Json]:
    """Each part is as large as all before it."""
    done, count = 0, len(record["sections"])
    while done < count:
        stop = min(done + max(done, FIRST_PART), count)
        yield record | SECTIONS | {"only": list(range(done, stop))}
        done = stop


@contextmanager
def used_server(first: Json) -> Iterator[RealServer]:
    with (
        tempfile.TemporaryDirectory() as folder,
        real_server(Path(folder), SKIMLIGHT_HOME=home_with_index()) as server,
    ):
        seconds(server, "terms", first | TERMS)
        seconds(server, "sections", *in_parts(first))
        while server.process.cpu_percent(interval=1.5) > 2:
            pass
        yield server


def print_articles(first: Json, articles: list[Json]) -> None:
    rows = []
    yake_terms(level_2_texts(first)[0])
    for record in articles:
        with used_server(first) as server:
            terms = seconds(server, "terms", record | TERMS)
            sections = seconds(server, "sections", *in_parts(record))
        start = time.process_time()
        for text in level_2_texts(record):
            yake_terms(text)
        peer = time.process_time() - start
        rows.append((sections, peer, sections / peer, (terms + sections) / peer))
    print_header("Median article", "Sections, s", "YAKE, s", "Ratio", "With its terms")
    print_row("", *(f"{median(column):.2f}" for column in zip(*rows, strict=True)))


def print_tiny_sections(first: Json) -> None:
    """A title of its own keeps each request from using the last one's analysis."""
    body = SHAPES["tiny-sections"](TINY_SECTIONS * SECTION_CHARACTERS)
    print_header(f"{TINY_SECTIONS:,} tiny sections", "Sections, s", "Terms, s", "Ratio")
    with used_server(first) as server:
        seconds(server, "sections", first)
        terms = seconds(server, "terms", body | {"title": "Terms"})
        for title, options in (("With measures", {}), ("Without", SECTIONS)):
            taken = seconds(server, "sections", body | options | {"title": title})
            print_row(title, f"{taken:.1f}", f"{terms:.1f}", f"{taken / terms:.1f}")


if __name__ == "__main__":
    warm_up, *measured = section_set("dev")[: ARTICLES + 1]
    print_tiny_sections(warm_up)
    print_articles(warm_up, measured)
