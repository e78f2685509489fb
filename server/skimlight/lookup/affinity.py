"""Fitted readings of a text's English vector: what it would mention, and whether it is of tangible things."""

from functools import cache

import numpy as np

from skimlight.arrays import Floats, unit
from skimlight.models.weights import load_weights


def topics_of(vectors: Floats) -> Floats:
    """Unit vectors, in which a passage lies near the articles that it is likely to mention."""
    weights = _weights()
    hidden = np.maximum(vectors @ weights["hidden"] + weights["hidden_bias"], 0)
    is_text = vectors.any(axis=-1, keepdims=True)
    return unit((vectors @ weights["direct"] + hidden @ weights["output"]) * is_text)


def concreteness(vectors: Floats) -> Floats:
    """A tangible thing is seldom meant far from its own subject, but an abstraction suits any."""
    scores: Floats = vectors @ _weights()["concrete"]
    return scores


@cache
def _weights() -> dict[str, Floats]:
    return {name: values.astype(np.float32) for name, values in load_weights("affinity").items()}
