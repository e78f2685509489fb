"""Print speed as ratios to peers timed in the same run, and memory. Use an idle machine.

python -m scripts.benchmark.speed [terms] [memory] [start] [growth] [book]     (all, if none is named)
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import psutil

from scripts.evaluate.peers import plain_text, yake_terms
from scripts.evaluate.tables import print_header, print_row
from scripts.harness.corpora import fitting_articles, keyphrase_set, section_set, word_count
from scripts.harness.indexes import home_with_index
from skimlight.document import Json
from skimlight.document.json_form import parse_document

ROUNDS, IDLE_MINUTES = 3, 10
KEYBERT_START = (
    "import sys; from scripts.evaluate.peers import keybert_terms; keybert_terms(sys.stdin.read())"
)


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def environment() -> dict[str, str]:
    return os.environ | {"SKIMLIGHT_HOME": str(home_with_index())}


def post(port: int, route: str, body: Json) -> Json:
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("POST", f"/v1/{route}", json.dumps(body), {"Content-Type": "application/json"})
    answer = connection.getresponse()
    if answer.status != 200:
        sys.exit(answer.read())
    return json.load(answer)


@contextmanager
def new_server(settled: bool = True) -> Iterator[tuple[int, psutil.Process]]:
    """Settled, it has finished warming up, like a server that was started at login."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "skimlight", "serve", "--port", str(port)]
    server = psutil.Popen(command, env=environment(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        while server.poll() is None and not server.net_connections():
            time.sleep(0.01)
        while settled and server.cpu_percent(interval=1.5) > 2:
            pass
        yield port, server
    finally:
        server.kill()
        server.wait()


def megabytes(process: psutil.Process) -> int:
    return process.memory_info().rss // 10**6


def level_2_texts(record: Json) -> list[str]:
    document = parse_document(record)
    tops = ((n, end) for n, end in enumerate(document.subtree_ends()) if document.sections[n].level <= 2)
    return ["\n".join(text for s in document.sections[n:end] for text in s.paragraphs) for n, end in tops]


def usual_articles() -> list[Json]:
    """One to be answered first, and twelve to measure."""
    articles = section_set("dev")
    return [a for a in articles if 3000 <= word_count(a) <= 12_000][:13]


def terms_speed() -> None:
    first, *articles = usual_articles()
    yake_terms(plain_text(first))
    rows = []
    for article in articles:
        with new_server() as (port, _):
            post(port, "terms", first)
            time.sleep(1)
            ours = seconds(partial(post, port, "terms", article))
        theirs = seconds(partial(yake_terms, plain_text(article)))
        rows.append((ours, theirs, ours / theirs))
    print_header("Median article", "Terms and highlights, s", "YAKE, s", "Ratio")
    print_row("", *(f"{median(column):.3f}" for column in zip(*rows, strict=True)))


def memory() -> None:
    """Takes over ten minutes."""
    kinds = {"As the extension asks": {"measures": False}, "With the section measures": {}}
    articles, busy = usual_articles()[1:], []
    with ExitStack() as stack:
        servers = [stack.enter_context(new_server()) for _ in kinds]
        for (port, server), options in zip(servers, kinds.values(), strict=True):
            for article in articles:
                post(port, "terms", article)
                post(port, "sections", article | options)
            busy.append(megabytes(server))
        time.sleep(IDLE_MINUTES * 60)
        print_header(
            "Resident MB", "After 12 articles", f"After {IDLE_MINUTES} idle minutes", "Next article, s"
        )
        for kind, before, (port, server) in zip(kinds, busy, servers, strict=True):
            print_row(kind, before, megabytes(server), seconds(partial(post, port, "terms", articles[0])))


def start_up() -> None:
    record = keyphrase_set("inspec.dev")[0]

    def ours() -> None:
        with new_server(settled=False) as (port, _):
            post(port, "terms", record)

    command, quiet = [sys.executable, "-c", KEYBERT_START], os.environ | {"HF_HUB_OFFLINE": "1"}
    theirs = partial(
        subprocess.run, command, input=plain_text(record).encode(), env=quiet, capture_output=True, check=True
    )
    first, second = (median(seconds(job) for _ in range(ROUNDS)) for job in (ours, theirs))
    print_header("", "Skimlight, s", "KeyBERT, s", "ratio")
    print_row("start to first answer", f"{first:.2f}", f"{second:.2f}", f"{first / second:.2f}")


def text_of(words: int) -> Json:
    """Different articles end to end: the vocabulary keeps growing, which is the hard case."""
    sections = []
    for record in fitting_articles():
        for section in record["sections"]:
            sections.append(section)
            words -= sum(len(paragraph.split()) for paragraph in section["paragraphs"])
            if words <= 0:
                return {"title": "Readings", "sections": sections}
    raise ValueError("The articles are too few.")


def growth() -> None:
    print_header("words", "route", "ms per 1,000 words", "MB added to the server")
    for route, words in (
        (route, words) for route in ("terms", "sections") for words in (10_000, 30_000, 100_000)
    ):
        body = text_of(words)
        with new_server() as (port, server):
            before = own_peak(server)
            taken = seconds(partial(post, port, route, body))
            print_row(f"{words:,}", route, 1e6 * taken / words, own_peak(server) - before)


def own_peak(process: psutil.Process) -> int:
    """Peak resident memory in MB, less the mapped files, which the system can take back. Linux only."""
    status = dict(line.split(":") for line in Path(f"/proc/{process.pid}/status").read_text().splitlines())
    return (int(status["VmHWM"].split()[0]) - int(status["RssFile"].split()[0])) // 1000


def index_command(book: Json) -> tuple[float, int]:
    """Seconds and peak MB, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "book.json")
        path.write_text(json.dumps(book), "utf-8")
        command, start, peak = [sys.executable, "-m", "skimlight", "index", str(path)], time.perf_counter(), 0
        process = psutil.Popen(
            command, env=environment(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        while process.poll() is None:
            peak = max(peak, megabytes(process))
            time.sleep(0.02)
    if process.returncode:
        sys.exit("skimlight index failed.")
    return time.perf_counter() - start, peak


def book() -> None:
    real = min(keyphrase_set("gutenberg.test"), key=lambda record: abs(word_count(record) - 100_000))
    print_header("skimlight index", "words", "s", "peak MB", "YAKE, s")
    peer = seconds(lambda: yake_terms(plain_text(real), 5000, deduplicate=False))
    print_row(real["title"], f"{word_count(real):,}", *index_command(real), peer)
    for words in (100_000, 300_000, 1_000_000):
        print_row("articles end to end", f"{words:,}", *index_command(text_of(words)), "")


if __name__ == "__main__":
    parts = {"terms": terms_speed, "memory": memory, "start": start_up, "growth": growth, "book": book}
    for name in sys.argv[1:] or parts:
        parts[name]()
