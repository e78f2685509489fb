"""Find the acronyms that a page spells out, as in 'magnetic resonance imaging (MRI)' or the reverse."""

import numpy as np

from skimlight.arrays import Bools, Ints, shifted
from skimlight.text.spelling import word_parts
from skimlight.text.tokens import Syntax, Tokens
from skimlight.text.words import ACRONYM, CONTENT, DATE, NUMBER, POSSESSIVE, STOP

_LONGEST_FORM = 7
_QUOTES = ('"', "'", "“", "”", "‘", "’")


def possible_acronyms(syntax: Syntax) -> Bools:
    """Mark the tokens that may be acronyms. 'AD' and 'PM' count, except next to a number."""
    tokens = syntax.tokens
    dated = shifted(tokens.has(NUMBER), -1) | shifted(tokens.has(NUMBER), 1)
    possible: Bools = (
        tokens.has(ACRONYM) & syntax.allowed & (tokens.has(CONTENT) | (tokens.has(DATE) & ~dated))
    )
    return possible


def spelled_out(syntax: Syntax) -> tuple[Ints, Ints, Ints]:
    """Find each acronym's first definition. Return its token, and its long form's first and stop tokens."""
    tokens, opens, acronym = syntax.tokens, syntax.opens, possible_acronyms(syntax)
    opener, closer, quote = tokens.among("(", "["), tokens.among(")", "]", ",", ";"), tokens.among(*_QUOTES)
    joins = tokens.has(CONTENT | STOP | POSSESSIVE | NUMBER)
    found: dict[int, tuple[int, int, int]] = {}
    for short, stop in _bracketed(acronym, opener, closer, quote, tokens.has(STOP)):
        stop -= bool(quote[stop - 1])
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


def _bracketed(
    acronym: Bools, opener: Bools, closer: Bools, quote: Bools, small: Bools
) -> list[tuple[int, int]]:
    """Pair each bracketed acronym with its opening bracket: (MRI), [MRI], ("MRI"), (or MRI)."""
    bare = acronym & shifted(closer, 1)
    quoted = acronym & shifted(quote, -1) & shifted(quote, 1) & shifted(closer, 2)
    by_distance = (bare, quoted | (bare & shifted(small, -1)), quoted & shifted(small, -2))
    return sorted(
        (short, short - distance)
        for distance, shorts in enumerate(by_distance, 1)
        for short in np.flatnonzero(shorts & shifted(opener, -distance)).tolist()
    )


def _abbreviates(tokens: Tokens, short: int, first: int, stop: int) -> bool:
    """Whether the token `short` is an acronym of the tokens from `first` to `stop`."""
    flags, acronym = tokens.flags, tokens.spellings[tokens.word[short]].removesuffix("s").lower()
    if not (flags[first] & CONTENT and flags[stop - 1] & (CONTENT | NUMBER)):
        return False
    parts = [
        p for word in tokens.word[first:stop].tolist() for p in word_parts(tokens.spellings[word].lower())
    ]
    # One acronym may open another's long form, as in "MIDI Manufacturers Association (MMA)".
    if flags[first] & ACRONYM:
        return len(parts) > 1 and "".join(part[0] for part in parts) == acronym
    # Any number must be in the acronym too: "interleukin 6 (IL-6)".
    if not all(part in acronym for part in parts if part[0].isdigit()):
        return False
    words = [part for part in parts if not part[0].isdigit()]
    return bool(words) and stands_for("".join(filter(str.isalpha, acronym)), words)


def stands_for(letters: str, words: list[str]) -> bool:
    """Whether the letters abbreviate the words: they occur in order, and most are initials."""
    initials, text = iter(word[0] for word in words), iter(" ".join(words))
    if (
        words[0][0] != letters[0]
        or words[-1][0] not in letters
        or not all(letter in text for letter in letters)
    ):
        return False
    as_initials = sum(letter in (word[0] for word in words) for letter in letters)
    return all(letter in initials for letter in letters) or (len(words) <= len(letters) <= as_initials + 2)
