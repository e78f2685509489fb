"""Train lookup.npz: the chance that an article or a dictionary sense is what a term means on its page."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scripts.train.lookup_examples import FOLDER
from scripts.train.network import Example, Recipe, fit_network, save_network
from skimlight.arrays import offsets_of
from skimlight.lookup.features import Columns
from skimlight.lookup.grounds import NEEDS_ENGLISH, with_rivals, without
from skimlight.models.scorer import Network, feature_matrix

RECIPE = Recipe(
    members=4, width=24, steps=2000, lists_per_step=8, decay=0.3, noise=0.2, listwise=0, pointwise=1
)
ROWS_PER_LIST = 128
# For each set, the weights of a right explanation and of a wrong one. Another sense of jargon costs most.
LINKS = {"wiki-fair": (13, 4), "links": (2.5, 1), "simple links": (1.5, 1), "namesakes": (6, 2)}
JARGON = {
    "jargon": (1, 5),
    "cards": (1, 6),
    "fields": (1, 5),
    "repurposed": (1, 6),
    "misplaced names": (1, 1.5),
}
WEIGHTS = LINKS | JARGON | {"glossary": (1.7, 1.5), "hard words": (2.5, 1), "everyday": (1, 1.5)}
DOUBT = 0.4
"""An article titled as the term counts less against it, as a link often means it by another title."""
HIDDEN_WEIGHT, POORER_WEIGHT = 0.1, 0.15
"""Of a copy of an example with its right explanations hidden, and of one with less to go by."""
FROM_INDEX = re.compile("fame|_use_|_use$|has_uses")


class Choice(NamedTuple):
    """One term's explanations."""

    columns: Columns
    labels: np.ndarray
    weights: np.ndarray

    def only(self, rows: np.ndarray, weight: float) -> "Choice":
        kept = {name: values[rows] for name, values in self.columns.items()}
        return Choice(kept, self.labels[rows], self.weights[rows] * weight)


def stored_choices(path: Path) -> Iterator[Choice]:
    with np.load(path) as stored:
        names, columns, labels, counts = (stored[key] for key in ("names", "columns", "labels", "counts"))
    weights = np.where(labels == 1, *WEIGHTS.get(path.stem, (1, 1)))
    if path.stem in LINKS:
        by_name = dict(zip(names.tolist(), columns, strict=True))
        weights = weights * np.where(
            (labels == 0) & (by_name["by_title"] * by_name["same_letters"] > 0), DOUBT, 1
        )
    for start, stop in pairwise(offsets_of(counts)):
        own = dict(zip(names.tolist(), columns[:, start:stop], strict=True))
        yield Choice(own, labels[start:stop], weights[start:stop])


def copies(choice: Choice) -> Iterator[Choice]:
    """The example, and the same as it would be on other pages, with other sources and in other languages."""
    yield choice
    if (choice.labels == 1).any():
        yield choice.only(choice.labels != 1, HIDDEN_WEIGHT)
    if (choice.labels == 1).any() and (choice.labels == 0).any():
        # Few of the pages have a title as telling as "Mitosis", which the right explanation alone repeats.
        titled = choice.columns | {"shares_subject": np.float32(choice.labels == 1)}
        yield Choice(titled, choice.labels, choice.weights * HIDDEN_WEIGHT)
    if np.any(choice.columns.get("is_article")):
        # A live wiki gives only the articles of that name, and only their leads.
        live = choice.only(
            (choice.columns["goes_by_it"] > 0) | (choice.columns["is_article"] == 0), POORER_WEIGHT
        )
        columns = without(live.columns, FROM_INDEX) | {"length": live.columns["length"].clip(max=6.5)}
        yield live._replace(columns=columns | {"index_capitalises": np.full_like(columns["length"], 0.5)})
        foreign = choice.only(choice.columns["is_article"] > 0, POORER_WEIGHT)
        yield foreign._replace(columns=without(foreign.columns, NEEDS_ENGLISH))


def feature_names(choices: Sequence[Choice]) -> tuple[str, ...]:
    return tuple(with_rivals(max((choice.columns for choice in choices), key=len), ()))


def labelled_rows(choices: Sequence[Choice], names: tuple[str, ...]) -> tuple[np.ndarray, ...]:
    """The features, label and weight of every explanation that has a label."""
    parts = [
        (
            feature_matrix(with_rivals(one.columns, names), names, len(known))[known],
            one.labels[known],
            one.weights[known],
        )
        for choice in choices
        for one in copies(choice)
        if (known := ~np.isnan(one.labels)).any()
    ]
    return tuple(np.concatenate(part, dtype=np.float32) for part in zip(*parts, strict=True))


def fitted(matrix: np.ndarray, labels: np.ndarray, weights: np.ndarray, names: tuple[str, ...]) -> Network:
    """Each row is judged alone, by logistic loss, so the lists are only batches."""
    batches = np.array_split(np.random.default_rng(0).permutation(len(labels)), len(labels) // ROWS_PER_LIST)
    return fit_network([Example(matrix[b], labels[b], stands_for=weights[b]) for b in batches], names, RECIPE)


def train() -> None:
    choices = [choice for path in sorted(FOLDER.glob("*.npz")) for choice in stored_choices(path)]
    names = feature_names(choices)
    save_network(fitted(*labelled_rows(choices, names), names), "lookup")
