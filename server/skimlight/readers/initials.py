"""Drop caps: a paragraph's first letter, set apart from the rest of its word."""

import re

from skimlight.readers.hyphens import word_ranks

INITIAL = re.compile(r"[“‘\"'«(]? ?[A-ZÀ-ÖØ-ÞΑ-ΩА-Я]['’]?")
_WORD = re.compile(r"[^\W\d_]+")
_WORDS_OF_ONE_LETTER = ("A", "I", "O")
_COMMON_RANK = 30_000


def with_initial(initial: str, rest: str) -> str:
    """Only the words can tell "A core" from "About"."""
    rest = rest.lstrip()
    word = match[0].lower() if (match := _WORD.match(rest)) else ""
    ranks, letter = word_ranks(), initial[-1]
    stands_alone = ranks.get(word, _COMMON_RANK) < _COMMON_RANK and letter.lower() + word not in ranks
    return initial + " " * (letter in _WORDS_OF_ONE_LETTER and stands_alone) + rest
