"""Candidate phrases as the paper finds them: frequent word sets (section 3.2), put in order (section 3.3)."""

from itertools import permutations

import numpy as np

from skimlight.arrays import Bools, Ints, best_first
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.papers.phrases.target import Study, Target

ADDED_RECORDS = 13
LARGEST_SET = 3
# FP-growth is exponential in its items. With 24, it has at most 2,324 sets to find, whatever the input.
MOST_WORDS, _RELATED_WORDS = 24, 4
LEAST_SUPPORT = 0.25
_MOST_SETS = 400


def added_record_counts(counts: Ints) -> Ints:
    """Equation 1: how many added records hold each word. Equal counts share a rank; ranks count from 0."""
    distinct, place = np.unique(-counts, return_inverse=True)
    added: Ints = np.rint(ADDED_RECORDS / len(distinct) * (len(distinct) - place)).astype(np.int64)
    return added


def records_of(study: Study, target: Target, words: Ints) -> Bools:
    """Which of these words each record holds: the section, its related articles, and the added records."""
    added = np.zeros(len(study.corpus.spellings), np.int64)
    added[target.words] = added_record_counts(target.counts)
    return np.vstack(
        [
            np.isin(words, target.words),
            study.corpus.article_counts[words][:, target.related].T > 0,
            np.arange(ADDED_RECORDS)[:, None] < added[words],
        ]
    )


def supported_sets(records: Bools) -> list[tuple[int, ...]]:
    """The frequent sets of up to three columns, best supported first."""
    from mlxtend.frequent_patterns import fpgrowth
    from pandas import DataFrame

    found = fpgrowth(DataFrame(records), min_support=LEAST_SUPPORT, max_len=LARGEST_SET)
    sets = sorted(zip(-found["support"], (tuple(sorted(items)) for items in found["itemsets"]), strict=True))
    return [items for _, items in sets]


def frequent_sets(records: Bools) -> list[tuple[int, ...]]:
    """The best sets of two or three columns; single columns only if there are no others."""
    sets = supported_sets(records)
    return ([items for items in sets if len(items) > 1] or sets)[:_MOST_SETS]


def word_sets(study: Study, target: Target) -> list[tuple[int, ...]]:
    words = target.words[best_first(target.counts.astype(float))[: MOST_WORDS - _RELATED_WORDS]]
    common = study.corpus.pool_words[~np.isin(study.corpus.pool_words, words)]
    holders = (study.corpus.article_counts[common][:, target.related] > 0).sum(axis=1)
    words = np.append(
        words, common[best_first(holders.astype(float))[: min(_RELATED_WORDS, np.count_nonzero(holders))]]
    )
    return [tuple(words[list(items)].tolist()) for items in frequent_sets(records_of(study, target, words))]


def in_reading_order(
    sets: list[tuple[int, ...]], spellings: list[str], on_page: dict[int, int], knowledge: PhraseEvidence
) -> list[tuple[int, ...]]:
    """Each set's order with the most hits: in the knowledge base, plus `on_page` counts by phrase key."""
    orders = [list(permutations(words)) for words in sets]
    keys = [
        knowledge.language.phrase_key(" ".join(spellings[word] for word in order))
        for own in orders
        for order in own
    ]
    in_articles = knowledge.usage(np.array(keys, np.uint64))["articles"].tolist()
    hits = iter(count + on_page.get(key, 0) for key, count in zip(keys, in_articles, strict=True))
    return [own[int(np.argmax([next(hits) for _ in own]))] for own in orders]
