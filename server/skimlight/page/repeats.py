"""Terms that only say again what a better one on the page has said."""

from itertools import takewhile
from operator import eq

import numpy as np

from skimlight.page.evidence import Evidence
from skimlight.text.analysis import Analysis
from skimlight.text.tagger import Tag
from skimlight.text.words import CAPITAL, CONTENT, DATE, NUMBER

Words = tuple[int, ...]

# In letters: "allergic" and "allergy" share a root, "hydrophilic" and "hydrophobic" do not.
_SHORTEST_ROOT, _LONGEST_ENDING, _BOTH_ENDINGS = 5, 4, 5


class Said:
    """The terms that have been taken so far, best first."""

    def __init__(self, analysis: Analysis, evidence: Evidence) -> None:
        phrases, tokens, last = evidence.phrases, analysis.tokens, evidence.phrases.uses.stop - 1
        self._tokens, self._usual = tokens, evidence.usual
        self._is_title = np.asarray(evidence.features["index_title"])
        self._is_name, self._is_noun = (
            phrases.total(holds) > phrases.counts / 2
            for holds in (
                tokens.has(CAPITAL)[last] & ~analysis.opens[last] | (analysis.tags[last] == Tag.NAME),
                analysis.tags[last] == Tag.NOUN,
            )
        )
        self._is_defined = phrases.highest(evidence.candidates.wording.defines > 0)
        self._content = tokens.has(CONTENT | NUMBER | DATE)
        self._conjunction = tokens.among(*analysis.language.cues.conjunctions)
        self._terms, self._openings, self._names = set[Words](), set[Words](), set[Words]()
        self._bags: set[Words] = set()
        self._lone_words: dict[str, list[str]] = {}

    def add(self, phrase: int) -> None:
        words = self._words(phrase)
        self._terms.add(words)
        self._openings.add(words[:-1])
        self._bags.add(self._bag(phrase))
        if self._is_name[phrase]:
            self._names |= {(words[0], words[-1]), (words[-1], words[-1])}
            # "de Beauvoir" is no other person, while "Cold War" may be another thing than "Second Cold War".
            if len(words) > 2 and not self._tokens.flags[self._usual.stop[phrase] - 2] & CAPITAL:
                self._names.add((words[-2], words[-1]))
        if word := self._lone_word(phrase):
            self._lone_words.setdefault(word[:_SHORTEST_ROOT], []).append(word)

    def repeats(self, phrase: int, seldom_free: bool) -> bool:
        """`seldom_free` is true if better terms hold most of its uses."""
        words, is_name = self._words(phrase), self._is_name[phrase]
        describes = not (is_name or self._is_noun[phrase])
        # "Curie" after "Marie Curie", "pneumonic" after "pneumonic plague", "real bills" after its doctrine.
        if (is_name and (words[0], words[-1]) in self._names) or (
            words in self._openings and (describes or seldom_free)
        ):
            return True
        return not self._is_defined[phrase] and (
            self._is_reordered(phrase) or self._is_a_pair(phrase) or (describes and self._is_derived(phrase))
        )

    def _is_reordered(self, phrase: int) -> bool:
        """'supply of money' after 'money supply'."""
        bag = self._bag(phrase)
        return len(bag) > 1 and bag in self._bags

    def _is_a_pair(self, phrase: int) -> bool:
        """'Uranus and Neptune' after 'Uranus', but not 'supply and demand', which has its own article."""
        words = self._words(phrase)
        sides = (
            side
            for place in self._conjunction[self._place(phrase)].nonzero()[0].tolist()
            for side in (words[:place], words[place + 1 :])
        )
        return not self._is_title[phrase] and any(side in self._terms for side in sides)

    def _is_derived(self, phrase: int) -> bool:
        """'allergic' after 'allergy'."""
        word = self._lone_word(phrase)
        return any(_share_a_root(word, other) for other in self._lone_words.get(word[:_SHORTEST_ROOT], ()))

    def _place(self, phrase: int) -> slice:
        return slice(self._usual.first[phrase], self._usual.stop[phrase])

    def _words(self, phrase: int) -> Words:
        return tuple(self._tokens.keys[self._place(phrase)].tolist())

    def _bag(self, phrase: int) -> Words:
        place = self._place(phrase)
        return tuple(sorted(self._tokens.keys[place][self._content[place]].tolist()))

    def _lone_word(self, phrase: int) -> str:
        place = self._place(phrase)
        word = self._tokens.spellings[self._tokens.word[place.start]].lower()
        return word if place.stop - place.start == 1 and word.replace("-", "").isalpha() else ""


def _share_a_root(one: str, other: str) -> bool:
    root = sum(takewhile(bool, map(eq, one, other)))
    endings = (len(one) - root, len(other) - root)
    return max(endings) <= _LONGEST_ENDING and sum(endings) <= _BOTH_ENDINGS
