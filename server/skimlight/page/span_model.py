"""How a phrase is worded where it stands: is it being introduced, and is it being defined?

A small convolutional network reads 15 tokens to each side. It is fitted by scripts/train/wording.py.
"""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, Ints, batches, rectified
from skimlight.models.weights import full_precision
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.tagger import tagger_inputs

CUE_WORDS = 2000
DILATIONS = (1, 2, 4, 8)
LONGEST_RUN = 8
TOKEN_TABLES = ("word", "shape", "tag", "rarity", "place")
RUN_TABLES = ("length", "form")
_MARGIN = sum(DILATIONS) + LONGEST_RUN
_BATCH = 768

Weights = dict[str, Floats]


@dataclass(frozen=True, eq=False)
class SpanLogits:
    """Logits, one row a run."""

    introduces: Floats
    """An author would set the phrase in bold here."""
    defines: Floats

    def __getitem__(self, rows: np.ndarray) -> "SpanLogits":
        return SpanLogits(self.introduces[rows], self.defines[rows])


def token_inputs(analysis: Analysis) -> tuple[Ints, ...]:
    """Each token's row in each of `TOKEN_TABLES`, then its word's rank."""
    tokens = analysis.tokens
    ranks, _, shapes = tagger_inputs(tokens, analysis.in_heading)
    rarity = (2 * tokens.words["zipf"] - 4).clip(0, 11).astype(np.int64)[tokens.word]
    place = analysis.opens + 2 * analysis.in_heading
    return np.where(ranks < CUE_WORDS, ranks, 0), shapes, analysis.tags, rarity, place, ranks


def run_inputs(runs: Runs) -> tuple[Ints, ...]:
    """Each run's row in each of `RUN_TABLES`."""
    form = 8 * runs.bond + 4 * runs.cuts_name + 2 * runs.grows_left + runs.grows_right
    return np.minimum(runs.stop - runs.first, LONGEST_RUN), form


def span_logits(analysis: Analysis, runs: Runs, weights: Weights | None = None) -> SpanLogits:
    weights = weights or full_precision(analysis.language.weights("spans"))
    *columns, ranks = token_inputs(analysis)
    meanings, (length, form) = analysis.language.tagger.meanings, run_inputs(runs)
    order = np.argsort(runs.first, kind="stable")
    firsts, logits = runs.first[order], np.empty((len(runs), 2), np.float32)
    shapes = (weights["length"][:, None] + weights["form"]).reshape(-1, weights["form"].shape[1])
    for batch in batches(len(ranks), _BATCH):
        rows = order[slice(*np.searchsorted(firsts, (batch.start, batch.stop)))]
        if not len(rows):
            continue
        near = slice(max(batch.start - _MARGIN, 0), batch.stop + _MARGIN)
        states: Floats = meanings.take(ranks[near], axis=0) @ weights["meaning"]
        for table, column in zip(TOKEN_TABLES, columns, strict=True):
            states += weights[table].take(column[near], axis=0)
        states = in_context(states, weights)
        first = runs.first[rows] - near.start
        hidden = (states @ weights["first"]).take(first, axis=0)
        hidden += (states @ weights["last"]).take(first + length[rows] - 1, axis=0)
        hidden += shapes.take(length[rows] * len(weights["form"]) + form[rows], axis=0)
        logits[rows] = rectified(hidden) @ weights["output"] + weights["output_bias"]
    return SpanLogits(*logits.T)


def in_context(states: Floats, weights: Weights) -> Floats:
    """`states` has a row for each token, or is a stack of such."""
    for (before, own, after), bias, step in zip(weights["layers"], weights["biases"], DILATIONS, strict=True):
        change = states @ own
        change += bias
        change[..., step:, :] += states[..., :-step, :] @ before
        change[..., :-step, :] += states[..., step:, :] @ after
        states += rectified(change)
    return states
