"""A document's key terms and highlights, by any method."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from skimlight.arrays import Ints
from skimlight.document import Document, Notice, Span, limits
from skimlight.document.fields import Score, about
from skimlight.document.options import TermOptions
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.methods import METHODS
from skimlight.page.definitions import defining_sentences
from skimlight.page.page import Page, page_of
from skimlight.page.ranking import Ranking, best_phrases
from skimlight.terms.explanation import Passage, explanation_of
from skimlight.terms.highlights import paragraph_highlights
from skimlight.text.analysis import Analysis

Key = Annotated[str, about("The concept's normal form: lower case and singular.")]
Definition = Annotated[Span | None, about("The document's own defining sentence.")]


@dataclass(frozen=True, slots=True)
class Use:
    span: Span
    score: Score


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    key: Key
    score: Score
    cti: float | None
    spans: tuple[Use, ...]
    alias: Annotated[str | None, about("The term's acronym.")]
    alias_spans: tuple[Use, ...]
    definition: Definition
    passages: Annotated[tuple[Passage, ...], about("Empty unless explain is true.")]


@dataclass(frozen=True, slots=True)
class Highlight:
    span: Span
    text: str
    score: Score
    term: str
    key: Key
    definition: Definition


@dataclass(frozen=True, slots=True)
class KeyTerms:
    terms: tuple[Term, ...]
    highlights: tuple[Highlight, ...]
    notices: tuple[Notice, ...]


def key_terms(document: Document, knowledge: PhraseEvidence, options: TermOptions) -> KeyTerms:
    page = page_of(document, knowledge)
    ranking: Ranking | None = METHODS["terms"][options.method].load()(page, options)
    if ranking is None:
        return KeyTerms((), (), page.notices)
    definitions = defining_sentences(page.analysis, ranking.phrases)
    terms = _terms(
        page, ranking, best_phrases(page.analysis, ranking, options.top), definitions, options.explain
    )
    return KeyTerms(terms, _highlights(page.analysis, ranking, definitions), page.notices)


def _rounded(values: np.ndarray) -> list[float]:
    rounded: list[float] = values.astype(np.float64).round(4).tolist()
    return rounded


def _definition_spans(analysis: Analysis, sentences: Ints) -> list[Span | None]:
    spans = iter(analysis.sentence_spans(sentences[sentences >= 0]))
    return [next(spans) if sentence >= 0 else None for sentence in sentences.tolist()]


def _terms(
    page: Page, ranking: Ranking, chosen: Ints, definitions: Ints, explained: bool
) -> tuple[Term, ...]:
    analysis, phrases = page.analysis, ranking.phrases
    terms = []
    rows = zip(
        chosen.tolist(),
        analysis.texts(ranking.usual[chosen]),
        analysis.normal_forms(ranking.usual[chosen]),
        _rounded(ranking.scores[chosen]),
        _definition_spans(analysis, definitions[chosen]),
        strict=True,
    )
    for phrase, text, key, score, definition in rows:
        own = np.arange(phrases.offsets[phrase], phrases.offsets[phrase + 1])
        alias = next(iter(analysis.texts(phrases.uses[own[phrases.is_alias[own]][:1]])), None)
        in_text = own[~analysis.in_heading[phrases.uses.first[own]]]
        found = list(map(Use, analysis.spans(phrases.uses[in_text]), _rounded(ranking.use_scores[in_text])))
        spans, alias_spans = (
            tuple(
                use
                for use, is_alias in zip(found, phrases.is_alias[in_text].tolist(), strict=True)
                if is_alias == wanted
            )
            for wanted in (False, True)
        )
        cti = None if ranking.cti is None else round(float(ranking.cti[phrase]), 4)
        passages = _best_passages(page, text, found) if explained else ()
        terms.append(Term(text, key, score, cti, spans, alias, alias_spans, definition, passages))
    return tuple(terms)


def _best_passages(page: Page, term: str, uses: list[Use]) -> tuple[Passage, ...]:
    document = page.analysis.document
    best = max(uses, key=lambda use: use.score, default=None)
    context = document.sections[best.span.section].paragraphs[best.span.paragraph] if best else document.title
    return explanation_of(term, context[: limits.MAX_CONTEXT_CHARACTERS], page.knowledge).passages


def _highlights(analysis: Analysis, ranking: Ranking, definitions: Ints) -> tuple[Highlight, ...]:
    picked = paragraph_highlights(analysis, ranking.phrases, ranking.use_scores)
    runs, phrase = ranking.phrases.uses[picked], ranking.phrases.phrase[picked]
    distinct, row = np.unique(phrase, return_inverse=True)
    terms, keys = analysis.texts(ranking.usual[distinct]), analysis.normal_forms(ranking.usual[distinct])
    return tuple(
        map(
            Highlight,
            analysis.spans(runs),
            analysis.slices(runs),
            _rounded(ranking.use_scores[picked]),
            map(terms.__getitem__, row.tolist()),
            map(keys.__getitem__, row.tolist()),
            _definition_spans(analysis, definitions[phrase]),
        )
    )
