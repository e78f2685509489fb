"""BERT's forward pass for sequence classification, in numpy (Devlin et al., 2019).

Sequences are packed end to end, so nothing is spent on padding and no mask is needed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from skimlight.arrays import Floats, Ints, batches, offsets_of, ranges

_EPSILON = 1e-12
# Rows of the widest layer that fit the processor's cache.
_CACHED_ROWS = 32


@dataclass(frozen=True, eq=False)
class Bert:
    weights: Mapping[str, Floats]
    """Named as in a `BertForSequenceClassification` checkpoint."""
    layers: int
    heads: int

    def logits(self, ids: Sequence[Sequence[int]], segments: Sequence[Sequence[int]]) -> Floats:
        """Return one logit for each sequence of token ids. `segments` says which text each token is of."""
        lengths = np.array([len(sequence) for sequence in ids])
        offsets = offsets_of(lengths)
        states = self._embed(np.concatenate(ids), np.concatenate(segments), ranges(0 * lengths, lengths))
        for layer in range(self.layers - 1):
            states = self._layer(layer, states, offsets, states, offsets)
        # The classifier reads only each first token, so the last layer computes no other.
        firsts = self._layer(self.layers - 1, states[offsets[:-1]], np.arange(len(offsets)), states, offsets)
        return self._dense("classifier", np.tanh(self._dense("bert.pooler.dense", firsts)))[:, 0]

    def _embed(self, ids: Ints, segments: Ints, positions: Ints) -> Floats:
        tables = {"word": ids, "token_type": segments, "position": positions}
        rows = [self.weights[f"bert.embeddings.{name}_embeddings.weight"][at] for name, at in tables.items()]
        return self._normalise("bert.embeddings.LayerNorm", np.sum(rows, axis=0))

    def _layer(self, layer: int, states: Floats, offsets: Ints, context: Floats, bounds: Ints) -> Floats:
        """Update `states`, which attend to `context`. `offsets` and `bounds` cut each into sequences."""
        name = f"bert.encoder.layer.{layer}"
        queries = self._by_head(self._dense(f"{name}.attention.self.query", states))
        keys = self._by_head(self._dense(f"{name}.attention.self.key", context))
        values = self._by_head(self._dense(f"{name}.attention.self.value", context))
        attended = np.empty_like(states)
        for (a, b), (c, d) in zip(pairwise(offsets), pairwise(bounds), strict=True):
            self._by_head(attended)[:, a:b] = attention(queries[:, a:b], keys[:, c:d], values[:, c:d])
        states = self._residual(f"{name}.attention.output", attended, states)
        return self._residual(
            f"{name}.output", gelu(self._dense(f"{name}.intermediate.dense", states)), states
        )

    def _by_head(self, states: Floats) -> Floats:
        return states.reshape(len(states), self.heads, -1).swapaxes(0, 1)

    def _dense(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self.weights[f"{name}.weight"].T
        outputs += self.weights[f"{name}.bias"]
        return outputs

    def _residual(self, name: str, inputs: Floats, skipped: Floats) -> Floats:
        outputs = self._dense(f"{name}.dense", inputs)
        outputs += skipped
        return self._normalise(f"{name}.LayerNorm", outputs)

    def _normalise(self, name: str, states: Floats) -> Floats:
        """Apply layer normalisation in place."""
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt(np.vecdot(states, states) / states.shape[1] + _EPSILON)[:, None]
        states *= self.weights[f"{name}.weight"]
        states += self.weights[f"{name}.bias"]
        return states


def attention(queries: Floats, keys: Floats, values: Floats) -> Floats:
    """Scaled dot-product attention, for arrays of heads × tokens × width."""
    # Keys run down the columns, since numpy reduces short columns much faster than short rows.
    shares = keys @ (queries * queries.shape[2] ** -0.5).swapaxes(1, 2)
    shares -= shares.max(axis=1, keepdims=True)
    np.exp(shares, out=shares)
    shares /= shares.sum(axis=1, keepdims=True)
    attended: Floats = shares.swapaxes(1, 2) @ values
    return attended


def gelu(values: Floats) -> Floats:
    """Apply GELU in place, in its tanh form. That is within 0.001 of the exact one, and far quicker."""
    for batch in batches(len(values), _CACHED_ROWS):
        x = values[batch]
        x *= 0.5 + 0.5 * np.tanh(x * (0.7978845608 + 0.0356774081 * x * x))
    return values
