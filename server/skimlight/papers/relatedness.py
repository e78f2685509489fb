"""The CTI paper's measures of relatedness between two texts (kappa): TF-IDF cosine, ESA and Jaccard."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse, vstack

from skimlight.arrays import Floats, Ints, batches, unit

# A dense array or a sparse one.
Matrix = Any
_TOKEN = r"\w+"


@dataclass(frozen=True, eq=False)
class Encoded:
    texts: Matrix
    """The page's blocks, and then the whole page."""
    contexts: Matrix


def encode(
    relatedness: str,
    blocks: list[str],
    featured: list[str],
    terms: list[str],
    concepts: list[str],
    stop_words: frozenset[str],
) -> Encoded:
    """Encode texts as unit rows for cosines, or binary rows for Jaccard. `concepts` are ESA's articles."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    # A stop word such as "isn't" can match no token, and scikit-learn would warn of it.
    tokens = sorted(word for word in stop_words if re.fullmatch(_TOKEN, word) and word == word.lower())
    words = {"stop_words": tokens, "token_pattern": _TOKEN, "dtype": np.float32}
    as_sets = {"binary": True, "use_idf": False, "norm": None}
    vectorizer = TfidfVectorizer(**words, **(as_sets if relatedness == "jaccard" else {"sublinear_tf": True}))
    # The added "0" keeps the vocabulary from being empty.
    rows = vectorizer.fit_transform([*concepts, *blocks, " ".join([*blocks, "0"]), *featured])
    # The terms are only transformed, so that they do not affect the IDF.
    rows = csr_array(vstack([rows, vectorizer.transform(terms)]))
    texts = rows[len(concepts) :]
    if relatedness == "esa" and concepts:
        texts = explicit_semantics(texts, rows[: len(concepts)])
    return Encoded(texts[: len(blocks) + 1], texts[len(blocks) + 1 :])


def explicit_semantics(texts: csr_array, concepts: csr_array) -> Floats:
    """ESA (Gabrilovich and Markovitch, 2007): a text as its TF-IDF cosine with each concept's article."""
    return unit((texts @ concepts.T).toarray())


def paired_dots(left: Matrix, left_rows: Ints, right: Matrix, right_rows: Ints) -> Floats:
    dots = np.zeros(len(left_rows))
    for batch in batches(len(dots), 2048):
        a, b = left[left_rows[batch]], right[right_rows[batch]]
        dots[batch] = (a.multiply(b) if issparse(a) else a * b).sum(axis=1)
    return dots


def paired_jaccard(left: csr_array, left_rows: Ints, right: csr_array, right_rows: Ints) -> Floats:
    shared = paired_dots(left, left_rows, right, right_rows)
    either = left.sum(axis=1)[left_rows] + right.sum(axis=1)[right_rows] - shared
    overlap: Floats = shared / np.maximum(either, 1)
    return overlap
