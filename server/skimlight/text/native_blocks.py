"""Which blocks are in the language being read. The text decides: pages often declare the wrong one."""

import numpy as np

from skimlight.arrays import Bools, group_sum
from skimlight.text.tokens import Tokens
from skimlight.text.words import WORD

# Evidence is about one point a telling word. A few rare or foreign words do not make a paragraph foreign.
_FOREIGN_BELOW = -1.5
_LEAST_NATIVE_SHARE = 0.25
# Anything shorter may well be a borrowed term: "coup de grâce".
_SHORTEST_QUOTATION = 5
_SET_APART = tuple('"“”„«»‹›「」『』()（）:：')


def native_blocks(tokens: Tokens, quoted: Bools) -> Bools:
    """All false for a page in another language: its few native lines are menus and references.

    Foreign quotations do not count against a block that is mostly something else.
    """
    quotes_briefly = group_sum(tokens.block, quoted, tokens.block_count) < np.diff(tokens.block_offsets) / 2
    counted = ~(quoted & quotes_briefly[tokens.block])
    evidence = group_sum(tokens.block, tokens.words["native"][tokens.word] * counted, tokens.block_count)
    lengths = np.diff(tokens.block_starts)
    native, foreign = lengths[evidence > 0].sum(), lengths[evidence < _FOREIGN_BELOW].sum()
    if native < _LEAST_NATIVE_SHARE * (native + foreign):
        return np.zeros(tokens.block_count, bool)
    return evidence >= _FOREIGN_BELOW


def in_foreign_quotation(tokens: Tokens, opens: Bools) -> Bools:
    """For each token: its sentence, or the part of it within quotation marks or brackets, is foreign."""
    stretch = np.cumsum(opens | tokens.among(*_SET_APART))
    evidence, words = (
        np.bincount(stretch, values) for values in (tokens.words["native"][tokens.word], tokens.has(WORD))
    )
    foreign: Bools = (evidence < _FOREIGN_BELOW) & (words >= _SHORTEST_QUOTATION)
    return foreign[stretch]
