"""Fixed weights that both papers lack. Their measures say that words matter, not that they are a term."""

import numpy as np

from skimlight.arrays import Floats, shifted
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import PLAIN
from skimlight.text.phrases import Phrases

SINGLE_WORD = 1 / 3
INSIDE_A_LONGER_PHRASE = 1 / 2
JOINED_BY_A_SMALL_WORD = 1 / 4
SUBJECT = 3


def use_weights(phrases: Phrases) -> Floats:
    """1 for each use that is a whole, plain noun phrase."""
    uses = phrases.uses
    weights: Floats = np.where(uses.whole, 1, INSIDE_A_LONGER_PHRASE) * np.where(
        uses.bond == PLAIN, 1, JOINED_BY_A_SMALL_WORD
    )
    return weights


def word_weights(phrases: Phrases) -> Floats:
    """A word is used at least as often as any phrase that holds it, so unweighted it would outrank them."""
    return np.where(phrases.highest(phrases.uses.stop - phrases.uses.first) == 1, SINGLE_WORD, 1)


def subject_weights(analysis: Analysis, phrases: Phrases) -> Floats:
    """For each use. What a short text is about tends to open its sentences."""
    opens, uses = analysis.opens, phrases.uses
    after_article = shifted(opens & analysis.tokens.among(*analysis.language.cues.opening_articles), -1)
    return np.where((opens | after_article)[uses.first] & uses.whole, SUBJECT, 1.0)


def earliness(analysis: Analysis, phrases: Phrases) -> Floats:
    """The discount of Algorithm 1, by the sentence of each phrase's first use."""
    discounts: Floats = 1 / np.log2(analysis.sentence[phrases.lowest(phrases.uses.first)] + 2)
    return discounts
