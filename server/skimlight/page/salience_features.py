"""Features of what a page is about: what its opening names, and what its sections keep returning to."""

import numpy as np

from skimlight.arrays import run_starts, shifted
from skimlight.models.scorer import Features
from skimlight.page.features import log_rank
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.layout import Role
from skimlight.text.phrases import Phrases
from skimlight.text.tagger import Tag


def salience_features(analysis: Analysis, phrases: Phrases, usual: Runs) -> Features:
    tokens, layout, uses = analysis.tokens, analysis.layout, phrases.uses
    block, is_text = tokens.block[uses.first], layout.role > Role.HEADING
    # The lead is the first section that has text, if more follow. Else it is the first paragraph.
    blocks = np.flatnonzero(is_text)
    in_lead = np.isin(layout.section, layout.section[blocks[:1]]) & is_text
    if in_lead.sum() == len(blocks):
        in_lead[blocks[1:]] = False
    in_body = (is_text & ~in_lead)[block]
    sections = phrases.total(in_body & run_starts(phrases.phrase, layout.section[block]))
    lead_uses = phrases.total(in_lead[block])
    # A person is named in full once, and by surname from then on.
    _, word, word_counts = np.unique(tokens.keys, return_inverse=True, return_counts=True)
    head_uses = word_counts[word[usual.stop - 1]]
    is_name = phrases.total(analysis.tags[uses.stop - 1] == Tag.NAME) > phrases.counts / 2
    mentions = np.where(is_name, np.maximum(head_uses, phrases.counts), phrases.counts)
    return {
        "salient_in_lead": np.log1p(lead_uses),
        "salient_returned_to": (lead_uses > 0) * np.log1p(sections),
        "salient_head_uses": np.log(head_uses),
        "salient_mentions_rank": log_rank(mentions),
        "salient_as_subject": np.log1p(phrases.total(shifted(analysis.tags == Tag.VERB, 1)[uses.stop - 1])),
    }
