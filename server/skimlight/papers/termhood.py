"""Fixed weights for how much a phrase looks like a term. They are additions to both papers."""

import numpy as np

from skimlight.arrays import Floats, group_max, shifted
from skimlight.page.ranking import Pairs
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import PLAIN
from skimlight.text.phrases import Phrases

# On the Zipf scale, where 3 is once in a million words and 6 once in a thousand.
COMMONEST = 6
LEAST_WORD_WEIGHT = 0.1
INSIDE_A_LONGER_PHRASE = 1 / 2
JOINED_BY_A_SMALL_WORD = 1 / 4
SUBJECT = 3


def use_weights(phrases: Phrases) -> Floats:
    """Weight each use: 1 for a whole, plain noun phrase, and less otherwise."""
    uses = phrases.uses
    weights: Floats = np.where(uses.whole, 1, INSIDE_A_LONGER_PHRASE) * np.where(
        uses.bond == PLAIN, 1, JOINED_BY_A_SMALL_WORD
    )
    return weights


def word_weights(analysis: Analysis, phrases: Phrases) -> Floats:
    """Down-weight one-word terms by their frequency in the language. Longer phrases get 1."""
    tokens, uses = analysis.tokens, phrases.uses
    zipf = phrases.lowest(tokens.words["zipf"][tokens.word[uses.first]])
    is_word = phrases.highest(uses.stop - uses.first) == 1
    return np.where(is_word, np.maximum(1 - zipf / COMMONEST, LEAST_WORD_WEIGHT), 1)


def pair_weights(phrases: Phrases, pairs: Pairs) -> Floats:
    """Weight each term-context pair by the term's best use there, and a little more for repeats."""
    best = group_max(pairs.of_use, use_weights(phrases), len(pairs.phrase))
    weights: Floats = best * (1 + np.log(np.bincount(pairs.of_use)))
    return weights


def subject_weights(analysis: Analysis, phrases: Phrases) -> Floats:
    """Up-weight uses that open a sentence, where a short text tends to name its subject."""
    opens, uses = analysis.opens, phrases.uses
    after_article = shifted(opens & analysis.tokens.among(*analysis.language.cues.opening_articles), -1)
    return np.where((opens | after_article)[uses.first] & uses.whole, SUBJECT, 1.0)


def earliness(analysis: Analysis, phrases: Phrases) -> Floats:
    """Apply Algorithm 1's discount to the number of the sentence that first uses each phrase."""
    discounts: Floats = 1 / np.log2(analysis.sentence[phrases.lowest(phrases.uses.first)] + 2)
    return discounts
