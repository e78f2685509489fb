"""The default index: a network fitted to printed ones."""

from skimlight.arrays import Floats
from skimlight.book.evidence import BookEvidence
from skimlight.book.locators import explaining_merit
from skimlight.models.scorer import as_score, load_network
from skimlight.text.analysis import Analysis


def rank(analysis: Analysis, evidence: BookEvidence) -> tuple[Floats, Floats]:
    """A score for each entry, and a merit for each of its places."""
    logits = load_network("book").logits(evidence.terms.features, len(evidence.terms.phrases))
    return as_score(logits), explaining_merit(analysis, evidence)
