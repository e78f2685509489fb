"""Detect phrases that are too generic to be terms, such as 'effects' or 'large number'."""

import numpy as np

from skimlight.arrays import Bools, offsets_of
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.words import ACRONYM, CONTENT


def vague_words(analysis: Analysis) -> Bools:
    tokens = analysis.tokens
    vague: Bools = np.isin(tokens.words["key"], analysis.language.vague_keys)[tokens.word] & ~tokens.has(
        ACRONYM
    )
    return vague


def is_vague(analysis: Analysis, runs: Runs, is_title: Bools) -> Bools:
    """Mark runs of only vague words, unless they form an article's title, as 'data structure' does."""
    tokens, vague = analysis.tokens, vague_words(analysis)
    telling = offsets_of(tokens.has(CONTENT) & ~vague)
    empty: Bools = telling[runs.stop] == telling[runs.first]
    return empty & ~(is_title & (runs.stop - runs.first > 1))
