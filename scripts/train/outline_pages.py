"""The dev pages that the outline is fitted on. They are analysed afresh for each fit, to spare memory."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from scripts.harness.corpora import textbooks
from scripts.harness.summaries import articles_without_leads
from scripts.train.pages import LEVELS, seen
from skimlight.document import Json
from skimlight.knowledge.base import KnowledgeBase
from skimlight.models.scorer import Features, feature_matrix
from skimlight.outline.view import PageView
from skimlight.page.page import Page


@dataclass(frozen=True, eq=False)
class Labelled:
    record: Json
    view: PageView
    weight: float


def viewed(records: list[Json]) -> Iterator[Labelled]:
    """Each page is seen at one level of knowledge. Each book counts the same, and the weights add up to 1."""
    books = Counter(record.get("book") for record in records)
    for number, record in enumerate(records):
        for page in seen(record, (list(LEVELS)[number % len(LEVELS)],)):
            view = PageView(Page(page.analysis, KnowledgeBase(), page.evidence))
            yield Labelled(record, view, 1 / books[record.get("book")] / len(books))


def summarised(articles: int) -> Iterator[Labelled]:
    yield from viewed(articles_without_leads("dev")[:articles])
    yield from viewed([module for module in textbooks("dev") if module["summary"]])


def matrix_of(features: Features, count: int) -> np.ndarray:
    return feature_matrix(features, tuple(features), count)
