"""LDA topics for the potentialness measure, fitted once a page on a bounded sample with a fixed seed."""

import logging
from importlib.util import find_spec

import numpy as np
from scipy.sparse import csr_array, vstack

from skimlight.arrays import Floats, Ints, best_first

TOPICS = 10
_MOST_WORDS = 1500
_MOST_SECTIONS = 40
_PASSES, _ITERATIONS = 3, 12
_TOPIC_PRIOR, _MIXING_STEPS = 0.1, 6


def fit_topics(section_counts: csr_array, article_counts: Floats) -> Floats:
    """Return p(w|t) as words by topics. Only the commonest words are modelled; the rest get 0."""
    sizes = section_counts.sum(axis=1)
    sections = section_counts[np.sort(best_first(sizes)[:_MOST_SECTIONS])]
    words = best_first(section_counts.sum(axis=0) + article_counts.sum(axis=1) / 8)[:_MOST_WORDS]
    documents = vstack([sections[:, words], csr_array(article_counts[words].T)], "csr")
    topics = np.zeros((len(article_counts), TOPICS))
    if documents.nnz:
        # gensim has no wheel for Python 3.14.
        topics[words] = (gensim_topics if find_spec("gensim") else sklearn_topics)(documents).T
    return topics


def gensim_topics(documents: csr_array) -> Floats:
    from gensim.models import LdaModel

    bags = [
        list(zip(documents.indices[a:b].tolist(), documents.data[a:b].tolist(), strict=True))
        for a, b in zip(documents.indptr[:-1], documents.indptr[1:], strict=True)
        if b > a
    ]
    # So few passes are deliberate, and gensim would warn of them on every page.
    logging.getLogger("gensim").setLevel(logging.ERROR)
    names = {word: str(word) for word in range(documents.shape[1])}
    model = LdaModel(
        bags, TOPICS, names, passes=_PASSES, iterations=_ITERATIONS, eval_every=None, random_state=0
    )
    topics: Floats = model.get_topics()
    return topics


def sklearn_topics(documents: csr_array) -> Floats:
    from sklearn.decomposition import LatentDirichletAllocation

    model = LatentDirichletAllocation(
        TOPICS, max_iter=_PASSES, max_doc_update_iter=_ITERATIONS, random_state=0
    )
    weights = model.fit(documents).components_
    topics: Floats = weights / weights.sum(axis=1, keepdims=True)
    return topics


def topic_mixture(topics: Floats, words: Ints, counts: Ints) -> Floats:
    """Infer p(t|s) for a section by expectation-maximisation.

    gensim's own inference starts at random, so its answer would depend on the order of requests.
    """
    likelihood, mixture = topics[words], np.full(topics.shape[1], 1 / topics.shape[1])
    for _ in range(_MIXING_STEPS):
        mixture = mixture * ((counts / (likelihood @ mixture + 1e-12)) @ likelihood) + _TOPIC_PRIOR
        mixture /= mixture.sum()
    return mixture
