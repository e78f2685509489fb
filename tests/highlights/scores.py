"""Run the highlights' rules on given scores, in place of the fitted ones."""

from dataclasses import replace

import numpy as np

from skimlight.highlights.placement import marked_uses
from skimlight.page.span_model import SpanLogits
from skimlight.terms.page_cache import page_of


def scored(document, given, knowledge, others=0.0, defines=-9.0):
    """Return the analysis, the evidence, and a chance for each phrase. No use introduces its term."""
    page = page_of(document, knowledge)
    analysis, candidates = page.analysis, page.evidence.candidates
    texts, count = analysis.texts(page.evidence.usual), len(candidates.phrases.uses)
    assert set(given) <= set(texts)
    logits = SpanLogits(np.full(count, -9.0), np.full(count, defines))
    evidence = replace(page.evidence, candidates=replace(candidates, logits=logits))
    return analysis, evidence, np.array([given.get(text, others) for text in texts])


def marks(analysis, evidence, chances):
    """Return the span of each highlighted text."""
    runs = evidence.phrases.uses[marked_uses(analysis, evidence, chances)]
    return dict(zip(analysis.slices(runs), analysis.spans(runs), strict=True))
