"""Summarise each section of a document with phrases, key sentences and a skim, and the whole in a brief."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Annotated, Protocol

import numpy as np

from skimlight.arrays import offsets_of
from skimlight.document import Document, Notice, Span
from skimlight.document.fields import LanguageUsed, Score, about
from skimlight.document.options import SectionOptions
from skimlight.knowledge.caches import cache_with_index
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.methods import METHODS
from skimlight.models.scorer import chance
from skimlight.outline.key_sentences import kept_shares, key_sentences
from skimlight.outline.parts import Division, divided
from skimlight.outline.sentences import is_acknowledgements
from skimlight.outline.view import SentenceView
from skimlight.page.page import Page
from skimlight.page.section_tree import section_words
from skimlight.papers.phrases.corpus import Corpus
from skimlight.papers.phrases.measures import MEASURES, Choice
from skimlight.papers.phrases.reported_measures import measure_phrases, subject_corpus
from skimlight.runtime.cancellation import checkpoint
from skimlight.terms.page_cache import is_worth_keeping, page_from, page_of
from skimlight.text.analysis import analyse
from skimlight.text.candidates import whole_runs

MOST_KEPT = 0.5

KeySentence = Annotated[Span | None, about("The key sentence, or null if none is likely to give the gist.")]
KeySentences = Annotated[
    tuple[Span, ...], about("Up to three in reading order, the key sentence among them.")
]


@dataclass(frozen=True, slots=True)
class SectionPhrase:
    text: str
    score: Score
    spans: tuple[Span, ...]
    measures: dict[str, float]
    key: Annotated[str, about("As a term's.")] = ""
    other_keys: tuple[str, ...] = ()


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
    words: Annotated[int, about("Like the phrases, it covers the subsections too.")]
    phrases: tuple[SectionPhrase, ...] = ()
    sentence: KeySentence = None
    sentences: KeySentences = ()
    skim: Annotated[tuple[SkimSentence, ...], about("From its own paragraphs, in reading order.")] = ()
    parts: Annotated[tuple[Part, ...], about("Empty unless it is a long stretch with no headings.")] = ()


@dataclass(frozen=True, slots=True)
class BriefSentence:
    span: Span
    role: Annotated[str, about("In a paper, problem, approach or result. In anything else, point.")]


@dataclass(frozen=True, slots=True)
class Summaries:
    sections: tuple[SectionSummary, ...]
    notices: tuple[Notice, ...]
    language: LanguageUsed = "en"
    brief: Annotated[
        tuple[BriefSentence, ...], about("Up to five sentences for the whole document, in reading order.")
    ] = ()


class PhraseMethod(Protocol):
    """A way to choose each section's phrases, on a page that has candidates."""

    def choices(self, section: int, top: int) -> list[Choice]: ...


