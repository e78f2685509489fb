"""Send awkward documents to a real server at two sizes: python -m scripts.benchmark.limits

The larger is four times the smaller, so linear work takes 4 times as long and quadratic work 16 times.
The server uses the index in SKIMLIGHT_HOME, and is ended if it passes the memory cap.
"""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from scripts.evaluate.tables import print_header, print_row
from scripts.harness.awkward_documents import JOBS, SHAPES
from scripts.harness.real_server import RealServer, real_server
from skimlight.document import Json

STEP = 4
WORST_GROWTH = 8
# Below this, a ratio is mostly noise.
LEAST_SECONDS = 0.5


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
