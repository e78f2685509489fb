"""Refit sections.npz on sections.dev.

A candidate's label is how much closer the judge puts it to its own section's hidden heading than to the
others. The judge is needed only here and in evaluation.
"""

import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np

from harness.corpora import section_set
from harness.indexes import knowledge
from scripts.evaluate.heading_match import Quiz, quiz_of, remembered_judge_vectors
from scripts.fit.network import Example, Recipe, fit_network, save_network
from skimlight.models.scorer import Network, feature_matrix
from skimlight.page.page import page_of
from skimlight.sections.default import DefaultMethod
from skimlight.sections.features import Candidates
from skimlight.sections.outline import outline_of
from skimlight.sections.paper.target import target_of

FOLDS = 4
RECIPE = Recipe(members=4, width=24, steps=300, noise=0.3)
_RIVAL_SHARPNESS, _LABEL_SHARPNESS = 15, 6


@dataclass(frozen=True, eq=False)
class Measured:
    """One article's candidates, for each of its quiz's sections."""

    quiz: Quiz
    candidates: list[Candidates]
    texts: list[list[str]]

    @property
    def fold(self) -> int:
        return zlib.crc32(self.quiz.record["id"].encode()) % FOLDS


@cache
def quizzes(split: str) -> list[Quiz]:
    return [quiz for quiz in map(quiz_of, section_set(split)) if len(quiz.sections) > 1]


@cache
def measured(split: str, level: str) -> list[Measured]:
    articles = []
    for quiz in quizzes(split):
        page = page_of(quiz.blanked, knowledge(level))
        outline = outline_of(page.analysis, quiz.blanked.subtree_ends())
        method = DefaultMethod(page, outline)
        found = [method.candidates(target_of(method.study, section)) for section in quiz.sections]
        articles.append(
            Measured(quiz, found, [page.analysis.texts(page.evidence.usual[own.phrases]) for own in found])
        )
    return articles


def labels_of(closeness: np.ndarray, own: int) -> np.ndarray:
    rivals = (
        np.log(np.exp(_RIVAL_SHARPNESS * np.delete(closeness, own, axis=1)).mean(axis=1)) / _RIVAL_SHARPNESS
    )
    margin = closeness[:, own] - rivals
    return np.exp(_LABEL_SHARPNESS * (margin - margin.max())).astype(np.float32)


@cache
def labelled() -> list[tuple[int, Candidates, np.ndarray, float]]:
    """Each dev section's fold, candidates, labels and weight: with the index, and less often without."""
    articles = [
        (article, weight)
        for level, weight in (("shared", 3.0), ("none", 1.0))
        for article in measured("dev", level)
    ]
    vectors = remembered_judge_vectors(
        {text for article, _ in articles for texts in article.texts for text in texts}
    )
    return [
        (
            article.fold,
            found,
            labels_of(np.array([vectors[text] for text in texts]) @ article.quiz.headings.T, own),
            weight,
        )
        for article, weight in articles
        for own, (found, texts) in enumerate(zip(article.candidates, article.texts, strict=True))
    ]


def fit(held_out_fold: int | None = None, without: tuple[str, ...] = ()) -> Network:
    """`without` holds the beginnings of the names of features to leave out."""
    names = tuple(name for name in labelled()[0][1].features if not name.startswith(without))
    examples = [
        Example(feature_matrix(found.features, names, len(labels)), labels, weight)
        for fold, found, labels, weight in labelled()
        if fold != held_out_fold
    ]
    return fit_network(examples, names, RECIPE)


if __name__ == "__main__":
    save_network(fit(), "sections")
