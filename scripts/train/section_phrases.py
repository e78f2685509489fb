"""Train the rankers of a section's phrases, on authors' terms, hidden leads and headings, and labels.

They are section-phrases.npz and headings.npz. An article's hidden lead stands for its summary.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from scripts.harness.corpora import textbooks
from scripts.harness.scores import stemmed
from scripts.harness.summaries import articles_without_leads, authors_terms
from scripts.train.labels import label_rows
from scripts.train.network import Example, Recipe, fit_network, save_network
from scripts.train.pages import LEVELS, seen
from skimlight.document import Json
from skimlight.knowledge.base import KnowledgeBase
from skimlight.models.scorer import Network, feature_matrix
from skimlight.outline.features import mention_features, mentions_of
from skimlight.page.page import Page
from skimlight.page.section_tree import section_tree
from skimlight.text.vectors import embed

PHRASE_ARTICLES = 250
PHRASES = Recipe(members=3, width=24, steps=1200, lists_per_step=48, noise=0.2, pointwise=0.3)
HEADINGS = Recipe(members=2, width=24, steps=600, lists_per_step=48, noise=0.2, pointwise=0.3)
# Against 1 for the articles' leads and headings.
_TEXTBOOKS, _CHOSEN = 2.0, 1.0
_FEWEST_WORDS = 80


class Table:
    """A page's phrases in its sections, with their features, and several ways to label them."""

    def __init__(self, record: Json, page: Page, weight: float) -> None:
        self.record, self.page, self.weight, self.outline = record, page, weight, section_tree(page.analysis)
        self.mentions = mentions_of(page, self.outline)
        self.features = mention_features(page, self.outline, self.mentions)
        self.stems = list(map(stemmed, page.analysis.texts(page.evidence.usual)))

    def among(self, forms: dict[int, set[str]]) -> np.ndarray:
        rows = zip(self.mentions.section.tolist(), self.mentions.phrase.tolist(), strict=True)
        return np.array([self.stems[phrase] in forms.get(section, ()) for section, phrase in rows])

    def marked(self) -> np.ndarray:
        trees = (range(number, end) for number, end in enumerate(self.outline.ends.tolist()))
        return self.among({tree.start: set().union(*authors_terms(self.record, tree)) for tree in trees})

    def in_lead(self) -> np.ndarray:
        """The lead uses it, it is this section's own, and it is telling."""
        features, summary = self.features, f" {stemmed(self.record['summary'])} "
        telling = np.where(features["length_1"], ((5.3 - features["zipf_rarest"]) / 1.5).clip(0.1, 0.8), 1)
        telling *= np.where(features["here_count"] > 0, 1, 0.5) * (0.3 + 0.7 * features["here_whole"])
        is_used = np.array([f" {stems} " in summary for stems in self.stems])[self.mentions.phrase]
        return features["here_share"] ** 0.9 * telling * is_used

    def like_heading(self) -> np.ndarray:
        """Nearer to its own headings than to the others. Alone, that would favour long and rare phrases."""
        page, features, mentions = self.page, self.features, self.mentions
        names = self.record.get("headings") or [section["heading"] for section in self.record["sections"]]
        trees = [", ".join(names[number:end]) for number, end in enumerate(self.outline.ends)]
        likeness = page.evidence.vectors @ embed(trees, page.analysis.language).T
        ahead = (likeness - likeness.mean(axis=1, keepdims=True))[mentions.phrase, mentions.section]
        recurs = np.select([features["here_count"] > 1, features["here_count"] > 0], [1, 0.7], 0.2)
        is_term = np.where((features["length"] <= 2) | (features["index_title"] > 0), 1, 0.3)
        reads = recurs * is_term * (0.2 + 0.8 * features["here_whole"]) * features["here_share"] ** 0.6
        return ((ahead - 0.05) / 0.35).clip(0, 1) ** 1.3 * reads

    def examples(self, labels: np.ndarray, weight: float) -> list[Example]:
        """A list for each section that has something to find. A sample stands for the unlikely phrases."""
        features, labels = self.features, labels.clip(0, 1).astype(np.float32)
        likely = (labels > 0.02) | (features["to_learn_rank"] < np.log(30)) | (features["here_count"] > 0)
        chance = np.where(likely, 1, 0.15).astype(np.float32)
        kept = np.random.default_rng(0).random(len(labels)) < chance
        matrix = feature_matrix(features, tuple(features), len(labels))
        sections = np.flatnonzero(self.outline.words >= _FEWEST_WORDS)
        lists = [np.flatnonzero(kept & (self.mentions.section == section)) for section in sections]
        lists = [rows for rows in lists if labels[rows].sum() >= 0.5]
        return [Example(matrix[rows], labels[rows], weight / len(lists), 1 / chance[rows]) for rows in lists]


def tables(records: list[Json]) -> Iterator[Table]:
    """Each page is seen at one level of knowledge. Each book counts the same, and the weights add up to 1."""
    books = Counter(record.get("book") for record in records)
    for number, record in enumerate(records):
        for own in seen(record, (list(LEVELS)[number % len(LEVELS)],)):
            page = Page(own.analysis, KnowledgeBase(), own.evidence)
            yield Table(record, page, 1 / books[record.get("book")] / len(books))


def chosen_phrases() -> dict[str, dict[int, set[str]]]:
    chosen = defaultdict(dict)
    for title, section, phrases in label_rows("section_phrases"):
        chosen[title][int(section)] = set(map(stemmed, phrases.split("; ")))
    return dict(chosen)


def fit_phrases(articles: list[Json], modules: list[Json]) -> Network:
    examples, chosen = [], chosen_phrases()
    for table in tables(articles):
        examples += table.examples(table.in_lead() + table.like_heading() / 2, table.weight)
        examples += table.examples(table.among(chosen.get(table.record["title"], {})), _CHOSEN / len(chosen))
    for table in tables(modules):
        examples += table.examples(table.marked(), _TEXTBOOKS * table.weight)
    return fit_network(examples, tuple(table.features), PHRASES)


def without_headings(article: Json) -> Json:
    return article | {
        "headings": [section["heading"] for section in article["sections"]],
        "sections": [section | {"heading": ""} for section in article["sections"]],
    }


def fit_headings(articles: list[Json]) -> Network:
    examples = []
    for table in tables(list(map(without_headings, articles))):
        examples += table.examples(table.like_heading(), table.weight)
    return fit_network(examples, tuple(table.features), HEADINGS)


def train() -> None:
    articles = articles_without_leads("dev")[:PHRASE_ARTICLES]
    modules = [module for module in textbooks("dev") if module["summary"]]
    save_network(fit_phrases(articles, modules), "section-phrases")
    save_network(fit_headings(articles), "headings")
