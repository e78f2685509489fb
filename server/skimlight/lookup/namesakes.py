"""Sharing out the chance among articles of one name.

Most of the network's examples mean the plain title, so it leans that way. These weights are fitted only to
pairs of namesakes, with qualified and plain titles counting alike.
"""

from functools import cache

import numpy as np

from skimlight.arrays import Bools, Floats
from skimlight.lookup.choice import Columns
from skimlight.models.weights import load_weights

_NETWORKS_SAY = 0.25


def are_namesakes(options: Columns) -> Bools:
    return options["by_title"] + options["by_qualified"] + options["by_respelt"] > 0


def shared_out(likely: Floats, options: Columns) -> Floats:
    """The chance that some namesake is meant stays as it was."""
    rows = are_namesakes(options)
    if rows.sum() < 2:
        return likely
    fit = np.sum([weight * options[name][rows] for name, weight in _weights().items()], axis=0)
    odds = np.exp(fit - fit.max()) * likely[rows] ** _NETWORKS_SAY
    shares = likely.copy()
    shares[rows] = likely[rows].sum() * odds / max(odds.sum(), 1e-30)
    return shares


@cache
def _weights() -> dict[str, float]:
    stored = load_weights("namesakes")
    return dict(zip(stored["names"].tolist(), stored["weights"].tolist(), strict=True))
