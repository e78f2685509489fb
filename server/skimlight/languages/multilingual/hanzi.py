"""Traditional Chinese characters are read as their simplified forms, one for one, so that spans hold."""

from functools import cache
from itertools import product
from pathlib import Path

PAIRS_FILE = Path(__file__).with_name("hanzi.txt")


@cache
def _pairs() -> dict[int, int]:
    return str.maketrans(*PAIRS_FILE.read_text("utf-8").split())


def simplified(text: str) -> str:
    return text.translate(_pairs())


@cache
def _traditional() -> dict[str, str]:
    forms: dict[str, str] = {}
    for old, new in _pairs().items():
        forms[chr(new)] = forms.get(chr(new), "") + chr(old)
    return forms


def in_either_script(word: str) -> list[str]:
    return list(map("".join, product(*(letter + _traditional().get(letter, "") for letter in word))))
