"""Measure the notebook. Each part uses a temporary data folder. Linux only.

python -m scripts.benchmark.notebook [kills] [writers] [size] [shortlist] [cards] [full-disk]

`cards` prints the decks that docs/results.md judges.
`full-disk` mounts a tmpfs, so run it under `unshare -Urm`.
"""

import os
import shutil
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
from scripts.harness.corpora import DATA, fitting_articles, named_pages, paragraphs_of, records, word_count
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
from skimlight import ask, read_file
from skimlight.document import Json, Span
from skimlight.document.json_form import document_json
from skimlight.errors import SkimlightError
from skimlight.install.secret import own_secret
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.notebook import files, search, sheet, store
from skimlight.questions.answers import _cached_passages
from skimlight.web.app import create_app

DECKS = {
    "The solid Earth": ("Plate tectonics", "Volcano", "Earthquake"),
    "A manual": ("accessible_epub_3.epub",),
    "A history": ("Industrial Revolution",),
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


def times(homes: list[Path], route: str, bodies: list[Json]) -> list[float]:
    """Time a route in each data folder. They take turns, so that a busy machine slows them all alike."""
    client = create_app(KnowledgeProvider(KnowledgeBase())).test_client()

    def post(home: Path, body: Json) -> float:
        with mock.patch.dict(os.environ, SKIMLIGHT_HOME=str(home)):
            headers = {"Authorization": f"Bearer {own_secret()}"}
            _cached_passages.cache_clear()
            start = time.process_time()
            assert client.post(f"/v1/notebook/{route}", json=body, headers=headers).status_code == 200
            return 1000 * (time.process_time() - start)

    _warming, *rounds = [[post(home, body) for home in homes] for body in [bodies[0], *bodies]]
    return [median(column) for column in zip(*rounds, strict=True)]


def size() -> None:
    articles = list(islice(fitting_articles(), 1000))
    words = median(word_count(article) for article in articles)
    with new_home() as home:
        homes = [home / name for name in ("ten", "spread", "together")]

        def copy_to(other: Path) -> None:
            shutil.copytree(store.notebook_folder(), other / "notebook")
            install_model(other)

        for number, a in enumerate(articles):
            saved(keep(a["title"], topic=str(number // 10), document=a, terms=list(stand_in_terms(a))))
            if number == 9:
                copy_to(homes[0])
        copy_to(homes[1])
        saved(*(change("rename", topic=str(number), name="0") for number in range(1, 100)))
        copy_to(homes[2])
        asked = [{"topic": "0", "question": question} for question in QUESTIONS]
        print_header(f"ms, on pages of {words:,.0f} words", "10 pages", "1,000 in 100 topics", "1,000 in one")
        print_row("Opening the notebook", *times(homes, "state", [{}] * 201))
        print_row("Opening a topic", *times(homes, "topic", [{"topic": "0"}] * 5))
        with mock.patch("skimlight.questions.answers._model", lambda: (None, ())):
            print_row("A question, with no model", *times(homes, "ask", asked * 3))
        print_row("A question, with the model", *times(homes, "ask", asked))
        deleting = milliseconds(lambda: saved(change("forget", page=articles[0]["title"])))
        print(f"\n{store.notebook_path().stat().st_size / 2**20:.0f} MB. Deleting a page: {deleting:.0f} ms.")


def stand_in_terms(article: Json) -> Iterator[Json]:
    """Ranking 1,000 articles would take minutes, so a page's terms are 20 of its longest words."""
    for paragraph in paragraphs_of(article)[:20]:
        word = max(paragraph.split() or ["none"], key=len)
        yield {"key": word.lower(), "text": word, "quote": paragraph[:200], "defines": True}


def shortlist() -> None:
    """How often an answer's paragraph is among the three passages, with no model, as a topic grows."""
    pages = list(records(DATA / "questions" / "nq-pages.test.jsonl.xz"))[:300]
    asked = [(page, page["questions"][0]) for page in pages if page["questions"][0]["answers"]][:150]

    def share(answers: Callable[[Json, str], list[tuple[str, Span]]]) -> float:
        hits = 0
        for page, question in asked:
            right = {(page["id"], span["section"], span["paragraph"]) for span in question["answers"]}
            hits += any(
                (name, s.section, s.paragraph) in right for name, s in answers(page, question["question"])
            )
        return 100 * hits / len(asked)

    def in_topic(page: Json, question: str) -> list[tuple[str, Span]]:
        return [(a.page, a.span) for a in search.ask_topic(kept(page["id"]).topic, question).answers]

    print_header(f"Of {len(asked)} questions, with no model", "Answered in three passages (%)")
    with new_home():
        print_row(
            "The page alone", share(lambda page, q: [(page["id"], a.span) for a in ask(page, q).answers])
        )
        saved(*(keep(page["id"], document=page, topic=str(n // 10)) for n, page in enumerate(pages)))
        print_row("A topic of 10 pages", share(in_topic))
        saved(*(change("move", page=page["id"], topic="All") for page in pages))
        print_row(f"A topic of {len(pages)} pages", share(in_topic))


def cards() -> None:
    [manual] = DECKS["A manual"]
    pages = named_pages({name for names in DECKS.values() for name in names} - {manual})
    pages[manual] = document_json(read_file(DATA / "files" / manual))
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
    usual = {"kills": kills, "writers": writers, "size": size, "shortlist": shortlist, "cards": cards}
    run_parts(__doc__, usual, {"full-disk": full_disk})
