"""Runs of tokens that could be terms, and ways to generate and combine them."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from skimlight.arrays import Bools, Ints, ranges, shifted
from skimlight.text.tokens import Tokens
from skimlight.text.words import CAPITAL, CONTENT, POSSESSIVE, WORD

LONGEST = 5
_LONGEST_SIDE = 3

# Values of `bond`, which says how a run's words are joined. Higher ones need more evidence to be a term.
PLAIN = 0
"""A noun phrase, or a name."""
LINKED = 1
"""Two noun phrases joined by 'of' or a possessive."""
LOOSE = 2
"""Joined by another stop word, or with a number."""
BARE = 3
"""Any other words, which may be no noun phrase at all."""


@dataclass(frozen=True, eq=False)
class Runs:
    """Token ranges, one per array row, from `first` up to but not including `stop`."""

    first: Ints
    stop: Ints
    bond: Ints
    grows_left: Bools
    """The noun phrase goes on to the left of the run."""
    grows_right: Bools
    cuts_name: Bools

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, rows: NDArray[Any] | slice) -> Self:
        rows = rows.nonzero()[0] if isinstance(rows, np.ndarray) and rows.dtype == bool else rows
        return type(self)(*[column[rows] for column in vars(self).values()])

    @property
    def whole(self) -> Bools:
        return ~(self.grows_left | self.grows_right)


def whole_runs(first: Ints, stop: Ints, bond: int = PLAIN) -> Runs:
    """Make runs that are not part of any longer noun phrase or name."""
    never = np.zeros(len(first), bool)
    return Runs(first, stop, np.full(len(first), bond), never, never, never)


def joined(parts: list[Runs]) -> Runs:
    return Runs(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Runs)))


def ngrams(edge: Bools, continues: Bools, longest: int, last: Bools | None = None) -> tuple[Ints, Ints]:
    """Find n-grams that start at an `edge`, go on through `continues`, and end at `last` (or an edge)."""
    firsts, stops = [], []
    unbroken = edge
    for length in range(1, longest + 1):
        found = np.flatnonzero(unbroken & shifted(edge if last is None else last, length - 1))
        firsts.append(found)
        stops.append(found + length)
        unbroken = unbroken & shifted(continues, length)
    return np.concatenate(firsts), np.concatenate(stops)


def linked_runs(lefts: Runs, rights: Runs, link: Bools, width: int, bond: int, opens: Bools) -> Runs:
    """Join pairs of short runs across a `link` of `width` tokens, as in 'speed' + 'of' + 'light'."""
    size, right_size = lefts.stop - lefts.first, rights.stop - rights.first
    left = np.flatnonzero(
        (size <= _LONGEST_SIDE) & ~lefts.grows_right & np.append(link & ~opens, False)[lefts.stop]
    )
    side = np.flatnonzero((right_size <= _LONGEST_SIDE) & ~rights.grows_left & ~opens[rights.first])
    row_at = np.full((_LONGEST_SIDE, len(opens) + width + 1), -1)
    row_at[right_size[side] - 1, rights.first[side]] = side
    rows = row_at[:, lefts.stop[left] + width]
    keep = (rows >= 0) & (size[left] + np.arange(1, _LONGEST_SIDE + 1)[:, None] < LONGEST)
    a, b = left[keep.nonzero()[1]], rows[keep]
    bonds, never = np.full(len(a), bond), np.zeros(len(a), bool)
    return Runs(lefts.first[a], rights.stop[b], bonds, lefts.grows_left[a], rights.grows_right[b], never)


def sparing_names(runs: Runs, parsed: Runs, tokens: Tokens) -> Runs:
    """Drop the runs that begin or end in the middle of a name in `parsed`."""
    capital = tokens.has(CAPITAL)
    names = parsed[capital[parsed.first] & capital[parsed.stop - 1] & (parsed.bond <= LINKED)]
    inside = np.zeros(len(tokens) + 1, bool)
    inside[ranges(names.first + 1, names.stop - names.first - 1)] = True
    return runs[~inside[runs.first] & ~inside[runs.stop]]


def word_ngrams(tokens: Tokens, allowed: Bools, opens: Bools, longest: int = 4) -> Runs:
    """Every run of words without punctuation that neither begins nor ends with a stop word."""
    continues = tokens.has(WORD | POSSESSIVE) & ~opens
    return whole_runs(*ngrams(tokens.has(CONTENT) & allowed, continues, longest))
