"""Refit terms.npz (the default ranking) and core.npz, on dev splits only.

Each document is seen with the full index, with a small one and with none, so one network serves all three.
"""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from harness.corpora import keyphrase_set
from harness.indexes import knowledge
from harness.scores import gold_labels
from scripts.fit.editors_links import linked_articles
from scripts.fit.network import Example, Recipe, fit_network, save_network
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import Network, feature_matrix
from skimlight.page.evidence import Evidence, gather_evidence
from skimlight.terms.core import core_evidence
from skimlight.text.analysis import Analysis, analyse

LEVELS = {"shared": 0.5, "simple": 0.25, "none": 0.25}
FOLDS = 5
LONG_TEXT = 2500


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    sets: dict[str, float]
    """Each dev set, with its share of the fitting."""
    gather: Callable[..., Evidence | None]
    recipe: Recipe


TERMS = Task(
    "terms",
    {"inspec.dev": 1, "duc2001.dev": 1, "semeval2010.dev": 1, "citeulike180.dev": 0.7, "links": 0.7},
    gather_evidence,
    Recipe(members=4, width=40, steps=900),
)
CORE = Task("core", {"foldoc.dev": 1}, core_evidence, Recipe(members=6, width=24, steps=350, noise=0.5))


def fold_of(record: Json) -> int:
    return zlib.crc32(record["id"].encode()) % FOLDS


def evidence_for(task: Task, record: Json, level: str) -> tuple[Analysis, Evidence | None]:
    analysis = analyse(parse_document(record), ENGLISH)
    return analysis, task.gather(analysis, knowledge(level).without(record["title"]))


def labels_for(record: Json, analysis: Analysis, evidence: Evidence) -> np.ndarray:
    texts = analysis.texts(evidence.usual)
    labels = gold_labels(record, texts)
    if "links" not in record:
        # A long text has many fair key terms. Those that a reader can look up count for more.
        is_title = knowledge("shared").usage(evidence.phrases.keys)["titles"] > 0
        return labels * np.where(is_title | (len(analysis.tokens) < LONG_TEXT), 1, 0.5).astype(np.float32)
    # Editors link almost every name once. A link marks a key term as far as the article goes on to use it.
    counts = evidence.phrases.counts
    is_subject, linked = (
        gold_labels({"gold": gold}, texts) for gold in (record["gold"][:1], record["links"])
    )
    grades = (
        is_subject,
        0.5 * labels * np.minimum(counts / 8, 1),
        0.35 * linked * np.minimum(counts / 12, 1),
    )
    return np.maximum.reduce(grades).astype(np.float32)


def thinned_example(matrix: np.ndarray, labels: np.ndarray, evidence: Evidence, weight: float) -> Example:
    """Most of a long page's candidates are plainly wrong; a sample stands for them."""
    features = evidence.features
    chance = np.where(
        labels + features["in_first_200"] > 0, 1, (70 / np.exp(features["salience_rank"])).clip(0.04, 1)
    )
    kept = np.random.default_rng(len(labels)).random(len(labels)) < chance
    return Example(matrix[kept], labels[kept], weight, (1 / chance[kept]).astype(np.float32))


@cache
def examples_of(task: Task) -> tuple[tuple[str, ...], list[tuple[int, Example]]]:
    """The feature names, and each example with its fold."""
    examples = []
    for name, share in task.sets.items():
        records = list(linked_articles()) if name == "links" else keyphrase_set(name)
        for record, level in ((record, level) for record in records for level in LEVELS):
            analysis, evidence = evidence_for(task, record, level)
            if evidence is not None:
                names, labels = tuple(evidence.features), labels_for(record, analysis, evidence)
                matrix, weight = (
                    feature_matrix(evidence.features, names, len(labels)),
                    share * LEVELS[level] / len(records),
                )
                examples.append((fold_of(record), thinned_example(matrix, labels, evidence, weight)))
    return names, examples


@cache
def fit(task: Task, held_out_fold: int | None = None, with_cti: bool = True, seed: int = 0) -> Network:
    names, examples = examples_of(task)
    columns = [column for column, name in enumerate(names) if with_cti or not name.startswith("cti_")]
    kept = [
        replace(example, matrix=example.matrix[:, columns])
        for fold, example in examples
        if fold != held_out_fold
    ]
    return fit_network(kept, tuple(names[column] for column in columns), replace(task.recipe, seed=seed))


if __name__ == "__main__":
    for each in (TERMS, CORE):
        save_network(fit(each), each.name)
