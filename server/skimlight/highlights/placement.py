"""Choose which terms are highlighted, and where: once each, where the reader first needs it."""

import numpy as np

from skimlight.arrays import Bools, Floats, Ints
from skimlight.highlights.repeats import MarkedTerms
from skimlight.page.evidence import Evidence
from skimlight.page.ranking import in_order
from skimlight.page.section_tree import lead_blocks
from skimlight.text.analysis import Analysis
from skimlight.text.layout import Role

# Terms are returned down to this chance, but never fewer than this. The extension thins them further.
LEAST_CHANCE, FEWEST_MARKS = 0.03, 20
# Below this chance, a part of a marked term is marked too only if it mostly occurs alone.
_LEAST_FOR_A_REPEAT = 0.2
_COMMON_WORD_ZIPF = 4.0
# An abstract or a lead names most of a page's terms first. Marked there, they would leave the rest bare.
_MOST_IN_ABSTRACT, _MOST_IN_SHORT_LEAD, _LEAD_WORDS_A_MARK = 4, 10, 30
# The span model's logit above which a use is taken to introduce its term.
_INTRODUCED = -2.0


def marked_uses(analysis: Analysis, evidence: Evidence, chances: Floats) -> Ints:
    """Pick one use of each term, best term first. None overlaps any use of a better multi-word term."""
    phrases, uses = evidence.phrases, evidence.phrases.uses
    offsets, first, stop = phrases.offsets.tolist(), uses.first.tolist(), uses.stop.tolist()
    readable, preference = _reads_alone(analysis, evidence).tolist(), _preference(analysis, evidence).tolist()
    taken, marks = bytearray(len(analysis.tokens)), list[int]()
    summary, room = _opening_summary(analysis)
    in_summary = summary[analysis.tokens.block[uses.first]].tolist()
    marked = MarkedTerms(analysis, evidence)
    for phrase in in_order(phrases, chances).tolist():
        if not chances[phrase] or (len(marks) >= FEWEST_MARKS and chances[phrase] < LEAST_CHANCE):
            break
        own = range(offsets[phrase], offsets[phrase + 1])
        free = [use for use in own if readable[use] and not any(taken[first[use] : stop[use]])]
        may_stand_alone = chances[phrase] >= _LEAST_FOR_A_REPEAT or 2 * len(free) >= len(own)
        if not free or marked.is_repeat(phrase, may_stand_alone):
            continue
        marked.add(phrase)
        in_body = [use for use in free if not in_summary[use]] if room <= 0 else []
        marks.append(min(in_body or free, key=preference.__getitem__))
        room -= in_summary[marks[-1]]
        for use in own if evidence.usual.stop[phrase] - evidence.usual.first[phrase] > 1 else marks[-1:]:
            taken[first[use] : stop[use]] = b"\1" * (stop[use] - first[use])
    return np.array(marks, np.int64)


def _opening_summary(analysis: Analysis) -> tuple[Bools, int]:
    """Return the blocks of the abstract or the lead, and how many of the best terms are marked there."""
    if (abstract := analysis.layout.role == Role.ABSTRACT).any():
        return abstract, _MOST_IN_ABSTRACT
    lead = lead_blocks(analysis)
    return lead, max(_MOST_IN_SHORT_LEAD, int(analysis.block_words[lead].sum()) // _LEAD_WORDS_A_MARK)


def _reads_alone(analysis: Analysis, evidence: Evidence) -> Bools:
    """Find the uses that can be marked: not half a name, nor a mere modifier as in "[memory] safety"."""
    tokens, phrases, uses = analysis.tokens, evidence.phrases, evidence.phrases.uses
    is_common = tokens.words["zipf"][tokens.word[uses.first]] > _COMMON_WORD_ZIPF
    is_common_word = is_common & (uses.stop - uses.first == 1)
    ever_ends = phrases.highest(~uses.grows_right & ~uses.cuts_name)[phrases.phrase]
    introduced = evidence.candidates.logits.introduces > _INTRODUCED
    modifies = uses.grows_right & (is_common_word | ~ever_ends) & ~introduced
    reads: Bools = ~analysis.in_heading[uses.first] & ~uses.cuts_name & ~modifies
    return reads


def _preference(analysis: Analysis, evidence: Evidence) -> Floats:
    """Order a term's uses: by paragraph, and within one, those that introduce it or are whole first."""
    uses, candidates = evidence.phrases.uses, evidence.candidates
    introduces = (candidates.logits.introduces > _INTRODUCED) | (candidates.emphasis > 0)
    within = (
        ~introduces * 0.4 + uses.grows_right * 0.2 + uses.grows_left * 0.1 + evidence.phrases.is_alias * 0.1
    )
    preference: Floats = analysis.tokens.block[uses.first] + within
    return preference
