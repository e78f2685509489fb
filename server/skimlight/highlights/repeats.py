"""Terms that only say again what a better one on the page has said."""

from itertools import compress, takewhile
from operator import eq
from typing import NamedTuple

import numpy as np

from skimlight.page.evidence import Evidence
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import LOOSE
from skimlight.text.tagger import Tag
from skimlight.text.words import CAPITAL, CONTENT, DATE, NUMBER

Words = tuple[int, ...]

# In letters: "allergic" and "allergy" share a root, "hydrophilic" and "hydrophobic" do not.
_SHORTEST_ROOT, _LONGEST_ENDING, _BOTH_ENDINGS = 5, 4, 5
# A share of a word's uses. "Army and Navy" is made of ordinary words, and may be one name.
_SELDOM_LOWER = 0.1


class _Form(NamedTuple):
    """A phrase in its usual spelling."""

    words: Words
    bag: Words
    """Its content words, in no order."""
    sides: list[Words]
    """What stands before and after each conjunction."""
    lone_word: str
    has_particle: bool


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
        self._is_defined = phrases.highest(evidence.candidates.logits.defines > 0)
        self._counts = phrases.counts
        in_title = phrases.lowest(tokens.block[phrases.uses.first]) == 0
        self._is_loose = (phrases.lowest(phrases.uses.bond) >= LOOSE) & ~in_title
        self._content = tokens.has(CONTENT | NUMBER | DATE)
        self._conjunction = tokens.among(*analysis.language.cues.conjunctions)
        self._terms, self._openings, self._names = set[Words](), set[Words](), set[Words]()
        self._bags: set[Words] = set()
        self._lone_words: dict[str, list[str]] = {}

    def admits(self, phrase: int, seldom_free: bool) -> bool:
        """Takes the phrase, unless it is a repeat. `seldom_free` is true if better terms hold most of it."""
        form = self._form(phrase)
        if self._repeats(phrase, form, seldom_free):
            return False
        words = form.words
        self._terms.add(words)
        self._openings.add(words[:-1])
        self._bags.add(form.bag)
        if self._is_name[phrase]:
            self._names |= {(words[0], words[-1]), (words[-1], words[-1])}
            # "de Beauvoir" is no other person, while "Cold War" may be another thing than "Second Cold War".
            if form.has_particle:
                self._names.add((words[-2], words[-1]))
        if form.lone_word:
            self._lone_words.setdefault(form.lone_word[:_SHORTEST_ROOT], []).append(form.lone_word)
        return True

    def _repeats(self, phrase: int, form: _Form, seldom_free: bool) -> bool:
        words, is_name = form.words, self._is_name[phrase]
        describes = not (is_name or self._is_noun[phrase])
        # "Curie" after "Marie Curie", "pneumonic" after "pneumonic plague", "real bills" after its doctrine.
        if (is_name and (words[0], words[-1]) in self._names) or (
            words in self._openings and (describes or seldom_free)
        ):
            return True
        # "supply of money" after "money supply".
        is_reordered = len(form.bag) > 1 and form.bag in self._bags
        # "Uranus and Neptune" after "Uranus", but not "supply and demand", which has its own article.
        has_own_halves = not self._terms.isdisjoint(form.sides) or self._joins_two_names(phrase, form)
        is_a_pair = has_own_halves and not self._is_title[phrase]
        return not self._is_defined[phrase] and (
            is_reordered or is_a_pair or (describes and self._is_derived(form.lone_word))
        )

    def _joins_two_names(self, phrase: int, form: _Form) -> bool:
        """'Peru and Chile', on a page that also speaks of each apart."""
        if not (form.sides and self._is_name[phrase] and self._is_loose[phrase]):
            return False
        tokens = self._tokens
        uses = [tokens.word[tokens.keys == np.uint64(side[-1])] for side in form.sides[:2]]
        has_a_name = any(tokens.words["lower_share"][words[0]] < _SELDOM_LOWER for words in uses)
        return has_a_name and min(map(len, uses)) > int(self._counts[phrase])

    def _is_derived(self, word: str) -> bool:
        """'allergic' after 'allergy'."""
        return any(_share_a_root(word, other) for other in self._lone_words.get(word[:_SHORTEST_ROOT], ()))

    def _form(self, phrase: int) -> _Form:
        tokens, place = self._tokens, slice(int(self._usual.first[phrase]), int(self._usual.stop[phrase]))
        words, word = tuple(tokens.keys[place].tolist()), tokens.spellings[tokens.word[place.start]].lower()
        joints = compress(range(len(words)), self._conjunction[place].tolist())
        return _Form(
            words,
            tuple(sorted(compress(words, self._content[place].tolist()))),
            [side for joint in joints for side in (words[:joint], words[joint + 1 :])],
            word if len(words) == 1 and word.replace("-", "").isalpha() else "",
            len(words) > 2 and not tokens.flags[place.stop - 2] & CAPITAL,
        )


def _share_a_root(one: str, other: str) -> bool:
    root = sum(takewhile(bool, map(eq, one, other)))
    endings = (len(one) - root, len(other) - root)
    return max(endings) <= _LONGEST_ENDING and sum(endings) <= _BOTH_ENDINGS
