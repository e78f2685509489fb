"""Spokespeople and scholars whom a page only quotes. What they say may matter, but their names do not."""

import numpy as np

from skimlight.arrays import Floats, shifted
from skimlight.page.evidence import Evidence
from skimlight.text.analysis import Analysis
from skimlight.text.tagger import Tag
from skimlight.text.words import ACRONYM, CAPITAL, STOP

# A name that is used more often than this is part of the story.
_MOST_MENTIONS = 6
_SPEAKERS_SHARE = 0.4


def speaker_discounts(analysis: Analysis, evidence: Evidence) -> Floats:
    """For each phrase, what is left of its chance."""
    tokens, phrases, uses = analysis.tokens, evidence.phrases, evidence.phrases.uses
    last, says = uses.stop - 1, tokens.among(*analysis.language.cues.saying) & (analysis.tags != Tag.NOUN)
    if not says.any():
        return np.ones(len(phrases), np.float32)
    comma = tokens.among(",")
    # "Ann Lee, who runs the port, said"
    stretch = np.cumsum(comma | analysis.opens)
    ends_with_it = np.bincount(stretch - 1, comma & shifted(says, 1), len(tokens) + 1)[stretch] > 0
    speaks = shifted(says | (comma & ends_with_it), 1)[last]
    # "said Ann Lee," and "according to Ann Lee."
    follows = shifted(says | (shifted(says, -1) & tokens.has(STOP)), -1)[uses.first]
    speaks |= follows & shifted(tokens.among(",", "."), 1)[last]
    is_name = tokens.has(CAPITAL)[uses.first] & (tokens.has(CAPITAL) & ~tokens.has(ACRONYM))[last]
    is_seldom_named = phrases.lowest(np.bincount(tokens.word)[tokens.word[last]]) <= _MOST_MENTIONS
    is_speaker = (2 * phrases.total(speaks & is_name) >= phrases.counts) & is_seldom_named
    return np.where(is_speaker, _SPEAKERS_SHARE, 1).astype(np.float32)
