"""A summary of each section of a document, by either method."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from skimlight import limits
from skimlight.arrays import offsets_of
from skimlight.document import Document, Notice, Span
from skimlight.document_json import one_of, whole_number
from skimlight.knowledge.base import KnowledgeBase
from skimlight.sections.default import DefaultMethod
from skimlight.sections.key_sentence import KeySentences
from skimlight.sections.outline import Outline, outline_of
from skimlight.sections.paper import PaperMethod
from skimlight.sections.phrase import SectionPhrase
from skimlight.sections.target import target_of
from skimlight.terms.page import Page, is_worth_keeping, study
from skimlight.text.layout import Role

METHODS = ("default", "paper")


@dataclass(frozen=True, slots=True)
class SectionOptions:
    top: int = 5
    method: str = "default"
    only: tuple[int, ...] | None = None
    """Section numbers, to fetch a long page in parts. The parts add up to the whole answer."""

    def __post_init__(self) -> None:
        whole_number(self.top, "top", 1, limits.MAX_PHRASES)
        one_of(self.method, "method", METHODS)
        for number in self.only or ():
            whole_number(number, "Each number in only", 0, limits.MAX_SECTIONS)


@dataclass(frozen=True, slots=True)
class SectionSummary:
    heading: str
    level: int
    words: int
    """Like the phrases and the sentence, it covers the subsections too."""
    phrases: tuple[SectionPhrase, ...] = ()
    sentence: Span | None = None


@dataclass(frozen=True, slots=True)
class Summaries:
    sections: tuple[SectionSummary, ...]
    notices: tuple[Notice, ...]


@dataclass(frozen=True, eq=False)
class _Summariser:
    method: DefaultMethod | PaperMethod
    outline: Outline
    sentences: KeySentences

    def summarise(self, section: int, top: int) -> tuple[tuple[SectionPhrase, ...], Span | None]:
        target = target_of(self.method.study, section)
        if not len(target.words):
            return (), None
        return self.method.phrases(target, top), self.sentences.best(
            target.tokens, self.outline.vectors[section]
        )


@lru_cache(maxsize=2)
def _summariser(page: Page, method: str) -> _Summariser | None:
    if page.evidence is None or page.ranking is None or not page.analysis.document.sections:
        return None
    outline = outline_of(page.analysis, page.analysis.document.subtree_ends())
    ranker = (
        PaperMethod(page)
        if method == "paper"
        else DefaultMethod(page, outline, page.evidence, page.ranking.scores)
    )
    return _Summariser(ranker, outline, KeySentences(page.analysis))


def summaries(document: Document, knowledge: KnowledgeBase, options: SectionOptions) -> Summaries:
    page = study(document, knowledge)
    summariser = (_summariser if is_worth_keeping(document) else _summariser.__wrapped__)(
        page, options.method
    )
    wanted = range(len(document.sections)) if options.only is None else set(options.only)
    sections = (
        SectionSummary(section.heading, section.level, words, *summariser.summarise(number, options.top))
        if summariser and number in wanted
        else SectionSummary(section.heading, section.level, words)
        for number, (section, words) in enumerate(zip(document.sections, _word_counts(page), strict=True))
    )
    return Summaries(tuple(sections), page.notices)


def _word_counts(page: Page) -> list[int]:
    layout, ends = page.analysis.layout, page.analysis.document.subtree_ends()
    before = offsets_of(page.analysis.block_words * (layout.role > Role.HEADING))
    before = before[np.searchsorted(layout.section, np.arange(len(ends) + 1))]
    counts: list[int] = (before[ends] - before[:-1]).tolist()
    return counts
