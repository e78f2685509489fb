"""CTI in the sentence that brings a term in.

A paragraph shows that a term is on the subject. Where the rest of its own sentence says what Wikipedia says
of it, the term is being explained.
"""

import numpy as np

from skimlight.arrays import Floats, Ints, batches, group_max, group_sum, offsets_of, ranges, unit
from skimlight.indexes.usage import ContextRows
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.page.candidates import Candidates
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs, whole_runs

# A logit of the wording. Three candidates in ten pass it, and nine in ten of the terms that authors mark.
_MAY_INTRODUCE = -7.0
_ROUNDING = 1e-4


def entrance_features(
    analysis: Analysis,
    candidates: Candidates,
    knowledge: PhraseEvidence,
    featured: ContextRows,
    page_match: Floats,
    profile: Floats,
) -> dict[str, Floats]:
    """`page_match` is each context's cosine with the page. All are 0 for a phrase that nothing introduces."""
    phrases = candidates.phrases
    introduces = np.where(analysis.in_heading[phrases.uses.first], -np.inf, candidates.logits.introduces)
    best = phrases.best_uses(introduces)
    few = np.flatnonzero(introduces[best] > _MAY_INTRODUCE)
    entrances, found = rest_of_sentences(analysis, phrases.uses[best[few]]), np.diff(featured.offsets)[few]
    slots, owner = ranges(featured.offsets[few], found), np.repeat(np.arange(len(few)), found)
    match = np.empty(len(slots), np.float32)
    for batch in batches(len(slots), 512):
        match[batch] = np.vecdot(
            knowledge.context_vectors(featured.rows[slots[batch]]), entrances[owner[batch]]
        )
    measured = {
        "cti_entrance": np.vecdot(profile[few], entrances),
        **_summed(found, match, page_match[slots]),
    }
    return {name: group_sum(few, values, len(phrases)) for name, values in measured.items()}


def rest_of_sentences(analysis: Analysis, runs: Runs) -> Floats:
    """For each run, a unit vector of the other words of its sentence."""
    distinct, row = np.unique(analysis.sentence[runs.first], return_inverse=True)
    sentences = whole_runs(analysis.sentence_offsets[distinct], analysis.sentence_offsets[distinct + 1])
    rest = analysis.vectors(sentences)[row] - analysis.vectors(runs)
    rest[np.vecdot(rest, rest) < _ROUNDING] = 0
    return unit(rest)


def _summed(found: Ints, match: Floats, page_match: Floats) -> dict[str, Floats]:
    """A word's contexts mix its senses. Those that resemble the page are of the sense that is meant."""
    count, owner, fit = len(found), np.repeat(np.arange(len(found)), found), page_match.clip(0) ** 2
    best = group_max(owner, match, count)
    first, page_first = (
        np.append(own, 0)[offsets_of(found)[:-1]] * (found > 0) for own in (match, page_match)
    )
    return {
        "cti_sense_entrance": group_sum(owner, fit * match, count) / (group_sum(owner, fit, count) + 0.02),
        "cti_entrance_first": first,
        "cti_entrance_best": best,
        "cti_entrance_peak": best - group_sum(owner, match, count) / np.maximum(found, 1),
        "cti_entrance_over_page": best - group_max(owner, page_match, count),
        "cti_first_over_page": first - page_first,
    }
