"""A document's key terms and highlights, by any method."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from skimlight.arrays import Ints, ranges
from skimlight.document import Document, Notice, Span, limits
from skimlight.document.fields import LanguageUsed, Score, about
from skimlight.document.options import TermOptions
from skimlight.highlights.ranking import highlight_scores, highlighted_uses
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.methods import METHODS
from skimlight.page.candidates import as_candidates
from skimlight.page.page import Page
from skimlight.page.ranking import Ranking, best_phrases
from skimlight.terms.explanation import Passage, explanation_of
from skimlight.terms.labels import Label, labels_of
from skimlight.terms.page_cache import page_of

Key = Annotated[str, about("The concept's normal form: lower case and singular.")]
Definition = Annotated[Span | None, about("The document's own defining sentence.")]
Sentence = Annotated[Span | None, about("What best explains the term: the definition, if there is one.")]
OtherKeys = Annotated[
    tuple[str, ...], about("The keys of its other spellings here: an acronym, an odd plural.")
]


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
    sentence: Sentence = None
    other_keys: OtherKeys = ()


@dataclass(frozen=True, slots=True)
class Highlight:
    span: Span
    text: str
    score: Annotated[Score, about("The chance that the term is one to learn, or is salient.")]
    term: str
    key: Key
    definition: Definition
    sentence: Sentence = None
    other_keys: OtherKeys = ()


@dataclass(frozen=True, slots=True)
class KeyTerms:
    terms: tuple[Term, ...]
    highlights: tuple[Highlight, ...]
    notices: tuple[Notice, ...]
    language: LanguageUsed = "en"


def key_terms(document: Document, knowledge: PhraseEvidence, options: TermOptions) -> KeyTerms:
    page = page_of(document, knowledge)
    analysis, evidence = page.analysis, page.evidence
    ranking: Ranking | None = METHODS["terms"][options.method].load()(page, options)
    chosen = best_phrases(analysis, ranking, options.top) if ranking else np.zeros(0, np.int64)
    # Most methods rank the page's own candidates, so that one pass labels both terms and highlights.
    is_shared = bool(ranking and evidence and ranking.phrases is evidence.phrases)
    labels: dict[int, Label] = {}
    if evidence:
        wanted = np.append(
            evidence.phrases.phrase[highlighted_uses(page)], chosen if is_shared else chosen[:0]
        )
        labels = labels_of(analysis, evidence.candidates, evidence.usual, wanted)
    highlights, terms = _highlights(page, labels), list[Term]()
    if ranking:
        if not is_shared:
            labels = labels_of(analysis, as_candidates(analysis, ranking.phrases), ranking.usual, chosen)
        terms = _terms(page, ranking, chosen, labels, options.explain)
    return KeyTerms(tuple(terms), highlights, page.notices, analysis.language_used)


def _terms(page: Page, ranking: Ranking, chosen: Ints, labels: dict[int, Label], explain: bool) -> list[Term]:
    analysis, phrases = page.analysis, ranking.phrases
    own = ranges(phrases.offsets[chosen], phrases.counts[chosen])
    in_text, short = own[~analysis.in_heading[phrases.uses.first[own]]], own[phrases.is_alias[own]][::-1]
    # Backwards, so that each phrase is left with its first.
    aliases = dict(zip(phrases.phrase[short].tolist(), analysis.texts(phrases.uses[short]), strict=True))
    uses = defaultdict[tuple[int, bool], list[Use]](list)
    for phrase, is_alias, use in zip(
        phrases.phrase[in_text].tolist(),
        phrases.is_alias[in_text].tolist(),
        map(Use, analysis.spans(phrases.uses[in_text]), _rounded(ranking.use_scores[in_text])),
        strict=True,
    ):
        uses[phrase, is_alias].append(use)

    def term(phrase: int) -> Term:
        label, spans, alias_spans = labels[phrase], uses[phrase, False], uses[phrase, True]
        return Term(
            label.text,
            label.key,
            round(float(ranking.scores[phrase]), 4),
            None if ranking.cti is None else round(float(ranking.cti[phrase]), 4),
            tuple(spans),
            aliases.get(phrase),
            tuple(alias_spans),
            label.quotation.definition,
            _best_passages(page, label.text, [*spans, *alias_spans]) if explain else (),
            label.quotation.sentence,
            label.other_keys,
        )

    return list(map(term, chosen.tolist()))


def _highlights(page: Page, labels: dict[int, Label]) -> tuple[Highlight, ...]:
    if page.evidence is None:
        return ()
    analysis, phrases = page.analysis, page.evidence.phrases
    marks = highlighted_uses(page)[np.argsort(phrases.uses.first[highlighted_uses(page)])]
    runs, chosen = phrases.uses[marks], phrases.phrase[marks]
    rows = zip(
        analysis.spans(runs),
        analysis.slices(runs),
        _rounded(highlight_scores(page)[chosen]),
        map(labels.__getitem__, chosen.tolist()),
        strict=True,
    )
    return tuple(
        Highlight(
            span,
            text,
            score,
            label.text,
            label.key,
            label.quotation.definition,
            label.quotation.sentence,
            label.other_keys,
        )
        for span, text, score, label in rows
    )


def _best_passages(page: Page, term: str, uses: list[Use]) -> tuple[Passage, ...]:
    document = page.analysis.document
    best = max(uses, key=lambda use: use.score, default=None)
    context = document.sections[best.span.section].paragraphs[best.span.paragraph] if best else document.title
    return explanation_of(term, context[: limits.MAX_CONTEXT_CHARACTERS], page.knowledge).passages


def _rounded(values: np.ndarray) -> list[float]:
    rounded: list[float] = values.astype(np.float64).round(4).tolist()
    return rounded
