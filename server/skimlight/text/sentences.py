"""Where sentences begin."""

import numpy as np

from skimlight.arrays import Bools, Ints, shifted
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Tokens
from skimlight.text.words import CAPITAL, CITATION, CLOSER, CONTENT, DOTTED, LETTER, LOWER, STOP, TERMINAL


def sentence_starts(tokens: Tokens, tags: Ints | None = None) -> Bools:
    """True for each token that opens a sentence, and for each block's break."""
    spaced = tokens.starts > shifted(tokens.ends, -1)
    trailing = (tokens.has(CLOSER) & ~spaced) | tokens.has(CITATION)
    last_word = np.maximum.accumulate(np.where(trailing, 0, np.arange(len(tokens))))
    starts = shifted(tokens.has(TERMINAL)[last_word], -1) & spaced & ~trailing & ~tokens.has(LOWER | TERMINAL)
    if tags is not None:
        starts |= shifted(_abbreviation_ends_sentence(tokens, tags), -1)
    breaks = np.zeros(len(tokens), bool)
    breaks[tokens.block_offsets[:-1]] = True
    opens: Bools = starts | breaks | shifted(breaks, -1)
    return opens


def _abbreviation_ends_sentence(tokens: Tokens, tags: Ints) -> Bools:
    """'in the U.S. The' and 'of vitamin C. Oranges', but not 'the U.S. Army' or 'John F. Kennedy'."""
    opener_follows = shifted(tokens.has(CAPITAL) & (tags != Tag.NAME) & ~tokens.has(DOTTED), 1)
    labels_a_noun = tokens.has(LETTER) & shifted((tags == Tag.NOUN) & tokens.has(LOWER), -1)
    could_end = tokens.has(DOTTED) & (tokens.has(CONTENT) | shifted(tokens.has(STOP), 1))
    ends: Bools = could_end & (opener_follows | (labels_a_noun & ~shifted(tokens.has(DOTTED), 1)))
    return ends
