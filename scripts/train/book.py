"""Train book.npz on the printed indexes of gutenberg.dev."""

from functools import cache

import numpy as np

from scripts.harness.corpora import keyphrase_set
from scripts.harness.indexes import knowledge
from scripts.harness.scores import gold_labels
from scripts.train.network import Example, Recipe, save_network
from scripts.train.rankers import Dataset, fit_ranker
from skimlight.book.evidence import book_evidence
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import Network, feature_matrix
from skimlight.text.analysis import analyse

# Four books are little to learn from, so the networks are narrow and the noise is strong.
RECIPE = Recipe(members=6, width=12, steps=250, lists_per_step=8, noise=0.8, pointwise=1.0)
_LISTS_PER_BOOK = 12
_LEVELS = {"shared": 2.0, "simple": 1.0, "none": 1.0}


@cache
def _examples() -> Dataset:
    found = []
    for record in keyphrase_set("gutenberg.dev"):
        analysis = analyse(parse_document(record), ENGLISH)
        for level, weight in _LEVELS.items():
            terms = book_evidence(analysis, knowledge(level).without(record["title"])).terms
            names, labels = tuple(terms.features), gold_labels(record, analysis.texts(terms.usual))
            matrix = feature_matrix(terms.features, names, len(labels))
            parts = np.array_split(np.arange(len(labels)), _LISTS_PER_BOOK)
            found += [Example(matrix[rows], labels[rows], weight) for rows in parts]
    return Dataset(names, found)


def fit(without: tuple[str, ...] = ()) -> Network:
    return fit_ranker([_examples().without_features(without)], RECIPE)


def train() -> None:
    save_network(fit(), "book")
