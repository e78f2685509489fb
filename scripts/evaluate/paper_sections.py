"""The second paper's Table 11 for sections.paper12, with a row for random order."""

from functools import cache
from statistics import mean

import numpy as np

from scripts.evaluate.tables import Table
from scripts.evaluate.word_sets import PaperSection, paper_sections
from scripts.harness.relevance import normalised_gain, relevance, section_relevance
from skimlight.arrays import best_first
from skimlight.knowledge.base import KnowledgeBase
from skimlight.languages.english.language import ENGLISH
from skimlight.languages.english.word_lists import STOP_WORDS
from skimlight.papers.phrases.measures import PAPER_WEIGHTS, combined

# Which of phraseness, coverage, uniqueness and potentialness each variant keeps, and its published nDCG.
VARIANTS = {
    "Combined": ("1111", 0.8393),
    "Combined without phraseness": ("0111", 0.8345),
    "Combined without coverage": ("1011", 0.8364),
    "Combined without potentialness": ("1110", 0.8229),
    "Combined without uniqueness": ("1101", 0.8381),
    "CovPhr": ("1100", 0.8276),
    "CovUni": ("0110", 0.8003),
    "CovPot": ("0101", 0.8463),
    "PhrUni": ("1010", 0.8247),
    "PhrPot": ("1001", 0.8360),
    "UniPot": ("0011", 0.8302),
    "Coverage": ("0100", 0.8234),
    "Phraseness": ("1000", 0.8237),
    "Uniqueness": ("0010", 0.8210),
    "Potentialness": ("0001", 0.8380),
}
SHUFFLES = 50

OUTLINE_MEASURES = ("Used by the hidden lead, %", "Authors' terms among them, %")
VARIANT_TABLE = Table("paper-variants", "", *OUTLINE_MEASURES, "nDCG", "Published nDCG")


def weights_of(variant: str) -> np.ndarray:
    return PAPER_WEIGHTS * np.array([int(digit) for digit in VARIANTS[variant][0]])


@cache
def pages_with(knowledge: KnowledgeBase, *texts: str) -> int:
    """Like a web search without quotes: few articles hold a long heading word for word."""
    words = {
        word
        for text in texts
        for word in ENGLISH.token_texts(text.lower())
        if word.isalpha() and word not in STOP_WORDS
    }
    return knowledge.count(*words) if words else 0


def relevances(section: PaperSection) -> np.ndarray:
    def between(phrase: str, heading: str) -> float:
        first, second = (pages_with(section.knowledge, text) for text in (phrase, heading))
        both = pages_with(section.knowledge, phrase, heading) if first and second else 0
        return relevance(first, second, both, section.knowledge.size)

    return np.array(
        [
            section_relevance(
                between(phrase, section.heading), [between(phrase, sub) for sub in section.subheadings]
            )
            for phrase in section.phrases
        ]
    )


def main() -> None:
    judged = [
        (section, values) for section in paper_sections("paper12") if (values := relevances(section)).any()
    ]
    print(f"{len(judged)} sections")
    for label, (_, published) in VARIANTS.items():
        weights = weights_of(label)
        gains = (
            normalised_gain(values[best_first(combined(s.measures, weights))].tolist())
            for s, values in judged
        )
        VARIANT_TABLE.row(label, f"{mean(gains):.4f}", f"{published:.4f}", start="nDCG")
    draw = np.random.default_rng(0)
    shuffled = (
        normalised_gain(draw.permutation(values).tolist()) for _, values in judged for _ in range(SHUFFLES)
    )
    VARIANT_TABLE.row("Random order", f"{mean(shuffled):.4f}", start="nDCG")


if __name__ == "__main__":
    main()
