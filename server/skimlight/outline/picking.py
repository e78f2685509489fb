"""Each section's phrases, picked one at a time so that none says what an earlier one did."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, Keys, rank_in_run, row_dots, run_starts

_SHORTLIST, _PARENT_PHRASES = 30, 5
# In logits.
SAME_MEANING, SHOWN_BY_A_PARENT = 0.6, 0.5
LEAST_ALIKE = 0.35


@dataclass(frozen=True, eq=False)
class Offers:
    """One row for each section and phrase, by section."""

    section: Ints
    phrase: Ints
    merits: Floats
    vectors: Floats
    """One row a phrase, like `words`."""
    words: Keys
    """The keys of its content words. A short phrase repeats its last."""


def picks(offers: Offers, parents: Ints, top: int) -> tuple[Ints, Floats]:
    """Rows by section, best first, with their merit when picked, which never rises down a list.

    All sections of one depth are worked on at once.
    """
    order = np.lexsort((-offers.merits, offers.section))
    rows = order[rank_in_run(run_starts(offers.section[order])) < max(_SHORTLIST, 3 * top)]
    shown = np.full((len(parents), _PARENT_PHRASES), -1)
    depths, found, merits = _depths(parents)[offers.section[rows]], [rows[:0]], [offers.merits[:0]]
    for depth in np.unique(depths).tolist():
        level = rows[depths == depth]
        left, above = offers.merits[level], offers.section[level]
        is_shown = np.zeros(len(level), bool)
        for _ in range(depth):
            above = parents[above]
            is_shown |= (shown[above] == offers.phrase[level, None]).any(axis=1)
        left, redundancy = left - SHOWN_BY_A_PARENT * is_shown, np.zeros(len(level))
        for place in range(max(top, _PARENT_PHRASES)):
            if not len(level):
                break
            section, merit = offers.section[level], left - redundancy
            best, group = _best_of_each(section, merit)
            if place < _PARENT_PHRASES:
                shown[section[best], place] = offers.phrase[level[best]]
            if place < top:
                found.append(level[best])
                merits.append(merit[best])
            phrase = offers.phrase[level]
            picked = phrase[best][group]
            likeness = row_dots(offers.vectors, phrase, offers.vectors, picked)
            redundancy = np.maximum(redundancy, SAME_MEANING * (likeness - LEAST_ALIKE))
            kept = ~_one_holds_the_other(offers.words[phrase], offers.words[picked])
            level, left, redundancy = level[kept], left[kept], redundancy[kept]
    by_section = np.argsort(offers.section[np.concatenate(found)], kind="stable")
    return np.concatenate(found)[by_section], np.concatenate(merits)[by_section]


def _depths(parents: Ints) -> Ints:
    depths, above = np.zeros(len(parents), np.int64), parents
    while (inner := above >= 0).any():
        depths += inner
        above = np.where(inner, parents[above], -1)
    return depths


def _best_of_each(section: Ints, merit: Floats) -> tuple[Ints, Ints]:
    """The first best row of each section, and for each row the number of its section among these."""
    opens = run_starts(section)
    starts, group = np.flatnonzero(opens), np.cumsum(opens) - 1
    is_best = merit == np.maximum.reduceat(merit, starts)[group]
    return np.minimum.reduceat(np.where(is_best, np.arange(len(merit)), len(merit)), starts), group


def _one_holds_the_other(left: Keys, right: Keys) -> Bools:
    same = left.T[:, None] == right.T[None]
    holds: Bools = same.any(axis=0).all(axis=0) | same.any(axis=1).all(axis=0)
    return holds
