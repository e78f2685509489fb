"""The noun phrases that a page's sections write, each with the one section that it belongs to."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, group_sum, run_starts
from skimlight.page.evidence import Evidence
from skimlight.papers.phrases.target import Study, Target, UsesByPlace
from skimlight.papers.phrases.word_sets import LARGEST_SET
from skimlight.papers.termhood import use_weights, word_weights
from skimlight.text.candidates import BARE
from skimlight.text.phrases import Phrases


@dataclass(frozen=True, eq=False)
class Written:
    phrase: int
    words: frozenset[int]
    uses: Ints
    """In the section, beginning with the one that spells it best."""
    weight: float
    """Its uses there, weighted as for CTI."""


class WrittenPhrases:
    def __init__(self, study: Study, evidence: Evidence) -> None:
        analysis, phrases = study.analysis, evidence.phrases
        self._study, self._phrases, self._places = study, phrases, UsesByPlace(analysis, phrases)
        self._weights = use_weights(phrases) * word_weights(analysis, phrases)[phrases.phrase]
        self._reads: Bools = phrases.uses.whole & (phrases.uses.bond < BARE) & ~evidence.vague[phrases.phrase]
        self._awkward = 2 * phrases.is_alias + analysis.opens[phrases.uses.first]
        self._homes = _homes(study, phrases, self._weights)

    def within(self, target: Target) -> list[Written]:
        """Those that the section writes whole at least once, the most used first."""
        phrases, uses = self._phrases, self._places.within(target.tokens)
        uses = uses[np.lexsort((self._awkward[uses], ~self._reads[uses], phrases.phrase[uses]))]
        found = []
        for own in np.split(uses, np.flatnonzero(run_starts(phrases.phrase[uses])))[1:]:
            numbered = self._study.corpus.word[phrases.uses.first[own[0]] : phrases.uses.stop[own[0]]]
            words = frozenset(numbered.tolist()) - {-1}
            if self._reads[own[0]] and 0 < len(words) <= LARGEST_SET:
                found.append(
                    Written(int(phrases.phrase[own[0]]), words, own, float(self._weights[own].sum()))
                )
        counts = dict(zip(target.words.tolist(), target.counts.tolist(), strict=True))
        return sorted(
            found, key=lambda one: (-one.weight, -min(map(counts.__getitem__, one.words)), one.uses[0])
        )

    def belongs(self, written: Written, target: Target) -> bool:
        return int(self._homes[written.phrase]) in target.sections


def _homes(study: Study, phrases: Phrases, weights: Floats) -> Ints:
    """For each phrase, the first of the sections whose own paragraphs use it most."""
    analysis, first = study.analysis, phrases.uses.first
    section = analysis.layout.section[analysis.tokens.block[first]]
    group = run_starts(phrases.phrase, section).cumsum() - 1
    homes: Ints = section[
        phrases.best_uses(group_sum(group, weights * ~analysis.in_heading[first], 0)[group])
    ]
    return homes
