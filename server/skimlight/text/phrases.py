"""Candidate runs grouped by concept: one entry for all its plurals, cases and its acronym."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skimlight.arrays import Bools, Floats, Ints, Keys, group_sum, offsets_of, run_starts, shifted
from skimlight.text.candidates import LINKED, PLAIN, Runs
from skimlight.text.tokens import Tokens
from skimlight.text.words import ACRONYM, CAPITAL


@dataclass(frozen=True, eq=False)
class Phrases:
    """`keys` has one row a phrase. The other arrays have one row a use, by phrase and then by position."""

    keys: Keys
    phrase: Ints
    uses: Runs
    is_alias: Bools
    """The use is the phrase's acronym."""

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.phrase, minlength=len(self))

    @cached_property
    def offsets(self) -> Ints:
        return offsets_of(self.counts)

    def total(self, per_use: NDArray[Any]) -> Floats:
        return group_sum(self.phrase, per_use, len(self))

    def lowest(self, per_use: NDArray[Any]) -> NDArray[Any]:
        return np.minimum.reduceat(per_use, self.offsets[:-1])

    def highest(self, per_use: NDArray[Any]) -> NDArray[Any]:
        return np.maximum.reduceat(per_use, self.offsets[:-1])

    def only(self, keep: Bools) -> "Phrases":
        kept = keep[self.phrase]
        return Phrases(
            self.keys[keep], (np.cumsum(keep) - 1)[self.phrase[kept]], self.uses[kept], self.is_alias[kept]
        )


def group_runs(tokens: Tokens, runs: Runs, long_forms: dict[int, int]) -> Phrases:
    """`long_forms` maps an acronym's key to its long form's. Of two equal runs the earlier row is kept."""
    keys = tokens.phrase_keys(runs.first, runs.stop)
    is_alias = np.isin(keys, np.array(list(long_forms), np.uint64)) & tokens.has(ACRONYM)[runs.first]
    keys[is_alias] = np.array([long_forms[key] for key in keys[is_alias].tolist()], np.uint64)
    distinct, phrase = np.unique(keys, return_inverse=True)
    order = np.argsort(phrase * len(tokens) + runs.first, kind="stable")
    order = order[run_starts(phrase[order], runs.first[order])]
    return Phrases(distinct, phrase[order], runs[order], is_alias[order])


def usual_uses(tokens: Tokens, phrases: Phrases, in_heading: Bools, opens: Bools) -> Ints:
    """For each phrase, the first use of its commonest spelling, counting little where case is forced.

    A use in the text comes before one in a heading, which may be in capitals, and which sections cannot see.
    """
    uses = phrases.uses
    spelling = (
        (tokens.word[uses.first] * len(tokens.words) + tokens.word[uses.stop - 1]) * 16
        + uses.stop
        - uses.first
    )
    _, form = np.unique(spelling * 1_000_003 + phrases.phrase, return_inverse=True)
    weight = np.where((in_heading | opens)[uses.first], 0.01, 1.0) * ~phrases.is_alias
    support = np.bincount(form, weight)[form]
    is_best = support == phrases.highest(support)[phrases.phrase]
    place = np.arange(len(uses)) + len(uses) * in_heading[uses.first]
    usual: Ints = phrases.lowest(np.where(is_best, place, 2 * len(uses))) % max(len(uses), 1)
    return usual


def stands_alone(tokens: Tokens, phrases: Phrases, is_title: Bools) -> Bools:
    """False for fragments of a longer name, and for words that only chance has put side by side."""
    uses, counts = phrases.uses, phrases.counts
    several_words = phrases.lowest(uses.stop - uses.first) > 1
    bond = phrases.lowest(uses.bond)
    capitalised = tokens.has(CAPITAL)
    is_name = phrases.lowest(capitalised[uses.first] & capitalised[uses.stop - 1])
    bonded = (bond == PLAIN) | is_title | ((bond == LINKED) & ((counts > 1) | is_name))
    neighbours = (
        (uses.grows_left, shifted(tokens.keys, -1)[uses.first]),
        (uses.grows_right, shifted(tokens.keys, 1)[uses.stop - 1]),
    )
    fragment = phrases.lowest(uses.cuts_name)
    for grows, neighbour in neighbours:
        fragment |= (
            (counts > 1) & phrases.lowest(grows) & (phrases.lowest(neighbour) == phrases.highest(neighbour))
        )
    # "Barack Obama" is whole even if the page only ever says "President Barack Obama".
    rescued = is_title & several_words & is_name & ~phrases.highest(uses.grows_right & uses.cuts_name)
    alone: Bools = bonded & (~fragment | rescued)
    return alone
