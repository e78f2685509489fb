"""Refit affinity.npz: how likely a passage is to mention an article's subject, by their other words.

Its examples are the places where one article names another by a title that nothing else shares.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from scripts.harness import mentions
from scripts.harness.corpora import BUILD, DATA, paragraphs_of, records
from skimlight.arrays import batches, offsets_of, sum_rows, unit
from skimlight.dictionary.wordnet import nltk_copy, reader_of
from skimlight.document.article import unqualified
from skimlight.languages.english.language import ENGLISH
from skimlight.models.weights import FOLDER
from skimlight.text.tokens import tokenize
from skimlight.text.vectors import embed, word_vectors
from skimlight.text.words import CONTENT

USES_AN_ARTICLE, PARAGRAPHS_READ, ORDINARY_ZIPF = 4, 24, 3.8
TOPICS, HIDDEN, EPOCHS, BATCH, SHARPNESS, DAMPING = 128, 512, 4, 512, 14, 16
TANGIBLE = ("animal", "artifact", "body", "food", "object", "person", "plant", "substance")
_WORD = re.compile(r"[\w'-]+")


class Pair(NamedTuple):
    title: str
    passage: str
    opening: str


def pairs() -> Iterator[Pair]:
    """No page that lookup is fitted or scored on gives a passage."""
    shards = sorted((DATA / "wikipedia").glob("articles-*.jsonl.xz"))
    articles = {r["title"]: paragraphs_of(r)[:PARAGRAPHS_READ] for shard in shards for r in records(shard)}
    names = Counter(unqualified(title).lower() for title in articles)
    titles = {title.lower(): title for title in articles if names[title.lower()] == 1 and _is_plain(title)}
    held_out, draw, used = mentions.source_pages(), random.Random(0), Counter[str]()
    texts = [(title, text) for title, own in articles.items() if title not in held_out for text in own]
    for source, text in draw.sample(texts, len(texts)):
        for title, place in _named_in(text, titles):
            if title != source and used[title] < USES_AN_ARTICLE:
                used[title] += 1
                reach = draw.choice((70, 100, 100, 200, 500))
                opening = " ".join(articles[title])[: draw.choice((150, 400, 2000, 2000))]
                yield Pair(title, text[max(place - reach, 0) : place + len(title) + reach], opening)


def _is_plain(title: str) -> bool:
    """An ordinary word has senses besides its article's."""
    return " " in title or ENGLISH.entry_of(title.lower()).zipf < ORDINARY_ZIPF


def _named_in(text: str, titles: dict[str, str]) -> Iterator[tuple[str, int]]:
    found, row = list(_WORD.finditer(text)), 0
    words = [word[0].lower() for word in found]
    while row < len(words):
        for length in (3, 2, 1):
            if title := titles.get(" ".join(words[row : row + length])):
                yield title, found[row].start()
                break
        row += length


def vectors(texts: Sequence[str], titles: Sequence[str]) -> np.ndarray:
    """Each text's unit vector, less the words of its title."""
    parts = []
    for batch in batches(len(texts), 2000):
        tokens, own = (tokenize(some[batch], ENGLISH) for some in (texts, titles))
        placed, own_placed = (some.keys + some.block.astype(np.uint64) for some in (tokens, own))
        kept = tokens.has(CONTENT) & ~np.isin(placed, own_placed)
        sums = sum_rows(word_vectors(tokens), tokens.word[kept], offsets_of(kept)[tokens.block_offsets])
        parts.append(unit(sums))
    return np.concatenate(parts)


def fit_topics(passages: np.ndarray, openings: np.ndarray) -> dict[str, np.ndarray]:
    """Each passage must pick its article out of a batch (InfoNCE; van den Oord et al., 2018)."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    first, second = torch.tensor(passages), torch.tensor(openings)
    weights = {
        "direct": torch.linalg.svd(first.T @ second)[0][:, :TOPICS].clone(),
        "hidden": torch.randn(first.shape[1], HIDDEN),
        "hidden_bias": torch.zeros(HIDDEN),
        "output": torch.zeros(HIDDEN, TOPICS),
    }
    direct, hidden, bias, output = (values.requires_grad_() for values in weights.values())

    def topics(rows: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.normalize(rows @ direct + (rows @ hidden + bias).relu() @ output / DAMPING)

    steps = len(first) // BATCH
    optimiser = torch.optim.AdamW(
        [{"params": [direct, output, bias]}, {"params": [hidden]}], weight_decay=0.05
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [0.004, 0.04], EPOCHS * steps, pct_start=0.1)
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(first))[: steps * BATCH].view(steps, BATCH):
            logits = SHARPNESS * topics(first[rows]) @ topics(second[rows]).T
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(logits, torch.arange(BATCH)).backward()
            optimiser.step()
            schedule.step()
    return {
        name: values.detach().numpy() for name, values in (weights | {"output": output / DAMPING}).items()
    }


def fit_concreteness() -> np.ndarray:
    """From the kinds that WordNet's makers sorted its nouns into."""
    nouns = list(reader_of(nltk_copy(BUILD)).all_synsets("n"))[::3]
    glosses = embed([noun.definition() for noun in nouns], ENGLISH)
    is_tangible = [noun.lexname().removeprefix("noun.") in TANGIBLE for noun in nouns]
    return LogisticRegression(C=0.3).fit(glosses, is_tangible).coef_[0]


def save(weights: dict[str, np.ndarray]) -> None:
    np.savez(FOLDER / "affinity.npz", **{name: values.astype(np.float16) for name, values in weights.items()})


def train() -> None:
    titles, passages, openings = zip(*pairs(), strict=True)
    save(fit_topics(vectors(passages, titles), vectors(openings, titles)) | {"concrete": fit_concreteness()})
