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
    parents: list[int]
    """-1 at the top."""
    rivals: list[Ints]
    """The nearest sections with text under the same parent, or the parent's own rivals if there are none."""


def outline_of(analysis: Analysis, subtree_ends: list[int]) -> Outline:
    layout, count = analysis.layout, len(subtree_ends)
    body = np.flatnonzero((layout.role > Role.HEADING) & analysis.block_sums.any(axis=1))
    offsets = np.searchsorted(layout.section[body], np.arange(count + 1))
    own = sum_rows(analysis.block_sums, body, offsets)
    vectors = unit(np.stack([own[section:end].sum(axis=0) for section, end in enumerate(subtree_ends)]))
    openings = analysis.block_vectors[np.append(body, 0)[offsets[:-1]]]
    parents = _parents(subtree_ends)
    return Outline(vectors, openings, parents, _rivals(parents, [bool(vector.any()) for vector in vectors]))


def _parents(subtree_ends: list[int]) -> list[int]:
    parents = [-1] * len(subtree_ends)
    for section, end in enumerate(subtree_ends):
        parents[section + 1 : end] = [section] * (end - section - 1)
    return parents


def _rivals(parents: list[int], has_text: list[bool]) -> list[Ints]:
    families: dict[int, list[int]] = {}
    for section, parent in enumerate(parents):
        if has_text[section]:
            families.setdefault(parent, []).append(section)
    rivals: list[Ints] = [np.zeros(0, np.int64)] * len(parents)
    for parent, children in families.items():
        for place, child in enumerate(children):
            near = children[max(place - _RIVALS_EACH_SIDE, 0) : place + 1 + _RIVALS_EACH_SIDE]
            near.remove(child)
            rivals[child] = np.array(near, np.int64) if near or parent < 0 else rivals[parent]
    return rivals
