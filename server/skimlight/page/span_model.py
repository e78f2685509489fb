"""The span model: from the words around a phrase, is it being introduced, and is it being defined?

It is a small dilated convolutional network, trained by scripts/train/spans.py.
"""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, Ints, batches, rectified, unit
from skimlight.models.weights import full_precision
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.tagger import tagger_inputs

CUE_WORDS = 2000
"""Only the commonest words have an embedding of their own."""
DILATIONS = (1, 2, 4, 8)
LONGEST_RUN = 8
TOKEN_TABLES = ("word", "shape", "tag", "rarity", "place")
_MARGIN = sum(DILATIONS) + LONGEST_RUN
_BATCH = 768

Weights = dict[str, Floats]


@dataclass(frozen=True, eq=False)
class SpanLogits:
    """One row for each run."""

    introduces: Floats
    """An author would set the phrase in bold here."""
    defines: Floats

    def __getitem__(self, rows: np.ndarray) -> "SpanLogits":
        return SpanLogits(self.introduces[rows], self.defines[rows])


def token_inputs(analysis: Analysis) -> tuple[Ints, ...]:
    """Return each token's row in each of `TOKEN_TABLES`, then its word's rank."""
    tokens = analysis.tokens
    ranks, _, shapes = tagger_inputs(tokens, analysis.in_heading)
    rarity = (2 * tokens.words["zipf"] - 4).clip(0, 11).astype(np.int64)[tokens.word]
    place = analysis.opens + 2 * analysis.in_heading
    return np.where(ranks < CUE_WORDS, ranks, 0), shapes, analysis.tags, rarity, place, ranks


def run_inputs(runs: Runs) -> tuple[Ints, ...]:
    """Return each run's row in the "length" and "form" tables."""
    form = 8 * runs.bond + 4 * runs.cuts_name + 2 * runs.grows_left + runs.grows_right
    return np.minimum(runs.stop - runs.first, LONGEST_RUN), form


def span_logits(analysis: Analysis, runs: Runs, weights: Weights | None = None) -> SpanLogits:
    """Embed and convolve the tokens in batches, then score each run from its first and last token."""
    weights = weights or full_precision(analysis.language.weights("spans"))
    *columns, ranks = token_inputs(analysis)
    meanings, (length, form) = analysis.language.tagger.meanings, run_inputs(runs)
    # Only English has word vectors that carry meaning.
    vectors = unit(analysis.word_vectors) @ weights["vector"] if "vector" in weights else None
    order = np.argsort(runs.first, kind="stable")
    firsts, logits = runs.first[order], np.empty((len(runs), 2), np.float32)
    shapes = (weights["length"][:, None] + weights["form"]).reshape(-1, weights["form"].shape[1])
    for batch in batches(len(ranks), _BATCH):
        rows = order[slice(*np.searchsorted(firsts, (batch.start, batch.stop)))]
        if not len(rows):
            continue
        near = slice(max(batch.start - _MARGIN, 0), batch.stop + _MARGIN)
        states: Floats = meanings.take(ranks[near], axis=0) @ weights["meaning"]
        if vectors is not None:
            states += vectors.take(analysis.tokens.word[near], axis=0)
        for table, column in zip(TOKEN_TABLES, columns, strict=True):
            states += weights[table].take(column[near], axis=0)
        states = _convolved(states, weights)
        first = runs.first[rows] - near.start
        hidden = (states @ weights["first"]).take(first, axis=0)
        hidden += (states @ weights["last"]).take(first + length[rows] - 1, axis=0)
        hidden += shapes.take(length[rows] * len(weights["form"]) + form[rows], axis=0)
        logits[rows] = rectified(hidden) @ weights["output"] + weights["output_bias"]
    return SpanLogits(*logits.T)


def _convolved(states: Floats, weights: Weights) -> Floats:
    """Apply the residual convolutions, in place."""
    for (before, own, after), bias, step in zip(weights["layers"], weights["biases"], DILATIONS, strict=True):
        change = states @ own
        change += bias
        change[step:] += states[:-step] @ before
        change[:-step] += states[step:] @ after
        states += rectified(change)
    return states
