"""Find the sentences from which something is missing, so that no feature quotes them."""

import numpy as np

from skimlight.arrays import Bools, shifted
from skimlight.document.holes import HOLE
from skimlight.text.analysis import Analysis


def has_hole(analysis: Analysis) -> Bools:
    """Say for each sentence whether it has a hole. An ellipsis that touches the word before it is none."""
    tokens = analysis.tokens
    is_hole = tokens.among(HOLE) & (tokens.starts > shifted(tokens.ends, -1))
    found: Bools = np.logical_or.reduceat(is_hole, analysis.sentence_offsets[:-1])
    return found
