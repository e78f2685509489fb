"""Labelled pages as lists to rank. Each is analysed once, for all rankers and levels of knowledge."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from scripts.harness.corpora import BUILD
from scripts.harness.indexes import knowledge
from scripts.harness.scores import gold_labels
from scripts.train.network import Example
from scripts.train.textbook_marks import BOOK_FOLDS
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
_JUNK_COUNTS_FOR = 12
# These tell whether a term is being explained, which is no help in saying what a page is about.
FOR_STUDY_ONLY = ("cti_entrance", "cti_sense", "cti_first_over_page", "cti_beyond_own", "cti_own_cosine")


@dataclass(frozen=True, eq=False)
class Seen:
    """One page at one level."""

    record: Json
    level: str
    analysis: Analysis
    evidence: Evidence
    texts: list[str]

    def labels(self, gold: list[list[str]]) -> np.ndarray:
        return gold_labels({"gold": gold}, self.texts)


@cache
def _unseen_wording(fold: int) -> Weights:
    with np.load(BUILD / f"wording-{fold}.npz") as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def pool_of(record: Json) -> tuple[Analysis, Candidates]:
    """A dev textbook's wording is read by a network that was fitted without it."""
    analysis = analyse(parse_document(record), ENGLISH)
    wording = _unseen_wording(BOOK_FOLDS[record["book"]]) if record.get("book") in BOOK_FOLDS else None
    return analysis, as_candidates(analysis, analysis.candidates(), wording)


def seen(record: Json, levels: tuple[str, ...] = tuple(LEVELS)) -> Iterator[Seen]:
    analysis, pool = pool_of(record)
    for level in levels:
        index = knowledge(level).without(record["title"])
        if evidence := gather_evidence(analysis, index, whole_terms(analysis, index, pool)):
            yield Seen(record, level, analysis, evidence, analysis.texts(evidence.usual))


def fold_of(record: Json) -> int:
    return BOOK_FOLDS.get(record.get("book"), zlib.crc32(record["id"].encode()) % FOLDS)


def thinned_example(page: Seen, labels: np.ndarray, weight: float, minds_junk: bool = False) -> Example:
    """Most of a long page's candidates are plainly wrong; a sample stands for them."""
    features = page.evidence.features
    matrix = feature_matrix(features, tuple(features), len(labels))
    telling = (labels > 0) | (features["in_first_200"] > 0) | (features["wording_best"] > -6)
    chance = np.where(telling, 1, (50 / np.exp(features["salience_rank"])).clip(0.05, 1))
    is_junk = (page.labels(page.record["junk"]) > labels) if minds_junk and page.record["junk"] else False
    kept = (np.random.default_rng(len(labels)).random(len(labels)) < chance) | is_junk
    stands_for = np.where(is_junk, _JUNK_COUNTS_FOR, 1 / chance).astype(np.float32)
    return Example(matrix[kept], labels[kept], weight * LEVELS[page.level], stands_for[kept])


def ablated(
    names: tuple[str, ...], examples: list[Example], without: tuple[str, ...]
) -> tuple[tuple[str, ...], list[Example]]:
    """Less the features whose names begin so. Without "index_", only what was seen with no index is left."""
    columns = [column for column, name in enumerate(names) if not name.startswith(without)]
    if "index_" in without:
        examples = [example for example in examples if not example.matrix[:, names.index("has_index")].any()]
    return tuple(names[c] for c in columns), [replace(e, matrix=e.matrix[:, columns]) for e in examples]
