"""Turn labelled pages into lists of candidates to rank."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from scripts.harness.indexes import knowledge
from scripts.harness.scores import gold_labels
from scripts.train.network import Example
from scripts.train.news_topics import news_topics
from scripts.train.textbook_marks import BOOK_FOLDS, FOLD_MODELS
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import feature_matrix
from skimlight.page.candidates import Candidates, as_candidates, whole_terms
from skimlight.page.evidence import Evidence, gather_evidence
from skimlight.page.span_model import Weights
from skimlight.text.analysis import Analysis, analyse

# Each page is seen with the full index, with a small one and with none, so one network serves all three.
LEVELS = {"shared": 0.4, "simple": 0.35, "none": 0.25}
FOLDS = 5
# A reader minds a junk mark more than one that is merely not needed.
_JUNK_WEIGHT = 12


@dataclass(frozen=True, eq=False)
class Seen:
    """One page, analysed with one level of index."""

    record: Json
    level: str
    analysis: Analysis
    evidence: Evidence
    texts: list[str]

    def labels(self, gold: list[list[str]]) -> np.ndarray:
        return gold_labels({"gold": gold}, self.texts)


@cache
def _fold_model(fold: int) -> Weights:
    with np.load(FOLD_MODELS / f"{fold}.npz") as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def pool_of(record: Json) -> tuple[Analysis, Candidates]:
    """Find a page's candidates. A dev textbook is read by a span model that was trained without it."""
    analysis = analyse(parse_document(record), ENGLISH)
    model = _fold_model(BOOK_FOLDS[record["book"]]) if record.get("book") in BOOK_FOLDS else None
    return analysis, as_candidates(analysis, analysis.candidates(), model)


def seen(record: Json, levels: tuple[str, ...] = tuple(LEVELS)) -> Iterator[Seen]:
    analysis, pool = pool_of(record)
    for level in levels:
        index = knowledge(level).without(record["title"])
        if evidence := gather_evidence(analysis, index, whole_terms(analysis, index, pool)):
            yield Seen(record, level, analysis, evidence, analysis.texts(evidence.usual))


def fold_of(record: Json) -> int:
    """A textbook's sections share a fold, and so do the news articles on one story."""
    name = str(record.get("id", record["title"]))
    return BOOK_FOLDS.get(record.get("book"), news_topics().get(name, zlib.crc32(name.encode())) % FOLDS)


def example_of(page: Seen, labels: np.ndarray, weight: float, minds_junk: bool = False) -> Example:
    """Make a page's list. Most candidates are plainly wrong, so those are sampled and weighted up."""
    features = page.evidence.features
    matrix = feature_matrix(features, tuple(features), len(labels))
    telling = (labels > 0) | (features["in_first_200"] > 0) | (features["span_best"] > -6)
    chance = np.where(telling, 1, (50 / np.exp(features["salience_rank"])).clip(0.05, 1))
    is_junk = (page.labels(page.record["junk"]) > labels) if minds_junk and page.record["junk"] else False
    kept = (np.random.default_rng(len(labels)).random(len(labels)) < chance) | is_junk
    stands_for = np.where(is_junk, _JUNK_WEIGHT, 1 / chance).astype(np.float32)
    return Example(
        matrix[kept], labels[kept], weight * LEVELS[page.level], stands_for[kept], fold_of(page.record)
    )
