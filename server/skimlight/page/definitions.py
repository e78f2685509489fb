"""The page's own defining sentence for a term."""

import numpy as np

from skimlight.arrays import Bools, Ints
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases

_LONGEST_SENTENCE = 90


def defining_uses(analysis: Analysis, phrases: Phrases) -> Bools:
    uses = phrases.uses
    worded_so = analysis.language.defines(analysis.tokens, analysis.tags, analysis.opens, uses)
    brief = (np.diff(analysis.sentence_offsets) <= _LONGEST_SENTENCE)[analysis.sentence[uses.first]]
    defining: Bools = worded_so & uses.whole & brief & ~analysis.in_heading[uses.first]
    return defining


def defining_sentences(analysis: Analysis, phrases: Phrases) -> Ints:
    """Each phrase's first defining sentence, or -1."""
    nowhere = len(analysis.tokens)
    sentences = np.where(defining_uses(analysis, phrases), analysis.sentence[phrases.uses.first], nowhere)
    first = phrases.lowest(sentences)
    return np.where(first < nowhere, first, -1)
