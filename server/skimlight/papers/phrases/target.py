"""One section with its subsections, as the paper's "target section", and the measures of phrases in it."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, Ints, offsets_of
from skimlight.document.article import Article, unqualified
from skimlight.page.page import Page
from skimlight.papers.phrases import measures
from skimlight.papers.phrases.corpus import Bounds, Corpus, build_corpus, related_articles
from skimlight.papers.phrases.topics import fit_topics, topic_mixture
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases

BOUNDS = Bounds(articles=60, sentences=256)


@dataclass(frozen=True, eq=False)
class Study:
    """What all sections of a page share."""

    analysis: Analysis
    corpus: Corpus
    topics: Floats
    subtree_ends: list[int]
    token_offsets: Ints
    """Each section's first token, then the number of tokens."""
    filled_before: Ints
    """How many earlier sections have words of their own."""


@dataclass(frozen=True, eq=False)
class Target:
    sections: range
    tokens: slice
    words: Ints
    """Its distinct words, sorted, with their `counts`."""
    counts: Ints
    related: Ints


def study_page(page: Page) -> Study:
    """Section 3.1: beside the articles that hold its title."""
    articles = page.knowledge.containing(unqualified(page.analysis.document.title), BOUNDS.articles)
    return study_sections(page.analysis, articles, BOUNDS)


def study_sections(analysis: Analysis, articles: list[Article], bounds: Bounds) -> Study:
    corpus, ends = build_corpus(analysis, articles, bounds), analysis.document.subtree_ends()
    blocks = np.searchsorted(analysis.layout.section, np.arange(len(ends) + 1))
    filled = offsets_of(np.diff(corpus.section_counts.indptr) > 0)
    return Study(analysis, corpus, fit_topics(corpus), ends, analysis.tokens.block_offsets[blocks], filled)


def target_of(study: Study, section: int) -> Target:
    end = study.subtree_ends[section]
    tokens = slice(int(study.token_offsets[section]), int(study.token_offsets[end]))
    numbered = study.corpus.word[tokens]
    words, counts = np.unique(numbered[numbered >= 0], return_counts=True)
    return Target(range(section, end), tokens, words, counts, related_articles(study.corpus, words, counts))


def measure_word_sets(study: Study, target: Target, word_sets: Ints) -> Floats:
    """The four measures, in the order of `MEASURES`, for rows of words padded with -1."""
    corpus, is_word = study.corpus, word_sets >= 0
    # Padding repeats a real word, which changes nothing when sentences are intersected.
    words, slots = np.unique(
        np.where(is_word, word_sets, word_sets.max(axis=1)[:, None]).clip(0), return_inverse=True
    )
    slots = slots.reshape(word_sets.shape)
    own_counts, own_sentences = _in_section(study, target, words)
    counts = np.column_stack([own_counts, corpus.article_counts[words][:, target.related]])[slots]
    related_sentences = corpus.article_sentences[words][:, target.related]
    together = np.column_stack([_shared_bits(own_sentences[slots]), _shared_bits(related_sentences[slots])])
    potential = measures.potentialness(
        study.topics[words], topic_mixture(study.topics, target.words, target.counts)
    )
    return np.column_stack(
        [
            measures.phraseness(together, np.where(is_word[..., None], counts, 1).prod(axis=1)),
            measures.coverage(counts.min(axis=1) > 0),
            measures.mean_over_words(_uniqueness(study, target, words, own_counts)[slots], is_word),
            measures.mean_over_words(potential[slots], is_word),
        ]
    )


def _shared_bits(sentence_bits: np.ndarray) -> Ints:
    shared: Ints = np.bitwise_count(np.bitwise_and.reduce(sentence_bits, axis=1)).sum(axis=-1)
    return shared


def _in_section(study: Study, target: Target, words: Ints) -> tuple[Floats, np.ndarray]:
    """For some sorted words: their counts in the section, and a bit for each sentence that holds them."""
    numbered, sentence = study.corpus.word[target.tokens], study.analysis.sentence[target.tokens]
    row = np.searchsorted(words, numbered).clip(max=len(words) - 1)
    found = words[row] == numbered
    holds = np.zeros((len(words), sentence[-1] - sentence[0] + 1), bool)
    holds[row[found], sentence[found] - sentence[0]] = True
    return np.bincount(row[found], minlength=len(words)).astype(np.float64), np.packbits(holds, axis=1)


def _uniqueness(study: Study, target: Target, words: Ints, own_counts: Floats) -> Floats:
    """The section and its subsections count as one section."""
    corpus, first, end = study.corpus, target.sections.start, target.sections.stop
    rows = corpus.section_counts.indptr
    own_words = np.sort(corpus.section_counts.indices[rows[first] : rows[end]])
    inside = np.searchsorted(own_words, words, side="right") - np.searchsorted(own_words, words)
    others = study.filled_before[-1] - (study.filled_before[end] - study.filled_before[first])
    holders = corpus.sections_with[words] - inside + (inside > 0)
    return measures.uniqueness(own_counts, corpus.page_counts[words] - own_counts, holders, int(others) + 1)


class UsesByPlace:
    """The uses of a page's phrases in its paragraphs, in reading order."""

    def __init__(self, analysis: Analysis, phrases: Phrases) -> None:
        in_text = np.flatnonzero(~analysis.in_heading[phrases.uses.first])
        self._uses = in_text[np.argsort(phrases.uses.first[in_text], kind="stable")]
        self._firsts = phrases.uses.first[self._uses]

    def within(self, tokens: slice) -> Ints:
        start, stop = np.searchsorted(self._firsts, (tokens.start, tokens.stop))
        return self._uses[start:stop]
