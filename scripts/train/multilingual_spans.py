"""Train multilingual-spans.npz. It sees only word classes, so what it learns from English carries over.

The English sentences are put into other languages' word orders, and those languages' articles add their own
first sentences.
"""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from scripts.harness.corpora import paragraphs_of
from scripts.harness.languages import TRANSLATED_BOOKS, foreign_articles
from scripts.train.english_config import multilingual_language
from scripts.train.span_sentences import Sentence, all_sentences, article_sentences
from scripts.train.spans import fit
from skimlight.languages.multilingual.config import CLASSES, MARK, SMALL_WORD
from skimlight.models.weights import FOLDER

WITHOUT_ARTICLES, DASH_FOR_IS, NAMED_AFTER, GENITIVE = 0.4, 0.15, 0.3, 0.5
ARTICLES = [SMALL_WORD["the"], SMALL_WORD["a"]]


def reworded(sentence: Sentence, draw: random.Random) -> Sentence:
    """Imitate other languages at random: no articles, a dash for "is", or "called" after the term."""
    tokens, runs = sentence.tokens.copy(), sentence.runs.copy()
    word, kept = tokens[:, 0], np.ones(len(tokens), bool)
    if draw.random() < WITHOUT_ARTICLES:
        kept = ~np.isin(word, ARTICLES + [SMALL_WORD["of"]] * (draw.random() < GENITIVE))
        # The word after an opening article now opens the sentence.
        tokens[1:, 4] |= tokens[:-1, 4] * ~kept[:-1]
    if draw.random() < DASH_FOR_IS:
        for first, length, _ in runs[sentence.labels[:, 1, 0] > 0]:
            place = word[first + length : first + length + 1]
            place[place == SMALL_WORD["is"]] = MARK["-"]
    order = np.arange(len(tokens))
    if draw.random() < NAMED_AFTER:
        for first, length, _ in runs[sentence.labels[:, 0, 0] > 0][:1]:
            for place in np.flatnonzero(word[max(first - 3, 0) : first] == SMALL_WORD["called"])[:1]:
                called = max(first - 3, 0) + place
                word[called], order = SMALL_WORD["named"], np.insert(order, first + length, called)
                order = np.delete(order, called)
    order = order[kept[order]]
    position = np.full(len(tokens), -1)
    position[order] = np.arange(len(order))
    first, last = position[runs[:, 0]], position[runs[:, 0] + runs[:, 1] - 1]
    whole = (first >= 0) & (last >= first)
    runs[:, 0], runs[:, 1] = first, (last - first + 1).clip(1, runs[:, 1])
    return replace(sentence, tokens=tokens[order], runs=runs[whole], labels=sentence.labels[whole])


def foreign_openings(draw: random.Random) -> Iterator[Sentence]:
    for code in ("de", "fr", "nl", "pl", "pt", "zh"):
        for record in foreign_articles(code):
            paragraphs = paragraphs_of(record) + record.get("excerpts", [])
            if len(paragraphs) > 1:
                page = record | {"sections": [{"paragraphs": paragraphs}]}
                yield from article_sentences(page, draw, multilingual_language(code))


def train() -> None:
    english, draw = multilingual_language("en"), random.Random(0)
    sentences = [reworded(sentence, draw) for sentence in all_sentences(english, TRANSLATED_BOOKS)]
    sentences = [s for s in (*sentences, *foreign_openings(draw)) if len(s.runs)]
    np.savez(FOLDER / "multilingual-spans.npz", **fit(sentences, english, CLASSES, None))
