"""Train suitability.npz: whether the explanation found for a page's own term is the page's sense of it.

It also prints what the check does on pages that were left out.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from scripts.harness import indexes, mentions
from scripts.harness.corpora import named_pages
from scripts.train.labels import label_rows
from scripts.train.network import Example, Recipe, fit_network, save_network
from scripts.train.pages import FOLDS
from skimlight.document.options import LookupQuery
from skimlight.lookup.query import prepared
from skimlight.lookup.results import results_for
from skimlight.lookup.suitability import LEAST_CHANCE, suitability_features
from skimlight.models.scorer import Features, Network, chance, feature_matrix

RECIPE = Recipe(members=4, width=8, steps=400, noise=0.4, listwise=0, pointwise=1)


@dataclass(frozen=True, eq=False)
class Card:
    fold: int
    features: Features
    is_right: bool


def cards() -> Iterator[Card]:
    rows = dict(label_rows("suitability"))
    knowledge = indexes.knowledge("simple")
    for name, page in named_pages(set(rows)).items():
        terms = mentions.page_terms(page)
        for section, paragraph, word, verdict in map(str.split, rows[name].split("; ")):
            context = page["sections"][int(section)]["paragraphs"][int(paragraph)]
            query = LookupQuery(word, context, subject=name, terms=tuple(t for t in terms if t != word))
            mention, found = prepared(query, knowledge)[0], results_for(query, knowledge)
            texts = [(r.summary, True) for r in found.results] + [(m.text, False) for m in found.dictionary]
            for text, is_article in texts:
                if f"{zlib.crc32(text.encode()):08x}" == verdict[1:]:
                    features = suitability_features(mention, text, is_article)
                    yield Card(zlib.crc32(name.encode()) % FOLDS, features, verdict[0] == "+")


def fit(labelled: list[Card]) -> Network:
    names = tuple(labelled[0].features)
    rows = np.vstack([feature_matrix(card.features, names, 1) for card in labelled])
    labels = np.float32([card.is_right for card in labelled])
    parts = np.array_split(np.random.default_rng(0).permutation(len(rows)), len(rows) // 40)
    return fit_network([Example(rows[part], labels[part]) for part in parts], names, RECIPE)


def train() -> None:
    mentions.use_dictionary()
    labelled = list(cards())
    networks = [fit([card for card in labelled if card.fold != fold]) for fold in range(FOLDS)]
    kept = np.array([chance(networks[c.fold].logits(c.features, 1))[0] >= LEAST_CHANCE for c in labelled])
    right = np.array([card.is_right for card in labelled])
    print(f"Without the check: {right.sum()} right cards and {(~right).sum()} wrong.")
    print(f"With it: {(right & kept).sum()} right and {(~right & kept).sum()} wrong.")
    save_network(fit(labelled), "suitability")
