"""The first stage: score every passage by the question's words and their near synonyms. It needs no model."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.sparse import csc_array

from skimlight.arrays import Floats, Ints, best_first, unit
from skimlight.questions.passages import Passages, character_pairs, stems_of
from skimlight.runtime.cancellation import checkpoint
from skimlight.text.language import Language
from skimlight.text.tokens import tokenize
from skimlight.text.vectors import word_vectors
from skimlight.text.words import STOP, WORD

# BM25's usual saturation. Length counts for less than usual, since a longer sentence more often answers.
_K1, _B = 1.2, 0.3
# The weights of a passage's own words, its paragraph's, near synonyms, and an early place on the page.
_OWN, _PARAGRAPH, _LIKENESS, _EARLY = 2.0, 1.5, 5.0, 0.4
# Centres the sum, which changes no order.
_BIAS = -4.0
# A question on another subject seldom comes this near to any passage.
_LEAST_LIKENESS = 0.55


@dataclass(frozen=True, eq=False)
class Query:
    """A question's distinct words, without the stop words unless it has no others."""

    stems: list[list[str]]
    vectors: Floats
    pairs: list[str]
    """All its pairs of characters, in a script without spaces."""

    @property
    def stems_and_pairs(self) -> set[str]:
        return set(chain(*self.stems, self.pairs))


def query_of(question: str, language: Language) -> Query:
    tokens = tokenize([question], language)
    telling = tokens.has(WORD) & ~tokens.has(STOP)
    rows = np.unique(tokens.word[telling if telling.any() else tokens.has(WORD)])
    stems = stems_of((tokens.spellings[row] for row in rows), language)
    pairs = list(chain.from_iterable(character_pairs(tokens, language).values()))
    return Query(stems, word_vectors(tokens)[rows], pairs)


@dataclass(frozen=True, eq=False)
class Ranked:
    """Some of a document's passages, best first."""

    rows: Ints
    logits: Floats
    found: bool
    """Whether any seems to answer."""


def shortlist(passages: Passages, query: Query, among: Ints, size: int) -> Ranked:
    """Keep the best of the passages `among`."""
    alike = likeness(passages, query)
    logits = word_match(passages, query) + _LIKENESS * alike + _EARLY * earliness(np.arange(len(passages)))
    rows = among[best_first(logits[among])[:size]]
    return Ranked(rows, logits[rows] + _BIAS, bool(alike[among].max() >= _LEAST_LIKENESS))


def word_match(passages: Passages, query: Query) -> Floats:
    """Mix BM25 of each passage and of its paragraph, both as shares of the page's best."""
    columns = passages.columns(query.stems_and_pairs)
    own, paragraph = (_share_of_best(bm25(c, columns)) for c in (passages.counts, passages.paragraph_counts))
    return _OWN * own + _PARAGRAPH * paragraph[passages.paragraph]


def bm25(counts: csc_array, columns: list[int]) -> Floats:
    """Okapi BM25 of each row for the stems in `columns`, with Lucene's idf from the rows themselves."""
    lengths, found = counts.sum(axis=1), counts[:, columns].tocoo()
    rows_with = np.bincount(found.col, minlength=len(columns))
    idf = np.log1p((len(lengths) - rows_with + 0.5) / (rows_with + 0.5))
    saturation = _K1 * (1 - _B + _B * lengths[found.row] / lengths.mean())
    gains = idf[found.col] * found.data * (_K1 + 1) / (found.data + saturation)
    return np.bincount(found.row, gains, len(lengths)).astype(np.float64)


def likeness(passages: Passages, query: Query) -> Floats:
    """Match each word of the question with a passage's nearest by cosine, and average over the question.

    A word with the same stem is a full match. Informative words have longer vectors, and weigh more.
    """
    tokens, weights = passages.analysis.tokens, np.linalg.norm(query.vectors, axis=1)
    # A word's vector is the sum of its pieces', so its dot products are too.
    dots = word_vectors(tokens, tokens.vocabulary.encoder.table @ unit(query.vectors).T)
    total = np.zeros(len(passages))
    for stems, column, weight in zip(query.stems, dots.T, weights, strict=True):
        checkpoint()
        shared = passages.word_stems[:, passages.columns(stems)].sum(axis=1) / max(len(stems), 1)
        cosines = np.maximum(column / np.maximum(passages.word_norms, 1e-9), shared.clip(max=1))
        total += weight * np.maximum.reduceat(cosines[passages.words], passages.word_offsets[:-1])
    return total / max(float(weights.sum()), 1e-9)


def earliness(rows: Ints) -> Floats:
    """The log of a prior that falls with a passage's place, since pages give their main facts first."""
    prior: Floats = -np.log1p(rows)
    return prior


def _share_of_best(scores: Floats) -> Floats:
    return scores / max(float(scores.max()), 1e-9)
