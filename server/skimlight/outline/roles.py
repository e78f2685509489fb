"""Predict which of a paper's sentences state its problem, its approach and its result.

It is logistic regression on a sentence's place, and on the n-grams of the sentence and its neighbours.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from skimlight.arrays import Floats, Keys, offsets_of
from skimlight.models.scorer import feature_matrix
from skimlight.models.weights import load_weights
from skimlight.outline.sentences import Sentences
from skimlight.text.analysis import Analysis
from skimlight.text.tagger import Tag
from skimlight.text.words import DATE, NUMBER

ROLES = ("problem", "approach", "result")
# Keys that stand for any name, any number or date, and the start of a sentence.
_NAME, _NUMBER, _START = np.arange(1, 4, dtype=np.uint64)
_FEATURES = (
    *("presents", "addresses", "dangles", "is_example", "has_title", "like_title", "like_page"),
    *("like_section", "words", "numbers", "names", "adjectives", "brackets", "rarity", "rank"),
)


@dataclass(frozen=True, eq=False)
class RoleModel:
    keys: Keys
    """The n-grams that it knows, sorted."""
    weights: Floats
    """One column a role. The rows match the columns of `role_features`."""
    bias: Floats

    def logits(self, analysis: Analysis, sentences: Sentences) -> Floats:
        logits: Floats = role_features(analysis, sentences, self.keys) @ self.weights + self.bias
        return logits


@cache
def load_role_model() -> RoleModel:
    return RoleModel(**load_weights("roles"))


def ngram_keys(analysis: Analysis) -> Keys:
    """Give each token two keys in turn: its own, and that of the pair which it ends."""
    tokens = analysis.tokens
    words = np.select([tokens.has(NUMBER | DATE), analysis.tags == Tag.NAME], [_NUMBER, _NAME], tokens.keys)
    before = np.where(analysis.opens, _START, np.roll(words, 1))
    return np.stack([words, before * np.uint64(31) + words], axis=1).ravel()


def role_features(analysis: Analysis, sentences: Sentences, known: Keys) -> csr_array:
    """One row a sentence: its n-gram counts, those of its two neighbours, and `_dense_features`."""
    keys, offsets = ngram_keys(analysis), analysis.sentence_offsets
    columns = np.searchsorted(known[:-1], keys)
    is_known, lengths = known[columns] == keys, np.diff(offsets)
    values = np.repeat(lengths**-0.5, 2 * lengths)[is_known]
    own = csr_array(
        (values, columns[is_known], offsets_of(is_known)[2 * offsets]), (len(lengths), len(known))
    )
    own, count = own[sentences.numbers], len(sentences.numbers)
    follows = diags_array((np.diff(sentences.section) == 0) / 2, offsets=1, shape=(count, count))
    return hstack([own, (follows + follows.T) @ own, csr_array(_dense_features(sentences))], "csr")


def _dense_features(sentences: Sentences) -> Floats:
    """A few of the sentence's features, and its place in each kind of section."""
    features = sentences.features
    kinds = (features["in_abstract"], features["in_introduction"], features["in_findings"])
    places = (1, features["into_section"], features["is_first"], features["ends_section"])
    own = feature_matrix(features, _FEATURES, len(sentences.numbers))
    return np.column_stack([own, *(kind * place for kind in kinds for place in places)])
