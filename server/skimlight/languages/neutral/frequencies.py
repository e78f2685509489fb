"""How common each stem of a language is, and how often it is a verb's. See scripts/fit/frequencies.py."""

import lzma
from pathlib import Path
from typing import NamedTuple


class Stem(NamedTuple):
    zipf: float
    """log10 of its uses in a billion words."""
    verb_share: float
    """The share of those uses that have an ending which only verbs have."""


def read_frequencies(path: Path) -> dict[str, Stem]:
    """Each line holds the two numbers, then every stem that has them. The file is optional."""
    stems: dict[str, Stem] = {}
    for line in lzma.decompress(path.read_bytes()).decode().splitlines() if path.exists() else ():
        zipf, verb_share, *words = line.split()
        stems.update(dict.fromkeys(words, Stem(float(zipf), float(verb_share))))
    return stems
