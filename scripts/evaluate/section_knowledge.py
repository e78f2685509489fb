"""Print what CTI, the index and each of the second paper's measures are worth to a section's phrases.

Each row refits the phrase network on a third of its usual pages, and takes its best five in each main
section. The networks that feed it stay as they are.
"""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from scripts.evaluate.paper_phrases import ARTICLES, MEASURES, SHOWN, shares, tally
from scripts.evaluate.tables import print_header, print_row
from scripts.harness.corpora import textbooks
from scripts.harness.indexes import knowledge
from scripts.harness.summaries import articles_without_leads, main_sections
from scripts.train.network import Example, fit_network
from scripts.train.outline_pages import Labelled
from scripts.train.pages import ablated, seen
from scripts.train.section_phrases import PHRASE_ARTICLES, PHRASES, Table
from skimlight.arrays import best_first
from skimlight.document import Json
from skimlight.models.scorer import Features, Network
from skimlight.outline.view import PageView
from skimlight.page.page import Page
from skimlight.papers.phrases.gauge import Gauge
from skimlight.papers.phrases.measures import MEASURES as FOUR

RECIPE = replace(PHRASES, members=2, steps=400, lists_per_step=32)
ROWS = {
    "With CTI and the index": ("measure_",),
    "Without CTI": ("measure_", "cti_"),
    "Without the index": ("measure_", "index_"),
    "With neither": ("measure_", "cti_", "index_"),
    **{f"Adding {name}": tuple(f"measure_{other}" for other in FOUR if other != name) for name in FOUR},
    "Adding all four": (),
}


@dataclass(frozen=True, eq=False)
class Offered:
    """The phrases of one main section of a test page."""

    record: Json
    tree: range
    texts: list[str]
    features: Features


def table_of(record: Json, level: str) -> Table:
    [found] = seen(record, (level,))
    page = Page(found.analysis, knowledge(level).without(record["title"]), found.evidence)
    table = Table(Labelled(record, PageView(page), 1))
    mentions = table.mentions
    runs = page.evidence.phrases.uses[mentions.uses[mentions.offsets[:-1]]]
    measured = Gauge(page).measures(mentions.section, runs) if level == "shared" else np.zeros((len(runs), 4))
    # Phraseness and potentialness span orders of magnitude.
    measured[:, [0, 3]] = np.log(measured[:, [0, 3]] + 1e-5)
    table.features = {**table.features, **{f"measure_{n}": v for n, v in zip(FOUR, measured.T, strict=True)}}
    return table


def examples_at(level: str) -> tuple[tuple[str, ...], list[Example]]:
    examples = []
    for record in articles_without_leads("dev")[: PHRASE_ARTICLES // 3] + textbooks("dev")[::3]:
        table = table_of(record, level)
        labels = table.marked() if "book" in record else table.in_lead() + table.like_heading() / 2
        examples += table.examples(labels, 1)
    return tuple(table.features), examples


def offered_at(level: str) -> list[Offered]:
    offered = []
    for record in articles_without_leads("test")[:ARTICLES] + textbooks("test")[::2]:
        table = table_of(record, level)
        page, mentions = table.view.page, table.mentions
        for tree in main_sections(page.analysis.document):
            rows = np.flatnonzero(mentions.section == tree.start)
            features = {n: np.broadcast_to(v, len(mentions.phrase))[rows] for n, v in table.features.items()}
            texts = page.analysis.texts(page.evidence.usual[mentions.phrase[rows]])
            offered.append(Offered(record, tree, texts, features))
    return offered


def scored(network: Network, offered: list[Offered]) -> tuple[float, float]:
    total = Counter[str]()
    for one in offered:
        best = best_first(network.logits(one.features, len(one.texts)))[:SHOWN]
        total += tally(one.record, one.tree, [one.texts[row] for row in best])
    return shares(total)


def main() -> None:
    pages = {level: (*examples_at(level), offered_at(level)) for level in ("shared", "none")}
    print_header("", *MEASURES)
    rows = [(label, without, 0) for label, without in ROWS.items()]
    for label, without, seed in [*rows, ("The first row from another seed", rows[0][1], 1)]:
        names, examples, offered = pages["none" if "index_" in without else "shared"]
        names, examples = ablated(names, examples, without)
        print_row(label, *scored(fit_network(examples, names, replace(RECIPE, seed=seed)), offered))


if __name__ == "__main__":
    main()
