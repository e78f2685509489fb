"""Turn the page's own bold, italics, links and <dfn> into lifts for its phrases."""

from collections import Counter

import numpy as np

from skimlight.arrays import Floats
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.layout import points_of
from skimlight.text.words import WORD

# In logits.
LIFT = {"definition": 3.0, "bold": 2.0, "italic": 0.8, "link": 0.5}
# Uses in 1,000 words, past which a kind of emphasis is a habit and tells less.
_SPARING = {"definition": 60, "bold": 12, "italic": 12, "link": 40}
_FEW = 4


def emphasis_lifts(analysis: Analysis, runs: Runs) -> Floats:
    """For each run, the lift of the strongest emphasis that holds its words and no others."""
    marks, tokens = [mark for mark in analysis.document.emphasis if mark.kind in LIFT], analysis.tokens
    if not marks:
        return np.zeros(len(runs), np.float32)
    counts, words = Counter(mark.kind for mark in marks), int(analysis.block_words.sum())
    lift = {
        kind: LIFT[kind] * min((_FEW + _SPARING[kind] * words / 1000) / count, 1)
        for kind, count in counts.items()
    }
    starts, ends = points_of(analysis.layout, tokens, marks)
    places = np.flatnonzero(tokens.has(WORD))
    first = np.searchsorted(tokens.starts[places], starts)
    # A link may leave out its plural's "s".
    stop = np.searchsorted(tokens.starts[places], ends)
    strongest: dict[int, float] = {}
    for mark, a, b in zip(marks, first.tolist(), stop.tolist(), strict=True):
        if a < b:
            code = int(places[a]) * (len(tokens) + 1) + int(places[b - 1]) + 1
            strongest[code] = max(strongest.get(code, 0), lift[mark.kind])
    codes = (runs.first * (len(tokens) + 1) + runs.stop).tolist()
    return np.array([strongest.get(code, 0) for code in codes], np.float32)
