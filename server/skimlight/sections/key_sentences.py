"""Each section's key sentences, and the order in which a skim would add the others."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, Ints, best_first, group_max
from skimlight.sections.outline import Outline
from skimlight.sections.sentence_merits import Sentences

_WORDS_A_SENTENCE, _MOST_SENTENCES = 250, 3
# In logits.
_SAME_MEANING, _NEXT_DOOR = 0.8, 0.15
_FAR_WORSE = 0.9
_A_CHILDS_ONLY_ONE = 10.0


@dataclass(frozen=True, eq=False)
class KeySentences:
    """As rows of `Sentences`. No sentence is shown by two sections."""

    chosen: list[list[int]]
    """For each section, the best first."""
    kept: Floats
    """For each sentence, the share of the page's words that a skim must keep before it includes this one."""


def key_sentences(sentences: Sentences, merits: Floats, outline: Outline) -> KeySentences:
    offsets = sentences.offsets
    extents = list(map(slice, offsets[:-1].tolist(), offsets[outline.ends].tolist()))
    is_alone, free = (np.diff(offsets) == 1)[sentences.section], merits.astype(np.float64)
    chosen: list[list[int]] = [[] for _ in extents]
    for section, rows in enumerate(extents):
        needed = is_alone[rows] & (sentences.section[rows] != section)
        if (np.isfinite(free[rows]) & ~needed).any():
            chosen[section].append(rows.start + int((free[rows] - _A_CHILDS_ONLY_ONE * needed).argmax()))
            free[chosen[section]] = -np.inf
    # Subsections take their further sentences first: they have fewer to choose from.
    for section in np.flatnonzero(outline.words >= _WORDS_A_SENTENCE)[::-1].tolist():
        wanted = min(1 + outline.words[section] // _WORDS_A_SENTENCE, _MOST_SENTENCES)
        while 0 < len(chosen[section]) < wanted:
            row = _most_telling(sentences, free, extents[section], chosen[section])
            if not free[row] > merits[chosen[section][0]] - _FAR_WORSE:
                break
            chosen[section].append(row)
            free[row] = -np.inf
    return KeySentences(chosen, _kept_shares(sentences, merits, np.isinf(free)))


def _most_telling(sentences: Sentences, free: Floats, rows: slice, shown: list[int]) -> int:
    same_meaning = (sentences.vectors[rows] @ sentences.vectors[shown].T).max(axis=1)
    distance = np.abs(np.arange(rows.start, rows.stop)[:, None] - shown).min(axis=1)
    return int(rows.start) + int(
        (free[rows] - _SAME_MEANING * same_meaning - _NEXT_DOOR / distance.clip(1)).argmax()
    )


def _kept_shares(sentences: Sentences, merits: Floats, is_key: np.ndarray) -> Floats:
    """Each section's best is the mark for its sentences, so that a skim thins all sections alike."""
    best = group_max(sentences.section, merits, int(sentences.section.max(initial=0)) + 1, -np.inf)
    order: Ints = best_first(np.where(is_key, np.inf, merits - best[sentences.section] / 2))
    kept = np.empty(len(order))
    kept[order] = np.cumsum(sentences.words[order]) / max(int(sentences.words.sum()), 1)
    return np.where(is_key, 0, kept)
