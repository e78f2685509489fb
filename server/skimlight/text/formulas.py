"""Find the tokens of the formulas that a reader kept as text, so that "AB" or "matrix A" is no term."""

import numpy as np

from skimlight.arrays import Bools
from skimlight.document import Document
from skimlight.text.layout import Layout, points_of
from skimlight.text.tokens import Tokens


def in_formula(document: Document, layout: Layout, tokens: Tokens) -> Bools:
    """Mark the tokens that lie wholly in a formula. "k-means" does not, where only its "k" is one."""
    inside = np.zeros(len(tokens), bool)
    if marks := [mark for mark in document.emphasis if mark.kind == "formula"]:
        starts, ends = points_of(layout, tokens, marks)
        # The token "A." holds its sentence's full stop.
        first, stop = np.searchsorted(tokens.starts, starts), np.searchsorted(tokens.ends - 1, ends, "right")
        stop = np.minimum(stop, np.searchsorted(tokens.starts, ends))
        depth = np.bincount(first[first < stop], minlength=len(tokens) + 1)
        depth -= np.bincount(stop[first < stop], minlength=len(tokens) + 1)
        inside = np.cumsum(depth)[:-1] > 0
    return inside
