"""Each section's key sentences, and the order in which a skim would add the others."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, best_first, group_max, run_starts
from skimlight.outline.sentences import Sentences
from skimlight.page.section_tree import SectionTree

_WORDS_A_SENTENCE, _MOST_SENTENCES = 250, 3
# A merit is in logs of the share of a sentence that a summary would use.
_DANGLES, _NO_STATEMENT, _OPENS_LEAD = 12.0, 13.0, 6.0
_ASIDES = {"quotes": 0.1, "reports": 0.1, "points_out": 0.15, "points_back": 0.15, "is_example": 0.1}
_REPEATS_LEAD, _TOO_LONG, _LONGEST = 0.5, 0.6, 45
_SAME_MEANING, _NEXT_DOOR = 0.8, 0.15


@dataclass(frozen=True, slots=True)
class _Balance:
    """What counts beside a sentence's merit."""

    # The weight of a reader's choice.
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


# A lead has made the page's points, so a section need only say what it is about.
_AFTER_A_LEAD = _Balance(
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
_WITH_NO_LEAD = _Balance(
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
    """As rows of `Sentences`. No sentence is shown by two sections."""

    chosen: list[list[int]]
    """For each section, the best first."""
    kept: Floats
    """For each sentence, the share of the page's words that a skim must keep before it includes this one."""


def key_sentences(sentences: Sentences, logits: Floats, outline: SectionTree) -> KeySentences:
    """`logits` are the odds that a reader would choose each sentence for its own section."""
    offsets, count = sentences.offsets, len(outline.ends)
    choice = logits - group_max(sentences.section, logits, count, -np.inf)[sentences.section]
    plain, balance = _worth(sentences), _AFTER_A_LEAD if outline.in_lead.any() else _WITH_NO_LEAD
    weight = np.where(outline.parents < 0, balance.in_main_section, balance.in_subsection)[sentences.section]
    at_home = plain + weight * choice + _OPENS_LEAD * _defines_subject(sentences)
    borrowed = plain + balance.from_below * choice - balance.missed * _margins(sentences, at_home)
    worth = plain + balance.in_the_rest * choice
    free, extents = worth.copy(), list(map(slice, offsets[:-1].tolist(), offsets[outline.ends].tolist()))
    chosen: list[list[int]] = [[] for _ in extents]
    for section, rows in enumerate(extents):
        merits, own = at_home[rows], sentences.section[rows] == section
        if not own.all():
            merits = np.where(own, merits, borrowed[rows] + _fit(sentences, rows, outline, section, balance))
        if np.isfinite(merits := np.where(np.isfinite(free[rows]), merits, -np.inf)).any():
            chosen[section].append(rows.start + int(merits.argmax()))
            free[chosen[section]] = -np.inf
    for section in np.flatnonzero(outline.words >= _WORDS_A_SENTENCE)[::-1].tolist():
        wanted = min(1 + outline.words[section] // _WORDS_A_SENTENCE, _MOST_SENTENCES)
        while 0 < len(chosen[section]) < wanted:
            row = _most_telling(sentences, free, extents[section], chosen[section])
            if not free[row] > worth[chosen[section][0]] - balance.shortfall:
                break
            chosen[section].append(row)
            free[row] = -np.inf
    return KeySentences(chosen, _kept_shares(sentences, worth, np.isinf(free), count))


def _fit(sentences: Sentences, rows: slice, outline: SectionTree, parent: int, balance: _Balance) -> Floats:
    """Whether a subsection's sentences can speak for their parent."""
    vectors, section = sentences.vectors[rows], sentences.section[rows]
    alike = vectors @ outline.vectors[parent]
    fit: Floats = (
        balance.like_parent * (alike - alike.max())
        + balance.like_its_heading * vectors @ outline.headings[parent]
        + balance.share_of_parent * outline.words[section] / max(outline.words[parent], 1)
        + balance.from_the_first * (section == parent + 1)
    )
    return fit - balance.borrowed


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
