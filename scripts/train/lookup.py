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
LINKS = {
    "wiki-fair": (30, 4),
    "links": (2.5, 1),
    "simple links": (1.5, 1),
    "namesakes": (6, 2),
    "people": (2, 1),
}
JARGON = {
    "jargon": (1, 5),
    "cards": (1, 6),
    "fields": (1, 5),
    "repurposed": (1, 6),
    "misplaced names": (1, 1.5),
    "strangers": (1, 0.5),
}
WEIGHTS = LINKS | JARGON | {"glossary": (1.7, 1.5), "hard words": (2.5, 1), "everyday": (1, 1.5)}
DOUBT = 0.4
"""An article titled as the term counts less against it, as a link often means it by another title."""
HIDDEN_WEIGHT, POORER_WEIGHT = 0.1, 0.15
"""Of a copy of an example with its right explanations hidden, and of one with less to go by."""
RETITLED_WEIGHT, MISDATED_WEIGHT = 0.35, 1.5
"""Of a copy whose page is titled for a rival sense, and of one whose page is about another century."""
TELLING, NEAR = 0.8, 0.45
"""Cosines with a page's title: of an explanation that repeats it, and of one on a neighbouring subject."""
OTHER_CENTURY = {"shares_a_year": 0, "years_apart": np.log1p(30)}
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
        yield from _retitled(choice)
    if np.any(choice.columns.get("is_article")):
        yield _misdated(choice)
        # A live wiki gives only the articles of that name, and only their leads.
        live = choice.only(
            (choice.columns["goes_by_it"] > 0) | (choice.columns["is_article"] == 0), POORER_WEIGHT
        )
        columns = without(live.columns, FROM_INDEX) | {"length": live.columns["length"].clip(max=6.5)}
        yield live._replace(columns=columns | {"index_capitalises": np.full_like(columns["length"], 0.5)})
        foreign = choice.only(choice.columns["is_article"] > 0, POORER_WEIGHT)
        yield foreign._replace(columns=without(foreign.columns, NEEDS_ENGLISH))


def _retitled(choice: Choice) -> Iterator[Choice]:
    """Few pages have a title as telling as "Mitosis". Give one to the right sense, then to its rivals."""
    columns, is_right, alike = choice.columns, choice.labels == 1, choice.columns["like_subject"]
    titled = {"shares_subject": np.float32(is_right), "like_subject": np.where(is_right, TELLING, alike)}
    yield Choice(columns | titled, choice.labels, choice.weights * HIDDEN_WEIGHT)
    is_sense = columns.get("is_article", np.zeros_like(alike)) == 0
    if (is_rival := is_sense & (choice.labels == 0)).any():
        # Rival senses are often near in meaning, as meiosis is to mitosis, so both are like the title.
        titled = {"like_subject": np.where(is_rival, TELLING, np.maximum(alike, NEAR))}
        labels = np.where(is_sense & is_right, 0, np.nan)
        yield Choice(columns | titled, labels, choice.weights * RETITLED_WEIGHT)


def _misdated(choice: Choice) -> Choice:
    """A title with a qualifier has namesakes. On a page about another century, one of those is meant."""
    columns = choice.columns
    is_qualified = columns["has_qualifier"] * columns["as_name"] * choice.labels == 1
    moved = {name: np.full(len(choice.labels), value) for name, value in OTHER_CENTURY.items()}
    return Choice(columns | moved, np.where(is_qualified, 0, np.nan), choice.weights * MISDATED_WEIGHT)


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
