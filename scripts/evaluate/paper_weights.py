"""Fit the four weights by the second paper's gradient descent, to set beside its Table 4.

They do not ship: `--method paper` uses the published weights.
"""

import numpy as np

from scripts.evaluate.tables import Table
from scripts.evaluate.word_sets import paper_sections
from skimlight.arrays import Floats, best_first
from skimlight.papers.phrases.measures import LEARNING_RATE, MEASURES, PAPER_WEIGHTS, combined, cost, descend

ARTICLES = 17
TABLE_4 = {
    "corpus 1": (0.965, 0.163, 0.239, 0.423),
    "corpus 2": (1.167, 0.165, 0.237, 0.310),
    "corpus 3": PAPER_WEIGHTS,
}
WEIGHTS = Table("paper-weights", "", *map(str.capitalize, MEASURES))


def fit(measures: Floats) -> Floats:
    # With thousands of phrases in a batch, the paper's rate would overshoot.
    rate, weights = min(LEARNING_RATE, 1 / (measures**2).sum()), np.ones(len(MEASURES))
    while cost(measures, weights) - cost(measures, stepped := descend(measures, weights, rate)) > 1e-9:
        weights = stepped
    return weights


def main() -> None:
    sections = [section.measures for section in paper_sections("dev", ARTICLES)]
    fitted = [
        fit(np.concatenate([own[best_first(combined(own, np.ones(4)))[:k]] for own in sections]))
        for k in (5, 10, 15, 20)
    ]
    rows = {"**Fitted here**": np.mean(fitted, axis=0)}
    for label, weights in (rows | {f"Table 4, {name}": row for name, row in TABLE_4.items()}).items():
        WEIGHTS.row(label, *(f"{weight:.3f}" for weight in weights))


if __name__ == "__main__":
    main()
