"""Many tabs asking a real server at once: python -m scripts.benchmark.load

Half of a tab's requests repeat ones that were first answered alone, and must get the same answer. The rest
are pages never seen before, whose answers must point into their own text. The index is SKIMLIGHT_HOME's.
"""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from statistics import median

from scripts.benchmark.limits import warm_up
from scripts.evaluate.tables import print_header, print_row
from scripts.harness.awkward_documents import sentences, words
from scripts.harness.real_server import RealServer, real_server
from skimlight.document import Json

LONG_EVERY = 50
LONG_SECTIONS = 50
MOST_GROWTH = 0.05
SLOWEST_QUICK_SECONDS = 1.0
MOST_SECONDS = 900

Request = tuple[str, Json]


@dataclass
class Record:
    wrong: list[str] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    """After each request."""
    waits: dict[str, list[float]] = field(default_factory=dict)

    def timed(self, name: str, server: RealServer, route: str, body: Json | None = None) -> Json:
        began = time.perf_counter()
        status, answer = server.ask(route, body)
        self.waits.setdefault(name, []).append(time.perf_counter() - began)
        if status != 200:
            self.wrong.append(f"{name} gave {status}: {answer}")
        return answer


def page(name: str, stock: list[str], long: bool = False) -> Json:
    chance = random.Random(name)
    count, paragraphs = (LONG_SECTIONS, 6) if long else (3, 2)
    sections = [
        {
            "heading": f"{name} part {number}",
            "paragraphs": ["".join(chance.sample(stock, 10)) for _ in range(paragraphs)],
        }
        for number in range(count)
    ]
    return {"id": name, "sections": sections}


def fits(answer: Json, document: Json) -> bool:
    def text_at(span: Json) -> str:
        return document["sections"][span["section"]]["paragraphs"][span["paragraph"]][
            span["start"] : span["end"]
        ]

    if answer.get("id") != document["id"]:
        return False
    if "highlights" in answer:
        return bool(answer["highlights"]) and all(text_at(m) == m["text"] for m in answer["highlights"])
    return [s["heading"] for s in answer["sections"]] == [s["heading"] for s in document["sections"]]


def usual_requests(tab: int, stock: list[str], term: str) -> list[Request]:
    own = page(f"tab {tab}", stock)
    return [("terms", own), ("sections", own), ("lookup", {"term": term, "context": stock[tab]})]


def be_a_tab(
    server: RealServer, numbers: range, known: list[tuple[Request, Json]], stock: list[str], record: Record
) -> None:
    chance = random.Random(numbers.start)
    for number in numbers:
        if number % 2:
            (route, body), expected = chance.choice(known)
            is_right = record.timed(route, server, route, body) == expected
        else:
            route, long = chance.choice(["terms", "sections"]), chance.randrange(LONG_EVERY // 2) == 0
            body = page(f"page {number}", stock, long)
            is_right = fits(record.timed(f"{route}, long" if long else route, server, route, body), body)
        if not is_right:
            record.wrong.append(f"request {number} to {route} got another answer")
        record.megabytes.append(server.megabytes())


def run(server: RealServer, tabs: int, requests: int) -> Record:
    record, stock, each = Record(), list(islice(sentences(), 20_000)), requests // tabs
    terms: Iterator[str] = words()
    known = [
        [(request, server.ask(*request)[1]) for request in usual_requests(tab, stock, next(terms))]
        for tab in range(tabs)
    ]
    deadline = time.monotonic() + MOST_SECONDS
    with ThreadPoolExecutor(tabs) as pool:
        running = [
            pool.submit(be_a_tab, server, range(tab * each, (tab + 1) * each), known[tab], stock, record)
            for tab in range(tabs)
        ]
        while wait(running, 0.25).not_done:
            if time.monotonic() > deadline:
                server.process.kill()
                sys.exit(f"Not finished after {MOST_SECONDS} s.")
            record.timed("status", server, "status")
    for tab in running:
        tab.result()
    return record


def report(record: Record) -> list[str]:
    """Returns what went wrong."""
    print_header("Request", "Count", "Median ms", "95th percentile", "Slowest")
    for name, waits in sorted(record.waits.items()):
        ordered = sorted(waits)
        shown = (median(ordered), ordered[len(ordered) * 95 // 100], ordered[-1])
        print_row(name, len(waits), *(round(1000 * seconds) for seconds in shown))
    size = len(record.megabytes) // 4
    quarters = [median(record.megabytes[start * size : (start + 1) * size]) for start in range(4)]
    print(f"\nMedian MB in each quarter of the run: {', '.join(f'{mb:.0f}' for mb in quarters)}")
    print(f"Wrong answers: {len(record.wrong)} of {len(record.megabytes):,}")
    stuck = [
        f"{name} was stuck"
        for name in ("status", "lookup")
        if max(record.waits[name]) > SLOWEST_QUICK_SECONDS
    ]
    # The first quarter fills the caches.
    grew = ["memory grew"] if quarters[3] > quarters[1] * (1 + MOST_GROWTH) else []
    return [*record.wrong[:10], *stuck, *grew]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tabs", type=int, default=20)
    parser.add_argument("--requests", type=int, default=2000)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, real_server(Path(folder)) as server:
        warm_up(server)
        faults = report(run(server, chosen.tabs, chosen.requests))
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
