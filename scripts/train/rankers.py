"""Fit a ranker to several labelled sets at once. The sets are stored as arrays between training steps."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from scripts.train.network import Example, Recipe, fit_network
from skimlight.models.scorer import CLIP, Network

_PER_ROW = ("matrix", "labels", "stands_for")


@dataclass(frozen=True, eq=False)
class Dataset:
    names: tuple[str, ...]
    """The features."""
    examples: list[Example]

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        rows = {name: np.concatenate([getattr(e, name) for e in self.examples]) for name in _PER_ROW}
        lists = np.array([(len(e.labels), e.weight, e.fold) for e in self.examples])
        np.savez(path, names=self.names, lists=lists, **rows)

    @classmethod
    def load(cls, path: Path) -> "Dataset":
        if not path.exists():
            raise SystemExit(f"{path} is missing. Run `python -m scripts.train` first.")
        with np.load(path) as stored:
            sizes, weights, folds = stored["lists"].T
            matrices, labels, counts = (
                np.split(stored[n], sizes.cumsum()[:-1].astype(int)) for n in _PER_ROW
            )
            examples = map(Example, matrices, labels, weights.tolist(), counts, map(int, folds))
            return cls(tuple(stored["names"].tolist()), list(examples))

    def weighted(self, share: float) -> "Dataset":
        """Scale the examples' weights to add up to `share`."""
        scale = share / sum(example.weight for example in self.examples)
        return Dataset(self.names, [replace(e, weight=scale * e.weight) for e in self.examples])

    def weighted_by_positives(self) -> "Dataset":
        """The loss is a mean over a list's positives. Undo that, or lists with few lower all chances."""
        examples = [replace(e, weight=e.weight * max(float(e.labels.sum()), 1)) for e in self.examples]
        return Dataset(self.names, examples)

    def without_fold(self, fold: int | None) -> "Dataset":
        return Dataset(self.names, [example for example in self.examples if example.fold != fold])

    def without_features(self, prefixes: tuple[str, ...]) -> "Dataset":
        """Drop features by how their names begin. Dropping "index_" keeps only pages with no index."""
        columns, examples = (
            [n for n, name in enumerate(self.names) if not name.startswith(prefixes)],
            self.examples,
        )
        if "index_" in prefixes:
            examples = [e for e in examples if not e.matrix[:, self.names.index("has_index")].any()]
        if prefixes:
            examples = [replace(e, matrix=e.matrix[:, columns]) for e in examples]
        return Dataset(tuple(self.names[n] for n in columns), examples)


def fit_ranker(sets: list[Dataset], recipe: Recipe, auxiliary: tuple[Dataset, ...] = ()) -> Network:
    """Fit one network to all the sets.

    An auxiliary set is labelled for another question, so it gets an indicator input that takes up the
    difference. The indicators are 0 in the result, whose scores are then chances for the main sets' question.
    """
    examples, indicators = [], tuple(f"auxiliary_{n}" for n in range(len(auxiliary)))
    for own in (*sets, *auxiliary):
        flags = np.float32([own is other for other in auxiliary])
        examples += [
            replace(e, matrix=np.hstack([e.matrix, np.tile(flags, (len(e.matrix), 1))])) for e in own.examples
        ]
    network, kept = fit_network(examples, sets[0].names + indicators, recipe), len(sets[0].names)
    at_zero = (-network.mean[kept:] / network.spread[kept:]).clip(-CLIP, CLIP) @ network.hidden[kept:]
    inputs = {name: getattr(network, name)[:kept] for name in ("names", "mean", "spread", "hidden")}
    return replace(network, **inputs, hidden_bias=network.hidden_bias + at_zero)
