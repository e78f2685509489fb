"""Refit study.npz, the ranker behind highlights. Run `python -m scripts.train.wording --folds` first.

Its scores are chances that a textbook's author would mark a term. Links, printed indexes and key phrases
answer other questions, so each of those sources has an input of its own, which is 0 once it is fitted.
"""

from dataclasses import replace

import numpy as np

from scripts.train.network import Recipe, fit_network, save_network, with_constants
from scripts.train.sources import examples_of
from skimlight.models.scorer import Network

SAME_QUESTION = {"textbooks": 1.0, "model-labelled with junk": 0.25, "model-labelled articles": 0.4}
OTHER_QUESTIONS = {"links": 0.1, "printed indexes": 0.1, "duc2001": 0.07, "semeval2010": 0.07}
RECIPE = Recipe(members=6, width=32, steps=1400, noise=0.2, pointwise=1)


def fit(held_out_fold: int | None = None, without: tuple[str, ...] = ()) -> Network:
    """`without` holds the beginnings of the names of features to leave out."""
    examples, questions = [], tuple(OTHER_QUESTIONS)
    for source, share in (SAME_QUESTION | OTHER_QUESTIONS).items():
        names, own = examples_of(source, share, held_out_fold, without)
        flags = np.float32([source == question for question in questions])
        examples += [
            replace(e, matrix=np.hstack([e.matrix, np.tile(flags, (len(e.matrix), 1))])) for e in own
        ]
    return with_constants(fit_network(examples, names + questions, RECIPE), questions)


if __name__ == "__main__":
    save_network(fit(), "study")
