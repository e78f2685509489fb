"""How common each stem of a language is, and how often it is a verb's. See scripts/fit/frequencies.py."""

import lzma
from pathlib import Path
from typing import NamedTuple

from skimlight.spare import until_idle


class Stem(NamedTuple):
    zipf: float
    """log10 of its uses in a billion words."""
    verbness: float
    """How often it has an ending that only verbs have, where 1 is usual for a verb."""


@until_idle
def read_frequencies(path: Path) -> dict[str, Stem]:
    """Each line holds the two numbers, then every stem that has them. The file is optional."""
    stems: dict[str, Stem] = {}
    for line in lzma.decompress(path.read_bytes()).decode().splitlines() if path.exists() else ():
        zipf, verbness, *words = line.split()
        stems.update(dict.fromkeys(words, Stem(float(zipf), float(verbness))))
    return stems
