"""Choose each section's key sentences, and the order in which a skim adds the others."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, best_first, group_max, run_starts
from skimlight.outline.sentences import Sentences
from skimlight.page.section_tree import SectionTree

_WORDS_A_SENTENCE, _MOST_SENTENCES = 250, 3
# Scores are on the scale of the log share of a sentence's n-grams that a summary would use.
_DANGLES, _NO_STATEMENT, _OPENS_LEAD = 12.0, 13.0, 6.0
_ASIDES = {"quotes": 0.1, "reports": 0.1, "points_out": 0.15, "points_back": 0.15, "is_example": 0.1}
_REPEATS_LEAD, _TOO_LONG, _LONGEST = 0.5, 0.6, 45
_SAME_MEANING, _ADJACENT = 0.8, 0.15


@dataclass(frozen=True, slots=True)
class _Weights:
    """Hand-set weights that are added to a sentence's base score."""

    # Weights of the network's logit: in the sentence's own section, in a parent, and for later picks.
    in_subsection: float
    in_main_section: float
    from_below: float
    in_the_rest: float
    # For a sentence that a parent would take from a subsection.
    borrowed: float
    missed: float
    like_parent: float
    like_its_heading: float
    share_of_parent: float
    from_the_first: float
    # How far a further sentence may fall short of a section's first.
    shortfall: float


# A lead already summarises the page, so a section need only say what it is about.
_AFTER_A_LEAD = _Weights(
    in_subsection=2.0,
    in_main_section=2.0,
    from_below=0.8,
    in_the_rest=0.4,
    borrowed=5.0,
    missed=0.3,
    like_parent=0.8,
    like_its_heading=3.5,
    share_of_parent=0.0,
    from_the_first=0.8,
    shortfall=2.0,
)
# With none, the main sections' sentences are the only summary of the page.
_WITH_NO_LEAD = _Weights(
    in_subsection=1.0,
    in_main_section=0.17,
    from_below=0.08,
    in_the_rest=0.1,
    borrowed=0.25,
    missed=0.05,
    like_parent=0.3,
    like_its_heading=0.5,
    share_of_parent=0.3,
    from_the_first=0.0,
    shortfall=1.1,
)


@dataclass(frozen=True, eq=False)
class KeySentences:
    """The chosen rows of `Sentences`. No sentence is shown by two sections."""

    chosen: list[list[int]]
    """For each section, the best first."""
    kept: Floats
    """For each sentence, the share of the page's words that a skim must keep before it includes this one."""


