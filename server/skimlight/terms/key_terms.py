"""A document's key terms and highlights, by any method."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from skimlight.arrays import Ints
from skimlight.document import Document, Notice, Span, limits
from skimlight.document.fields import LanguageUsed, Score, about
from skimlight.document.options import TermOptions
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.methods import METHODS
from skimlight.models.scorer import chance
from skimlight.page.candidates import Candidates, as_candidates
from skimlight.page.explanations import Quotation, quotations
from skimlight.page.page import Page, page_of
from skimlight.page.ranking import Ranking, best_phrases
from skimlight.terms.explanation import Passage, explanation_of
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs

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
    score: Annotated[Score, about("The chance that an author would mark the term.")]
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
    ranking: Ranking | None = METHODS["terms"][options.method].load()(page, options)
    terms = () if ranking is None else _terms(page, ranking, options)
    return KeyTerms(terms, _highlights(page), page.notices, page.analysis.language_used)


def _terms(page: Page, ranking: Ranking, options: TermOptions) -> tuple[Term, ...]:
    analysis, phrases = page.analysis, ranking.phrases
    chosen = best_phrases(analysis, ranking, options.top)
    own_candidates = page.evidence.candidates if page.evidence and page.evidence.phrases is phrases else None
    candidates = own_candidates or as_candidates(analysis, phrases)
    terms = []
    for phrase, named in zip(
        chosen.tolist(), _named(analysis, candidates, ranking.usual, chosen), strict=True
    ):
        own = np.arange(phrases.offsets[phrase], phrases.offsets[phrase + 1])
        alias = next(iter(analysis.texts(phrases.uses[own[phrases.is_alias[own]][:1]])), None)
        in_text = own[~analysis.in_heading[phrases.uses.first[own]]]
        spans, alias_spans = (
            tuple(map(Use, analysis.spans(phrases.uses[uses]), _rounded(ranking.use_scores[uses])))
            for uses in (in_text[~phrases.is_alias[in_text]], in_text[phrases.is_alias[in_text]])
        )
        text, keys, quoted = named
        score = round(float(ranking.scores[phrase]), 4)
        cti = None if ranking.cti is None else round(float(ranking.cti[phrase]), 4)
        passages = _best_passages(page, text, [*spans, *alias_spans]) if options.explain else ()
        terms.append(
            Term(
                text,
                keys[0],
                score,
                cti,
                spans,
                alias,
                alias_spans,
                quoted.definition,
                passages,
                quoted.sentence,
                keys[1:],
            )
        )
    return tuple(terms)


def _highlights(page: Page) -> tuple[Highlight, ...]:
    if page.evidence is None:
        return ()
    analysis, phrases = page.analysis, page.evidence.phrases
    marks = page.marks[np.argsort(phrases.uses.first[page.marks])]
    runs, chosen = phrases.uses[marks], phrases.phrase[marks]
    rows = zip(
        analysis.spans(runs),
        analysis.slices(runs),
        _rounded(chance(page.study_logits[chosen])),
        _named(analysis, page.evidence.candidates, page.evidence.usual, chosen),
        strict=True,
    )
    return tuple(
        Highlight(span, text, score, term, keys[0], quoted.definition, quoted.sentence, keys[1:])
        for span, text, score, (term, keys, quoted) in rows
    )


def _named(
    analysis: Analysis, candidates: Candidates, usual: Runs, chosen: Ints
) -> list[tuple[str, tuple[str, ...], Quotation]]:
    """For each chosen phrase: its text, the keys of its spellings (its text's first), and its quotation."""
    few = candidates.only(np.isin(np.arange(len(usual)), chosen))
    phrases, quoted = few.phrases, quotations(analysis, few)
    _, distinct = np.unique(
        analysis.tokens.phrase_keys(phrases.uses.first, phrases.uses.stop), return_index=True
    )
    forms: list[list[str]] = [[] for _ in range(len(phrases))]
    for row, form in zip(
        phrases.phrase[distinct].tolist(), analysis.normal_forms(phrases.uses[distinct]), strict=True
    ):
        forms[row].append(form)
    rows = np.searchsorted(np.sort(chosen), chosen).tolist()
    return [
        (text, tuple(dict.fromkeys((key, *sorted(forms[row])))), quoted[row])
        for row, text, key in zip(
            rows, analysis.texts(usual[chosen]), analysis.normal_forms(usual[chosen]), strict=True
        )
    ]


def _best_passages(page: Page, term: str, uses: list[Use]) -> tuple[Passage, ...]:
    document = page.analysis.document
    best = max(uses, key=lambda use: use.score, default=None)
    context = document.sections[best.span.section].paragraphs[best.span.paragraph] if best else document.title
    return explanation_of(term, context[: limits.MAX_CONTEXT_CHARACTERS], page.knowledge).passages


def _rounded(values: np.ndarray) -> list[float]:
    rounded: list[float] = values.astype(np.float64).round(4).tolist()
    return rounded
