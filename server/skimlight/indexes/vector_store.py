"""The passages' vectors, at four bits a number.

Rounding moves a cosine by about 0.007, and a phrase's contexts are averaged, which leaves less.
"""

from pathlib import Path

import numpy as np

from skimlight.arrays import Floats, Ints
from skimlight.indexes.mapped import mapped
from skimlight.models.encoder import DIMENSIONS

_VECTORS = "passage-vectors.bin"
_HALF = DIMENSIONS // 2
# The numbers of a 256-dimensional unit vector spread by 1/16. This step loses least to rounding and clipping.
_STEP = np.float32(0.024)
_SHIFT = np.int8(16)


def append_vectors(folder: Path, vectors: Floats) -> None:
    """Quantise and store vectors. High nibbles hold the first half of each, and low nibbles the second."""
    levels = np.rint(vectors / _STEP).clip(-8, 7).astype(np.int8)
    with (folder / _VECTORS).open("ab") as file:
        file.write((levels[:, :_HALF] * _SHIFT | levels[:, _HALF:] & 15).tobytes())


class VectorStore:
    def __init__(self, folder: Path) -> None:
        self._packed = mapped(folder / _VECTORS, np.int8).reshape(-1, _HALF)

    def __getitem__(self, rows: Ints) -> Floats:
        packed = self._packed.take(rows, axis=0)
        # Shift each nibble to the top of a byte, which restores its sign.
        vectors = np.hstack((packed & -_SHIFT, packed * _SHIFT)).astype(np.float32)
        vectors *= _STEP / _SHIFT
        return vectors
