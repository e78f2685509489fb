"""The four measures of a phrase, and their weighted sum (sections 3.4 to 3.6).

In arrays of phrases by documents, column 0 is the section and the rest are its related articles.
"""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints
from skimlight.papers.phrases.corpus import Corpus, Target
from skimlight.papers.phrases.topics import topic_mixture
from skimlight.text.candidates import Runs

MEASURES = ("phraseness", "coverage", "uniqueness", "potentialness")
PAPER_WEIGHTS = np.array([1.077, 0.162, 0.254, 0.351])
LEARNING_RATE = 0.0005


@dataclass(frozen=True, eq=False)
class Choice:
    """A phrase that a method chose for a section."""

    text: str
    score: float
    runs: Runs
    keys: tuple[str, ...]
    measures: Floats | None = None
    """The four measures, if the method computed them."""


def coverage(holds_phrase: Bools) -> Floats:
    """Equation 2: the share of documents that contain all of a phrase's words."""
    share: Floats = holds_phrase.mean(axis=1)
    return share


def phraseness(sentences_with_phrase: Ints, word_count_products: Floats) -> Floats:
    """Equation 3: how often a phrase's words share a sentence, with closer documents counting more."""
    documents = sentences_with_phrase.shape[1]
    n = max(documents - 1, 1)
    summed: Floats = (sentences_with_phrase / np.maximum(word_count_products, 1)) @ (
        (n - np.arange(documents)) / n
    )
    return summed


def uniqueness(in_section: Floats, elsewhere: Floats, sections_with_word: Ints, sections: int) -> Floats:
    """Equation 4: how specific each word is to the section. An absent word counts as half a use."""
    ratio = sections / np.maximum(sections_with_word, 1) * np.maximum(in_section, 0.5) / (elsewhere + 1)
    unique: Floats = np.where(sections < 2, 0, np.log(ratio))
    return unique


def potentialness(word_given_topic: Floats, topic_given_section: Floats) -> Floats:
    """Equation 6: each word's probability under the section's topics."""
    return word_given_topic @ topic_given_section


def mean_over_words(per_word: Floats, is_word: Bools) -> Floats:
    """Equations 5 and 7: average a measure over each phrase's words, ignoring padding."""
    mean: Floats = (per_word * is_word).sum(axis=1) / np.maximum(is_word.sum(axis=1), 1)
    return mean


def scaled(measures: Floats) -> Floats:
    """Scale each measure to 0..1 within the section. The paper does not, but their sizes differ widely."""
    lifted = measures - measures.min(axis=0)
    within: Floats = lifted / np.maximum(lifted.max(axis=0), 1e-12)
    return within


def combined(measures: Floats, weights: Floats = PAPER_WEIGHTS) -> Floats:
    """Equations 8 and 9: the weighted sum of the measures."""
    return measures @ weights


def cost(measures: Floats, weights: Floats) -> float:
    """Equation 10: the squared error against a target score of 1."""
    return float(((combined(measures, weights) - 1) ** 2).sum() / 2)


def descend(measures: Floats, weights: Floats, rate: float = LEARNING_RATE) -> Floats:
    """Equation 11: one step of batch gradient descent."""
    stepped: Floats = weights - rate * (combined(measures, weights) - 1) @ measures
    return stepped


def measure_word_sets(corpus: Corpus, target: Target, word_sets: Ints) -> Floats:
    """Compute the four `MEASURES` for each word set, given as a row of word numbers padded with -1."""
    is_word = word_sets >= 0
    # Padding repeats a real word, which changes nothing when sentences are intersected.
    words, slots = np.unique(
        np.where(is_word, word_sets, word_sets.max(axis=1)[:, None]).clip(0), return_inverse=True
    )
    slots = slots.reshape(word_sets.shape)
    own_counts, own_sentences = _in_section(corpus, target, words)
    counts = np.column_stack([own_counts, corpus.article_counts[words][:, target.related]])[slots]
    related_sentences = corpus.article_sentences[words][:, target.related]
    together = np.column_stack([_shared_bits(own_sentences[slots]), _shared_bits(related_sentences[slots])])
    potential = potentialness(corpus.topics[words], topic_mixture(corpus.topics, target.words, target.counts))
    return np.column_stack(
        [
            phraseness(together, np.where(is_word[..., None], counts, 1).prod(axis=1)),
            coverage(counts.min(axis=1) > 0),
            mean_over_words(_uniqueness(corpus, target, words, own_counts)[slots], is_word),
            mean_over_words(potential[slots], is_word),
        ]
    )


def _shared_bits(sentence_bits: np.ndarray) -> Ints:
    """Count the sentences that contain all the words of each set."""
    shared: Ints = np.bitwise_count(np.bitwise_and.reduce(sentence_bits, axis=1)).sum(axis=-1)
    return shared


def _in_section(corpus: Corpus, target: Target, words: Ints) -> tuple[Floats, np.ndarray]:
    """Return each of the sorted words' count in the section, and a bit for each sentence with it."""
    numbered, sentence = corpus.word[target.tokens], corpus.analysis.sentence[target.tokens]
    row = np.searchsorted(words, numbered).clip(max=len(words) - 1)
    found = words[row] == numbered
    holds = np.zeros((len(words), sentence[-1] - sentence[0] + 1), bool)
    holds[row[found], sentence[found] - sentence[0]] = True
    return np.bincount(row[found], minlength=len(words)).astype(np.float64), np.packbits(holds, axis=1)


def _uniqueness(corpus: Corpus, target: Target, words: Ints, own_counts: Floats) -> Floats:
    """Apply equation 4, counting the target and its subsections as one section."""
    first, end = target.sections.start, target.sections.stop
    rows = corpus.section_counts.indptr
    own_words = np.sort(corpus.section_counts.indices[rows[first] : rows[end]])
    inside = np.searchsorted(own_words, words, side="right") - np.searchsorted(own_words, words)
    others = corpus.nonempty_before[-1] - (corpus.nonempty_before[end] - corpus.nonempty_before[first])
    holders = corpus.sections_with[words] - inside + (inside > 0)
    return uniqueness(own_counts, corpus.page_counts[words] - own_counts, holders, int(others) + 1)
