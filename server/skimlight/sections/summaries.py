"""A summary of each section of a document, by either method."""

from dataclasses import dataclass
from typing import Annotated, Protocol

import numpy as np

from skimlight.arrays import offsets_of
from skimlight.caller import checkpoint
from skimlight.document import Document, Notice, Span
from skimlight.document.fields import about
from skimlight.document.options import SectionOptions
from skimlight.knowledge.caches import cache_with_index
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.methods import METHODS
from skimlight.page.page import Page, is_worth_keeping, page_of
from skimlight.sections.key_sentence import KeySentences
from skimlight.sections.outline import Outline, outline_of
from skimlight.sections.paper.target import Study, Target, target_of
from skimlight.sections.phrase import SectionPhrase
from skimlight.text.layout import Role


@dataclass(frozen=True, slots=True)
class SectionSummary:
    heading: str
    level: int
    words: Annotated[int, about("Like the phrases and the sentence, it covers the subsections too.")]
    phrases: tuple[SectionPhrase, ...] = ()
    sentence: Annotated[Span | None, about("The key sentence.")] = None


@dataclass(frozen=True, slots=True)
class Summaries:
    sections: tuple[SectionSummary, ...]
    notices: tuple[Notice, ...]


class PhraseMethod(Protocol):
    """Made from a page with candidates, and its outline."""

    study: Study

    def phrases(self, target: Target, top: int) -> tuple[SectionPhrase, ...]: ...


@dataclass(frozen=True, eq=False)
class _Summariser:
    method: PhraseMethod
    outline: Outline
    sentences: KeySentences

    def summarise(self, section: int, top: int) -> tuple[tuple[SectionPhrase, ...], Span | None]:
        checkpoint()
        target = target_of(self.method.study, section)
        if not len(target.words):
            return (), None
        return self.method.phrases(target, top), self.sentences.best(
            target.tokens, self.outline.vectors[section]
        )


@cache_with_index(2)
def _summariser(page: Page, method: str) -> _Summariser | None:
    if page.evidence is None or page.ranking is None or not page.analysis.document.sections:
        return None
    outline = outline_of(page.analysis, page.analysis.document.subtree_ends())
    ranker = METHODS["sections"][method].load()(page, outline)
    return _Summariser(ranker, outline, KeySentences(page.analysis))


def summaries(document: Document, knowledge: PhraseEvidence, options: SectionOptions) -> Summaries:
    page = page_of(document, knowledge)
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
