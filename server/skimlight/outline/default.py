"""Section phrases by default: what is central to a section, as summaries and authors' terms have it."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, Keys, offsets_of, ranges, run_starts
from skimlight.highlights.ranking import highlight_logits
from skimlight.models.scorer import as_score, chance, load_network
from skimlight.outline.features import mention_features, mentions_of
from skimlight.outline.picking import Offers, picks
from skimlight.outline.view import view_of
from skimlight.page.page import Page
from skimlight.papers.phrases.choice import Choice
from skimlight.text.candidates import LONGEST, Runs
from skimlight.text.tokens import Tokens
from skimlight.text.words import CONTENT

# In logits.
_REPEATED, _IN_LEAD, _OVERVIEW_KEY_TERM = 0.15, 0.2, 1.2
_NO_NOUN = 2.5
_WORTH_LEARNING, _AS_A_HEADING = 0.25, 0.7


class DefaultMethod:
    def __init__(self, page: Page) -> None:
        view = view_of(page)
        assert view.page.evidence
        self._view, self._evidence = view, view.page.evidence
        self.mentions = mentions_of(view.page, view.outline)
        self._latest: tuple[int, list[Choice], list[int]] = (-1, [], [])

    def choices(self, section: int, top: int) -> list[Choice]:
        if (latest := self._latest)[0] != top:
            latest = self._latest = (top, *self._lists(top))
        _, choices, offsets = latest
        return choices[offsets[section] : offsets[section + 1]]

    @cached_property
    def _merits(self) -> Floats:
        view, mentions, phrases = self._view, self.mentions, self._evidence.phrases
        features = mention_features(view.page, view.outline, mentions, view.points, view.point_chances)
        logits = load_network("section-phrases").logits(features, len(mentions.phrase))
        # With no heading, a section's phrases have to do a heading's job. The first has the title for that.
        is_nameless = np.array([not s.heading.strip() for s in view.page.analysis.document.sections])
        is_nameless = is_nameless[mentions.section] & (mentions.section > 0)
        if is_nameless.any():
            as_heading = load_network("headings").logits(features, len(logits))
            logits += _AS_A_HEADING * is_nameless * (as_heading - logits)
        in_lead = phrases.highest(view.outline.in_lead[phrases.uses.first])[mentions.phrase]
        # A lead, an abstract or a page's only section should say what the page is about.
        is_overview = view.outline.in_lead[phrases.uses.first[mentions.uses[mentions.offsets[:-1]]]]
        is_overview |= np.asarray(features["section_share"]) > 0.9
        in_body = logits + _REPEATED * np.asarray(features["here_count"]) + _IN_LEAD * in_lead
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
        result: Bools = is_verbal & (chance(highlight_logits(self._view.page)) < _WORTH_LEARNING)
        return result

    def _lists(self, top: int) -> tuple[list[Choice], list[int]]:
        """All sections' choices, and where each section's begin."""
        evidence, mentions, outline = self._evidence, self.mentions, self._view.outline
        words = _content_keys(self._view.page.analysis.tokens, evidence.usual)
        offers = Offers(mentions.section, mentions.phrase, self._merits, evidence.vectors, words)
        rows, merits = picks(offers, outline.parents, top)
        offsets = np.searchsorted(mentions.section[rows], np.arange(len(outline.ends) + 1))
        return self._choices(rows, as_score(merits)) if len(rows) else [], offsets.tolist()

    def _choices(self, rows: Ints, scores: Floats) -> list[Choice]:
        """Spelled as in the section: whole, in mid-sentence and not as an acronym, if possible."""
        analysis, phrases, mentions = self._view.page.analysis, self._evidence.phrases, self.mentions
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
        """Each phrase's, with those of its short forms."""
        analysis, phrases = self._view.page.analysis, self._evidence.phrases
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
    content, before = np.flatnonzero(tokens.has(CONTENT)), offsets_of(tokens.has(CONTENT))
    slots = np.minimum(before[runs.first, None] + np.arange(LONGEST), before[runs.stop, None] - 1)
    keys: Keys = tokens.keys[content.take(slots, mode="clip")]
    return keys
