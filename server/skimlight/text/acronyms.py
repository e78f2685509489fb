"""Acronyms that the page spells out: 'magnetic resonance imaging (MRI)', or the other way round."""

import numpy as np

from skimlight.arrays import Bools, Ints, shifted
from skimlight.text.spelling import word_parts
from skimlight.text.tokens import Tokens
from skimlight.text.words import ACRONYM, CONTENT, POSSESSIVE, STOP

_LONGEST_FORM = 7


def spelled_out(tokens: Tokens, allowed: Bools, opens: Bools) -> tuple[Ints, Ints, Ints]:
    """For each acronym's first definition: its token, and its long form's first and stop tokens."""
    acronym = tokens.has(ACRONYM) & tokens.has(CONTENT) & allowed
    opener, closer = tokens.among("("), tokens.among(")", ",", ";")
    joins = tokens.has(CONTENT | STOP | POSSESSIVE)
    found: dict[int, tuple[int, int, int]] = {}
    for short in np.flatnonzero(acronym & shifted(opener, -1) & shifted(closer, 1)).tolist():
        stop = short - 1
        for first in range(stop - 1, max(stop - _LONGEST_FORM, 0) - 1, -1):
            if not joins[first] or opens[first + 1]:
                break
            if _abbreviates(tokens, short, first, stop):
                found.setdefault(int(tokens.keys[short]), (short, first, stop))
                break
    for short in np.flatnonzero(acronym & shifted(opener, 1)).tolist():
        first = stop = short + 2
        while stop < min(first + _LONGEST_FORM, len(tokens)) and joins[stop] and not opens[stop]:
            stop += 1
        if first < stop < len(tokens) and closer[stop] and _abbreviates(tokens, short, first, stop):
            found.setdefault(int(tokens.keys[short]), (short, first, stop))
    shorts, firsts, stops = np.array(list(found.values()), np.int64).reshape(-1, 3).T
    return shorts, firsts, stops


def _abbreviates(tokens: Tokens, short: int, first: int, stop: int) -> bool:
    if not tokens.flags[first] & tokens.flags[stop - 1] & CONTENT or tokens.flags[first] & ACRONYM:
        return False
    letters = [
        letter.lower()
        for letter in tokens.spellings[tokens.word[short]].removesuffix("s")
        if letter.isalpha()
    ]
    words = [tokens.spellings[word].lower() for word in tokens.word[first:stop].tolist()]
    return stands_for("".join(letters), [part for word in words for part in word_parts(word)])


def stands_for(letters: str, words: list[str]) -> bool:
    """The letters come in order in the words, the first at the very start, and most of them as initials."""
    initials, text = iter(word[0] for word in words), iter(" ".join(words))
    if (
        words[0][0] != letters[0]
        or words[-1][0] not in letters
        or not all(letter in text for letter in letters)
    ):
        return False
    as_initials = sum(letter in (word[0] for word in words) for letter in letters)
    return all(letter in initials for letter in letters) or (len(words) <= len(letters) <= as_initials + 2)
