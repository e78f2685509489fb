"""A language's commonest words, counted on Wikipedia by scripts/fit/lexicon.py."""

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
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return {word: Entry(rank, float(zipf), float(share)) for rank, (word, zipf, share) in enumerate(rows, 1)}
