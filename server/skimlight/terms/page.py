"""A page's analysis and evidence, kept briefly in memory so that terms and sections share them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from skimlight.document import Document, Notice
from skimlight.knowledge.base import KnowledgeBase
from skimlight.network import load_network
from skimlight.terms.default import Evidence, gather_evidence, rank_by_network
from skimlight.terms.ranking import Ranking
from skimlight.terms.selection import distinct_best
from skimlight.text.analysis import Analysis, analyse
from skimlight.text.layout import lay_out

NOT_ENGLISH = Notice(
    "unsupported-language", "This text does not look like English, the only language Skimlight reads."
)
# In characters. However short, a block has its vectors.
_LARGEST_KEPT, _BLOCK_COST = 600_000, 30


@dataclass(frozen=True, eq=False)
class Page:
    analysis: Analysis
    knowledge: KnowledgeBase
    """Without the page's own article."""
    evidence: Evidence | None

    @cached_property
    def ranking(self) -> Ranking | None:
        return None if self.evidence is None else rank_by_network(self.evidence, load_network("terms"))

    @property
    def notices(self) -> tuple[Notice, ...]:
        return notices_for(self.analysis, self.knowledge)

    def best_texts(self, count: int) -> list[str]:
        if self.ranking is None:
            return []
        return self.analysis.texts(self.ranking.usual[distinct_best(self.analysis, self.ranking, count)])


def notices_for(analysis: Analysis, knowledge: KnowledgeBase) -> tuple[Notice, ...]:
    return (NOT_ENGLISH,) if analysis.is_foreign else knowledge.notices()


def is_worth_keeping(document: Document) -> bool:
    """A book's analysis would hold hundreds of megabytes long after its last use."""
    blocks = lay_out(document).texts
    return sum(map(len, blocks)) + _BLOCK_COST * len(blocks) <= _LARGEST_KEPT


def study(document: Document, knowledge: KnowledgeBase) -> Page:
    read = _study if is_worth_keeping(document) else _study.__wrapped__
    return read(document, knowledge, knowledge.revision)


@lru_cache(maxsize=3)
def _study(document: Document, knowledge: KnowledgeBase, _revision: int) -> Page:
    analysis, elsewhere = analyse(document), knowledge.without(document.title)
    page = Page(analysis, elsewhere, gather_evidence(analysis, elsewhere))
    if not elsewhere.shortlist:
        return page
    informed = elsewhere.consulting(page.best_texts(elsewhere.shortlist))
    return Page(analysis, informed, gather_evidence(analysis, informed))
