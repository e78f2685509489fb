"""Print heading match for the default section phrases and their peers, with 95% intervals.

    python -m scripts.evaluate.sections [--dev] [--ablate]

--dev leaves sections.paper12 unseen, for use while tuning. --ablate adds what each measure is worth.
"""

import sys
from collections import Counter

import numpy as np

from harness.indexes import knowledge
from scripts.evaluate.heading_match import matches, with_interval
from scripts.evaluate.peers import tfidf_phrases, yake_terms
from scripts.evaluate.tables import print_header, print_row
from scripts.fit.sections import FOLDS, fit, measured, quizzes
from skimlight import summarise_sections
from skimlight.languages.english.language import ENGLISH
from skimlight.sections.choice import choose, merits
from skimlight.sections.paper.measures import MEASURES

Phrases = list[list[list[str]]]
"""By article, then by section."""


def cross_validated(level: str = "shared", without: tuple[str, ...] = ()) -> Phrases:
    networks = [fit(fold, without) for fold in range(FOLDS)]
    articles = []
    for article in measured("dev", level):
        sections = []
        for found, texts in zip(article.candidates, article.texts, strict=True):
            logits = networks[article.fold].logits(found.features, len(texts))
            sections.append(
                [texts[row] for row, _ in choose(found, merits(found, logits, np.zeros(0, int)), 5)]
            )
        articles.append(sections)
    return articles


def shipped(split: str, method: str, level: str = "shared") -> Phrases:
    articles = []
    for quiz in quizzes(split):
        found = summarise_sections(
            quiz.blanked, method=method, only=quiz.sections, knowledge=knowledge(level)
        )
        articles.append(
            [[phrase.text for phrase in found.sections[section].phrases] for section in quiz.sections]
        )
    return articles


def recurring_share(phrases: Phrases) -> float:
    """The percentage of phrases that another of the article's sections shows too."""
    counts = [
        Counter(ENGLISH.normal_form(text) for section in article for text in section) for article in phrases
    ]
    return 100 * sum(n for own in counts for n in own.values() if n > 1) / sum(own.total() for own in counts)


def print_split(split: str, ablate: bool) -> None:
    own, is_dev = quizzes(split), split == "dev"
    print_header(
        f"sections.{split}, {sum(len(q.sections) for q in own)} sections", "match", "over TF-IDF", "recurring"
    )
    tfidf = [tfidf_phrases(quiz.texts) for quiz in own]
    baseline = matches(own, tfidf)

    def report(label: str, phrases: Phrases) -> None:
        right = matches(own, phrases)
        lead = [ours.astype(int) - theirs for ours, theirs in zip(right, baseline, strict=True)]
        print_row(label, with_interval(right), with_interval(lead), recurring_share(phrases))

    report("TF-IDF of noun phrases", tfidf)
    report("**default**", cross_validated() if is_dev else shipped(split, "default"))
    report("default, no index", cross_validated("none") if is_dev else shipped(split, "default", "none"))
    if not is_dev:
        report("paper", shipped(split, "paper"))
        report("YAKE", [[yake_terms(text, 5) for text in quiz.texts] for quiz in own])
    elif ablate:
        groups = {**{name: (name,) for name in MEASURES}, "all four": MEASURES, "CTI": ("cti_", "term_score")}
        for label, without in {**groups, "vector likeness": ("like_",)}.items():
            report(f"default without {label}", cross_validated(without=without))


if __name__ == "__main__":
    for name in ("dev",) if "--dev" in sys.argv else ("dev", "paper12"):
        print_split(name, "--ablate" in sys.argv)
