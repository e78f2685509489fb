"""The index as Wu and Giles rank it (section 4.3): by w * CTI alone."""

from skimlight.arrays import Floats
from skimlight.book.evidence import BookEvidence
from skimlight.page.ranking import share_of_best
from skimlight.text.analysis import Analysis


def rank(_analysis: Analysis, evidence: BookEvidence) -> tuple[Floats, Floats]:
    """A score for each entry, and a merit for each of its places."""
    return share_of_best(evidence.best_pair_score), evidence.pair_scores
