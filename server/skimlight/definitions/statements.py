"""Tell whole statements from what only looks like a sentence: fragments, questions and lead-ins."""

import numpy as np

from skimlight.arrays import Bools, Ints, is_any_of
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.tagger import Tag
from skimlight.text.words import CITATION, CLOSER, DOTTED, LETTER, LOWER, PLURAL, TERMINAL, WORD

_FEWEST_WORDS = 4


def is_statement(analysis: Analysis) -> Bools:
    """Say for each sentence whether it has a few words and ends in a full stop."""
    tokens = analysis.tokens
    words = np.add.reduceat(tokens.has(WORD), analysis.sentence_offsets[:-1], dtype=np.int64)
    found: Bools = tokens.has(TERMINAL | DOTTED)[_endings(analysis)] & (words >= _FEWEST_WORDS)
    return found & ~is_unfinished(analysis)


def leads_on(analysis: Analysis) -> Bools:
    """Say for each sentence whether it ends in a colon."""
    found: Bools = analysis.tokens.among(":", "：")[_endings(analysis)]
    return found


def is_unfinished(analysis: Analysis) -> Bools:
    """Say for each sentence whether it leaves its point to what follows, as a question or a lead-in does.

    A colon after a singular noun leads to a formula or an example, and the words before it can stand alone.
    """
    tokens, ending = analysis.tokens, _endings(analysis)
    is_singular = is_any_of(analysis.tags, (Tag.NOUN, Tag.NAME)) & ~tokens.has(PLURAL)
    stands_alone = (is_singular | tokens.has(CLOSER | LETTER))[ending - 1]
    found: Bools = tokens.among("?", "？")[ending] | (leads_on(analysis) & ~stands_alone)
    return found


def starts_midway(analysis: Analysis, uses: Runs) -> Bools:
    """Say for each use whether its sentence opens in lower case, other than with the term's own spelling."""
    opening = analysis.sentence_offsets[analysis.sentence[uses.first]]
    found: Bools = analysis.tokens.has(LOWER)[opening] & (opening != uses.first)
    return found


def _endings(analysis: Analysis) -> Ints:
    """Find each sentence's last token, before any closing quotation marks, brackets and citations."""
    trailing = analysis.tokens.has(CLOSER | CITATION)
    last: Ints = np.maximum.accumulate(np.where(trailing, 0, np.arange(len(trailing))))
    return last[analysis.sentence_offsets[1:] - 1]
