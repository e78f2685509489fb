"""Static vectors of words, and of runs of words."""

from functools import cache

import numpy as np

from skimlight.arrays import Floats, Ints, Records, load_weights, offsets_of, ranges, sum_rows, unit
from skimlight.text.pieces import piece_vectors
from skimlight.text.tokens import Tokens, tokenize
from skimlight.text.words import CONTENT


@cache
def _centred_pieces() -> Floats:
    """Without the direction that all English text shares, unrelated texts have a cosine near 0."""
    pieces, common = piece_vectors(), load_weights("centre.npz")["direction"]
    pieces -= np.outer(pieces @ common, common)
    return pieces


def word_vectors(words: Records, pieces: Floats | None = None) -> Floats:
    """One row a word. A longer vector marks a word that says more; stop words have none."""
    used = words["pieces"] > 0
    table = _centred_pieces() if pieces is None else pieces
    return sum_rows(table, words["pieces"][used].astype(np.int64), offsets_of(used.sum(axis=1)))


def run_vectors(tokens: Tokens, vectors: Floats, firsts: Ints, stops: Ints) -> Floats:
    """The summed word vectors of each run of tokens."""
    lengths = stops - firsts
    return sum_rows(vectors, tokens.word[ranges(firsts, lengths)], offsets_of(lengths))


def block_vectors(tokens: Tokens, vectors: Floats) -> Floats:
    content = tokens.has(CONTENT)
    return sum_rows(vectors, tokens.word[content], offsets_of(content)[tokens.block_offsets])


def embed(texts: list[str]) -> Floats:
    """A unit vector for each text."""
    tokens = tokenize(texts)
    return unit(block_vectors(tokens, word_vectors(tokens.words)))
