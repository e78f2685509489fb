"""The second paper's formulas (sections 3.4 to 3.6). Document 0 is the section; the rest are related."""

import numpy as np

from skimlight.arrays import Bools, Floats, Ints

MEASURES = ("phraseness", "coverage", "uniqueness", "potentialness")
PAPER_WEIGHTS = np.array([1.077, 0.162, 0.254, 0.351])
LEARNING_RATE = 0.0005


def coverage(holds_phrase: Bools) -> Floats:
    """Equation 2, from phrases by documents."""
    share: Floats = holds_phrase.mean(axis=1)
    return share


def phraseness(sentences_with_phrase: Ints, word_count_products: Floats) -> Floats:
    """Equation 3, from phrases by documents. A document that lacks one of the words adds nothing."""
    documents = sentences_with_phrase.shape[1]
    n = max(documents - 1, 1)
    summed: Floats = (sentences_with_phrase / np.maximum(word_count_products, 1)) @ (
        (n - np.arange(documents)) / n
    )
    return summed


def uniqueness(
    in_section: Floats, elsewhere: Floats, sections_with_word: Ints, sections: int | Ints
) -> Floats:
    """Equation 4, for words. To keep it defined, a word that the section lacks counts as half a use."""
    ratio = sections / np.maximum(sections_with_word, 1) * np.maximum(in_section, 0.5) / (elsewhere + 1)
    unique: Floats = np.where(sections < 2, 0, np.log(ratio))
    return unique


def potentialness(word_given_topic: Floats, topic_given_section: Floats) -> Floats:
    """Equation 6, for words."""
    return word_given_topic @ topic_given_section


def mean_over_words(per_word: Floats, is_word: Bools) -> Floats:
    """Equations 5 and 7, from phrases by word slots."""
    mean: Floats = (per_word * is_word).sum(axis=1) / np.maximum(is_word.sum(axis=1), 1)
    return mean


def scaled(measures: Floats) -> Floats:
    """Each measure from 0 to 1 within the section. Unscaled, they differ by orders of magnitude."""
    lifted = measures - measures.min(axis=0)
    within: Floats = lifted / np.maximum(lifted.max(axis=0), 1e-12)
    return within


def combined(measures: Floats, weights: Floats = PAPER_WEIGHTS) -> Floats:
    """Equations 8 and 9."""
    return measures @ weights


def cost(measures: Floats, weights: Floats) -> float:
    """Equation 10."""
    return float(((combined(measures, weights) - 1) ** 2).sum() / 2)


def descend(measures: Floats, weights: Floats, rate: float = LEARNING_RATE) -> Floats:
    """Equation 11: one step of batch gradient descent."""
    stepped: Floats = weights - rate * (combined(measures, weights) - 1) @ measures
    return stepped
