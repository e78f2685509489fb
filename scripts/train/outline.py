"""Train the outline's networks: ngrams.npz, key-sentences.npz, section-phrases.npz and headings.npz.

A Wikipedia article's lead is hidden, and stands for its summary.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from scripts.harness.corpora import keyphrase_set, textbooks
from scripts.harness.summaries import articles_without_leads, points, with_lead
from scripts.train.labels import label_rows
from scripts.train.network import Example, Recipe, fit_network, save_network
from scripts.train.outline_pages import Labelled, matrix_of, summarised, viewed
from scripts.train.section_phrases import PHRASE_ARTICLES, fit_headings, fit_phrases, without_headings
from skimlight.arrays import run_starts
from skimlight.models.scorer import Network
from skimlight.outline.ngrams import ngram_features

ARTICLES = 900
NGRAMS = Recipe(
    members=1,
    width=96,
    steps=5000,
    lists_per_step=6,
    rate=0.01,
    noise=0.02,
    listwise=0,
    pointwise=1,
    decay=0.05,
)
KEY_SENTENCES = Recipe(members=4, width=24, steps=1200, lists_per_step=48, noise=0.3, pointwise=0, decay=0.3)
BEST, GOOD, PARTIAL = 1.0, 0.7, 0.2


def fit_ngrams(pages: Iterable[Labelled]) -> Network:
    examples, draw = [], np.random.default_rng(0)
    for page in pages:
        view, wanted = page.view, points(page.record["summary"])
        tokens, features = view.page.analysis.tokens, ngram_features(view.page, view.outline, view.ngrams)
        one = np.flatnonzero(run_starts(view.ngrams.ngram))
        # Most n-grams are pairs that occur once, and a sample stands for them.
        chance = np.where(features["once"], np.where(features["is_pair"], 0.15, 0.3), 0.8)
        rows = np.flatnonzero(draw.random(len(one)) < chance * min(1, 4500 / len(one)))
        counts = (1 / chance[rows] / np.mean(1 / chance[rows])).astype(np.float32)
        pairs = zip(
            tokens.word[view.ngrams.first[one[rows]]],
            tokens.word[view.ngrams.last[one[rows]]],
            features["is_pair"][rows],
            strict=True,
        )
        texts = (
            f"{tokens.spellings[a]} {tokens.spellings[b]}" if is_pair else tokens.spellings[a]
            for a, b, is_pair in pairs
        )
        labels = np.float32([bool(own := points(text)) and own <= wanted for text in texts])
        examples.append(Example(matrix_of(features, len(one))[rows], labels, page.weight, counts))
    return fit_network(examples, tuple(features), NGRAMS)


def chosen_sentences() -> dict[tuple[str, str], list[dict[tuple[int, ...], float]]]:
    """By source and page, for each labelled section: the places of its best sentences, with their grades."""
    chosen = defaultdict(list)
    for source, name, _, places in label_rows("key_sentences"):
        grades = {
            tuple(map(int, place.lstrip("~").split("."))): PARTIAL if "~" in place else GOOD if n else BEST
            for n, place in enumerate(places.split())
        }
        chosen[source, name].append(grades)
    return chosen


def read_by_a_model() -> Iterator[Labelled]:
    """With their leads, as a reader gets them."""
    sources = {
        "wikipedia": map(with_lead, articles_without_leads("dev")),
        "openstax": textbooks("dev"),
        **{name: keyphrase_set(f"{name}.dev") for name in ("semeval2010", "duc2001")},
    }
    chosen = chosen_sentences()
    pages = [
        r | {"chosen": chosen[s, r["id"]]}
        for s, own in sources.items()
        for r in own
        if (s, r["id"]) in chosen
    ]
    return viewed(pages)


def fit_key_sentences(pages: Iterable[Labelled]) -> Network:
    """A sentence that was chosen for a parent counts among those of its own section."""
    examples = []
    for page in pages:
        sentences = page.view.sentences
        spans = page.view.page.analysis.sentence_spans(sentences.numbers)
        starts = [(span.section, span.paragraph, span.start) for span in spans]
        matrix = matrix_of(sentences.features, len(starts))
        for grades in page.record["chosen"]:
            best, labels = (
                [bisect_right(starts, place) - 1 for place in grades],
                np.zeros(len(starts), np.float32),
            )
            np.maximum.at(labels, best, list(grades.values()))
            rows = np.flatnonzero(sentences.section == sentences.section[best[0]])
            examples.append(Example(matrix[rows], labels[rows]))
    return fit_network(examples, tuple(sentences.features), KEY_SENTENCES)


def train() -> None:
    save_network(fit_ngrams(summarised(ARTICLES)), "ngrams")
    save_network(fit_key_sentences(read_by_a_model()), "key-sentences")
    save_network(fit_phrases(summarised(PHRASE_ARTICLES)), "section-phrases")
    save_network(fit_headings(without_headings()), "headings")
