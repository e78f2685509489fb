"""Static vectors of words, and of runs of words."""

import numpy as np

from skimlight.arrays import Floats, Ints, offsets_of, ranges, sum_rows, unit
from skimlight.text.tokens import Tokens, tokenize
from skimlight.text.vocabulary import Vocabulary
from skimlight.text.words import CONTENT


def word_vectors(tokens: Tokens, table: Floats | None = None) -> Floats:
    """Return a vector per distinct word. Informative words have longer ones; stop words have zeros."""
    pieces = tokens.words["pieces"]
    used, table = pieces > 0, tokens.vocabulary.encoder.table if table is None else table
    return sum_rows(table, pieces[used].astype(np.int64), offsets_of(used.sum(axis=1)))


def run_vectors(tokens: Tokens, vectors: Floats, firsts: Ints, stops: Ints) -> Floats:
    """The summed word vectors of each run of tokens."""
    lengths = stops - firsts
    return sum_rows(vectors, tokens.word[ranges(firsts, lengths)], offsets_of(lengths))


def block_vectors(tokens: Tokens, vectors: Floats) -> Floats:
    content = tokens.has(CONTENT)
    return sum_rows(vectors, tokens.word[content], offsets_of(content)[tokens.block_offsets])


def embed(texts: list[str], vocabulary: Vocabulary) -> Floats:
    """A unit vector for each text."""
    tokens = tokenize(texts, vocabulary)
    return unit(block_vectors(tokens, word_vectors(tokens)))
