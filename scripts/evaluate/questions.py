"""How often the passages that Skimlight gives for a question are those that people marked.

    python -m scripts.evaluate.questions [default] [first-stage] [languages] [dev]

With no part named, it runs all but `dev`. The model takes about half a second a question.
"""

import math
import os
import random
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np
import Stemmer

from scripts.evaluate.tables import Table, run_parts
from scripts.harness.corpora import DATA, records
from scripts.harness.question_model import install_model
from skimlight import ask
from skimlight.document import Document, Json, Span, utf16_length
from skimlight.document.json_form import parse_document
from skimlight.languages.registry import language_of
from skimlight.text.analysis import analyse
from skimlight.text.words import WORD

ENGLISH = {name: f"{name}.test" for name in ("nq-pages", "qasper-sample", "covidqa", "fairytale")}
XQUAD = {code: f"xquad-{code}.test" for code in ("de", "es", "ru", "zh")}
DEV = {name: f"{name}.dev" for name in ("nq-pages", "covidqa", "fairytale")}
QUESTIONS_A_PAGE, STRANGERS_A_SET = 5, 50
# Only so much of a passage counts, so that quoting a whole paragraph gains nothing.
LONGEST_ANSWER = 400
K1, B = 1.2, 0.75


class Case(NamedTuple):
    page: Document
    question: str
    marked: list[Span]


def cases_of(name: str) -> list[Case]:
    cases = []
    for record in records(DATA / "questions" / f"{name}.jsonl.xz"):
        page, answerable = parse_document(record), [q for q in record["questions"] if q["answers"]]
        for asked in answerable[:QUESTIONS_A_PAGE]:
            cases.append(Case(page, asked["question"], [in_utf16(page, mark) for mark in asked["answers"]]))
    return cases


def in_utf16(page: Document, mark: Json) -> Span:
    text = page.sections[mark["section"]].paragraphs[mark["paragraph"]]
    return Span(
        mark["section"], mark["paragraph"], *(utf16_length(text[: mark[k]]) for k in ("start", "end"))
    )


def strangers(cases: list[Case]) -> Iterator[tuple[Document, str]]:
    """Put a sample of the questions to another page of the same set."""
    chance = random.Random(0)
    for case in chance.sample(cases, STRANGERS_A_SET):
        yield chance.choice([other.page for other in cases if other.page is not case.page]), case.question


def is_right(span: Span, marked: list[Span]) -> bool:
    end = min(span.end, span.start + LONGEST_ANSWER)
    same_paragraph = (m for m in marked if (m.section, m.paragraph) == (span.section, span.paragraph))
    return any(span.start < mark.end and mark.start < end for mark in same_paragraph)


def right_at_1_and_3(cases: list[Case], lists: list[list[Span]]) -> list[float]:
    hits = [[is_right(span, c.marked) for span in spans] for c, spans in zip(cases, lists, strict=True)]
    return [100 * float(np.mean([any(own[:top]) for own in hits])) for top in (1, 3)]


def stems(text: str, code: str) -> list[str]:
    """Snowball's stems or, in Chinese, characters and their pairs."""
    if code == "zh":
        letters = re.findall(r"[a-z0-9]+|\w", text.lower())
        return [*letters, *map("".join, pairwise(letters))]
    return Stemmer.Stemmer(language_of(code).stemmer).stemWords(re.findall(r"\w+", text.lower()))


@lru_cache(1)
def sentences_of(page: Document) -> dict[Span, Counter[str]]:
    analysis = analyse(page, language_of(page.language))
    starts = analysis.sentence_offsets[:-1]
    has_words = np.logical_or.reduceat(analysis.tokens.has(WORD), starts)
    spans = analysis.sentence_spans(np.flatnonzero(has_words & ~analysis.in_heading[starts]))
    return {span: Counter(stems(page.text_at(span), page.language)) for span in spans}


def by_bm25(page: Document, question: str) -> list[Span]:
    """The peer: a page's best three sentences by plain BM25 of stems."""
    sentences = sentences_of(page)
    mean_length, scores = np.mean([counts.total() for counts in sentences.values()]), Counter[Span]()
    for stem in set(stems(question, page.language)):
        holders = {span: counts for span, counts in sentences.items() if stem in counts}
        idf = math.log(1 + (len(sentences) - len(holders) + 0.5) / (len(holders) + 0.5))
        for span, counts in holders.items():
            saturation = K1 * (1 - B + B * counts.total() / mean_length)
            scores[span] += idf * counts[stem] * (K1 + 1) / (counts[stem] + saturation)
    return sorted(sentences, key=lambda span: -scores[span])[:3]


def skimlight_figures(cases: list[Case], reranked: bool) -> list[float]:
    """Right at 1 and in 3, then how often `found` is false: for these questions, and for strangers."""
    answers = [ask(case.page, case.question) for case in cases]
    assert any(found.reranked for found in answers) == reranked
    right = right_at_1_and_3(cases, [[answer.span for answer in found.answers] for found in answers])
    elsewhere = [ask(page, question) for page, question in strangers(cases)]
    return [*right, *(100 * float(np.mean([not one.found for one in some])) for some in (answers, elsewhere))]


def report(table: str, sets: dict[str, str], label: str, with_model: bool) -> None:
    def row(into: Table, label: str, figures: Sequence[Sequence[float]]) -> None:
        into.row(label, *(f"{one:.1f}, {other:.1f}" for one, other in (*figures, np.mean(figures, axis=0))))

    right = Table(table, "Right at 1, in 3 (%)", *sets, "Mean")
    found = Table(f"{table}-found", "Not found on its own page, on another (%)", *sets, "Mean")
    groups = [cases_of(name) for name in sets.values()]
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, SKIMLIGHT_HOME=home):
        if with_model:
            install_model(Path(home))
        figures = [skimlight_figures(cases, with_model) for cases in groups]
    row(right, label, [own[:2] for own in figures])
    if not with_model:
        peers = [right_at_1_and_3(cases, [by_bm25(c.page, c.question) for c in cases]) for cases in groups]
        row(right, "BM25 of stems", peers)
        right.row("Questions", *map(len, groups), "")
    row(found, label, [own[2:] for own in figures])


def report_dev() -> None:
    Table.saving = False
    report("questions", DEV, "Without the model", with_model=False)
    report("questions", DEV, "**With the model**", with_model=True)


if __name__ == "__main__":
    usual: dict[str, Callable[[], None]] = {
        "default": lambda: report("questions", ENGLISH, "**With the model**", with_model=True),
        "first-stage": lambda: report("questions", ENGLISH, "Without the model", with_model=False),
        "languages": lambda: report("xquad", XQUAD, "**Skimlight**", with_model=False),
    }
    run_parts(__doc__, usual, {"dev": report_dev})
