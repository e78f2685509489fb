"""Measure the notebook. Each part uses a temporary data folder. Linux only.

python -m scripts.benchmark.notebook [kills] [writers] [size] [cards] [full-disk]

`cards` prints the decks that docs/results.md judges.
`full-disk` mounts a tmpfs, so run it under `unshare -Urm`.
"""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import median
from unittest import mock

from scripts.evaluate.tables import print_header, print_row, run_parts
from scripts.harness.corpora import fitting_articles, named_pages, paragraphs_of
from scripts.harness.indexes import knowledge
from scripts.harness.notebook import (
    as_the_extension_keeps,
    change,
    keep,
    kept,
    kill_writers,
    lost,
    saved,
    writer,
)
from scripts.harness.question_model import install_model
from skimlight.document import Json
from skimlight.errors import SkimlightError
from skimlight.install.secret import own_secret
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.notebook import files, sheet, store
from skimlight.web.app import create_app

DECKS = {
    "Cell division": ("Mitosis", "Meiosis", "Chromosome"),
    "A manual": ("docker-docs", "ietf-1"),
    "A history": ("French Revolution",),
}
QUESTIONS = (
    "What were the main causes of the war?",
    "When was the city founded?",
    "Why was the theory criticised later on?",
    "How large is the population?",
    "Who wrote the first book about it?",
)


@contextmanager
def new_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, SKIMLIGHT_HOME=folder):
        yield Path(folder)


def kills() -> None:
    with new_home() as home:
        interrupted = kill_writers(home / "saved", 200)
        print_header("Kills", "Inside a transaction", "Acknowledged pages", "Lost")
        print_row(200, interrupted, *lost(home / "saved"))


def writers() -> None:
    with new_home() as home:
        for process in [writer(name, home / "saved", 250) for name in ("one", "two")]:
            process.join()
            assert process.exitcode == 0
        print_header("Pages acknowledged to two writers", "Lost")
        print_row(*lost(home / "saved"))


def full_disk() -> None:
    with new_home() as home:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", home], check=True)
        try:
            (ballast := home / "ballast").write_bytes(bytes(2**19))
            acknowledged, errors = [], []
            for number in count():
                try:
                    saved(keep(f"page {number}", "Ice moves. " * 500))
                    acknowledged.append(f"page {number}")
                except SkimlightError as error:
                    errors.append(error.code)
                    assert not kept(f"page {number}")
                    if len(errors) == 20:
                        break
            missing = sum(not kept(page) for page in acknowledged)
            ballast.unlink()
            saved(keep("after", "There is room again."))
            print_header("Acknowledged pages", "Lost", "Errors on the full disk")
            print_row(len(acknowledged), missing, f"{len(errors)}: {', '.join(sorted(set(errors)))}")
        finally:
            subprocess.run(["umount", home], check=True)


def milliseconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)


def times(topic: str) -> list[float]:
    """Time the routes: opening, opening a topic, and a question without and with the model."""
    client = create_app(KnowledgeProvider(KnowledgeBase())).test_client()
    headers = {"Authorization": f"Bearer {own_secret()}"}

    def post(route: str, **body: object) -> None:
        assert client.post(f"/v1/notebook/{route}", json=body, headers=headers).status_code == 200

    def question() -> float:
        post("ask", topic=topic, question="What warms the caches?")
        return median(milliseconds(partial(post, "ask", topic=topic, question=q)) for q in QUESTIONS)

    opening = median(milliseconds(partial(post, "state")) for _ in range(51))
    one_topic = median(milliseconds(partial(post, "topic", topic=topic)) for _ in range(3))
    with mock.patch("skimlight.questions.answers._model", lambda: (None, ())):
        unaided = question()
    return [opening, one_topic, unaided, question()]


def size() -> None:
    articles = list(islice(fitting_articles(), 1000))
    # Ranking 1,000 articles would take minutes, so each page has 20 of its own words as terms.
    keeps = [keep(a["title"], document=a, terms=list(stand_in_terms(a))) for a in articles]
    words = median(len(" ".join(paragraphs_of(article)).split()) for article in articles)
    print_header(
        f"ms, on pages of {words:,.0f} words", "Open", "Open a topic", "Ask, no model", "Ask, with model"
    )
    with new_home() as home:
        install_model(home)
        for number, record in enumerate(keeps):
            saved(record | {"topic": f"Topic {number // 10}"})
            if number == 9:
                print_row("10 pages", *times("Topic 0"))
        print_row("1,000 pages in 100 topics", *times("Topic 0"))
        saved(*(change("rename", topic=f"Topic {number}", name="Topic 0") for number in range(1, 100)))
        print_row("1,000 pages in one topic", *times("Topic 0"))
        deleting = milliseconds(lambda: saved(change("forget", page=articles[0]["title"])))
        print(f"\n{store.notebook_path().stat().st_size / 2**20:.0f} MB. Deleting a page: {deleting:.0f} ms.")


def stand_in_terms(article: Json) -> Iterator[Json]:
    for paragraph in paragraphs_of(article)[:20]:
        word = max(paragraph.split() or ["none"], key=len)
        yield {"key": word.lower(), "text": word, "quote": paragraph[:200], "defines": True}


def cards() -> None:
    pages = named_pages({name for names in DECKS.values() for name in names})
    with new_home():
        for topic, names in DECKS.items():
            print(f"\n## {topic}")
            for name in names:
                url = f"https://{'example.org' if topic == 'A manual' else 'en.wikipedia.org/wiki'}/{name}"
                saved(as_the_extension_keeps(pages[name], url, topic, knowledge("simple")))
                markdown = files.sheet_file(store.read(partial(sheet.page_sheet, name=url)), "markdown").data
                share = len(markdown.decode()) / len(" ".join(paragraphs_of(pages[name])))
                print(f"{name}: its Markdown is {share:.0%} of its length")
            whole = store.read(partial(sheet.topic_sheet, name=topic))
            lines = [
                f"{' · '.join(term.name for term in terms)} | {terms[0].entry.explanation}"
                for terms in sheet.term_cards_of(whole)
            ] + [
                "".join(
                    f"[{piece}]" if number % 2 else piece for number, piece in enumerate(cloze.blank.pieces)
                )
                for cloze in sheet.clozes_of(whole)
            ]
            print(*(f"{number}. {line}" for number, line in enumerate(lines, 1)), sep="\n")


if __name__ == "__main__":
    usual = {"kills": kills, "writers": writers, "size": size, "cards": cards}
    run_parts(__doc__, usual, {"full-disk": full_disk})
