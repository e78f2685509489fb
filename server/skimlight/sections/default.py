"""Section phrases by default: what is central to a section, as summaries and authors' terms have it."""

from functools import cached_property

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, best_first
from skimlight.models.scorer import Network, as_score, chance, load_network
from skimlight.sections.features import mention_features, mentions_of
from skimlight.sections.phrase import Choice
from skimlight.sections.view import PageView
from skimlight.text.candidates import joined
from skimlight.text.words import CONTENT

_SHORTLIST, _PARENT_PHRASES = 40, 5
# In logits.
_SAME_MEANING, _SHOWN_BY_A_PARENT = 1.0, 0.5
_ITS_OWN, _IN_LEAD, _OVERVIEW_KEY_TERM = 0.3, 0.3, 1.2
_NO_NOUN = 2.5
_LEAST_ALIKE, _WORTH_LEARNING = 0.35, 0.25


class DefaultMethod:
    def __init__(self, view: PageView, network: Network | None = None) -> None:
        assert view.page.evidence
        self._view, self._evidence, self._network = view, view.page.evidence, network
        self.mentions = mentions_of(view.page.analysis, self._evidence, view.outline)
        self._offsets = np.searchsorted(self.mentions.section, np.arange(len(view.outline.ends) + 1))
        self._shown: dict[int, list[int]] = {-1: []}

    def choices(self, section: int, top: int) -> list[Choice]:
        above = self._shown_down_to(int(self._view.outline.parents[section]))
        picked = self._picked(section, max(top, _PARENT_PHRASES), above)
        self._shown[section] = above + [int(self.mentions.phrase[row]) for row, _ in picked[:_PARENT_PHRASES]]
        return [self._choice(row, merit) for row, merit in picked[:top]]

    @cached_property
    def _merits(self) -> Floats:
        view, mentions, phrases = self._view, self.mentions, self._evidence.phrases
        features = mention_features(view.page, view.outline, mentions, view.points, view.point_chances)
        logits = (self._network or load_network("sections")).logits(features, len(mentions.phrase))
        in_lead = phrases.highest(view.outline.in_lead[phrases.uses.first])[mentions.phrase]
        # A lead, an abstract or a page's only section should say what the page is about.
        is_overview = view.outline.in_lead[phrases.uses.first[mentions.uses[mentions.offsets[:-1]]]]
        is_overview |= np.asarray(features["section_share"]) > 0.9
        in_body = logits + _ITS_OWN * np.log(features["here_share"]) + _IN_LEAD * in_lead
        overview = (
            _OVERVIEW_KEY_TERM * np.asarray(features["key_term"]) + np.asarray(features["to_learn"]) / 4
        )
        merits: Floats = (
            np.where(is_overview, overview, in_body) - _NO_NOUN * self._is_no_noun()[mentions.phrase]
        )
        return merits

    def _is_no_noun(self) -> Bools:
        """A summary may well use "reproduce", but it makes a poor phrase unless it is a term to learn."""
        features = self._evidence.features
        is_verbal = np.asarray(features["bare"]) | (np.asarray(features["verbal"]) > 0.4)
        result: Bools = is_verbal & (chance(self._view.page.study_logits) < _WORTH_LEARNING)
        return result

    def _shown_down_to(self, section: int) -> list[int]:
        """The phrases of a section and its parents, worked out if nobody has asked for them yet."""
        if section not in self._shown:
            self.choices(section, 0)
        return self._shown[section]

    def _picked(self, section: int, top: int, above: list[int]) -> list[tuple[int, float]]:
        """Rows with their merit at the time they were picked, which never rises down the list."""
        start, stop = self._offsets[section : section + 2]
        if start == stop:
            return []
        rows = start + best_first(self._merits[start:stop])[: max(_SHORTLIST, 3 * top)]
        phrases = self.mentions.phrase[rows]
        left = self._merits[rows] - _SHOWN_BY_A_PARENT * np.isin(phrases, above)
        vectors, redundancy = self._evidence.vectors[phrases], np.zeros(len(rows))
        picked: list[tuple[int, float]] = []
        said: list[set[int]] = []
        while len(picked) < top and np.isfinite(left).any():
            best = int((left - redundancy).argmax())
            merit, left[best], words = (
                float(left[best] - redundancy[best]),
                -np.inf,
                self._words(phrases[best]),
            )
            if not any(words <= earlier or earlier <= words for earlier in said):
                picked.append((int(rows[best]), merit))
                said.append(words)
                redundancy = np.maximum(redundancy, _SAME_MEANING * (vectors @ vectors[best] - _LEAST_ALIKE))
        return picked

    def _words(self, phrase: int) -> set[int]:
        tokens, usual = self._view.page.analysis.tokens, self._evidence.usual
        own = slice(usual.first[phrase], usual.stop[phrase])
        return set(tokens.keys[own][tokens.flags[own] & CONTENT > 0].tolist())

    def _choice(self, row: int, merit: float) -> Choice:
        """Spelled as in the section, in mid-sentence if possible, and in full rather than as an acronym."""
        analysis, phrases = self._view.page.analysis, self._evidence.phrases
        uses: Ints = self.mentions.uses[self.mentions.offsets[row] : self.mentions.offsets[row + 1]]
        runs = phrases.uses[uses[phrases.is_alias[uses] == phrases.is_alias[uses].all()]]
        spelled = runs[np.argmin(analysis.opens[runs.first], keepdims=True)]
        own = phrases.uses[np.arange(*phrases.offsets[self.mentions.phrase[row] :][:2])]
        _, distinct = np.unique(analysis.tokens.phrase_keys(own.first, own.stop), return_index=True)
        keys = dict.fromkeys(analysis.normal_forms(joined([spelled, own[distinct]])))
        return Choice(analysis.texts(spelled)[0], float(as_score(np.array(merit))), runs, tuple(keys))
