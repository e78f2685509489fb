"""Which of a section's phrases are worth scoring."""

import numpy as np

from skimlight.arrays import Bools, Ints, best_first, offsets_of, ranges, run_starts
from skimlight.sections.features import PageEvidence
from skimlight.sections.paper.target import Target
from skimlight.text.candidates import LONGEST, Runs
from skimlight.text.tokens import Tokens
from skimlight.text.words import CONTENT, NUMBER

_SHORTLIST = 120
_LONGEST_HEADING = 60


def shortlist(page: PageEvidence, target: Target) -> Ints:
    """The uses of the section's likeliest phrases, by phrase and then by position."""
    evidence, tokens = page.evidence, page.study.analysis.tokens
    phrases, uses = evidence.phrases, np.sort(page.places.within(target.tokens))
    if not len(uses):
        return uses
    opens = run_starts(phrases.phrase[uses])
    own, row = phrases.phrase[uses][opens], np.cumsum(opens) - 1
    eligible = np.logical_or.reduceat(_reads_whole(tokens, phrases.uses[uses]), np.flatnonzero(opens))
    eligible &= ~evidence.vague[own] & _adds_to_headings(tokens, evidence.usual[own], target)
    like_section = evidence.vectors[own] @ page.outline.vectors[target.sections.start]
    order = best_first(like_section + 0.15 * np.log(np.bincount(row) ** 2 / phrases.counts[own]))
    keep = np.zeros(len(own), bool)
    keep[order[eligible[order]][:_SHORTLIST]] = True
    kept: Ints = uses[keep[row]]
    return kept


def _reads_whole(tokens: Tokens, runs: Runs) -> Bools:
    """Not a modifier without its noun, part of a name, or what follows a number: '19th [century art]'."""
    after_number = (tokens.flags[runs.first - 1] & NUMBER > 0) & (
        tokens.words["zipf"][tokens.word[runs.first]] > 5
    )
    whole: Bools = ~runs.grows_right & ~runs.cuts_name & ~after_number & (runs.stop - runs.first <= LONGEST)
    return whole


def _adds_to_headings(tokens: Tokens, runs: Runs, target: Target) -> Bools:
    """The phrase has a word that neither the title nor the section's heading has."""
    blocks = np.array([0, tokens.block[target.tokens.start]])
    starts = tokens.block_offsets[blocks]
    said = tokens.keys[
        ranges(starts, np.minimum(tokens.block_offsets[blocks + 1] - starts, _LONGEST_HEADING))
    ]
    lengths = runs.stop - runs.first
    inside = ranges(runs.first, lengths)
    is_new = (tokens.flags[inside] & CONTENT > 0) & ~np.isin(tokens.keys[inside], said)
    adds: Bools = np.logical_or.reduceat(is_new, offsets_of(lengths)[:-1])
    return adds