def key_sentences(sentences: Sentences, logits: Floats, outline: SectionTree) -> KeySentences:
    """Choose each section's best sentence, parents first, then add more for long sections.

    `logits` are the network's odds that a reader would choose each sentence for its own section.
    """
    offsets, count = sentences.offsets, len(outline.ends)
    choice = logits - group_max(sentences.section, logits, count, -np.inf)[sentences.section]
    base, weights = _base_scores(sentences), _AFTER_A_LEAD if outline.in_lead.any() else _WITH_NO_LEAD
    weight = np.where(outline.parents < 0, weights.in_main_section, weights.in_subsection)[sentences.section]
    own_scores = base + weight * choice + _OPENS_LEAD * _defines_subject(sentences)
    borrowed = base + weights.from_below * choice - weights.missed * _margins(sentences, own_scores)
    later_scores = base + weights.in_the_rest * choice
    free = np.where(sentences.is_quotable, later_scores, -np.inf)  # One that is taken gets -inf too.
    extents = list(map(slice, offsets[:-1].tolist(), offsets[outline.ends].tolist()))
    chosen: list[list[int]] = [[] for _ in extents]
    for section, rows in enumerate(extents):
        scores, own = own_scores[rows], sentences.section[rows] == section
        if not own.all():
            scores = np.where(
                own, scores, borrowed[rows] + _parent_fit(sentences, rows, outline, section, weights)
            )
        if np.isfinite(scores := np.where(np.isfinite(free[rows]), scores, -np.inf)).any():
            chosen[section].append(rows.start + int(scores.argmax()))
            free[chosen[section]] = -np.inf
    for section in np.flatnonzero(outline.words >= _WORDS_A_SENTENCE)[::-1].tolist():
        wanted = min(1 + outline.words[section] // _WORDS_A_SENTENCE, _MOST_SENTENCES)
        while 0 < len(chosen[section]) < wanted:
            row = _next_sentence(sentences, free, extents[section], chosen[section])
            if not free[row] > later_scores[chosen[section][0]] - weights.shortfall:
                break
            chosen[section].append(row)
            free[row] = -np.inf
    is_key = np.isinf(free) & sentences.is_quotable
    return KeySentences(chosen, _kept_shares(sentences, later_scores, is_key, count))


def _parent_fit(
    sentences: Sentences, rows: slice, outline: SectionTree, parent: int, weights: _Weights
) -> Floats:
    """Score how well the sentences of subsections represent their parent."""
    vectors, section = sentences.vectors[rows], sentences.section[rows]
    alike = vectors @ outline.vectors[parent]
    fit: Floats = (
        weights.like_parent * (alike - alike.max())
        + weights.like_its_heading * vectors @ outline.headings[parent]
        + weights.share_of_parent * outline.words[section] / max(outline.words[parent], 1)
        + weights.from_the_first * (section == parent + 1)
    )
    return fit - weights.borrowed


def _margins(sentences: Sentences, scores: Floats) -> Floats:
    """Return the margin of each section's best sentence over its second best, and 0 for the rest."""
    order = np.lexsort((-scores, sentences.section))
    is_best = run_starts(sentences.section[order])
    following = np.where(np.roll(is_best, -1), -np.inf, np.roll(scores[order], -1))
    margins = np.zeros(len(order))
    margins[order[is_best]] = (scores[order] - following)[is_best]
    return margins


def _defines_subject(sentences: Sentences) -> Bools:
    """Mark a lead's first sentence if it names the title, as an encyclopedia's does."""
    features = sentences.features
    defines: Bools = features["is_first"] & features["in_lead"] & (features["has_title"] > 0)
    return defines


def _base_scores(sentences: Sentences) -> Floats:
    """Score sentences by their expected overlap with a summary, less penalties for reading badly alone."""
    features = sentences.features
    scores: Floats = (
        features["expected"]
        - _DANGLES * features["dangles"]
        - _NO_STATEMENT * ~features["is_statement"]
        - sum(cost * features[name] for name, cost in _ASIDES.items())
        - _REPEATS_LEAD * features["repeats_lead"]
        - _TOO_LONG * np.log(np.maximum(sentences.words / _LONGEST, 1))
    )
    return scores


def _next_sentence(sentences: Sentences, free: Floats, rows: slice, shown: list[int]) -> int:
    """Return the best free sentence, penalising similarity and closeness to those already shown."""
    same_meaning = (sentences.vectors[rows] @ sentences.vectors[shown].T).max(axis=1)
    distance = np.abs(np.arange(rows.start, rows.stop)[:, None] - shown).min(axis=1)
    return int(rows.start) + int(
        (free[rows] - _SAME_MEANING * same_meaning - _ADJACENT / distance.clip(1)).argmax()
    )


def _kept_shares(sentences: Sentences, scores: Floats, is_key: np.ndarray, sections: int) -> Floats:
    """Compute `KeySentences.kept`. Scores are partly relative to the section, so all are thinned alike."""
    best = group_max(sentences.section, scores, sections, -np.inf)
    order: Ints = best_first(np.where(is_key, np.inf, scores - best[sentences.section] / 2))
    order = order[sentences.is_quotable[order]]
    kept = np.ones(len(scores))
    kept[order] = np.cumsum(sentences.words[order]) / max(int(sentences.words.sum()), 1)
    return np.where(is_key, 0, kept)
