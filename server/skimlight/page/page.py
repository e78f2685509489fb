"""A page's analysis and evidence, kept briefly in memory so that terms and sections share them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skimlight.arrays import Floats, Ints
from skimlight.caller import checkpoint
from skimlight.document import Document, Notice
from skimlight.knowledge.caches import cache_with_index
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.languages.registry import NAMES
from skimlight.models.scorer import Network, chance, load_network
from skimlight.page.evidence import Evidence, gather_evidence
from skimlight.page.forms import in_best_forms
from skimlight.page.marks import marked_uses
from skimlight.page.ranking import Ranking, best_phrases
from skimlight.page.speakers import speaker_discounts
from skimlight.page.subjects import rank_subjects
from skimlight.text.analysis import Analysis, analyse
from skimlight.text.candidates import BARE
from skimlight.text.phrases import Phrases

UNSUPPORTED = Notice(
    "unsupported-language", f"This text is in no language that Skimlight reads: {', '.join(NAMES.values())}."
)
_SHORTEST_FITTED, _SHORTNESS = 300, 0.5
# In characters. However short, a block has its vectors.
_LARGEST_KEPT, _BLOCK_COST = 600_000, 30


@dataclass(frozen=True, eq=False)
class Page:
    analysis: Analysis
    knowledge: PhraseEvidence
    """Without the page's own article."""
    evidence: Evidence | None

    def _network(self, name: str) -> Network:
        return load_network(self.analysis.language.weights(name))

    @cached_property
    def ranking(self) -> Ranking | None:
        if self.evidence is None:
            return None
        return rank_subjects(self.evidence, self._network("terms"), self.analysis.language.favours_phrases)

    @cached_property
    def study_logits(self) -> Floats:
        """For each candidate, the log odds that an author would mark it as a term to learn."""
        assert self.evidence
        phrases = self.evidence.phrases
        lift = phrases.highest(self.evidence.candidates.emphasis)
        # The network compares a term with the page's others. On a tiny page, being the best says little.
        lift = lift + _SHORTNESS * min(np.log(len(self.analysis.tokens) / _SHORTEST_FITTED), 0)
        logits: Floats = self._network("study").logits(self.evidence.features, len(phrases)) + lift
        return logits

    @cached_property
    def study_chances(self) -> Floats:
        """The scores of highlights."""
        assert self.evidence
        chances = chance(self.study_logits) * speaker_discounts(self.analysis, self.evidence)
        return in_best_forms(self.analysis, self.evidence, chances)

    @cached_property
    def marks(self) -> Ints:
        """The uses that are highlighted, best first."""
        if self.evidence is None:
            return np.zeros(0, np.int64)
        return marked_uses(self.analysis, self.evidence, self.study_chances)

    def candidates(self, ngrams: bool) -> Phrases | None:
        """For the unfitted methods: all n-grams, or the noun phrases."""
        if ngrams or self.evidence is None:
            return (self.analysis.ngrams or None) if ngrams else None
        phrases = self.evidence.phrases
        return phrases.only(phrases.lowest(phrases.uses.bond) < BARE) or None

    @property
    def notices(self) -> tuple[Notice, ...]:
        return notices_for(self.analysis, self.knowledge)

    def best_texts(self, count: int) -> list[str]:
        if self.ranking is None:
            return []
        return self.analysis.texts(self.ranking.usual[best_phrases(self.analysis, self.ranking, count)])


def notices_for(analysis: Analysis, knowledge: PhraseEvidence) -> tuple[Notice, ...]:
    return (UNSUPPORTED,) if analysis.is_foreign else knowledge.notices()


def is_worth_keeping(document: Document) -> bool:
    """A book's analysis would hold hundreds of megabytes long after its last use."""
    blocks = [document.title, *(text for s in document.sections for text in (s.heading, *s.paragraphs))]
    return sum(map(len, blocks)) + _BLOCK_COST * len(blocks) <= _LARGEST_KEPT


def page_of(document: Document, knowledge: PhraseEvidence) -> Page:
    read = _read_page if is_worth_keeping(document) else _read_page.__wrapped__
    page = read(document, knowledge, knowledge.revision)
    checkpoint()
    return page


@cache_with_index(3)
def _read_page(document: Document, knowledge: PhraseEvidence, _revision: int) -> Page:
    analysis, elsewhere = analyse(document, knowledge.language), knowledge.without(document.title)
    checkpoint()
    page = Page(analysis, elsewhere, gather_evidence(analysis, elsewhere))
    if not elsewhere.shortlist:
        return page
    checkpoint()
    informed = elsewhere.consulting(page.best_texts(elsewhere.shortlist))
    return Page(analysis, informed, gather_evidence(analysis, informed))
