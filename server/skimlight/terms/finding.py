"""A document's key terms and highlights, by any method."""

from dataclasses import dataclass

import numpy as np

from skimlight import limits
from skimlight.arrays import Ints
from skimlight.document import Document, Notice, Span
from skimlight.document_json import one_of, whole_number
from skimlight.knowledge.base import DEFAULT_K, MAX_K, KnowledgeBase
from skimlight.network import load_network
from skimlight.terms.baselines import BASELINES, rank_by_baseline
from skimlight.terms.core import core_evidence
from skimlight.terms.default import rank_by_network
from skimlight.terms.definitions import defining_sentences
from skimlight.terms.explain import Passage, explain
from skimlight.terms.page import Page, study
from skimlight.terms.paper import measure_cti, rank_by_cti
from skimlight.terms.ranking import Ranking
from skimlight.terms.relatedness import RELATEDNESS
from skimlight.terms.selection import distinct_best, in_order, paragraph_highlights
from skimlight.text.analysis import Analysis

METHODS = ("default", "core", "cti", "cti+", *BASELINES)


@dataclass(frozen=True, slots=True)
class TermOptions:
    """`relatedness` and `k` apply to cti and cti+; `ngrams` to those and the baselines."""

    top: int = 15
    method: str = "default"
    relatedness: str = "esa"
    k: int = DEFAULT_K
    ngrams: bool = False
    explain: bool = False

    def __post_init__(self) -> None:
        whole_number(self.top, "top", 1, limits.MAX_TOP)
        whole_number(self.k, "k", 1, MAX_K)
        one_of(self.method, "method", METHODS)
        one_of(self.relatedness, "relatedness", RELATEDNESS)


@dataclass(frozen=True, slots=True)
class Use:
    span: Span
    score: float


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    key: str
    score: float
    cti: float | None
    spans: tuple[Use, ...]
    alias: str | None
    alias_spans: tuple[Use, ...]
    definition: Span | None
    passages: tuple[Passage, ...]


@dataclass(frozen=True, slots=True)
class Highlight:
    span: Span
    text: str
    score: float
    term: str
    key: str
    definition: Span | None


@dataclass(frozen=True, slots=True)
class KeyTerms:
    terms: tuple[Term, ...]
    highlights: tuple[Highlight, ...]
    notices: tuple[Notice, ...]


def key_terms(document: Document, knowledge: KnowledgeBase, options: TermOptions) -> KeyTerms:
    page = study(document, knowledge)
    ranking = rank(page, options)
    if ranking is None:
        return KeyTerms((), (), page.notices)
    definitions = defining_sentences(page.analysis, ranking.phrases)
    terms = _terms(page, ranking, choose(page.analysis, ranking, options), definitions, options.explain)
    return KeyTerms(terms, _highlights(page.analysis, ranking, definitions), page.notices)


def rank(page: Page, options: TermOptions) -> Ranking | None:
    if options.method == "core":
        evidence = core_evidence(page.analysis, page.knowledge)
        return None if evidence is None else rank_by_network(evidence, load_network("core"))
    if options.method == "default":
        return page.ranking
    phrases = page.analysis.ngrams if options.ngrams else page.evidence and page.evidence.phrases
    if not phrases:
        return None
    if options.method in BASELINES:
        return rank_by_baseline(page.analysis, phrases, page.knowledge, options.method)
    measured = measure_cti(page.analysis, phrases, page.knowledge, options.relatedness, options.k)
    return rank_by_cti(page.analysis, measured, structured=options.method == "cti+")


def choose(analysis: Analysis, ranking: Ranking, options: TermOptions) -> Ints:
    """The other methods take the highest scores as they come."""
    if options.method == "default":
        return distinct_best(analysis, ranking, options.top)
    return in_order(ranking.phrases, ranking.scores)[: options.top]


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
    return explain(term, context[: limits.MAX_CONTEXT_CHARACTERS], page.knowledge).passages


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
