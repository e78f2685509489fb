"""The `word-sets` method, as published: find frequent word sets, order their words, and rank them."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, best_first
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.page.page import Page
from skimlight.papers.phrases import measures
from skimlight.papers.phrases.corpus import Corpus, PhraseUses, Target, target_of, title_corpus
from skimlight.papers.phrases.measures import Choice, measure_word_sets
from skimlight.text.spelling import visible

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


def records_of(corpus: Corpus, target: Target, words: Ints) -> Bools:
    """Build FP-growth's transactions: the section, its related articles and the added records, by words."""
    added = np.zeros(len(corpus.spellings), np.int64)
    added[target.words] = added_record_counts(target.counts)
    return np.vstack(
        [
            np.isin(words, target.words),
            corpus.article_counts[words][:, target.related].T > 0,
            np.arange(ADDED_RECORDS)[:, None] < added[words],
        ]
    )


def supported_sets(records: Bools) -> list[tuple[int, ...]]:
    """Run FP-growth, and return the frequent sets of columns, best supported first."""
    from mlxtend.frequent_patterns import fpgrowth
    from pandas import DataFrame

    found = fpgrowth(DataFrame(records), min_support=LEAST_SUPPORT, max_len=LARGEST_SET)
    sets = sorted(zip(-found["support"], (tuple(sorted(items)) for items in found["itemsets"]), strict=True))
    return [items for _, items in sets]


def frequent_sets(records: Bools) -> list[tuple[int, ...]]:
    """Return the best sets of two or three columns, or single columns if there are none."""
    sets = supported_sets(records)
    return ([items for items in sets if len(items) > 1] or sets)[:_MOST_SETS]


def word_sets(corpus: Corpus, target: Target) -> list[tuple[int, ...]]:
    """Section 3.2: find frequent sets among the commonest words of a section and its related articles."""
    words = target.words[best_first(target.counts.astype(float))[: MOST_WORDS - _RELATED_WORDS]]
    common = corpus.common_article_words[~np.isin(corpus.common_article_words, words)]
    holders = (corpus.article_counts[common][:, target.related] > 0).sum(axis=1)
    words = np.append(
        words, common[best_first(holders.astype(float))[: min(_RELATED_WORDS, np.count_nonzero(holders))]]
    )
    return [tuple(words[list(items)].tolist()) for items in frequent_sets(records_of(corpus, target, words))]


def in_reading_order(
    sets: list[tuple[int, ...]], spellings: list[str], on_page: dict[int, int], knowledge: PhraseEvidence
) -> list[tuple[int, ...]]:
    """Section 3.3: give each set the word order with the most hits in the index and the section."""
    orders = [list(permutations(words)) for words in sets]
    keys = [
        knowledge.language.phrase_key(" ".join(spellings[word] for word in order))
        for own in orders
        for order in own
    ]
    in_articles = knowledge.usage(np.array(keys, np.uint64))["articles"].tolist()
    hits = iter(count + on_page.get(key, 0) for key, count in zip(keys, in_articles, strict=True))
    return [own[int(np.argmax([next(hits) for _ in own]))] for own in orders]


@dataclass(frozen=True, eq=False)
class MeasuredPhrases:
    texts: list[str]
    measures: Floats


class WordSetMethod:
    def __init__(self, page: Page) -> None:
        self._knowledge, self._phrases = page.knowledge, page.analysis.ngrams
        self.corpus = title_corpus(page)
        self._uses = PhraseUses(page.analysis, self._phrases)

    def candidates(self, target: Target) -> MeasuredPhrases:
        spellings = self.corpus.spellings
        keys, counts = np.unique(
            self._phrases.keys[self._phrases.phrase[self._uses.within(target.tokens)]], return_counts=True
        )
        on_page = dict(zip(keys.tolist(), counts.tolist(), strict=True))
        ordered = in_reading_order(word_sets(self.corpus, target), spellings, on_page, self._knowledge)
        padded = np.array([(*words, -1, -1)[:LARGEST_SET] for words in ordered], np.int64)
        texts = [visible(" ".join(spellings[word] for word in words)).lower() for words in ordered]
        return MeasuredPhrases(
            texts, measure_word_sets(self.corpus, target, padded) if texts else np.zeros((0, 4))
        )

    def choices(self, section: int, top: int) -> list[Choice]:
        """Return a section's best word sets. One that never occurs as a phrase has no spans."""
        target, language = target_of(self.corpus, section), self._knowledge.language
        if not len(target.words) or not (found := self.candidates(target)).texts:
            return []
        scores = measures.combined(measures.scaled(found.measures)) / measures.PAPER_WEIGHTS.sum()
        uses = self._uses.within(target.tokens)
        keys = self._phrases.keys[self._phrases.phrase[uses]]
        return [
            Choice(
                found.texts[row],
                float(scores[row]),
                self._phrases.uses[uses[keys == language.phrase_key(found.texts[row])]],
                (language.normal_form(found.texts[row]),),
                found.measures[row],
            )
            for row in best_first(scores)[:top].tolist()
        ]
