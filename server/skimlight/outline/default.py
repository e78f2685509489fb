"""The default section phrases: score each section's candidates with a network, then pick the best."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, Keys, offsets_of, ranges, run_starts
from skimlight.highlights.ranking import highlight_logits
from skimlight.models.scorer import as_score, chance, load_network
from skimlight.outline.features import mention_features, mentions_of
from skimlight.outline.picking import Candidates, pick_phrases
from skimlight.page.page import Page
from skimlight.page.section_tree import section_tree
from skimlight.papers.phrases.measures import Choice
from skimlight.text.candidates import LONGEST, Runs
from skimlight.text.tokens import Tokens
from skimlight.text.words import CONTENT

# In logits.
_REPEATED, _IN_LEAD, _OVERVIEW_KEY_TERM = 0.15, 0.2, 1.2
_NO_NOUN = 2.5
_WORTH_LEARNING, _AS_A_HEADING = 0.25, 0.7


class DefaultMethod:
    def __init__(self, page: Page) -> None:
        assert page.evidence
        self._page, self._evidence, self._outline = page, page.evidence, section_tree(page.analysis)
        self.mentions = mentions_of(page, self._outline)
        self._latest: tuple[int, list[Choice], list[int]] = (-1, [], [])

    def choices(self, section: int, top: int) -> list[Choice]:
        if (latest := self._latest)[0] != top:
            latest = self._latest = (top, *self._lists(top))
        _, choices, offsets = latest
        return choices[offsets[section] : offsets[section + 1]]

    @cached_property
    def _scores(self) -> Floats:
        """Score each phrase in each section, in logits."""
        page, outline, mentions, phrases = self._page, self._outline, self.mentions, self._evidence.phrases
        features = mention_features(page, outline, mentions)
        logits = load_network("section-phrases").logits(features, len(mentions.phrase))
        # With no heading, a section's phrases have to do a heading's job. The first has the title for that.
        is_nameless = np.array([not s.heading.strip() for s in page.analysis.document.sections])
        is_nameless = is_nameless[mentions.section] & (mentions.section > 0)
        if is_nameless.any():
            as_heading = load_network("headings").logits(features, len(logits))
            logits += _AS_A_HEADING * is_nameless * (as_heading - logits)
        in_lead = phrases.highest(outline.in_lead[phrases.uses.first])[mentions.phrase]
        # A lead, an abstract or a page's only section should say what the page is about.
        is_overview = outline.in_lead[phrases.uses.first[mentions.uses[mentions.offsets[:-1]]]]
        is_overview |= np.asarray(features["section_share"]) > 0.9
        in_body = logits + _REPEATED * np.asarray(features["here_count"]) + _IN_LEAD * in_lead
        overview = (
            _OVERVIEW_KEY_TERM * np.asarray(features["key_term"]) + np.asarray(features["to_learn"]) / 4
        )
        scores: Floats = (
            np.where(is_overview, overview, in_body) - _NO_NOUN * self._is_no_noun()[mentions.phrase]
        )
        return scores

    def _is_no_noun(self) -> Bools:
        """Mark verb-like phrases such as "reproduce", unless they are terms to learn."""
        features = self._evidence.features
        is_verbal = np.asarray(features["bare"]) | (np.asarray(features["verbal"]) > 0.4)
        result: Bools = is_verbal & (chance(highlight_logits(self._page)) < _WORTH_LEARNING)
        return result

    def _lists(self, top: int) -> tuple[list[Choice], list[int]]:
        """Return all sections' choices in one list, and the offset of each section's."""
        evidence, mentions, outline = self._evidence, self.mentions, self._outline
        words = _content_keys(self._page.analysis.tokens, evidence.usual)
        candidates = Candidates(mentions.section, mentions.phrase, self._scores, evidence.vectors, words)
        rows, scores = pick_phrases(candidates, outline.parents, top)
        offsets = np.searchsorted(mentions.section[rows], np.arange(len(outline.ends) + 1))
        return self._choices(rows, as_score(scores)) if len(rows) else [], offsets.tolist()

    def _choices(self, rows: Ints, scores: Floats) -> list[Choice]:
        """Spell each phrase as the section does, preferring a whole, mid-sentence, unabbreviated use."""
        analysis, phrases, mentions = self._page.analysis, self._evidence.phrases, self.mentions
        counts = np.diff(mentions.offsets)[rows]
        uses, owner = (
            mentions.uses[ranges(mentions.offsets[rows], counts)],
            np.repeat(np.arange(len(rows)), counts),
        )
        has_long_form = np.bincount(owner, ~phrases.is_alias[uses]) > 0
        kept = phrases.is_alias[uses] != has_long_form[owner]
        runs, offsets = phrases.uses[uses[kept]], offsets_of(np.bincount(owner[kept]))
        spelled = runs[np.lexsort((analysis.opens[runs.first], ~runs.whole, owner[kept]))[offsets[:-1]]]
        forms = self._normal_forms(mentions.phrase[rows])
        return [
            Choice(text, score, runs[start:stop], tuple(dict.fromkeys([form, *forms[phrase]])))
            for text, score, (start, stop), form, phrase in zip(
                analysis.texts(spelled),
                scores.tolist(),
                pairwise(offsets.tolist()),
                analysis.normal_forms(spelled),
                mentions.phrase[rows].tolist(),
                strict=True,
            )
        ]

    def _normal_forms(self, wanted: Ints) -> dict[int, list[str]]:
        """Return each phrase's normal forms, including those of its abbreviations."""
        analysis, phrases = self._page.analysis, self._evidence.phrases
        uses = np.flatnonzero(np.isin(phrases.phrase, wanted))
        keys = analysis.tokens.phrase_keys(phrases.uses.first[uses], phrases.uses.stop[uses])
        order = np.lexsort((keys, phrases.phrase[uses]))
        uses = uses[order][run_starts(phrases.phrase[uses[order]], keys[order])]
        forms = defaultdict(list)
        for phrase, form in zip(
            phrases.phrase[uses].tolist(), analysis.normal_forms(phrases.uses[uses]), strict=True
        ):
            forms[phrase].append(form)
        return forms


def _content_keys(tokens: Tokens, runs: Runs) -> Keys:
    """Return the keys of each run's content words, padded by repeating the last."""
    content, before = np.flatnonzero(tokens.has(CONTENT)), offsets_of(tokens.has(CONTENT))
    slots = np.minimum(before[runs.first, None] + np.arange(LONGEST), before[runs.stop, None] - 1)
    keys: Keys = tokens.keys[content.take(slots, mode="clip")]
    return keys
