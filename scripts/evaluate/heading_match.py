"""Heading match: do a section's phrases point to its own hidden heading, among its article's headings?"""

from dataclasses import dataclass, replace

import numpy as np

from scripts.evaluate.peers import minilm
from skimlight.document import Document, Json
from skimlight.document.json_form import parse_document

LEAST_WORDS = 100


@dataclass(frozen=True, eq=False)
class Quiz:
    record: Json
    blanked: Document
    sections: list[int]
    """The level-2 sections of at least 100 words, subsections included."""
    texts: list[str]
    headings: np.ndarray
    """The judge's vector of each one's heading, joined with its subheadings."""


def judge_vectors(texts: list[str]) -> np.ndarray:
    return minilm().encode(texts, batch_size=256, normalize_embeddings=True, show_progress_bar=False)


def quiz_of(record: Json) -> Quiz:
    document = parse_document(record)
    trees = {
        n: document.sections[n:end]
        for n, end in enumerate(document.subtree_ends())
        if document.sections[n].level == 2
    }
    texts = {n: "\n".join(text for s in tree for text in s.paragraphs) for n, tree in trees.items()}
    sections = [n for n, text in texts.items() if len(text.split()) >= LEAST_WORDS]
    headings = judge_vectors([", ".join(s.heading for s in trees[n]) for n in sections])
    blanked = replace(document, sections=tuple(replace(section, heading="") for section in document.sections))
    return Quiz(record, blanked, sections, [texts[n] for n in sections], headings)


def matches(quizzes: list[Quiz], phrases: list[list[list[str]]]) -> list[np.ndarray]:
    """For each article, whether each section's first five phrases match its heading."""
    vectors = judge_vectors([", ".join(own[:5]) for article in phrases for own in article])
    by_article = np.split(vectors, np.cumsum([len(quiz.sections) for quiz in quizzes])[:-1])
    return [
        (v @ quiz.headings.T).argmax(axis=1) == np.arange(len(v))
        for quiz, v in zip(quizzes, by_article, strict=True)
    ]


def with_interval(per_article: list[np.ndarray]) -> str:
    """The mean over sections in percent, and a 95% bootstrap interval over articles."""
    totals, counts = np.array([a.sum() for a in per_article]), np.array([len(a) for a in per_article])
    draws = np.random.default_rng(0).integers(len(totals), size=(5000, len(totals)))
    low, high = np.percentile(100 * totals[draws].sum(axis=1) / counts[draws].sum(axis=1), (2.5, 97.5))
    return f"{100 * totals.sum() / counts.sum():.1f} ({low:.1f} to {high:.1f})"
