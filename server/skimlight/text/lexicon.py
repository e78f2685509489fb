"""A language's commonest words, counted on Wikipedia by scripts/fit/lexicon.py."""

from itertools import count
from pathlib import Path
from typing import NamedTuple


class Entry(NamedTuple):
    rank: int
    zipf: float
    """log10 of the word's uses in a billion words."""
    lower_share: float
    """How often it is written in lower case, away from the start of a sentence."""


UNKNOWN = Entry(0, 2.0, 0.0)


def read_lexicon(path: Path) -> dict[str, Entry]:
    """Entries by lower-case word. Ranks count from 1."""
    cells = path.read_text("utf-8").rstrip("\n").replace("\n", "\t").split("\t")
    entries = map(Entry, count(1), map(float, cells[1::3]), map(float, cells[2::3]))
    return dict(zip(cells[::3], entries, strict=True))
