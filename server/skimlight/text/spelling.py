"""Normalise invisible marks, accents and hyphens. Stored keys depend on these functions."""

import re
import unicodedata

INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))
_PART_BREAK = re.compile(r"[-\u2010\u2011\u2013/]")
LONGEST_ACRONYM = 6


def visible(text: str) -> str:
    """Remove soft hyphens and zero-width marks, and collapse white space."""
    return " ".join((text if text.isascii() else text.translate(_WITHOUT_INVISIBLE)).split())


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_WITHOUT_INVISIBLE).replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def word_parts(word: str) -> list[str]:
    return [word] if word.isalpha() else [part for part in _PART_BREAK.split(word) if part]
