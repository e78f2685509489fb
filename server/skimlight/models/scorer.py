"""The small fitted scorer behind every ranking: named features, one hidden layer, one logit."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skimlight.arrays import Floats, batches, rectified
from skimlight.models.weights import load_weights

Features = Mapping[str, NDArray[Any] | float]
CLIP = 6.0
_ROWS_AT_ONCE = 2**15


def compact(features: Features) -> Features:
    """Store features in single precision, as the networks read them, which halves their memory."""
    return {
        name: np.asarray(values, np.float32) if _is_double(values) else values
        for name, values in features.items()
    }


def _is_double(values: NDArray[Any] | float) -> bool:
    return isinstance(values, np.ndarray) and values.dtype == np.float64


def _rows_of(features: Features, rows: slice) -> Features:
    return {
        name: np.asarray(values)[rows] if np.ndim(values) else values for name, values in features.items()
    }


def feature_matrix(features: Features, names: tuple[str, ...], count: int) -> Floats:
    matrix = np.empty((len(names), count), np.float32)
    for row, name in zip(matrix, names, strict=True):
        row[:] = features[name]
    return matrix.T


@dataclass(frozen=True, eq=False)
class Network:
    names: tuple[str, ...]
    mean: Floats
    spread: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def inputs(self, features: Features, count: int) -> Floats:
        matrix = feature_matrix(features, self.names, count)
        matrix -= self.mean
        matrix /= self.spread
        # Clipping keeps a page unlike any seen in fitting from getting wild scores.
        matrix.clip(-CLIP, CLIP, out=matrix)
        return matrix

    def logits(self, features: Features, count: int) -> Floats:
        if count <= _ROWS_AT_ONCE:
            return self.logits_of(self.inputs(features, count))
        parts = batches(count, _ROWS_AT_ONCE)
        return np.concatenate(
            [self.logits(_rows_of(features, rows), rows.stop - rows.start) for rows in parts]
        )

    def logits_of(self, inputs: Floats) -> Floats:
        logits = np.empty(len(inputs), np.float32)
        for batch in batches(len(inputs), 512):
            hidden = inputs[batch] @ self.hidden
            hidden += self.hidden_bias
            logits[batch] = rectified(hidden) @ self.output + self.output_bias
        return logits


@cache
def load_network(name: str) -> Network:
    stored = load_weights(name)
    return Network(tuple(stored.pop("names").tolist()), **stored)


def as_score(logits: Floats) -> Floats:
    """From 0 to 1, and softened so that the long tail of a page's terms keeps its order when rounded."""
    return chance(logits / 2)


def chance(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-logits.clip(-60, 60)))
    return chances
