"""The four measures in many sections at once: the fast form of `target.measure_word_sets`."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from skimlight.arrays import Bools, Floats, Ints, group_sum, offsets_of, ranges, sum_rows
from skimlight.papers.phrases import measures
from skimlight.papers.phrases.corpus import RELATED_PER_SECTION
from skimlight.papers.phrases.target import Study
from skimlight.papers.phrases.topics import topic_mixtures


@dataclass(frozen=True, eq=False)
class Places:
    """Where each word of the page is, as sorted numbers: word * `stride` + place."""

    tokens: Ints
    sentences: Ints
    sections: Ints
    stride: int
    subtree_ends: Ints

    def within(self, places: Ints, words: Ints, first: Ints, stop: Ints) -> tuple[Ints, Ints]:
        """The row in `places` of each word's first use in a stretch, and the number of its uses there."""
        start = np.searchsorted(places, words * self.stride + first)
        return start, np.searchsorted(places, words * self.stride + stop) - start


def places_of(study: Study) -> Places:
    analysis, word = study.analysis, study.corpus.word
    token, stride = np.flatnonzero(word >= 0), len(word) + 1
    section = analysis.layout.section[analysis.tokens.block]
    tokens, sentences, sections = (
        np.unique(word[token] * stride + place) for place in (token, analysis.sentence[token], section[token])
    )
    return Places(tokens, sentences, sections, stride, np.array(study.subtree_ends))


def measure_many(study: Study, places: Places, section: Ints, word_sets: Ints) -> Floats:
    """For rows of words padded with -1, each in its own section."""
    corpus, is_word, end = study.corpus, word_sets >= 0, places.subtree_ends[section]
    words = np.where(is_word, word_sets, word_sets.max(axis=1)[:, None]).clip(0)
    targets, target = np.unique(section, return_inverse=True)
    bags = _bags(study, targets, places.subtree_ends[targets])
    related, is_related = (values[target] for values in _related(study, bags))
    first, stop = study.token_offsets[section], study.token_offsets[end]
    _, own_counts = places.within(places.tokens, words, first[:, None], stop[:, None])
    cells = (words[:, :, None], related[:, None])
    counts = np.dstack([own_counts, corpus.article_counts[cells] * is_related[:, None]])
    shared = np.bitwise_count(np.bitwise_and.reduce(corpus.article_sentences[cells], axis=1)).sum(axis=-1)
    together = np.column_stack([_sentences_with(study, places, words, first, stop), shared * is_related])
    n = np.maximum(is_related.sum(axis=1, keepdims=True), 1)
    products = np.maximum(np.where(is_word[..., None], counts, 1).prod(axis=1), 1)
    mixtures = topic_mixtures(study.topics, bags)[target]
    measured: Floats = np.column_stack(
        [
            (together / products * (n - np.arange(together.shape[1])) / n).sum(axis=1),
            (counts.min(axis=1) > 0).sum(axis=1) / (1 + is_related.sum(axis=1)),
            measures.mean_over_words(_uniqueness(study, places, section, words, own_counts), is_word),
            measures.mean_over_words(np.vecdot(study.topics[words], mixtures[:, None]), is_word),
        ]
    )
    measured[np.diff(bags.indptr)[target] == 0] = 0
    return measured


def _bags(study: Study, firsts: Ints, ends: Ints) -> csr_array:
    """The counts of words in each section with its subsections."""
    own, sizes = study.corpus.section_counts, ends - firsts
    cells = (np.ones(sizes.sum()), ranges(firsts, sizes), offsets_of(sizes))
    return csr_array(cells, shape=(len(firsts), own.shape[0])) @ own


def _related(study: Study, bags: csr_array) -> tuple[Ints, Bools]:
    """Each section's closest articles, best first, and whether they share any word with it."""
    weights = (1 + np.log(bags.data)) * study.corpus.idf[bags.indices]
    cosines = sum_rows(study.corpus.article_tfidf, bags.indices, bags.indptr, weights)
    closest = np.argsort(-cosines, kind="stable")[:, :RELATED_PER_SECTION]
    return closest, np.take_along_axis(cosines, closest, 1) > 0


def _sentences_with(study: Study, places: Places, words: Ints, first: Ints, stop: Ints) -> Floats:
    sentence = study.analysis.sentence
    start, count = places.within(places.sentences, words[:, 0], sentence[first], sentence[stop - 1] + 1)
    owner, holder = (
        np.repeat(np.arange(len(words)), count),
        places.sentences[ranges(start, count)] % places.stride,
    )
    _, uses = places.within(places.sentences, words[owner], holder[:, None], holder[:, None] + 1)
    return group_sum(owner, uses.min(axis=1), len(words))


def _uniqueness(study: Study, places: Places, section: Ints, words: Ints, own_counts: Ints) -> Floats:
    corpus, filled, end = study.corpus, study.filled_before, places.subtree_ends[section]
    _, inside = places.within(places.sections, words, section[:, None], end[:, None])
    sections = (filled[-1] - (filled[end] - filled[section]) + 1)[:, None]
    holders = corpus.sections_with[words] - inside + (inside > 0)
    return measures.uniqueness(
        own_counts.astype(float), corpus.page_counts[words] - own_counts, holders, sections
    )
