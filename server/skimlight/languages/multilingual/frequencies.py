"""How common each stem of a language is, and how often it is a verb's. See scripts/train/frequencies.py."""

import lzma
from pathlib import Path
from typing import NamedTuple

from skimlight.runtime.idle_caches import idle_cache


class Stem(NamedTuple):
    zipf: float
    """log10 of its uses in a billion words."""
    verbness: float
    """How often it has an ending that only verbs have, where 1 is usual for a verb."""


@idle_cache
def read_frequencies(path: Path) -> dict[str, Stem]:
    """Each line holds the two numbers, then every stem that has them. The file is optional."""
    stems: dict[str, Stem] = {}
    for line in lzma.decompress(path.read_bytes()).decode().splitlines() if path.exists() else ():
        zipf, verbness, *words = line.split()
        stems.update(dict.fromkeys(words, Stem(float(zipf), float(verbness))))
    return stems
