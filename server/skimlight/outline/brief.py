"""Choose the few sentences that sum up a whole document."""

from itertools import pairwise, product
from math import prod
from typing import NamedTuple

import numpy as np

from skimlight.arrays import Floats, Ints, best_first, rank_in_run, run_starts
from skimlight.outline.key_sentences import without_repeats
from skimlight.outline.roles import ROLES
from skimlight.outline.sentences import Sentences

_WORDS_A_POINT, _MOST_POINTS = 100, 5
# A role is left out unless a sentence has this chance of filling it.
_LEAST_ROLE_CHANCE = 0.08
_SHORTLIST = 8


class _Option(NamedTuple):
    row: int
    role: str
    chance: float


def paper_brief(sentences: Sentences, chances: Floats) -> dict[int, str]:
    """Find the likeliest problem, approach and result that come in that order. Map each row to its role.

    `chances` has one column a role.
    """
    features = sentences.features
    sums_up = (
        features["in_abstract"] | features["in_introduction"] | sentences.paper.conclusion[sentences.section]
    )
    rows = np.flatnonzero(sentences.is_eligible & sums_up)
    options = [[*_shortlist(rows, own, role), None] for role, own in zip(ROLES, chances.T, strict=True)]
    briefs = ([option for option in choice if option] for choice in product(*options))
    ordered = (brief for brief in briefs if all(a.row < b.row for a, b in pairwise(brief)))
    best = max(ordered, key=lambda brief: prod(option.chance / _LEAST_ROLE_CHANCE for option in brief))
    return {option.row: option.role for option in best}


def _shortlist(rows: Ints, chances: Floats, role: str) -> list[_Option]:
    best = rows[best_first(chances[rows])[:_SHORTLIST]]
    return [_Option(row, role, float(chances[row])) for row in best.tolist()]


def main_points(sentences: Sentences, logits: Floats) -> dict[int, str]:
    """Take the best sentences that read alone. A lead's come first, since it is the author's own summary."""
    features = sentences.features
    rows = np.flatnonzero(sentences.is_eligible & ~features["dangles"])
    rows = rows[np.lexsort((-logits[rows], sentences.section[rows]))]
    # To spread them over the page, a section's nth best sentence has its odds divided by n.
    turn = rank_in_run(run_starts(sentences.section[rows]))
    rows = rows[np.lexsort((np.log1p(turn) - logits[rows], ~features["in_lead"][rows]))]
    wanted = min(1 + int(sentences.words.sum()) // _WORDS_A_POINT, _MOST_POINTS)
    return dict.fromkeys(sorted(without_repeats(sentences, rows.tolist(), wanted)), "point")
