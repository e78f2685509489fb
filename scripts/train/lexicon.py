"""Write lexicon.tsv (the commonest words on Wikipedia) and centre.npz (its mean direction).

Stored indexes hold vectors that were made with both files, so neither may change.
"""

import math
from collections import Counter
from itertools import islice, pairwise

import numpy as np

from scripts.harness.corpora import fitting_articles, paragraphs_of
from skimlight.arrays import unit
from skimlight.languages.english.language import ENGLISH
from skimlight.languages.english.words import LEXICON_FILE
from skimlight.models.encoder import WordLlama
from skimlight.models.weights import FOLDER
from skimlight.text.spelling import unaccented
from skimlight.text.tokens import tokenize
from skimlight.text.vectors import block_vectors, word_vectors

SIZE = 60_000
PARAGRAPHS_PER_ARTICLE = 10


def write_lexicon() -> None:
    anywhere: Counter[str] = Counter()
    opening: Counter[str] = Counter()
    for record in fitting_articles():
        tokens = ENGLISH.token_texts(" . ".join(["", *paragraphs_of(record)[:PARAGRAPHS_PER_ARTICLE]]))
        anywhere.update(tokens)
        opening.update(token for before, token in pairwise(tokens) if before == ".")
    uses: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    in_lower_case: Counter[str] = Counter()
    for token, count in anywhere.items():
        word = unaccented(token).lower()
        if word and word.isascii() and word.isprintable() and " " not in word and not word[0].isdigit():
            uses[word] += count
            inside[word] += count - opening[token]
            in_lower_case[word] += (count - opening[token]) * (token == token.lower())
    total = uses.total()
    lines = (
        f"{word}\t{math.log10(count / total * 1e9):.1f}\t{in_lower_case[word] / max(inside[word], 1):.2g}\n"
        for word, count in uses.most_common(SIZE)
    )
    LEXICON_FILE.write_text("".join(lines), "utf-8", newline="\n")


def write_centre() -> None:
    articles = islice(fitting_articles(), 0, 6000, 3)
    tokens = tokenize(
        [paragraph for record in articles for paragraph in paragraphs_of(record)[::10]], ENGLISH
    )
    paragraphs = unit(block_vectors(tokens, word_vectors(tokens, WordLlama().uncentred())))
    np.savez(FOLDER / "centre.npz", direction=unit(paragraphs.mean(axis=0)))


def train() -> None:
    write_lexicon()
    write_centre()
