"""An analysed page: what key terms, highlights and the outline all start from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from skimlight.document import Notice
from skimlight.document.unread import unread_notices
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.languages.identification import skipped_languages
from skimlight.languages.registry import NAMES
from skimlight.page.evidence import Evidence
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import BARE
from skimlight.text.phrases import Phrases

T = TypeVar("T")

UNSUPPORTED = Notice(
    "unsupported-language", f"This text is in no language that Skimlight reads: {', '.join(NAMES.values())}."
)


@dataclass(frozen=True, eq=False)
class Page:
    analysis: Analysis
    knowledge: PhraseEvidence
    """The index, without the page's own article."""
    evidence: Evidence | None
    """The candidates and their features. None if the page has no candidates."""

    def candidates(self, ngrams: bool) -> Phrases | None:
        """Return what the unfitted methods rank: all n-grams, or the noun phrases."""
        if ngrams or self.evidence is None:
            return (self.analysis.ngrams or None) if ngrams else None
        phrases = self.evidence.phrases
        return phrases.only(phrases.lowest(phrases.uses.bond) < BARE) or None

    @property
    def notices(self) -> tuple[Notice, ...]:
        return notices_for(self.analysis, self.knowledge)


def notices_for(analysis: Analysis, knowledge: PhraseEvidence) -> tuple[Notice, ...]:
    unread = unread_notices(analysis.document)
    if analysis.is_foreign:
        return (*unread, UNSUPPORTED)
    codes, share = skipped_languages(analysis)
    if not codes:
        return (*unread, *knowledge.notices())
    names, percent = " and ".join(NAMES[code] for code in codes), 5 * round(20 * share)
    message = (
        f"This text was read as {analysis.language.name}. "
        f"Its paragraphs in {names}, about {percent}% of it, were skipped."
    )
    return (*unread, Notice("skipped-language", message), *knowledge.notices())


def per_page(function: Callable[[Page], T]) -> Callable[[Page], T]:
    """Cache a function's result for as long as its page is in memory."""
    results: WeakKeyDictionary[Page, T] = WeakKeyDictionary()

    @wraps(function)
    def cached(page: Page) -> T:
        if page not in results:
            results[page] = function(page)
        return results[page]

    return cached
