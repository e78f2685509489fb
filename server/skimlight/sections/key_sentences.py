"""Each section's key sentences, and the order in which a skim would add the others."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, best_first, group_max, run_starts
from skimlight.sections.outline import Outline
from skimlight.sections.sentences import Sentences

_WORDS_A_SENTENCE, _MOST_SENTENCES = 250, 3
# A merit is in logs of the share of a sentence that a summary would use. These weigh a reader's choice beside
# that: the higher a section stands in the outline, the more its sentence should carry the page's points.
_IN_SUBSECTION, _IN_MAIN_SECTION, _FROM_BELOW, _IN_A_SKIM = 0.5, 0.13, 0.08, 0.05
_DANGLES, _NO_STATEMENT, _OPENS_LEAD = 8.0, 9.0, 3.0
_ASIDES = {"quotes": 0.1, "reports": 0.1, "points_out": 0.15, "points_back": 0.15, "is_example": 0.1}
_REPEATS_LEAD, _TOO_LONG, _LONGEST = 0.5, 0.6, 45
# For a sentence that a parent would take from a subsection.
_BORROWED, _LIKE_PARENT, _LIKE_ITS_HEADING, _MISSED = 0.25, 0.8, 0.5, 0.15
_SAME_MEANING, _NEXT_DOOR, _FAR_WORSE = 0.8, 0.15, 0.9


@dataclass(frozen=True, eq=False)
class KeySentences:
    """As rows of `Sentences`. No sentence is shown by two sections."""

    chosen: list[list[int]]
    """For each section, the best first."""
    kept: Floats
    """For each sentence, the share of the page's words that a skim must keep before it includes this one."""


def key_sentences(sentences: Sentences, logits: Floats, outline: Outline) -> KeySentences:
    """`logits` are the odds that a reader would choose each sentence for its own section."""
    offsets, count = sentences.offsets, len(outline.ends)
    choice = logits - group_max(sentences.section, logits, count, -np.inf)[sentences.section]
    plain = _worth(sentences)
    weight = np.where(outline.parents < 0, _IN_MAIN_SECTION, _IN_SUBSECTION)[sentences.section]
    at_home = plain + weight * choice + _OPENS_LEAD * _defines_subject(sentences)
    borrowed = plain + _FROM_BELOW * choice - _BORROWED - _MISSED * _margins(sentences, at_home)
    worth = plain + _IN_A_SKIM * choice
    free, extents = worth.copy(), list(map(slice, offsets[:-1].tolist(), offsets[outline.ends].tolist()))
    chosen: list[list[int]] = [[] for _ in extents]
    for section, rows in enumerate(extents):
        merits, own = at_home[rows], sentences.section[rows] == section
        if not own.all():
            merits = np.where(own, merits, borrowed[rows] + _fit(sentences.vectors[rows], outline, section))
        if np.isfinite(merits := np.where(np.isfinite(free[rows]), merits, -np.inf)).any():
            chosen[section].append(rows.start + int(merits.argmax()))
            free[chosen[section]] = -np.inf
    for section in np.flatnonzero(outline.words >= _WORDS_A_SENTENCE)[::-1].tolist():
        wanted = min(1 + outline.words[section] // _WORDS_A_SENTENCE, _MOST_SENTENCES)
        while 0 < len(chosen[section]) < wanted:
            row = _most_telling(sentences, free, extents[section], chosen[section])
            if not free[row] > worth[chosen[section][0]] - _FAR_WORSE:
                break
            chosen[section].append(row)
            free[row] = -np.inf
    return KeySentences(chosen, _kept_shares(sentences, worth, np.isinf(free), count))


def _fit(vectors: Floats, outline: Outline, parent: int) -> Floats:
    """Whether a subsection's sentences are on their parent's subject."""
    alike = vectors @ outline.vectors[parent]
    fit: Floats = (
        _LIKE_PARENT * (alike - alike.max()) + _LIKE_ITS_HEADING * vectors @ outline.headings[parent]
    )
    return fit


def _margins(sentences: Sentences, merits: Floats) -> Floats:
    """How far each section's best sentence is ahead of its next: what it would miss. 0 for the others."""
    order = np.lexsort((-merits, sentences.section))
    is_best = run_starts(sentences.section[order])
    following = np.where(np.roll(is_best, -1), -np.inf, np.roll(merits[order], -1))
    margins = np.zeros(len(order))
    margins[order[is_best]] = (merits[order] - following)[is_best]
    return margins


def _defines_subject(sentences: Sentences) -> Bools:
    """An encyclopedia's first sentence, whatever its length and its brackets."""
    features = sentences.features
    defines: Bools = features["is_first"] & features["in_lead"] & (features["has_title"] > 0)
    return defines


def _worth(sentences: Sentences) -> Floats:
    """What a summary would take from each sentence, less what a reader minds in it."""
    features = sentences.features
    worth: Floats = (
        features["expected"]
        - _DANGLES * features["dangles"]
        - _NO_STATEMENT * ~features["is_statement"]
        - sum(cost * features[name] for name, cost in _ASIDES.items())
        - _REPEATS_LEAD * features["repeats_lead"]
        - _TOO_LONG * np.log(np.maximum(sentences.words / _LONGEST, 1))
    )
    return worth


def _most_telling(sentences: Sentences, free: Floats, rows: slice, shown: list[int]) -> int:
    same_meaning = (sentences.vectors[rows] @ sentences.vectors[shown].T).max(axis=1)
    distance = np.abs(np.arange(rows.start, rows.stop)[:, None] - shown).min(axis=1)
    return int(rows.start) + int(
        (free[rows] - _SAME_MEANING * same_meaning - _NEXT_DOOR / distance.clip(1)).argmax()
    )


def _kept_shares(sentences: Sentences, merits: Floats, is_key: np.ndarray, sections: int) -> Floats:
    """Each section's best is the mark for its sentences, so that a skim thins all sections alike."""
    best = group_max(sentences.section, merits, sections, -np.inf)
    order: Ints = best_first(np.where(is_key, np.inf, merits - best[sentences.section] / 2))
    kept = np.empty(len(order))
    kept[order] = np.cumsum(sentences.words[order]) / max(int(sentences.words.sum()), 1)
    return np.where(is_key, 0, kept)
