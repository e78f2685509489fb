"""Store each phrase's usage counts. Most are small, so they take a byte each."""

from pathlib import Path

import numpy as np

from skimlight.arrays import Ints, Records
from skimlight.indexes.mapped import mapped
from skimlight.indexes.usage import USAGE, columns_of

_SMALL, _LARGE = "phrase-usage.bin", "phrase-usage-large.bin"
_COUNTS = USAGE.itemsize // 4


def append_usage(folder: Path, usage: Records) -> None:
    """Store counts. A row that overflows goes to a second file, and leaves 0 articles and its offset."""
    small, is_large = columns_of(usage).astype(np.uint8), columns_of(usage).max(axis=1) > 255
    with (folder / _LARGE).open("ab") as file:
        places = file.tell() // USAGE.itemsize + np.arange(is_large.sum())
        file.write(usage[is_large].tobytes())
    small[is_large, 0], small[is_large, -4:] = 0, places.astype("<u4").view(np.uint8).reshape(-1, 4)
    with (folder / _SMALL).open("ab") as file:
        file.write(small.tobytes())


class UsageStore:
    def __init__(self, folder: Path) -> None:
        self._small = mapped(folder / _SMALL, np.uint8).reshape(-1, _COUNTS)
        self._large = mapped(folder / _LARGE, "<u4").reshape(-1, _COUNTS)

    def __getitem__(self, rows: Ints) -> Records:
        small = self._small.take(rows, axis=0)
        counts, large = small.astype("<u4"), np.flatnonzero(small[:, 0] == 0)
        counts[large] = self._large.take(small[large, -4:].copy().view("<u4")[:, 0], axis=0)
        return counts.view(USAGE)[:, 0]
