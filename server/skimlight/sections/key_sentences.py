"""Each section's key sentences, and the order in which a skim would add the others."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, best_first, group_max, run_starts
from skimlight.sections.claims import Claims
from skimlight.sections.outline import Outline
from skimlight.sections.sentences import Sentences

_WORDS_A_SENTENCE, _MOST_SENTENCES = 250, 3
# How far a summary's points count beside a reader's choice. The higher a section stands in the outline, the
# more it should carry the page's points; one with no text of its own has no topic sentence to offer.
_IN_SUBSECTION, _IN_MAIN_SECTION, _WITHOUT_OWN_TEXT = 2.0, 9.0, 20.0
# The rest are in logs of the share of a sentence that a summary would use.
_DANGLES, _NO_STATEMENT, _OPENS_LEAD = 8.0, 9.0, 3.0
_REPEATS_LEAD, _TOO_LONG, _LONGEST = 0.5, 0.6, 45
_SAME_MEANING, _NEXT_DOOR = 0.8, 0.15
_FAR_WORSE, _MISSED = 0.9, 0.07


@dataclass(frozen=True, eq=False)
class KeySentences:
    """As rows of `Sentences`. No sentence is shown by two sections."""

    chosen: list[list[int]]
    """For each section, the best first."""
    kept: Floats
    """For each sentence, the share of the page's words that a skim must keep before it includes this one."""


def key_sentences(sentences: Sentences, claims: Claims, logits: Floats, outline: Outline) -> KeySentences:
    """Parents choose first, and seldom take a sentence that a subsection would miss."""
    worth, offsets = _worth(sentences), sentences.offsets
    trust = np.where(outline.parents < 0, _IN_MAIN_SECTION, _IN_SUBSECTION)
    trust[np.diff(offsets) == 0] = _WITHOUT_OWN_TEXT
    merits = worth[claims.sentence] + logits / trust[claims.section]
    merits += _OPENS_LEAD * _defines_subject(claims)
    is_own = claims.features["is_own"]
    merits -= np.where(is_own, 0, _MISSED * _margins(sentences, merits[is_own])[claims.sentence])
    worth += logits[is_own] / _WITHOUT_OWN_TEXT
    free, extents = worth.copy(), list(map(slice, offsets[:-1].tolist(), offsets[outline.ends].tolist()))
    chosen: list[list[int]] = [[] for _ in extents]
    for section, rows in enumerate(extents):
        own = np.where(
            np.isfinite(free[rows]), merits[slice(*claims.offsets[section : section + 2])], -np.inf
        )
        if np.isfinite(own).any():
            chosen[section].append(rows.start + int(own.argmax()))
            free[chosen[section]] = -np.inf
    for section in np.flatnonzero(outline.words >= _WORDS_A_SENTENCE)[::-1].tolist():
        wanted = min(1 + outline.words[section] // _WORDS_A_SENTENCE, _MOST_SENTENCES)
        while 0 < len(chosen[section]) < wanted:
            row = _most_telling(sentences, free, extents[section], chosen[section])
            if not free[row] > worth[chosen[section][0]] - _FAR_WORSE:
                break
            chosen[section].append(row)
            free[row] = -np.inf
    return KeySentences(chosen, _kept_shares(sentences, worth, np.isinf(free), len(extents)))


def _margins(sentences: Sentences, merits: Floats) -> Floats:
    """How far each section's best sentence is ahead of its next, and 0 for the others."""
    order = np.lexsort((-merits, sentences.section))
    is_best = run_starts(sentences.section[order])
    following = np.where(np.roll(is_best, -1), -np.inf, np.roll(merits[order], -1))
    margins = np.zeros(len(order))
    margins[order[is_best]] = (merits[order] - following)[is_best]
    return margins


def _defines_subject(claims: Claims) -> Bools:
    """An encyclopedia's first sentence, whatever its length and its brackets."""
    features = claims.features
    defines: Bools = features["is_first"] & features["in_lead"] & (features["has_title"] > 0)
    return defines


def _worth(sentences: Sentences) -> Floats:
    """What a summary would take from each sentence, less what a reader minds in it."""
    features = sentences.features
    worth: Floats = (
        features["expected"]
        - _DANGLES * features["dangles"]
        - _NO_STATEMENT * ~features["is_statement"]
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
