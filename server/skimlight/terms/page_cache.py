"""Analyse a document, and keep the last few in memory so that terms and the outline share the work."""

from skimlight.document import Document
from skimlight.knowledge.caches import cache_with_index
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.page.evidence import gather_evidence
from skimlight.page.page import Page
from skimlight.page.ranking import best_phrases
from skimlight.runtime.cancellation import checkpoint
from skimlight.terms.default import key_term_ranking
from skimlight.text.analysis import Analysis, analyse

# In characters. Even a very short block has a vector, so each has a fixed cost.
_LARGEST_KEPT, _BLOCK_COST = 600_000, 30


def page_of(document: Document, knowledge: PhraseEvidence) -> Page:
    read = _read_page if is_worth_keeping(document) else _read_page.__wrapped__
    page = read(document, knowledge, knowledge.revision)
    checkpoint()
    return page


def is_worth_keeping(document: Document) -> bool:
    """Whether a document is small enough to cache. A book's analysis takes hundreds of megabytes."""
    blocks = [document.title, *(text for s in document.sections for text in (s.heading, *s.paragraphs))]
    return sum(map(len, blocks)) + _BLOCK_COST * len(blocks) <= _LARGEST_KEPT


@cache_with_index(3)
def _read_page(document: Document, knowledge: PhraseEvidence, _revision: int) -> Page:
    return page_from(analyse(document, knowledge.language), knowledge)


def page_from(analysis: Analysis, knowledge: PhraseEvidence) -> Page:
    """Find and measure the candidates of an analysed document, without caching them."""
    elsewhere = knowledge.without(analysis.document.title)
    checkpoint()
    page = Page(analysis, elsewhere, gather_evidence(analysis, elsewhere))
    if not elsewhere.shortlist:
        return page
    # Live Wikipedia can be asked about only a few terms: rank once to choose them, then again.
    checkpoint()
    informed = elsewhere.consulting(_shortlist(page, elsewhere.shortlist))
    return Page(analysis, informed, gather_evidence(analysis, informed))


def _shortlist(page: Page, count: int) -> list[str]:
    """Return the best key terms to search for. One that only the title has never leaves the machine."""
    if (ranking := key_term_ranking(page)) is None:
        return []
    analysis, phrases = page.analysis, ranking.phrases
    beyond_title = phrases.highest(analysis.tokens.block[phrases.uses.first]) > 0
    best = best_phrases(analysis, ranking, count)
    return analysis.texts(ranking.usual[best[beyond_title[best]]])
