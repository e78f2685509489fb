"""Tag parts of speech with a small convolutional network, which `scripts.train` fits.

The tag set has only the distinctions that candidate phrases need.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, batches, rectified
from skimlight.models.weights import full_precision
from skimlight.text.tokens import Tokens

KNOWN_WORDS = 40_000
WINDOW = 5
SECOND_WINDOW = 3
REACH = WINDOW // 2 + SECOND_WINDOW // 2


class Tag(IntEnum):
    OTHER = 0
    NOUN = 1
    NAME = 2
    ADJECTIVE = 3
    MODIFYING_VERB = 4
    """As in 'distributed system'."""
    VERB = 5
    GERUND = 6


class Tagger(Protocol):
    @property
    def meanings(self) -> Floats:
        """The tagger's word embeddings, indexed by word rank."""

    def __call__(self, tokens: Tokens, in_heading: Bools, /) -> tuple[Ints, Floats]:
        """Return each token's tag, and the probability that it is a verb."""


@dataclass(frozen=True, eq=False)
class FittedTagger:
    weights_name: str

    @property
    def meanings(self) -> Floats:
        return full_precision(self.weights_name)["word"]

    def __call__(self, tokens: Tokens, in_heading: Bools, /) -> tuple[Ints, Floats]:
        return _tags(tokens, in_heading, full_precision(self.weights_name))


def tagger_inputs(tokens: Tokens, in_heading: Bools) -> tuple[Ints, Ints, Ints]:
    """Return each token's word, suffix and shape ids. In headings, common words lose their capital."""
    words, word = tokens.words, tokens.word
    ranks = np.where(words["rank"] < KNOWN_WORDS, words["rank"], 0)
    shapes = np.where(in_heading, words["heading_shape"][word], words["shape"][word])
    return ranks[word], words["suffix"][word], shapes


def tag(tokens: Tokens, in_heading: Bools, tagger: Tagger) -> Ints:
    return tagger(tokens, in_heading)[0]


def _tags(tokens: Tokens, in_heading: Bools, weights: dict[str, Floats]) -> tuple[Ints, Floats]:
    ranks, suffixes, shapes = (np.pad(column, REACH) for column in tagger_inputs(tokens, in_heading))
    logits = np.empty((len(Tag), len(tokens)), np.float32)
    for batch in batches(len(tokens), 1024):
        near = slice(batch.start, batch.stop + 2 * REACH)
        inputs = weights["word"].take(ranks[near], axis=0)
        inputs += weights["suffix"].take(suffixes[near], axis=0)
        inputs += weights["shape"].take(shapes[near], axis=0)
        hidden = rectified(_convolve(inputs, weights["hidden"], weights["hidden_bias"]))
        logits[:, batch] = _convolve(hidden, weights["output"], weights["output_bias"]).T
    odds = np.exp(logits - logits.max(axis=0))
    return logits.argmax(axis=0).astype(np.int8), odds[Tag.VERB] / odds.sum(axis=0)


def _convolve(rows: Floats, kernel: Floats, bias: Floats) -> Floats:
    count = len(rows) - len(kernel) + 1
    result: Floats = rows[:count] @ kernel[0]
    result += bias
    for step in range(1, len(kernel)):
        result += rows[step : step + count] @ kernel[step]
    return result
