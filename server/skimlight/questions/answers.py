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
from skimlight.questions.shortlist import Ranked, query_of, shortlist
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
    uses = _rows_using(question, passages) if _is_term(question, analysis.language) else np.arange(0)
    ranked = shortlist(passages, query, uses if len(uses) else np.arange(len(passages)), SHORTLIST)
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


def _start(span: Span) -> tuple[int, int, int]:
    return span.section, span.paragraph, span.start


def _apart(passages: Passages, ranked: Ranked, top: int) -> tuple[Answer, ...]:
    """List the best passages, skipping any that shares a sentence with a better one."""
    document, answers, taken = passages.analysis.document, list[Answer](), set[int]()
    for row, span, score in zip(
        ranked.rows, passages.spans(ranked.rows), as_score(ranked.logits), strict=True
    ):
        sentences = {passages.first[row], passages.last[row]}
        if len(answers) < top and not sentences & taken:
            answers.append(Answer(span, round(float(score), 4), document.text_at(span)))
            taken |= sentences
    return tuple(answers)
