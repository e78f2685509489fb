"""Refit points.npz, gist.npz and sections.npz to the summaries and terms that people wrote.

A Wikipedia article's lead is hidden, and stands for its summary. Fit study.npz and terms.npz first.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from harness.corpora import keyphrase_set, textbooks
from harness.scores import gold_labels, stemmed
from harness.summaries import articles_without_leads, authors_terms, is_used_by, points, with_lead
from scripts.fit.network import Example, Recipe, fit_network, save_network
from scripts.fit.pages import LEVELS, seen
from scripts.fit.sources import model_labelled
from skimlight.arrays import run_starts
from skimlight.document import Json
from skimlight.knowledge.base import KnowledgeBase
from skimlight.models.scorer import Features, Network, feature_matrix
from skimlight.page.page import Page
from skimlight.sections.claims import claims_of
from skimlight.sections.features import mention_features, mentions_of
from skimlight.sections.points import point_features
from skimlight.sections.view import PageView

ARTICLES = 600
POINTS = Recipe(
    members=1,
    width=96,
    steps=4000,
    lists_per_step=6,
    rate=0.01,
    noise=0.02,
    listwise=0,
    pointwise=1,
    decay=0.05,
)
GIST = Recipe(members=4, width=8, steps=300, lists_per_step=32, noise=0.6, pointwise=0, decay=1.0)
PHRASES = Recipe(members=3, width=24, steps=700, lists_per_step=48, noise=0.2, pointwise=0.3)


@dataclass(frozen=True, eq=False)
class Labelled:
    record: Json
    view: PageView
    weight: float


def _viewed(records: list[Json], share: float) -> Iterator[Labelled]:
    """Each page is seen at one level of knowledge, and each book counts the same."""
    books = [record.get("book") for record in records]
    for number, record in enumerate(records):
        for page in seen(record, (list(LEVELS)[number % len(LEVELS)],)):
            view = PageView(Page(page.analysis, KnowledgeBase(), page.evidence))
            yield Labelled(record, view, share / books.count(record.get("book")) / len(set(books)))


@cache
def summarised() -> list[Labelled]:
    modules = [module for module in textbooks("dev") if module["summary"]]
    return [*_viewed(articles_without_leads("dev")[:ARTICLES], 1), *_viewed(modules, 1)]


def _matrix(features: Features, count: int) -> np.ndarray:
    return feature_matrix(features, tuple(features), count)


def fit_points(pages: Iterable[Labelled]) -> Network:
    examples, draw = [], np.random.default_rng(0)
    for page in pages:
        view, wanted = page.view, points(page.record["summary"])
        tokens, features = view.page.analysis.tokens, point_features(view.page, view.outline, view.points)
        one = np.flatnonzero(run_starts(view.points.point))
        # Most points are pairs that occur once, and a sample stands for them.
        chance = np.where(features["once"], np.where(features["is_pair"], 0.15, 0.3), 0.8)
        rows = np.flatnonzero(draw.random(len(one)) < chance * min(1, 4500 / len(one)))
        counts = (1 / chance[rows] / np.mean(1 / chance[rows])).astype(np.float32)
        pairs = zip(
            tokens.word[view.points.first[one[rows]]],
            tokens.word[view.points.last[one[rows]]],
            features["is_pair"][rows],
            strict=True,
        )
        texts = (
            f"{tokens.spellings[a]} {tokens.spellings[b]}" if is_pair else tokens.spellings[a]
            for a, b, is_pair in pairs
        )
        labels = np.float32([bool(own := points(text)) and own <= wanted for text in texts])
        examples.append(Example(_matrix(features, len(one))[rows], labels, page.weight, counts))
    return fit_network(examples, tuple(features), POINTS)


def chosen_sentences() -> dict[tuple[str, str], dict[int, list[tuple[int, ...]]]]:
    """By source and page, and then by section: the places of its best sentences."""
    chosen = defaultdict(dict)
    for line in Path(__file__).with_name("key_sentences.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            source, name, section, places = line.split(" | ")
            chosen[source, name][int(section)] = [tuple(map(int, p.split("."))) for p in places.split()]
    return chosen


def read_by_a_model() -> list[Labelled]:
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
    return list(_viewed(pages, 1))


def fit_gist(pages: Iterable[Labelled]) -> Network:
    examples = []
    for page in pages:
        sentences, claims = page.view.sentences, claims_of(page.view.sentences, page.view.outline)
        starts = [
            (s.section, s.paragraph, s.start)
            for s in page.view.page.analysis.sentence_spans(sentences.numbers)
        ]
        matrix = _matrix(claims.features, len(claims.section))
        for section, places in page.record["chosen"].items():
            rows, best = claims.section == section, [bisect_right(starts, place) - 1 for place in places]
            labels = np.isin(claims.sentence[rows], best) / 2 + (claims.sentence[rows] == best[0]) / 2
            examples.append(Example(matrix[rows], labels.astype(np.float32)))
    return fit_network(examples, tuple(claims.features), GIST)


def _phrase_labels(
    record: Json, view: PageView, section: np.ndarray, texts: list[str], features: Features
) -> np.ndarray:
    """An author marked it here. Or the lead uses it, it is this section's own, and it is telling."""
    if "book" in record:
        trees = {number: range(number, view.outline.ends[number]) for number in np.unique(section).tolist()}
        marked = {number: set().union(*authors_terms(record, tree)) for number, tree in trees.items()}
        return np.array([stemmed(t) in marked[n] for t, n in zip(texts, section.tolist(), strict=True)])
    own = features["here_share"] ** 1.2
    if "summary" not in record:
        return own * gold_labels(record, texts)
    telling = np.where(features["length_1"], ((5.3 - features["zipf_rarest"]) / 1.5).clip(0.1, 0.8), 1)
    telling *= np.where(features["here_count"] > 0, 1, 0.5) * (0.3 + 0.7 * features["here_whole"])
    summary = stemmed(record["summary"])
    return own * telling * np.array([is_used_by(text, summary) for text in texts])


