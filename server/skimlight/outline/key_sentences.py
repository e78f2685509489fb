"""Choose each section's key sentences, and the order in which a skim adds the others."""

from collections.abc import Iterable

import numpy as np

from skimlight.arrays import Bools, Floats, best_first, group_max
from skimlight.outline.sentences import Sentences

LEAST_CHANCE = 0.4
"""A sentence less likely than this to give its section's gist is not shown."""
_WORDS_A_SENTENCE, _MOST_SENTENCES = 250, 3
# The cosine above which a sentence only repeats another.
_SAME_MEANING = 0.75


def key_sentences(sentences: Sentences, chances: Floats, extents: Iterable[slice]) -> list[list[int]]:
    """Choose the likeliest rows of each extent, best first. No row is chosen twice."""
    is_free, chosen = sentences.is_eligible & (chances >= LEAST_CHANCE), []
    for extent in extents:
        rows = extent.start + np.flatnonzero(is_free[extent])
        wanted = min(1 + sentences.words[extent].sum() // _WORDS_A_SENTENCE, _MOST_SENTENCES)
        chosen.append(without_repeats(sentences, rows[best_first(chances[rows])].tolist(), wanted))
        is_free[chosen[-1]] = False
    return chosen


def without_repeats(sentences: Sentences, rows: Iterable[int], count: int) -> list[int]:
    """Take up to `count` rows in turn, skipping any that says the same as one taken."""
    taken: list[int] = []
    for row in rows:
        if len(taken) == count:
            break
        if not taken or (sentences.vectors[taken] @ sentences.vectors[row]).max() < _SAME_MEANING:
            taken.append(row)
    return taken


def kept_shares(sentences: Sentences, logits: Floats, is_key: Bools) -> Floats:
    """For each sentence, the share of the page's words that a skim must keep before it includes that one.

    Key sentences come first, then the others that read alone. Logits are partly relative to the section's
    best, so that all sections are thinned alike.
    """
    best = group_max(sentences.section, logits, len(sentences.offsets), -np.inf)[sentences.section]
    order = np.lexsort((best / 2 - logits, ~sentences.is_eligible, ~is_key))
    order = order[sentences.is_quotable[order]]
    kept = np.ones(len(logits))
    kept[order] = np.cumsum(sentences.words[order]) / max(int(sentences.words.sum()), 1)
    return np.where(is_key, 0, kept)
