"""Features of what a page is about: what its opening names, and what its sections keep returning to."""

import numpy as np

from skimlight.arrays import Bools, Ints, group_max, offsets_of, run_starts, shifted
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
    # The opening is the first section that has text, if more follow. Else it is the first paragraph.
    blocks = np.flatnonzero(is_text)
    in_opening = np.isin(layout.section, layout.section[blocks[:1]]) & is_text
    if in_opening.sum() == len(blocks):
        in_opening[blocks[1:]] = False
    in_body = (is_text & ~in_opening)[block]
    sections = phrases.total(in_body & run_starts(phrases.phrase, layout.section[block]))
    opening_uses = phrases.total(in_opening[block])
    _, word, word_counts = np.unique(tokens.keys, return_inverse=True, return_counts=True)
    head_uses = word_counts[word[usual.stop - 1]]
    is_name = phrases.total(analysis.tags[uses.stop - 1] == Tag.NAME) > phrases.counts / 2
    # A person is named in full once, and by surname from then on. Their relatives do not share the credit.
    is_bearer = is_name & _usual_bearers(analysis, phrases, usual, word[usual.stop - 1])
    mentions = np.where(is_bearer, np.maximum(head_uses, phrases.counts), phrases.counts)
    head_uses = np.where(is_name, mentions, head_uses)
    return {
        "salient_in_lead": np.log1p(opening_uses),
        "salient_returned_to": (opening_uses > 0) * np.log1p(sections),
        "salient_head_uses": np.log(head_uses),
        "salient_mentions_rank": log_rank(mentions),
        "salient_as_subject": np.log1p(phrases.total(shifted(analysis.tags == Tag.VERB, 1)[uses.stop - 1])),
    }


def _usual_bearers(analysis: Analysis, phrases: Phrases, usual: Runs, last_word: Ints) -> Bools:
    """Mark each surname, and the commonest of the full names that end in it. The earlier wins a tie."""
    others = offsets_of(analysis.tags != Tag.NAME)
    is_word, is_all_name = usual.stop - usual.first == 1, others[usual.stop] == others[usual.first]
    earliness = 1 - phrases.lowest(phrases.uses.first) / len(analysis.tokens)
    claim = (phrases.counts + earliness) * (is_all_name & ~is_word)
    best = group_max(last_word, claim, int(last_word.max()) + 1)[last_word]
    bearers: Bools = is_word | ((claim > 0) & (claim >= best))
    return bearers
