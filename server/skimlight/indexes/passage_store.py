"""Passages on disk: their text, their article, and their vectors at one byte a number."""

import threading
import weakref
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from skimlight.arrays import Floats, Ints
from skimlight.indexes.passages import Digest
from skimlight.indexes.phrase_table import mapped
from skimlight.models.encoder import DIMENSIONS

_TEXT, _VECTORS, _ROWS = "passage-text.bin", "passage-vectors.bin", "passage-rows.bin"
_ROW = np.dtype([("start", "<u8"), ("length", "<u4"), ("article", "<u4")])
# The numbers of a 256-dimensional unit vector almost never pass 0.3.
_STEP = np.float32(0.3 / 127)


def append_passages(folder: Path, digest: Digest, first_article: int) -> None:
    with ExitStack() as stack:
        text, vectors, table = (
            stack.enter_context((folder / name).open("ab")) for name in (_TEXT, _VECTORS, _ROWS)
        )
        encoded = [passage.encode("utf-8", "replace") for passage in digest.texts]
        rows = np.zeros(len(encoded), _ROW)
        rows["length"] = [len(passage) for passage in encoded]
        rows["start"] = text.tell() + np.cumsum(rows["length"]) - rows["length"]
        rows["article"] = first_article + np.repeat(np.arange(len(digest.counts)), digest.counts)
        text.write(b"".join(encoded))
        vectors.write(np.rint(digest.vectors / _STEP).clip(-127, 127).astype(np.int8).tobytes())
        table.write(rows.tobytes())


class PassageStore:
    def __init__(self, folder: Path) -> None:
        self._rows = mapped(folder / _ROWS, _ROW)
        self._vectors = mapped(folder / _VECTORS, np.int8).reshape(len(self._rows), DIMENSIONS)
        # Read, not mapped: the text is large and seldom needed, and mapped pages count as memory in use.
        self._text = (folder / _TEXT).open("rb", buffering=0)
        self._reading = threading.Lock()
        weakref.finalize(self, self._text.close)

    def vectors(self, rows: Ints) -> Floats:
        vectors = self._vectors.take(rows, axis=0).astype(np.float32)
        vectors *= _STEP
        return vectors

    def articles(self, rows: Ints) -> Ints:
        return self._rows["article"][rows].astype(np.int64)

    def texts(self, rows: Ints) -> list[str]:
        texts = []
        with self._reading:
            for start, length, _ in self._rows[rows].tolist():
                self._text.seek(start)
                texts.append(self._text.read(length).decode("utf-8", "replace"))
        return texts
