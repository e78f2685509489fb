"""From scored candidates to a section's few phrases: readable, unlike each other, and spread through it."""

import numpy as np

from skimlight.arrays import Floats, Ints
from skimlight.sections.features import Candidates

# With less CTI than this, a word is seldom meant in the sense of its articles: "rule", "air", "volume".
_TELLING_CTI = 1.7
# The rest are in logits.
_OFF_TOPIC_WORD, _OFF_TOPIC_PHRASE = 0.9, 0.15
_MORE_AT_HOME_ELSEWHERE = 0.4
_SHOWN_BY_A_PARENT = 2.0
_SAME_MEANING = 1.3
_SAME_PLACE = 0.5


def merits(found: Candidates, logits: Floats, shown_by_parents: Ints) -> Floats:
    shortfall = (_TELLING_CTI - np.asarray(found.features["cti_here"])).clip(0)
    merit: Floats = (
        logits
        - found.reading_costs
        - shortfall * np.where(found.features["length_1"], _OFF_TOPIC_WORD, _OFF_TOPIC_PHRASE)
        - _MORE_AT_HOME_ELSEWHERE * (np.asarray(found.features["rival_count"]) > 0)
        - _SHOWN_BY_A_PARENT * np.isin(found.phrases, shown_by_parents)
    )
    return merit


def choose(found: Candidates, merit: Floats, top: int) -> list[tuple[int, float]]:
    """Rows with their merit at the time they were picked, which never rises down the list."""
    words = [set(row) - {-1} for row in found.word_sets.tolist()]
    redundancy, left = np.zeros(len(merit)), merit.astype(np.float64)
    chosen: list[tuple[int, float]] = []
    while len(chosen) < top and np.isfinite(left).any():
        row = int((left - redundancy).argmax())
        value, left[row] = float(left[row] - redundancy[row]), -np.inf
        if not any(_repeats(words[row], words[earlier]) for earlier, _ in chosen):
            chosen.append((row, value))
            near = np.exp(-10 * np.abs(found.places - found.places[row]))
            redundancy = np.maximum(
                redundancy, _SAME_MEANING * found.vectors @ found.vectors[row] + _SAME_PLACE * near
            )
    return chosen


def _repeats(words: set[int], earlier: set[int]) -> bool:
    return 2 * len(words & earlier) > min(len(words), len(earlier))
