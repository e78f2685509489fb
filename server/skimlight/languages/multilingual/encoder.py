"""Hashed word vectors that need no model. Similar spellings are close, and rare words weigh more."""

from dataclasses import dataclass
from hashlib import shake_256
from zlib import crc32

import numpy as np

from skimlight.arrays import Floats
from skimlight.languages.multilingual.splitters import UNSPACED
from skimlight.languages.multilingual.words import Words
from skimlight.models.encoder import DIMENSIONS
from skimlight.runtime.idle_caches import idle_cache

_DIRECTIONS = 2048
# A piece's length, from the commonest words to the rarest, and the frequencies that divide them.
_LENGTHS, _ZIPFS = (1.5, 3.0, 4.5, 6.0), (5.3, 4.6, 3.6)
_EDGE = 5


@idle_cache
def _table() -> Floats:
    """Build the random vectors from a hash, so that they are the same under every version of numpy."""
    bits = np.unpackbits(np.frombuffer(shake_256(b"skimlight").digest(_DIRECTIONS * DIMENSIONS // 8), "u1"))
    directions = (2 * bits.reshape(_DIRECTIONS, DIMENSIONS).astype(np.float32) - 1) / DIMENSIONS**0.5
    return np.concatenate([np.zeros((1, DIMENSIONS), np.float32), *(n * directions for n in _LENGTHS)])


@dataclass(frozen=True, eq=False)
class Spellings:
    words: Words
    name = "spellings-1"

    @property
    def table(self) -> Floats:
        return _table()

    def pieces(self, word: str) -> list[int]:
        """Hash a word, its prefix and its suffix, so that 'Inflationsrate' is close to 'Inflation'."""
        word = self.words.plain(word).lower().encode("utf-8", "replace").decode()
        zipf = self.words.entry_of(word).zipf
        form, edge = (word, 1 + (len(word) > 2)) if UNSPACED.match(word) else (self.words.normal(word), _EDGE)
        first = 1 + _DIRECTIONS * sum(zipf < limit for limit in _ZIPFS)
        pieces = (f"<{form}", f"{form}>", form[:edge], form[-edge:] + " " * (edge > 2 and len(form) <= edge))
        return [first + crc32(piece.encode()) % _DIRECTIONS for piece in pieces]
