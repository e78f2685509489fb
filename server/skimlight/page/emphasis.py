"""Turn the page's own bold, italics, links, <dfn> and entries into lifts for its phrases."""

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
    # A manual's entries are emphasised by its layout, even if no markup was sent.
    entries = zip(analysis.entries.first.tolist(), analysis.entries.stop.tolist(), strict=True)
    marks = {*_marked_runs(analysis), *((first, stop, "definition") for first, stop in entries)}
    if not marks:
        return np.zeros(len(runs), np.float32)
    counts, words = Counter(kind for *_, kind in marks), int(analysis.block_words.sum())
    strongest: dict[tuple[int, int], float] = {}
    for first, stop, kind in marks:
        lift = LIFT[kind] * min((_FEW + _SPARING[kind] * words / 1000) / counts[kind], 1)
        strongest[first, stop] = max(strongest.get((first, stop), 0), lift)
    places = zip(runs.first.tolist(), runs.stop.tolist(), strict=True)
    return np.array([strongest.get(place, 0) for place in places], np.float32)


def _marked_runs(analysis: Analysis) -> list[tuple[int, int, str]]:
    """Return the first token, the stop and the kind of each mark that holds a word."""
    marks, tokens = [mark for mark in analysis.document.emphasis if mark.kind in LIFT], analysis.tokens
    if not marks:
        return []
    places = np.flatnonzero(tokens.has(WORD))
    # A link may leave out its plural's "s".
    firsts, stops = np.searchsorted(tokens.starts[places], points_of(analysis.layout, tokens, marks)).tolist()
    return [
        (int(places[first]), int(places[stop - 1]) + 1, mark.kind)
        for mark, first, stop in zip(marks, firsts, stops, strict=True)
        if first < stop
    ]
