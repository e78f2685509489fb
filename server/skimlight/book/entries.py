"""Build a book's index: its entries, best first, each with its locators."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from skimlight.book.evidence import BookEvidence, book_evidence
from skimlight.book.ranking import choose_locators
from skimlight.document import Document, Notice, Span
from skimlight.document.fields import LanguageUsed
from skimlight.document.options import IndexOptions
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.methods import METHODS
from skimlight.page.page import notices_for
from skimlight.page.ranking import in_order
from skimlight.text.analysis import Analysis, analyse

# The paper found printed indexes to have 0.42 entries for every hundred words.
_ENTRIES_PER_WORD = 0.0042
_FEWEST_ENTRIES = 10


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    score: float
    locators: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class BookIndex:
    entries: tuple[Entry, ...]
    notices: tuple[Notice, ...]
    language: LanguageUsed = "en"


def book_index(
    book: Document,
    knowledge: PhraseEvidence,
    options: IndexOptions,
    report: Callable[[str], None],
) -> BookIndex:
    report("Step 1 of 3: finding phrases")
    analysis = analyse(book, knowledge.language)
    report("Step 2 of 3: weighing each phrase in each paragraph")
    evidence = book_evidence(analysis, knowledge.without(book.title))
    report("Step 3 of 3: choosing entries")
    entries = () if evidence is None else _entries(analysis, evidence, options)
    return BookIndex(entries, notices_for(analysis, knowledge), analysis.language_used)


def _entries(analysis: Analysis, evidence: BookEvidence, options: IndexOptions) -> tuple[Entry, ...]:
    terms = evidence.terms
    scores, locator_scores = METHODS["index"][options.method].load()(analysis, evidence)
    size = options.entries or max(round(_ENTRIES_PER_WORD * int(analysis.block_words.sum())), _FEWEST_ENTRIES)
    chosen = in_order(terms.phrases, scores)[:size]
    uses = choose_locators(analysis, evidence, locator_scores)
    uses = uses[np.isin(terms.phrases.phrase[uses], chosen)]
    locators: dict[int, list[Span]] = {}
    for phrase, span in zip(
        terms.phrases.phrase[uses].tolist(), analysis.spans(terms.phrases.uses[uses]), strict=True
    ):
        locators.setdefault(phrase, []).append(span)
    return tuple(
        Entry(text, round(float(scores[phrase]), 4), tuple(locators[phrase]))
        for phrase, text in zip(chosen.tolist(), analysis.texts(terms.usual[chosen]), strict=True)
    )
