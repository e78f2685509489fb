"""The types of an index's answers about phrases: usage counts and contexts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from skimlight.arrays import Ints, Records

# How a phrase is used across the knowledge base. All are sums over articles.
USAGE = np.dtype(
    [
        ("articles", "<u4"),
        ("uses", "<u4"),
        ("squared_uses", "<u4"),
        ("capitalised", "<u4"),  # articles that never write it in lower case
        ("free_standing", "<u4"),  # articles where it stands between stop words or punctuation
        ("titles", "<u4"),  # articles that it names, as title or alias, with or without a "(qualifier)"
    ]
)


def columns_of(usage: Records) -> NDArray[np.uint32]:
    """View usage records as a 2-D array, without copying."""
    return usage.view("<u4").reshape(len(usage), USAGE.itemsize // 4)


@dataclass(frozen=True, eq=False)
class ContextRows:
    """Several terms' featured contexts, best first: term i has rows[offsets[i] : offsets[i + 1]]."""

    offsets: Ints
    rows: Ints
