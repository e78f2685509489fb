"""Fitted readings of a text's English vector: what it would mention, and whether it is of tangible things."""

import numpy as np

from skimlight.arrays import Floats, unit
from skimlight.models.weights import full_precision


def topics_of(vectors: Floats) -> Floats:
    """Unit vectors, in which a passage lies near the articles that it is likely to mention."""
    weights = full_precision("affinity")
    hidden = np.maximum(vectors @ weights["hidden"] + weights["hidden_bias"], 0)
    is_text = vectors.any(axis=-1, keepdims=True)
    return unit((vectors @ weights["direct"] + hidden @ weights["output"]) * is_text)


def concreteness(vectors: Floats) -> Floats:
    """A tangible thing is seldom meant far from its own subject, but an abstraction suits any."""
    scores: Floats = vectors @ full_precision("affinity")["concrete"]
    return scores
