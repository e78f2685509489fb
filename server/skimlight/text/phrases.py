"""Group candidate runs into phrases, so that a term's plurals, cases and acronym count as one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skimlight.arrays import Bools, Floats, Ints, Keys, group_sum, offsets_of, run_starts
from skimlight.text.candidates import Runs
from skimlight.text.tokens import Tokens


@dataclass(frozen=True, eq=False)
class Phrases:
    """Phrases and their uses. `keys` has a row per phrase; the rest, a row per use, sorted by phrase."""

    keys: Keys
    phrase: Ints
    uses: Runs
    is_alias: Bools
    """The use is the phrase's acronym, or another short form."""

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

    def best_uses(self, per_use: NDArray[Any]) -> Ints:
        """Each phrase's first use with its highest value."""
        is_best = per_use == self.highest(per_use)[self.phrase]
        return self.lowest(np.where(is_best, np.arange(len(is_best)), len(is_best)))

    def only(self, keep: Bools) -> "Phrases":
        return self.with_uses(keep[self.phrase])

    def with_uses(self, kept: Bools) -> "Phrases":
        keep = self.total(kept) > 0
        return Phrases(
            self.keys[keep], (np.cumsum(keep) - 1)[self.phrase[kept]], self.uses[kept], self.is_alias[kept]
        )


def group_runs(runs: Runs, keys: Keys, is_alias: Bools | None = None) -> Phrases:
    """Group runs by key. Of two runs with the same key and start, the earlier row is kept."""
    distinct, phrase = np.unique(keys, return_inverse=True)
    order = np.argsort(phrase * (runs.first.max(initial=0) + 1) + runs.first, kind="stable")
    order = order[run_starts(phrase[order], runs.first[order])]
    aliases = np.zeros(len(order), bool) if is_alias is None else is_alias[order]
    return Phrases(distinct, phrase[order], runs[order], aliases)


def usual_uses(tokens: Tokens, phrases: Phrases, in_heading: Bools, opens: Bools, oblique: Bools) -> Ints:
    """Choose each phrase's first use in its commonest spelling, preferring body text to headings.

    Spellings forced by position (a sentence's first capital) or by grammatical case count for little.
    """
    uses = phrases.uses
    spelling = (
        (tokens.word[uses.first] * len(tokens.words) + tokens.word[uses.stop - 1]) * 16
        + uses.stop
        - uses.first
    )
    _, form = np.unique(spelling * 1_000_003 + phrases.phrase, return_inverse=True)
    weight = (
        np.where((in_heading | opens)[uses.first], 0.01, 1.0)
        * ~phrases.is_alias
        * np.where(oblique, 0.001, 1)
    )
    support = np.bincount(form, weight)[form]
    is_best = support == phrases.highest(support)[phrases.phrase]
    place = np.arange(len(uses)) + len(uses) * in_heading[uses.first]
    usual: Ints = phrases.lowest(np.where(is_best, place, 2 * len(uses))) % max(len(uses), 1)
    return usual