def phrase_examples(page: Labelled) -> tuple[tuple[str, ...], list[Example]]:
    view, evidence = page.view, page.view.page.evidence
    mentions = mentions_of(view.page.analysis, evidence, view.outline)
    features = mention_features(view.page, view.outline, mentions, view.points, view.point_chances)
    texts = view.page.analysis.texts(evidence.usual[mentions.phrase])
    labels = _phrase_labels(page.record, view, mentions.section, texts, features).astype(np.float32)
    matrix, lists = _matrix(features, len(labels)), []
    likely = (labels > 0) | (features["to_learn_rank"] < np.log(30)) | (features["here_count"] > 0)
    chance = np.where(likely, 1, 0.15).astype(np.float32)
    kept = np.random.default_rng(0).random(len(labels)) < chance
    for section in np.flatnonzero(view.outline.words >= 80):
        if labels[rows := np.flatnonzero(kept & (mentions.section == section))].sum() >= 0.5:
            lists.append(rows)
    return tuple(features), [
        Example(matrix[r], labels[r], page.weight / len(lists), 1 / chance[r]) for r in lists
    ]


def fit_phrases(pages: Iterable[Labelled]) -> Network:
    found = list(map(phrase_examples, pages))
    return fit_network([example for _, own in found for example in own], found[0][0], PHRASES)


def worth_marking() -> list[Labelled]:
    """Without their leads, as the other articles are."""
    pages = [r | {"sections": r["sections"][1:]} for r in model_labelled() if len(r["sections"]) > 4]
    return list(_viewed(pages, 0.4))


if __name__ == "__main__":
    save_network(fit_points(summarised()), "points")
    save_network(fit_gist(read_by_a_model()), "gist")
    save_network(fit_phrases(summarised() + worth_marking()), "sections")
