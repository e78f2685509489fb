"""A softmax over several options and "none of these", shared by articles and dictionary senses."""

from collections.abc import Mapping

import numpy as np

from skimlight.arrays import Floats
from skimlight.models.scorer import Network

Columns = dict[str, Floats]
"""Each feature's values, one an option."""


def columns_of(rows: list[dict[str, float]]) -> Columns:
    return {name: np.array([row[name] for row in rows], np.float32) for name in rows[0]}


def with_none(options: Columns, compared: tuple[str, ...], shared: Mapping[str, float]) -> Columns:
    """Add the shared features, each `compared` feature's gap to the best option, and a row for "none"."""
    count = len(next(iter(options.values())))
    behind = {f"{name}_behind": options[name] - options[name].max() for name in compared}
    columns = {name: np.append(values, 0) for name, values in (options | behind).items()}
    columns |= {name: np.full(count + 1, value) for name, value in shared.items()}
    return columns | {"none": np.append(np.zeros(count), 1)}


def chances(columns: Columns, network: Network) -> Floats:
    """Each option's probability. The remainder is the probability that none is right."""
    logits = network.logits(columns, len(columns["none"]))
    odds = np.exp(logits - logits.max())
    shares: Floats = odds[:-1] / odds.sum()
    return shares
