"""Read the list of a language's commonest words, which was counted on Wikipedia."""

from array import array
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple


class Entry(NamedTuple):
    rank: int
    """From 1."""
    zipf: float
    """log10 of the word's uses in a billion words."""
    lower_share: float
    """How often it is written in lower case, away from the start of a sentence."""


UNKNOWN = Entry(0, 2.0, 0.0)


class Lexicon(Mapping[str, Entry]):
    """Entries by lower-case word, commonest first. They are built on demand, for a faster start."""

    def __init__(self, path: Path) -> None:
        cells = path.read_text("utf-8").rstrip("\n").replace("\n", "\t").split("\t")
        self._rows = dict(zip(cells[::3], count()))
        self._zipfs, self._lower_shares = (array("d", map(float, cells[column::3])) for column in (1, 2))

    def __getitem__(self, word: str) -> Entry:
        row = self._rows[word]
        return Entry(row + 1, self._zipfs[row], self._lower_shares[row])

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)
