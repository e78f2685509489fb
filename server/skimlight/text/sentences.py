"""Split tokens into sentences by rule."""

from collections.abc import Collection

import numpy as np

from skimlight.arrays import Bools, Ints, ranges, shifted
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Tokens
from skimlight.text.words import (
    ACRONYM,
    CAPITAL,
    CITATION,
    CLOSER,
    CONTENT,
    DOTTED,
    HAS_DIGIT,
    LETTER,
    LOWER,
    NUMBER,
    STOP,
    TERMINAL,
)

_COMMON_WORD = 4.5
_LONGEST_ASIDE = 60
# A word that is in lower case less often than this is a name.
_NO_NOUN = 0.1


def sentence_starts(tokens: Tokens, tags: Ints | None = None, abbreviations: Collection[str] = ()) -> Bools:
    """True for each token that opens a sentence, and for each block's break.

    Without tags the split is rough, and suits any language. Indexes are built with that one, and their
    format depends on it. With tags it is English's.
    """
    spaced = tokens.starts > shifted(tokens.ends, -1)
    # French sets its closing mark off with a space.
    trailing = (tokens.has(CLOSER) & (~spaced | tokens.among("»"))) | tokens.has(CITATION)
    spaced |= not tokens.vocabulary.spaced
    last_word = np.maximum.accumulate(np.where(trailing, 0, np.arange(len(tokens))))
    starts = shifted(tokens.has(TERMINAL)[last_word], -1) & spaced & ~trailing & ~tokens.has(LOWER | TERMINAL)
    if tags is not None:
        starts &= ~_follows_abbreviation(tokens, tags, abbreviations) & ~_follows_a_letter(tokens)
        starts |= shifted(_abbreviation_ends_sentence(tokens, tags), -1)
        starts &= ~_in_an_aside(tokens, starts)
    opens: Bools = starts | block_starts(tokens)
    return opens


def block_starts(tokens: Tokens) -> Bools:
    """True for each block's break and its first word."""
    breaks = np.zeros(len(tokens), bool)
    breaks[tokens.block_offsets[:-1]] = True
    starts: Bools = breaks | shifted(breaks, -1)
    return starts


def _follows_abbreviation(tokens: Tokens, tags: Ints, abbreviations: Collection[str]) -> Bools:
    """Mark false sentence starts after an abbreviation, as in 'Klebsiella sp. MB4' and 'Nav. & Safety'."""
    after_short_form = shifted(tokens.among("."), -1) & shifted(tokens.among(*abbreviations), -2)
    opener = tokens.has(CAPITAL) & (tags != Tag.NAME) & ~tokens.has(ACRONYM | HAS_DIGIT)
    # Some are plain words too ("art", "no"), and count as abbreviations only before a number.
    is_word = shifted(tokens.words["zipf"][tokens.word] > _COMMON_WORD, -2) & shifted(tokens.has(LOWER), -2)
    goes_on = after_short_form & np.where(is_word, tokens.has(NUMBER), ~opener)
    follows: Bools = goes_on | tokens.among("&", ",", ";", ":", ")", "/", "=")
    return follows


def _follows_a_letter(tokens: Tokens) -> Bools:
    """Mark false sentence starts after an initial, as in 'I. M. Pei' and 'the concerto K. 622'."""
    letter = tokens.has(LETTER) & tokens.has(CAPITAL)
    lone = letter & shifted(tokens.among("."), 1) & ~shifted(tokens.has(NUMBER), -1)
    nickname = tokens.among('"', "“", "(") & shifted(tokens.has(CLOSER), 2) & shifted(tokens.has(CAPITAL), 3)
    follows: Bools = shifted(lone, -2) & (tokens.has(NUMBER) | (letter & tokens.has(DOTTED)) | nickname)
    return follows


def _in_an_aside(tokens: Tokens, starts: Bools) -> Bools:
    """Mark tokens in short brackets that interrupt a sentence, as in 'Minsk (translit. Mensk) is'."""
    turns = np.flatnonzero(tokens.among("(", ")"))
    opening, closing, opens = turns[:-1], turns[1:], tokens.among("(")
    is_aside = opens[opening] & ~opens[closing] & (closing - opening <= _LONGEST_ASIDE)
    is_aside &= (tokens.block[opening] == tokens.block[closing]) & ~starts[opening]
    is_aside &= opening - 1 > tokens.block_offsets[tokens.block[opening]]
    inside = np.zeros(len(tokens), bool)
    inside[ranges(opening[is_aside] + 1, (closing - opening)[is_aside])] = True
    return inside


def _abbreviation_ends_sentence(tokens: Tokens, tags: Ints) -> Bools:
    """Mark abbreviations that also end a sentence: 'in the U.S. The', but not 'the U.S. Army'."""
    opener_follows = shifted(tokens.has(CAPITAL) & (tags != Tag.NAME) & ~tokens.has(DOTTED), 1)
    labels_a_noun = tokens.has(LETTER) & shifted((tags == Tag.NOUN) & tokens.has(LOWER), -1)
    # Before a name the letter is an initial: "the linguist M. Ross Quillian".
    labels_a_noun &= ~shifted((tags == Tag.NAME) & (tokens.words["lower_share"][tokens.word] < _NO_NOUN), 1)
    could_end = tokens.has(DOTTED) & (tokens.has(CONTENT) | shifted(tokens.has(STOP), 1))
    ends: Bools = could_end & (opener_follows | (labels_a_noun & ~shifted(tokens.has(DOTTED), 1)))
    return ends
