"""Score a page's candidates as highlights: the chance that each is a term to learn, or is salient."""

from dataclasses import replace

import numpy as np

from skimlight.arrays import Floats, Ints
from skimlight.document.options import TermOptions
from skimlight.highlights.duplicates import in_best_forms
from skimlight.highlights.placement import marked_uses
from skimlight.models.scorer import chance, load_network
from skimlight.page.evidence import ranking_of
from skimlight.page.page import Page, per_page
from skimlight.page.ranking import Ranking


@per_page
def highlight_logits(page: Page) -> Floats:
    """Return each candidate's log odds of being worth a highlight."""
    assert page.evidence
    phrases, network = page.evidence.phrases, load_network(page.analysis.language.weights("highlights"))
    # No training page has emphasis that is independent of its labels, so this input's weight is fixed.
    offset = phrases.highest(page.evidence.candidates.emphasis)
    logits: Floats = network.logits(page.evidence.features, len(phrases)) + offset
    return logits


@per_page
def highlight_scores(page: Page) -> Floats:
    assert page.evidence
    return in_best_forms(page.analysis, page.evidence, chance(highlight_logits(page)))


@per_page
def highlighted_uses(page: Page) -> Ints:
    """Return the uses that are highlighted, best first."""
    if page.evidence is None:
        return np.zeros(0, np.int64)
    return marked_uses(page.analysis, page.evidence, highlight_scores(page))


def rank(page: Page, _options: TermOptions) -> Ranking | None:
    """List the highlighted terms, best first. This is `--method study`."""
    if page.evidence is None:
        return None
    listed = page.evidence.phrases.phrase[highlighted_uses(page)]
    return replace(ranking_of(page.evidence, highlight_scores(page)), listed=listed)