class _Summariser:
    """Summarises a page with its parts as subsections, and maps the spans back to the original."""

    def __init__(
        self, original: Document, words: list[int], division: Division, page: Page, method: str
    ) -> None:
        """`words` counts each of the original's sections, and `page` is the divided document's."""
        self._original, self.words, self._division = original, words, division
        self._page, self._analysis, self._view = page, page.analysis, SentenceView(page.analysis)
        self._method: PhraseMethod = METHODS["sections"][method].load()(page)

    def brief(self) -> tuple[BriefSentence, ...]:
        return tuple(BriefSentence(self._spans[row], role) for row, role in self._view.brief.items())

    def summaries(self, numbers: list[int], options: SectionOptions) -> Iterator[SectionSummary]:
        division, words = self._division, self._view.outline.words.tolist()
        blocks = [range(division.homes[n], division.homes[n] + 1 + division.part_counts[n]) for n in numbers]
        phrases = self._phrases([section for block in blocks for section in block], options)
        for number, (home, *parts) in zip(numbers, blocks, strict=True):
            original = self._original.sections[number]
            yield SectionSummary(
                original.heading,
                original.level,
                self.words[number],
                phrases[home],
                *self._key_sentences(home),
                self._skim(home, home + 1 + len(parts)),
                tuple(
                    Part(division.origins[p][1], words[p], phrases[p], *self._key_sentences(p)) for p in parts
                ),
            )

    def _phrases(self, sections: list[int], options: SectionOptions) -> dict[int, tuple[SectionPhrase, ...]]:
        """Choose the sections' phrases, and add their spans and, if asked, their measures."""
        lists = []
        for section in sections:
            checkpoint()
            lists.append(self._method.choices(section, options.top))
        choices = [choice for own in lists for choice in own]
        if not choices:
            return dict.fromkeys(sections, ())
        runs = whole_runs(
            np.concatenate([choice.runs.first for choice in choices]),
            np.concatenate([choice.runs.stop for choice in choices]),
        )
        spans = iter(self._division.originals(self._analysis.spans(runs)))
        measured = [choice.measures for choice in choices]
        if options.measures and measured[0] is None:
            firsts = offsets_of(np.array([len(choice.runs) for choice in choices]))[:-1]
            owners = np.repeat(sections, list(map(len, lists)))
            measured = list(measure_phrases(self._corpus, owners, runs[firsts]))
        phrases = (
            SectionPhrase(
                choice.text,
                round(choice.score, 4),
                tuple(islice(spans, len(choice.runs))),
                {}
                if values is None
                else {name: float(f"{v:.4g}") for name, v in zip(MEASURES, values.tolist(), strict=True)},
                choice.keys[0],
                choice.keys[1:],
            )
            for choice, values in zip(choices, measured, strict=True)
        )
        return {
            section: tuple(islice(phrases, len(own))) for section, own in zip(sections, lists, strict=True)
        }

    def _key_sentences(self, section: int) -> tuple[Span | None, tuple[Span, ...]]:
        rows = self._chosen[section]
        return self._spans[rows[0]] if rows else None, tuple(self._spans[row] for row in sorted(rows))

    def _skim(self, first: int, stop: int) -> tuple[SkimSentence, ...]:
        rows = range(self._view.sentences.offsets[first], self._view.sentences.offsets[stop])
        return tuple(SkimSentence(self._spans[r], self._kept[r]) for r in rows if self._kept[r] <= MOST_KEPT)

    @cached_property
    def _corpus(self) -> Corpus:
        return subject_corpus(self._page)

    @cached_property
    def _chosen(self) -> list[list[int]]:
        """Each section's key sentences, from its own text. One with parts takes them from the first."""
        offsets, division = self._view.sentences.offsets, self._division
        ends = np.arange(1, len(offsets))
        ends[division.homes] += np.sign(division.part_counts)
        extents = map(slice, offsets[:-1].tolist(), offsets[ends].tolist())
        return key_sentences(self._view.sentences, chance(self._view.gist), extents)

    @cached_property
    def _kept(self) -> list[float]:
        sentences = self._view.sentences
        is_key = np.isin(np.arange(len(sentences.numbers)), [row for rows in self._chosen for row in rows])
        kept: list[float] = kept_shares(sentences, self._view.importance, is_key).round(4).tolist()
        return kept

    @cached_property
    def _spans(self) -> list[Span]:
        return self._division.originals(self._analysis.sentence_spans(self._view.sentences.numbers))


@cache_with_index(2)
def _summariser(page: Page, knowledge: PhraseEvidence, method: str) -> _Summariser | None:
    if not _has_text(page):
        return None
    original, division = page.analysis.document, divided(page.analysis)
    words = section_words(page.analysis).tolist()
    if division.document is not original:
        page = page_of(division.document, knowledge)
    return _Summariser(original, words, division, page, method)


def _has_text(page: Page) -> bool:
    return bool(page.evidence and not page.analysis.in_heading[page.evidence.phrases.uses.first].all())


def _read(
    document: Document, knowledge: PhraseEvidence, method: str
) -> tuple[Page, list[int], _Summariser | None]:
    """Return the page, its sections' word counts, and its summariser if it has any text."""
    if is_worth_keeping(document):
        page = page_of(document, knowledge)
        summariser = _summariser(page, knowledge, method)
        return page, summariser.words if summariser else section_words(page.analysis).tolist(), summariser
    # A book is too large to hold twice, so only its divided form is measured.
    analysis = analyse(document, knowledge.language)
    words, division = section_words(analysis).tolist(), divided(analysis)
    if division.document is not document:
        del analysis
        checkpoint()
        analysis = analyse(division.document, knowledge.language)
    page = page_from(analysis, knowledge)
    checkpoint()
    return page, words, _Summariser(document, words, division, page, method) if _has_text(page) else None


def summaries(document: Document, knowledge: PhraseEvidence, options: SectionOptions) -> Summaries:
    page, words, summariser = _read(document, knowledge, options.method)
    sections = [SectionSummary(s.heading, s.level, n) for s, n in zip(document.sections, words, strict=True)]
    asked = range(len(sections)) if options.only is None else set(options.only)
    numbers = [
        number
        for number in asked
        if number < len(sections) and not is_acknowledgements(document.sections[number])
    ]
    if summariser:
        for number, summary in zip(numbers, summariser.summaries(numbers, options), strict=True):
            sections[number] = summary
    brief = summariser.brief() if summariser else ()
    return Summaries(tuple(sections), page.notices, page.analysis.language_used, brief)
