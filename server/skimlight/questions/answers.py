"""The passages that best answer a question, or that best explain a bare term."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from skimlight.arrays import Ints
from skimlight.document import Document, Notice, Span
from skimlight.document.fields import LanguageUsed, Score, about
from skimlight.document.unread import unread_notices
from skimlight.errors import SkimlightError
from skimlight.languages.identification import language_of_document
from skimlight.models.reranker import Reranker, load_reranker
from skimlight.models.scorer import as_score
from skimlight.page.page import UNSUPPORTED
from skimlight.questions.passages import Passages, passages_of
from skimlight.questions.reranking import rerank
from skimlight.questions.shortlist import Query, Ranked, query_of, shortlist
from skimlight.runtime.cancellation import checkpoint
from skimlight.runtime.idle_caches import idle_cache
from skimlight.terms.uses import uses_of
from skimlight.text.analysis import analyse
from skimlight.text.language import Language
from skimlight.text.tokens import tokenize
from skimlight.text.words import STOP, WORD

# Nearly all of a question's time goes on the model's reading of these.
SHORTLIST = 36
_LONGEST_TERM = 4
_REMEMBERED_DOCUMENTS = 2


@dataclass(frozen=True, slots=True)
class Answer:
    span: Span
    score: Score
    text: str


@dataclass(frozen=True, slots=True)
class Answers:
    answers: Annotated[tuple[Answer, ...], about("Best first, and never overlapping.")]
    found: Annotated[bool, about("False if no passage seems to answer. The nearest are still listed.")]
    reranked: Annotated[bool, about("Whether the question model ordered them.")]
    language: LanguageUsed
    notices: tuple[Notice, ...]


def answers_to(question: str, document: Document, top: int) -> Answers:
    passages = _cached_passages(document)
    analysis, query = passages.analysis, query_of(question, passages.analysis.language)
    notices = (UNSUPPORTED,) * analysis.is_foreign + unread_notices(document)
    if not len(passages) or not query.stems:
        return Answers((), False, False, analysis.language_used, notices)
    uses = np.arange(0)
    if _is_term(question, analysis.language):
        uses = np.union1d(_rows_using(question, passages), _rows_headed_by(query, passages))
    among = _without_echoes(uses if len(uses) else np.arange(len(passages)), query, passages)
    ranked = shortlist(passages, query, among, SHORTLIST)
    model, model_notices = _model() if analysis.language_used == "en" else (None, ())
    if model:
        ranked = rerank(passages, question, ranked.rows, model)
    answers, found = _apart(passages, ranked, top), ranked.found or bool(len(uses))
    return Answers(answers, found, bool(model), analysis.language_used, notices + model_notices)


def _passages(document: Document) -> Passages:
    analysis = analyse(document, language_of_document(document))
    checkpoint()
    return passages_of(analysis)


_cached_passages = idle_cache(_passages, _REMEMBERED_DOCUMENTS)


def _model() -> tuple[Reranker | None, tuple[Notice, ...]]:
    try:
        return load_reranker(), ()
    except SkimlightError as error:
        return None, (Notice(error.code, error.message),)


def _is_term(question: str, language: Language) -> bool:
    """A term is a few words, with no question mark, that do not begin like "how" or "what"."""
    tokens = tokenize([question], language)
    is_stop = tokens.has(STOP)[tokens.has(WORD)]
    return len(is_stop) <= _LONGEST_TERM and not is_stop[0] and not tokens.among("?", "？").any()


def _rows_using(term: str, passages: Passages) -> Ints:
    """Find the passages whose last sentence uses a term, in any of its inflections."""
    sentences, rows = passages.analysis.sentence_spans(passages.last), set()
    for use in uses_of(term, passages.analysis).spans:
        row = bisect_right(sentences, _start(use), key=_start) - 1
        if row >= 0 and _start(use) < (sentences[row].section, sentences[row].paragraph, sentences[row].end):
            rows.add(row)
    return np.array(sorted(rows), np.int64)


def _rows_headed_by(term: Query, passages: Passages) -> Ints:
    """Find the passages whose heading has all of a term's stems. They are on it without having to name it."""
    stems = term.stems_and_pairs
    held = (passages.heading_counts[:, passages.columns(stems)] > 0).sum(axis=1)
    return np.flatnonzero(held[passages.paragraph] == max(len(stems), 1))


def _without_echoes(rows: Ints, query: Query, passages: Passages) -> Ints:
    """Drop the passages that only repeat the question's words, as a figure's label may, unless all do."""
    asked = passages.counts[:, passages.columns(query.stems_and_pairs)].sum(axis=1)
    telling: Ints = rows[(asked < passages.counts.sum(axis=1))[rows]]
    return telling if len(telling) else rows


def _start(span: Span) -> tuple[int, int, int]:
    return span.section, span.paragraph, span.start


def _apart(passages: Passages, ranked: Ranked, top: int) -> tuple[Answer, ...]:
    """List the best passages, skipping any that overlaps a better one, or repeats one of its section."""
    document, answers, taken = passages.analysis.document, list[Answer](), set[object]()
    for row, span, score in zip(
        ranked.rows, passages.spans(ranked.rows), as_score(ranked.logits), strict=True
    ):
        text = document.text_at(span)
        marks = {int(passages.first[row]), int(passages.last[row]), (span.section, text)}
        if len(answers) < top and not marks & taken:
            answers.append(Answer(span, round(float(score), 4), text))
            taken |= marks
    return tuple(answers)
