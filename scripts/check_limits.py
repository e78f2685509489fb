"""Send awkward documents to a real server at two sizes: python -m scripts.check_limits

The larger is four times the smaller, so linear work takes 4 times as long and quadratic work 16 times.
The server uses the index in SKIMLIGHT_HOME, and is ended if it passes the memory cap.
"""

import argparse
import random
import string
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import count, cycle
from pathlib import Path

from scripts.tables import print_header, print_row
from skimlight.document import Json
from skimlight.sections import summarising
from skimlight.terms import finding
from skimlight.text.lexicon import lexicon
from tests.web.real_server import RealServer, real_server

JOBS = (
    *(f"terms:{method}" for method in finding.METHODS),
    *(f"sections:{method}" for method in summarising.METHODS),
)
STEP = 4
WORST_GROWTH = 8
# Below this, a ratio is mostly noise.
LEAST_SECONDS = 0.5
# A million characters make 20,000 sections.
SECTION_CHARACTERS = 50


def filled(pieces: Iterator[str], size: int) -> str:
    kept, length = [], 0
    while length < size:
        kept.append(next(pieces))
        length += len(kept[-1])
    return "".join(kept)[:size]


def words() -> Iterator[str]:
    chance, known = random.Random(1), [w for w in lexicon() if w.isalpha() and w.isascii()][200:20_000]
    while True:
        yield known[int(len(known) * chance.random() ** 3)]


def sentences() -> Iterator[str]:
    word = words()
    while True:
        yield f"The {next(word)} {next(word)} is a {next(word)} of the {next(word)}. "


def acronyms() -> Iterator[str]:
    word = words()
    while True:
        name = [next(word).capitalize() for _ in range(3)]
        yield f"the {' '.join(name)} ({''.join(part[0] for part in name)}) and "


def invented(length: int) -> Iterator[str]:
    chance = random.Random(1)
    while True:
        yield "".join(chance.choices(string.ascii_lowercase, k=length))


def paragraph(pieces: Callable[[], Iterator[str]]) -> Callable[[int], Json]:
    """It opens in plain English, or some shapes would be turned away as another language."""
    opening = "A glacier is a mass of ice that is on the move. "
    return lambda size: {"paragraphs": [opening + filled(pieces(), size)]}


def sections(level: Callable[[int], int]) -> Callable[[int], Json]:
    def make(size: int) -> Json:
        heading, text = words(), sentences()
        return {
            "sections": [
                {"heading": next(heading), "level": level(number), "paragraphs": [next(text)]}
                for number in range(size // SECTION_CHARACTERS)
            ]
        }

    return make


SHAPES: dict[str, Callable[[int], Json]] = {
    "one-paragraph": paragraph(sentences),
    "one-word": paragraph(lambda: invented(10)),
    "tiny-sections": sections(lambda _: 2),
    "deep-levels": sections(lambda number: min(2 + number, 9)),
    "tiny-paragraphs": lambda size: {"paragraphs": filled((f"the {w}\n" for w in words()), size).split("\n")},
    "one-sentence": paragraph(lambda: (f"the {word} " for word in words())),
    "one-noun-phrase": paragraph(lambda: cycle(["Ice "])),
    "one-term": paragraph(lambda: cycle(["A glacier is a glacier. "])),
    "unknown-words": paragraph(lambda: (f"the {word} " for word in invented(8))),
    "hyphens": paragraph(lambda: (f"{word}-" for word in words())),
    "brackets": paragraph(lambda: cycle(["([{"])),
    "bracketed-words": paragraph(lambda: (f"(the {word} " for word in words())),
    "acronyms": paragraph(acronyms),
    "initials": paragraph(lambda: cycle(["A.", "B."])),
    "digits": paragraph(lambda: map(str, count())),
    "numbers": paragraph(lambda: (f"{number}, " for number in count())),
    "full-stops": paragraph(lambda: cycle(["."])),
    "spaces": paragraph(lambda: cycle([" "])),
    "emoji": paragraph(lambda: (f"the {word} \U0001f9ca " for word in words())),
    "long-heading": lambda size: {
        "title": filled(sentences(), size // 2),
        "sections": [{"heading": filled(sentences(), size // 2), "paragraphs": [next(sentences())]}],
    },
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    """Of the server's processor time."""
    megabytes: float


def cost_of(server: RealServer, job: str, document: Json, cap: Cost) -> Cost:
    route, method = job.split(":")
    # With a title of its own, no job gains from the analysis that the last one left in the cache.
    body = document | {"method": method, "title": f"{job} {document.get('title', '')}"}
    began, peak = server.processor_seconds(), server.megabytes()
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(server.ask, route, body, timeout=None)
        while not wait([asked], 0.02).done:
            peak = max(peak, server.megabytes())
            if peak > cap.megabytes or server.processor_seconds() - began > cap.seconds:
                server.process.kill()
                sys.exit(f"{job} passed the cap of {cap.seconds} s or {cap.megabytes} MB, at {peak:.0f} MB.")
    status, answer = asked.result()
    if status != 200:
        sys.exit(f"{job} gave {status}: {answer}\n{server.terminal()}")
    return Cost(server.processor_seconds() - began, peak)


def warm_up(server: RealServer) -> None:
    """Returns once everything is loaded and the server is idle."""
    for route, method in (job.split(":") for job in JOBS):
        server.ask(route, SHAPES["tiny-sections"](500) | {"method": method})
    before = -1.0
    while (now := server.processor_seconds()) - before > 0.02:
        before = now
        time.sleep(1)


def is_linear(server: RealServer, shape: str, size: int, jobs: list[str], cap: Cost) -> bool:
    small, large = (
        [cost_of(server, job, document, cap) for job in jobs]
        for document in map(SHAPES[shape], (size // STEP, size))
    )
    times = [(less.seconds, more.seconds) for less, more in zip(small, large, strict=True)]
    print_row(
        shape, *(f"{less:.2f}, {more:.2f}" for less, more in times), round(max(c.megabytes for c in large))
    )
    return all(more < max(WORST_GROWTH * less, LEAST_SECONDS) for less, more in times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=1_000_000, help="the larger size")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=SHAPES)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--megabytes", type=int, default=2048, help="the memory cap")
    parser.add_argument("--seconds", type=int, default=300, help="the cap on one request's processor time")
    chosen = parser.parse_args()
    cap = Cost(chosen.seconds, chosen.megabytes)
    with tempfile.TemporaryDirectory() as folder, real_server(Path(folder)) as server:
        warm_up(server)
        print(f"Processor seconds at {chosen.characters // STEP:,} and {chosen.characters:,} characters.")
        print_header("Shape", *chosen.jobs, "Peak MB")
        steep = [s for s in chosen.shapes if not is_linear(server, s, chosen.characters, chosen.jobs, cap)]
    if steep:
        sys.exit(f"These grew over {WORST_GROWTH} times: {', '.join(steep)}")


if __name__ == "__main__":
    main()
