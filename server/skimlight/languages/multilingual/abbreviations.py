"""Recognise abbreviations, by published lists and by their shape."""

import re
from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from skimlight.languages.multilingual.config import LanguageConfig

ROMAN_NUMERAL = re.compile("(?=.)L?X{0,3}(?:IX|IV|V?I{0,3})")
_CONSONANT = "[b-df-hj-np-tv-xzçñćłńśźżбвгджзйклмнпрстфхцчшщ]"
# One letter ("s."), no vowel ("płk.", "Mgr."), stops inside ("m.in."), or a street ("Hauptstr.").
_SHAPES = re.compile(
    rf"[a-zа-я]|(?i:{_CONSONANT}){_CONSONANT}{{1,4}}|(?:[^\W\d]{{1,3}}\.)+[^\W\d]{{1,3}}|[\w-]+str"
)


def abbreviation_test(code: str, config: LanguageConfig) -> Callable[[str], bool]:
    """Return a function that says whether a word before a full stop may be an abbreviation."""
    # Chinese and Japanese have no such abbreviations, but they quote English ones.
    own = set(f"{config.abbreviations} {config.leading_abbreviations}".split())
    listed = _moses_prefixes("en" if config.segmenter else code) | own
    if config.script == "cyrillic":
        from razdel.segmenters.sokr import INITIALS, SOKRS

        listed |= SOKRS | INITIALS
    # Each of Moses's lists repeats English ones, such as "Mar" and "Con", which in lower case are words.
    lower = {word.lower() for word in listed - _moses_prefixes("en") | own if word.istitle()}
    spellings = listed | lower | {word.capitalize() for word in listed | lower}
    words = {word for word in spellings if not word.isupper()}
    return lambda word: word in words or bool(_SHAPES.fullmatch(word))


@cache
def _moses_prefixes(code: str) -> frozenset[str]:
    """Read a language's non-breaking prefixes, if it has a list. Its numerals are left out."""
    name = f"sentence_splitter/non_breaking_prefixes/{code}.txt"
    path = Path(str(distribution("sentence-splitter").locate_file(name)))
    lines = path.read_text("utf-8-sig").splitlines() if path.exists() else []
    words = (line.partition("#")[0].strip().rstrip(".") for line in lines)
    return frozenset(word for word in words if word[:1].isalpha() and not ROMAN_NUMERAL.fullmatch(word))
