"""Pick each section's phrases greedily, penalising redundancy (maximal marginal relevance)."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, Keys, Rows, rank_in_run, row_dots, run_starts

_SHORTLIST, _PARENT_PHRASES = 30, 5
# Penalties, in logits.
SAME_MEANING, SHOWN_BY_A_PARENT = 0.6, 0.5
LEAST_SIMILARITY = 0.35


@dataclass(frozen=True, eq=False)
class Candidates:
    """Scored phrases: one row for each section and phrase, sorted by section."""

    section: Ints
    phrase: Ints
    scores: Floats
    vectors: Rows
    """One row a phrase, like `words`."""
    words: Keys
    """The keys of its content words. A short phrase repeats its last."""


def pick_phrases(candidates: Candidates, parents: Ints, top: int) -> tuple[Ints, Floats]:
    """Return the picked rows, by section and best first, with their scores after penalties.

    All sections of one depth are handled together, after their parents.
    """
    order = np.lexsort((-candidates.scores, candidates.section))
    rows = order[rank_in_run(run_starts(candidates.section[order])) < max(_SHORTLIST, 3 * top)]
    shown = np.full((len(parents), _PARENT_PHRASES), -1)
    depths, found, scores = _depths(parents)[candidates.section[rows]], [rows[:0]], [candidates.scores[:0]]
    for depth in np.unique(depths).tolist():
        level = rows[depths == depth]
        left, above = candidates.scores[level], candidates.section[level]
        is_shown = np.zeros(len(level), bool)
        for _ in range(depth):
            above = parents[above]
            is_shown |= (shown[above] == candidates.phrase[level, None]).any(axis=1)
        left, redundancy = left - SHOWN_BY_A_PARENT * is_shown, np.zeros(len(level))
        for place in range(max(top, _PARENT_PHRASES)):
            if not len(level):
                break
            section, score = candidates.section[level], left - redundancy
            best, group = _best_of_each(section, score)
            if place < _PARENT_PHRASES:
                shown[section[best], place] = candidates.phrase[level[best]]
            if place < top:
                found.append(level[best])
                scores.append(score[best])
            phrase = candidates.phrase[level]
            picked = phrase[best][group]
            similarity = row_dots(candidates.vectors, phrase, candidates.vectors, picked)
            redundancy = np.maximum(redundancy, SAME_MEANING * (similarity - LEAST_SIMILARITY))
            kept = ~_one_holds_the_other(candidates.words[phrase], candidates.words[picked])
            level, left, redundancy = level[kept], left[kept], redundancy[kept]
    by_section = np.argsort(candidates.section[np.concatenate(found)], kind="stable")
    return np.concatenate(found)[by_section], np.concatenate(scores)[by_section]


def _depths(parents: Ints) -> Ints:
    depths, above = np.zeros(len(parents), np.int64), parents
    while (inner := above >= 0).any():
        depths += inner
        above = np.where(inner, parents[above], -1)
    return depths


def _best_of_each(section: Ints, score: Floats) -> tuple[Ints, Ints]:
    """Return each section's best row, and each row's index into that result."""
    opens = run_starts(section)
    starts, group = np.flatnonzero(opens), np.cumsum(opens) - 1
    is_best = score == np.maximum.reduceat(score, starts)[group]
    return np.minimum.reduceat(np.where(is_best, np.arange(len(score)), len(score)), starts), group


def _one_holds_the_other(left: Keys, right: Keys) -> Bools:
    """Tell for each row whether one phrase's words are a subset of the other's."""
    same = left.T[:, None] == right.T[None]
    holds: Bools = same.any(axis=0).all(axis=0) | same.any(axis=1).all(axis=0)
    return holds
