"""Tell whether a term only repeats what is highlighted already."""

from itertools import combinations

import numpy as np

from skimlight.page.evidence import Evidence
from skimlight.text.analysis import Analysis
from skimlight.text.tagger import Tag
from skimlight.text.words import CAPITAL, STOP


class MarkedTerms:
    """The words and names that are highlighted so far."""

    def __init__(self, analysis: Analysis, evidence: Evidence) -> None:
        phrases, tokens, last = evidence.phrases, analysis.tokens, evidence.phrases.uses.stop - 1
        self._keys, self._usual = tokens.keys, evidence.usual
        is_name = tokens.has(CAPITAL)[last] & ~analysis.opens[last] | (analysis.tags[last] == Tag.NAME)
        self._is_name = phrases.total(is_name) > phrases.counts / 2
        self._is_noun = self._is_name | (phrases.total(analysis.tags[last] == Tag.NOUN) > phrases.counts / 2)
        self._is_subject = np.asarray(evidence.features["is_the_title"])
        self._parts = set[int](tokens.keys[tokens.has(STOP)].tolist())
        self._names = set[tuple[int, ...]]()

    def add(self, phrase: int) -> None:
        words = self._words(phrase)
        self._parts.update(words)
        if self._is_name[phrase]:
            self._names |= {*combinations(words, 2), (words[-1], words[-1])}

    def is_repeat(self, phrase: int, may_stand_alone: bool) -> bool:
        """Whether a term is part of a marked name, or else has no new word and is no noun in its own right.

        "Pneumonic" repeats "pneumonic plague". "Moraine" may stand beside "terminal moraine".
        """
        words = self._words(phrase)
        if self._is_name[phrase] and (words[0], words[-1]) in self._names and not self._is_subject[phrase]:
            return True
        return self._parts.issuperset(words) and not (self._is_noun[phrase] and may_stand_alone)

    def _words(self, phrase: int) -> tuple[int, ...]:
        return tuple(self._keys[self._usual.first[phrase] : self._usual.stop[phrase]].tolist())
