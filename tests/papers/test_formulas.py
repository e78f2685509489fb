"""The second paper's equations, each on an example small enough to work by hand."""

import math

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from scripts.harness.relevance import (
    discounted_gain,
    normalised_distance,
    normalised_gain,
    relevance,
    section_relevance,
)
from skimlight.papers.phrases import measures
from skimlight.papers.phrases.corpus import smooth_idf, sublinear_tfidf
from skimlight.papers.phrases.topics import gensim_topics, sklearn_topics, topic_mixture
from skimlight.papers.phrases.word_sets import added_record_counts, frequent_sets, in_reading_order


def test_equation_1_added_records():
    # Three ranks: 13/3 times 2, 3 and 1, and equal counts share a rank.
    assert added_record_counts(np.array([10, 13, 8, 8])).tolist() == [9, 13, 4, 4]


def test_fp_growth_on_the_papers_baskets():
    milk, bread, _cereal, sugar, eggs, _butter = range(6)
    baskets = np.array([[1, 1, 1, 0, 0, 0], [1, 1, 0, 1, 1, 0], [1, 1, 0, 0, 0, 1], [0, 0, 0, 1, 1, 0]], bool)
    assert frequent_sets(baskets)[:2] == [(milk, bread), (sugar, eggs)]


def test_fp_growth_is_bounded_when_every_set_is_frequent():
    assert len(frequent_sets(np.ones((29, 24), bool))) == 400


def test_word_order_follows_phrase_counts(index):
    assert in_reading_order([(0, 1), (2, 3)], ["level", "sea", "sheet", "ice"], {}, index) == [(1, 0), (3, 2)]


def test_equation_2_coverage():
    assert measures.coverage(np.array([[True, True, False, True]])).tolist() == [0.75]


def test_equation_3_phraseness():
    together, products = np.array([[2, 1, 5]]), np.array([[3 * 4, 1 * 2, 25]])
    assert measures.phraseness(together, products) == pytest.approx([1 * 2 / 12 + 0.5 * 1 / 2 + 0])


def test_equations_4_and_5_uniqueness():
    words = measures.uniqueness(np.array([6.0, 1.0]), np.array([2.0, 7.0]), np.array([2, 4]), 4)
    assert words == pytest.approx([math.log(4 / 2 * 6 / 3), math.log(1 / 8)])
    phrase = measures.mean_over_words(np.array([[*words, 99]]), np.array([[True, True, False]]))
    assert phrase == pytest.approx([math.log(0.5) / 2])


def test_uniqueness_means_nothing_on_a_page_of_one_section():
    assert measures.uniqueness(np.array([6.0]), np.zeros(1), np.ones(1, int), 1).tolist() == [0]


def test_equation_6_potentialness():
    assert measures.potentialness(np.array([[0.2, 0.04]]), np.array([0.75, 0.25])) == pytest.approx([0.16])


@pytest.mark.parametrize("fit", [gensim_topics, sklearn_topics])
def test_a_sections_topics_favour_its_own_words(fit):
    if fit is gensim_topics:
        pytest.importorskip("gensim", reason="gensim has no wheel for this Python")
    topics = fit(csr_array(np.array([[9, 9, 0, 0], [0, 0, 9, 9]] * 5, np.float32))).T
    potential = measures.potentialness(topics, topic_mixture(topics, np.array([0]), np.array([30])))
    assert potential[1] > 3 * potential[2]


def test_equation_8_with_the_papers_weights():
    rows = measures.scaled(np.array([[5.0, 0.1, -2, 1e-4], [1.0, 0.3, -2, 3e-4]]))
    assert measures.combined(rows) == pytest.approx([1.077, 0.162 + 0.351])


def test_equations_10_and_11_gradient_descent():
    rows, weights = np.array([[1.0, 0, 0, 0], [1, 1, 0, 0]]), np.array([2.0, 1, 1, 1])
    assert measures.cost(rows, weights) == (1 + 4) / 2
    assert measures.descend(rows, weights, 0.1) == pytest.approx([2 - 0.3, 1 - 0.2, 1, 1])


def test_equations_12_to_14_relevance():
    assert normalised_distance(1000, 100, 10, 1_000_000) == pytest.approx((3 - 1) / (6 - 2))
    assert (relevance(50, 50, 50, 1000), relevance(50, 50, 0, 1000)) == (1, 0)
    assert section_relevance(0.5, [1.0, 0.0, 0.2]) == pytest.approx(0.35 + 0.12)


def test_equations_15_and_16_ndcg():
    assert discounted_gain([0, 1]) == pytest.approx(1 / math.log2(3))
    assert (normalised_gain([1, 0.5, 0]), normalised_gain([0, 0, 1])) == (1, 0.5)


def test_tfidf_is_scikit_learns():
    counts = np.random.default_rng(0).poisson(0.7, (9, 30)).astype(np.float32)
    expected = TfidfTransformer(sublinear_tf=True).fit_transform(counts).toarray()
    assert sublinear_tfidf(counts, smooth_idf(csr_array(counts))) == pytest.approx(expected, abs=1e-6)
