"""Print a question's time beside YAKE's, and the memory that the question model adds. Linux only.

python -m scripts.benchmark.questions

Times are processor time, since a question uses one core and waits for nothing.
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from scripts.benchmark.speed import usual_articles
from scripts.evaluate.peers import plain_text, yake_terms
from scripts.evaluate.tables import print_header, print_row
from scripts.harness.corpora import keyphrase_set, word_count
from scripts.harness.question_model import install_model
from scripts.harness.real_server import RealServer, real_server
from skimlight.document import Json

QUESTIONS = (
    "What were the main causes, and who was involved?",
    "When did it begin?",
    "Why was it criticised later on?",
    "How large was the effect on ordinary people?",
)
BOOK_WORDS = 100_000


@contextmanager
def warm_server(page: Json) -> Iterator[RealServer]:
    """A server that has highlighted a page, but has not loaded the model."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        install_model(home)
        with real_server(Path(folder), SKIMLIGHT_HOME=home) as server:
            server.ask("terms", page)
            while server.process.cpu_percent(interval=1.5) > 2:
                pass
            yield server


def own_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def question_seconds(server: RealServer, page: Json, number: int) -> float:
    start = server.processor_seconds()
    _, answer = server.ask("ask", page | {"question": QUESTIONS[number % len(QUESTIONS)]})
    assert answer["reranked"], answer
    return server.processor_seconds() - start


def memory(server: RealServer, field: str) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(dict(line.split(":") for line in status.splitlines())[field].split()[0]) * 1024 // 10**6


def main() -> None:
    opening, *articles = usual_articles()
    book = min(keyphrase_set("gutenberg.test"), key=lambda record: abs(word_count(record) - BOOK_WORDS))
    yake_terms(plain_text(opening))
    with warm_server(opening) as server:
        before = memory(server, "VmRSS")
        loading = question_seconds(server, opening, 0) - question_seconds(server, opening, 0)
        firsts, laters, peers = [], [], []
        for number, article in enumerate(articles):
            firsts.append(question_seconds(server, article, number))
            laters.append(question_seconds(server, article, number + 1))
            peers.append(own_seconds(partial(yake_terms, plain_text(article))))
        after_articles = memory(server, "VmRSS")
        book_first, *book_laters = (question_seconds(server, book, n) for n in range(len(QUESTIONS) + 1))
        after_book, peak = memory(server, "VmRSS"), memory(server, "VmHWM")

    print_header("", "Skimlight, s", "Peer, s", "Ratio", "Highest ratio")
    for label, extra in (("An article's first question", 0.0), ("The same, loading the model too", loading)):
        ratios = [(first + extra) / peer for first, peer in zip(firsts, peers, strict=True)]
        figures = (median(firsts) + extra, median(peers), median(ratios), max(ratios))
        print_row(label, *(f"{figure:.2f}" for figure in figures))
    figures = (median(book_laters), median(laters), median(book_laters) / median(laters))
    print_row(f"A later question on {word_count(book):,} words", *(f"{figure:.2f}" for figure in figures), "")
    print_row("The book's first question", f"{book_first:.2f}", "", "", "")
    print_header("MB added to the server", "After the articles", "After the book", "At the peak")
    print_row("", *(size - before for size in (after_articles, after_book, peak)))


if __name__ == "__main__":
    main()
