"""A second reading of a sentence that is shaped like a definition: does it say what the term is?

A small convolutional network reads the sentence with the term's place marked. It is fitted by
scripts/train/defining.py to the verdicts of a much larger one, which does not ship.
"""

import numpy as np

from skimlight.arrays import Floats, Ints, batches, rectified
from skimlight.models.weights import full_precision
from skimlight.page.span_model import TOKEN_TABLES, Weights, in_context, token_inputs
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs

BEFORE, WINDOW, USUAL_LENGTH = 20, 56, 20
OUTSIDE, BEFORE_TERM, IN_TERM, AFTER_TERM = range(4)
TABLES = ("side", *TOKEN_TABLES)
_BATCH = 32


def windows(analysis: Analysis, runs: Runs) -> Ints:
    """For each run and each place around it, the token's row in each of `TABLES`, then its word's rank."""
    places = runs.first[:, None] + np.arange(-BEFORE, WINDOW - BEFORE)
    sentence, offsets = analysis.sentence[runs.first][:, None], analysis.sentence_offsets
    is_inside = (places >= offsets[sentence]) & (places < offsets[sentence + 1])
    side = BEFORE_TERM + (places >= runs.first[:, None]) + (places >= runs.stop[:, None])
    columns = (side, *(column.take(places, mode="clip") for column in token_inputs(analysis)))
    rows: Ints = np.stack(columns, axis=-1) * is_inside[..., None]
    return rows


def read_again(analysis: Analysis, runs: Runs, shapes: Floats) -> Floats:
    """Logits that each run is defined. `shapes` are the inputs of the first reading, a row for each."""
    weights, rows = full_precision(analysis.language.weights("defining")), windows(analysis, runs)
    hidden = shapes @ weights["shapes"] + weights["hidden_bias"]
    for batch in batches(len(runs), _BATCH):
        hidden[batch] += _pooled(rows[batch], analysis.language.tagger.meanings, weights) @ weights["hidden"]
    logits: Floats = rectified(hidden) @ weights["output"] + weights["output_bias"]
    return logits


def _pooled(rows: Ints, meanings: Floats, weights: Weights) -> Floats:
    """What the sentence holds anywhere, what it holds in all, and the term in its light."""
    *columns, ranks = np.moveaxis(rows, -1, 0)
    states = meanings.take(ranks, axis=0) @ weights["meaning"] + weights["position"]
    for table, column in zip(TABLES, columns, strict=True):
        states += weights[table].take(column, axis=0)
    inside, term = rows[..., :1] != OUTSIDE, rows[..., :1] == IN_TERM
    states = in_context(states * inside, weights) * inside
    return np.hstack([states.max(1), states.sum(1) / USUAL_LENGTH, states.mean(1, where=term)])
