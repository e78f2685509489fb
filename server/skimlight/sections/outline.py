"""Each section's meaning, and the neighbours that its summary should tell it apart from."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, Ints, sum_rows, unit
from skimlight.text.analysis import Analysis
from skimlight.text.layout import Role

_RIVALS_EACH_SIDE = 12


@dataclass(frozen=True, eq=False)
class Outline:
    vectors: Floats
    """A unit vector for each section with its subsections, headings left out."""
    openings: Floats
    """The same for its first paragraph."""
    rivals: list[Ints]
    """The nearest sections with text under the same parent, or the parent's own rivals if there are none."""


def outline_of(analysis: Analysis, subtree_ends: list[int]) -> Outline:
    layout, count = analysis.layout, len(subtree_ends)
    body = np.flatnonzero((layout.role > Role.HEADING) & analysis.block_sums.any(axis=1))
    offsets = np.searchsorted(layout.section[body], np.arange(count + 1))
    own = sum_rows(analysis.block_sums, body, offsets)
    vectors = unit(np.stack([own[section:end].sum(axis=0) for section, end in enumerate(subtree_ends)]))
    openings = analysis.block_vectors[np.append(body, 0)[offsets[:-1]]]
    return Outline(vectors, openings, _rivals(subtree_ends, [bool(vector.any()) for vector in vectors]))


def _rivals(subtree_ends: list[int], has_text: list[bool]) -> list[Ints]:
    rivals: list[Ints] = [np.zeros(0, np.int64)] * len(subtree_ends)
    for parent in range(-1, len(subtree_ends)):
        children, child = [], parent + 1
        while child < (subtree_ends[parent] if parent >= 0 else len(subtree_ends)):
            children += [child] if has_text[child] else []
            child = subtree_ends[child]
        for place, child in enumerate(children):
            near = (
                children[max(place - _RIVALS_EACH_SIDE, 0) : place]
                + children[place + 1 : place + 1 + _RIVALS_EACH_SIDE]
            )
            rivals[child] = np.array(near, np.int64) if near or parent < 0 else rivals[parent]
    return rivals
