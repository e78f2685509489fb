"""Which blocks are in English. The text decides, since pages often declare the wrong language."""

import numpy as np

from skimlight.arrays import Bools, group_sum
from skimlight.text.tokens import Tokens

# Evidence is about one point a telling word. A few rare or foreign words do not make a paragraph foreign.
_FOREIGN_BELOW = -1.5
_LEAST_ENGLISH_SHARE = 0.25


def english_blocks(tokens: Tokens) -> Bools:
    """All false for a page in another language: its stray English lines are menus and references."""
    evidence = group_sum(tokens.block, tokens.words["english"][tokens.word], tokens.block_count)
    lengths = np.diff(tokens.block_starts)
    english, foreign = lengths[evidence > 0].sum(), lengths[evidence < _FOREIGN_BELOW].sum()
    if english < _LEAST_ENGLISH_SHARE * (english + foreign):
        return np.zeros(tokens.block_count, bool)
    return evidence >= _FOREIGN_BELOW
