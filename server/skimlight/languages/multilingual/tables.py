"""Read the data tables: stem frequencies, and traditional and simplified Chinese characters."""

import lzma
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from skimlight.runtime.idle_caches import idle_cache

PAIRS_FILE = Path(__file__).with_name("hanzi.txt")


class Stem(NamedTuple):
    zipf: float
    """log10 of its uses in a billion words."""
    verbness: float
    """How often it has an ending that only verbs have, where 1 is usual for a verb."""


@idle_cache
def read_frequencies(path: Path) -> dict[str, Stem]:
    """Read a frequency file, if it exists. Each line has a `Stem`'s two numbers, then its stems."""
    stems: dict[str, Stem] = {}
    for line in lzma.decompress(path.read_bytes()).decode().splitlines() if path.exists() else ():
        zipf, verbness, *words = line.split()
        stems.update(dict.fromkeys(words, Stem(float(zipf), float(verbness))))
    return stems


@cache
def _pairs() -> dict[int, int]:
    return str.maketrans(*PAIRS_FILE.read_text("utf-8").split())


def simplified(text: str) -> str:
    """Convert traditional characters to simplified ones, one for one, so that offsets stay valid."""
    return text.translate(_pairs())


@cache
def _traditional() -> dict[str, str]:
    forms: dict[str, str] = {}
    for old, new in _pairs().items():
        forms[chr(new)] = forms.get(chr(new), "") + chr(old)
    return forms


def in_either_script(word: str) -> list[str]:
    """List every spelling of a simplified word in simplified and traditional characters."""
    return list(map("".join, product(*(letter + _traditional().get(letter, "") for letter in word))))
