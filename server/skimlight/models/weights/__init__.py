"""The fitted weights, as plain arrays."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skimlight.runtime.idle_caches import idle_cache

FOLDER = Path(__file__).parent


def load_weights(name: str) -> dict[str, NDArray[Any]]:
    with np.load(FOLDER / f"{name}.npz", allow_pickle=False) as stored:
        return {key: stored[key] for key in stored.files}


@idle_cache
def full_precision(name: str) -> dict[str, NDArray[np.floating[Any]]]:
    """For the large weights, which are stored as 16-bit numbers."""
    return {key: values.astype(np.float32) for key, values in load_weights(name).items()}
