"""Static vectors of words, and of runs of words."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, Ints, Rows, batches, offsets_of, sum_rows, unit
from skimlight.text.candidates import Runs
from skimlight.text.tokens import Tokens, tokenize
from skimlight.text.vocabulary import Vocabulary
from skimlight.text.words import CONTENT

ROWS_AT_ONCE = 2**14
"""A vector takes a kilobyte, and a million Chinese characters have 200,000 distinct phrases."""


def word_vectors(tokens: Tokens, table: Floats | None = None) -> Floats:
    """Return a vector per distinct word. Informative words have longer ones; stop words have zeros."""
    pieces = tokens.words["pieces"]
    used, table = pieces > 0, tokens.vocabulary.encoder.table if table is None else table
    return sum_rows(table, pieces[used].astype(np.int64), offsets_of(used.sum(axis=1)))


def piece_sums(tokens: Tokens, words: Ints, offsets: Ints) -> Floats:
    """The summed vectors of each group of words, without a table of the words' own."""
    pieces = tokens.words["pieces"][words]
    used, table = pieces > 0, tokens.vocabulary.encoder.table
    return sum_rows(table, pieces[used].astype(np.int64), offsets_of(used.sum(axis=1))[offsets])


def directions(vectors_of: Callable[[Runs], Floats], runs: Runs) -> tuple[Rows, Floats]:
    """Each run's unit vector, and its length before scaling. Very many are computed on use, and not kept."""
    lengths = np.empty(len(runs), np.float32)
    for batch in batches(len(runs), ROWS_AT_ONCE):
        sums = vectors_of(runs[batch])
        lengths[batch] = np.sqrt(np.vecdot(sums, sums))
    return unit(sums) if len(runs) <= ROWS_AT_ONCE else _Directions(vectors_of, runs), lengths


@dataclass(frozen=True, eq=False)
class _Directions:
    vectors_of: Callable[[Runs], Floats]
    runs: Runs

    def __getitem__(self, rows: Ints | slice, /) -> Floats:
        return unit(self.vectors_of(self.runs[rows]))

    def __matmul__(self, other: Floats, /) -> Floats:
        return np.concatenate([self[batch] @ other for batch in batches(len(self.runs), ROWS_AT_ONCE)])


def block_vectors(tokens: Tokens, vectors: Floats) -> Floats:
    content = tokens.has(CONTENT)
    return sum_rows(vectors, tokens.word[content], offsets_of(content)[tokens.block_offsets])


def embed(texts: list[str], vocabulary: Vocabulary) -> Floats:
    """A unit vector for each text."""
    tokens = tokenize(texts, vocabulary)
    return unit(block_vectors(tokens, word_vectors(tokens)))
