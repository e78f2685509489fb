"""Context-aware term informativeness (Wu and Giles, 2013, section 3)."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from skimlight.arrays import Floats, Ints, ranges, sum_rows

Text = TypeVar("Text")

# What a term's own vector is worth in a slot that no context fills.
BACK_OFF = 0.6


def reference_cti(
    context: Text, featured: Sequence[Text], relatedness: Callable[[Text, Text], float]
) -> float:
    """Algorithm 1 and equation 7, word for word. The fast paths are tested against it."""
    informativeness = 0.0
    for j, featured_context in enumerate(featured):
        similarity = relatedness(context, featured_context)
        informativeness += similarity / math.log2(j + 1) if j > 0 else similarity
    return informativeness


def authorities(k: int) -> Floats:
    """CA(c_j) by rank (equation 9): 1 at j = 0, then 1 / log2(j + 1)."""
    discounts: Floats = 1 / np.log2(np.maximum(np.arange(k), 1) + 1, dtype=np.float32)
    return discounts


def context_authorities(offsets: Ints) -> Floats:
    """The authority of each of several terms' contexts."""
    counts = np.diff(offsets)
    return authorities(counts.max(initial=0))[ranges(np.zeros_like(counts), counts)]


def authority_matrix(offsets: Ints, columns: Ints, width: int) -> csr_array:
    """Terms by contexts. Times the contexts' unit vectors, it gives the terms' profiles."""
    return csr_array((context_authorities(offsets), columns, offsets), shape=(len(offsets) - 1, width))


def profiles(offsets: Ints, context_vectors: Floats) -> Floats:
    """With a cosine, equation 7 is one dot product: a context's unit vector times the term's profile."""
    return sum_rows(context_vectors, np.arange(offsets[-1]), offsets, context_authorities(offsets))


def filled_authority(counts: Ints, k: int) -> Floats:
    """The total authority of each term's first `count` slots."""
    return np.concatenate(([0], np.cumsum(authorities(k))), dtype=np.float32)[counts]


def back_off_weight(counts: Ints, k: int) -> Floats:
    """The weight of a term's own vector. Without it, common words would win by filling all k slots."""
    weight: Floats = BACK_OFF * (authorities(k).sum() - filled_authority(counts, k)).clip(0)
    return weight


def keyword_scores(term: Ints, cti: Floats, weight: Floats, term_count: int) -> Floats:
    """Section 4.2: over a term's contexts, the sum of I(t, c) * s(c, d)."""
    return np.bincount(term, cti * weight, term_count).astype(np.float64)
