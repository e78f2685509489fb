"""A summary of each section of a document, by either method."""

from dataclasses import dataclass
from typing import Annotated, Protocol

import numpy as np

from skimlight.caller import checkpoint
from skimlight.document import Document, Notice, Span
from skimlight.document.fields import Score, about
from skimlight.document.options import SectionOptions
from skimlight.knowledge.caches import cache_with_index
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.methods import METHODS
from skimlight.page.page import Page, is_worth_keeping, page_of
from skimlight.sections.outline import outline_of
from skimlight.sections.paper.gauge import Gauge
from skimlight.sections.paper.measures import MEASURES
from skimlight.sections.parts import divided
from skimlight.sections.phrase import Choice, SectionPhrase
from skimlight.sections.view import PageView

MOST_KEPT = 0.5

KeySentence = Annotated[Span | None, about("The key sentence.")]
KeySentences = Annotated[
    tuple[Span, ...], about("Up to three in reading order, the key sentence among them.")
]


@dataclass(frozen=True, slots=True)
class SkimSentence:
    span: Span
    kept: Annotated[
        Score, about("The share of the page that a skim must keep to include it. 0 for key sentences.")
    ]


@dataclass(frozen=True, slots=True)
class Part:
    paragraph: Annotated[int, about("Its first paragraph in the section.")]
    words: int
    phrases: tuple[SectionPhrase, ...]
    sentence: KeySentence
    sentences: KeySentences


@dataclass(frozen=True, slots=True)
class SectionSummary:
    heading: str
    level: int
    words: Annotated[int, about("Like the phrases and the sentences, it covers the subsections too.")]
    phrases: tuple[SectionPhrase, ...] = ()
    sentence: KeySentence = None
    sentences: KeySentences = ()
    skim: Annotated[tuple[SkimSentence, ...], about("From its own paragraphs, in reading order.")] = ()
    parts: Annotated[tuple[Part, ...], about("Empty unless it is a long stretch with no headings.")] = ()


@dataclass(frozen=True, slots=True)
class Summaries:
    sections: tuple[SectionSummary, ...]
    notices: tuple[Notice, ...]


class PhraseMethod(Protocol):
    """Made from the view of a page that has candidates."""

    def choices(self, section: int, top: int) -> list[Choice]: ...


class _Summariser:
    """It works on the page with its parts as subsections, and answers in the original's spans."""

    def __init__(self, page: Page, knowledge: PhraseEvidence, method: str) -> None:
        self._division = divided(page.analysis)
        if self._division.document is not page.analysis.document:
            page = page_of(self._division.document, knowledge)
        self._analysis, self._view, self._gauge = page.analysis, PageView(page), Gauge(page)
        self._method: PhraseMethod = METHODS["sections"][method].load()(self._view)

    def summary(self, bare: SectionSummary, number: int, options: SectionOptions) -> SectionSummary:
        home = self._division.homes[number]
        parts = range(home + 1, home + 1 + self._division.part_counts[number])
        return SectionSummary(
            bare.heading,
            bare.level,
            bare.words,
            *self._gist(home, options),
            self._skim(home, parts.stop),
            tuple(
                Part(
                    self._division.origins[part][1],
                    int(self._view.outline.words[part]),
                    *self._gist(part, options),
                )
                for part in parts
            ),
        )

    def _gist(
        self, section: int, options: SectionOptions
    ) -> tuple[tuple[SectionPhrase, ...], Span | None, tuple[Span, ...]]:
        checkpoint()
        sentences = self._spans(np.array(self._view.key_sentences.chosen[section], np.int64))
        return self._phrases(section, options), next(iter(sentences), None), tuple(sorted(sentences))

    def _phrases(self, section: int, options: SectionOptions) -> tuple[SectionPhrase, ...]:
        choices = self._method.choices(section, options.top)
        measured = [choice.measures for choice in choices]
        if options.measures and choices and measured[0] is None:
            measured = list(self._gauge.measures(section, choices))
        return tuple(
            SectionPhrase(
                choice.text,
                round(choice.score, 4),
                tuple(map(self._division.original, self._analysis.spans(choice.runs))),
                {}
                if values is None
                else {name: float(f"{v:.4g}") for name, v in zip(MEASURES, values, strict=True)},
                choice.keys[0],
                choice.keys[1:],
            )
            for choice, values in zip(choices, measured, strict=True)
        )

    def _skim(self, first: int, stop: int) -> tuple[SkimSentence, ...]:
        kept, rows = (
            self._view.key_sentences.kept,
            np.arange(*np.searchsorted(self._view.sentences.section, (first, stop))),
        )
        rows = rows[kept[rows] <= MOST_KEPT]
        return tuple(map(SkimSentence, self._spans(rows), kept[rows].round(4).tolist()))

    def _spans(self, rows: np.ndarray) -> list[Span]:
        return list(
            map(self._division.original, self._analysis.sentence_spans(self._view.sentences.numbers[rows]))
        )


@cache_with_index(2)
def _summariser(page: Page, knowledge: PhraseEvidence, method: str) -> _Summariser | None:
    has_text = page.evidence and not page.analysis.in_heading[page.evidence.phrases.uses.first].all()
    return _Summariser(page, knowledge, method) if has_text else None


def summaries(document: Document, knowledge: PhraseEvidence, options: SectionOptions) -> Summaries:
    page = page_of(document, knowledge)
    summariser = (_summariser if is_worth_keeping(document) else _summariser.__wrapped__)(
        page, knowledge, options.method
    )
    words = outline_of(page.analysis).words.tolist() if document.sections else []
    sections = [SectionSummary(s.heading, s.level, n) for s, n in zip(document.sections, words, strict=True)]
    for number in range(len(sections)) if options.only is None else set(options.only):
        if summariser and number < len(sections):
            sections[number] = summariser.summary(sections[number], number, options)
    return Summaries(tuple(sections), page.notices)
