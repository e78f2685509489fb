"""The result of any method of ranking terms, and how its best terms are listed."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, Ints, run_starts
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.phrases import Phrases
from skimlight.text.tagger import Tag


@dataclass(frozen=True, eq=False)
class Ranking:
    phrases: Phrases
    usual: Runs
    """Each phrase's usual spelling."""
    scores: Floats
    cti: Floats | None
    use_scores: Floats
    """Each use's score in its own paragraph."""
    distinct: bool = False
    """Whether a list leaves out the phrases that better ones hold."""
    listed: Ints | None = None
    """The list itself, if the method has made it."""


@dataclass(frozen=True, eq=False)
class Pairs:
    """The paper's term-context pairs: each phrase with each block that holds it."""

    phrase: Ints
    block: Ints
    of_use: Ints
    """The pair that each use belongs to."""


def pair_up(analysis: Analysis, phrases: Phrases) -> Pairs:
    block = analysis.tokens.block[phrases.uses.first]
    opens = run_starts(phrases.phrase, block)
    return Pairs(phrases.phrase[opens], block[opens], opens.cumsum() - 1)


def share_of_best(values: Floats) -> Floats:
    """Scale values to run from 0 to 1, keeping their order."""
    lifted = values - values.min(initial=0)
    shares: Floats = lifted / max(float(lifted.max(initial=0)), 1e-12)
    return shares


def in_order(phrases: Phrases, scores: Floats) -> Ints:
    """Sort phrases best first, breaking ties by their first use."""
    return np.lexsort((phrases.uses.first[phrases.offsets[:-1]], -scores))


def best_phrases(analysis: Analysis, ranking: Ranking, top: int) -> Ints:
    if ranking.listed is not None:
        return ranking.listed[:top]
    if ranking.distinct:
        return _distinct_best(analysis, ranking, top)
    return in_order(ranking.phrases, ranking.scores)[:top]


def _distinct_best(analysis: Analysis, ranking: Ranking, top: int) -> Ints:
    """List the best phrases, skipping any that only occurs inside better ones or shortens a better name."""
    phrases, usual, tokens = ranking.phrases, ranking.usual, analysis.tokens
    first, stop, offsets = phrases.uses.first, phrases.uses.stop, phrases.offsets
    is_name = phrases.total(analysis.tags[stop - 1] == Tag.NAME) > phrases.counts / 2
    reach = [0] * len(tokens)
    name_words: set[int] = set()
    chosen: list[int] = []
    for phrase in in_order(phrases, ranking.scores).tolist():
        own = slice(offsets[phrase], offsets[phrase + 1])
        runs = list(zip(first[own].tolist(), stop[own].tolist(), strict=True))
        words = tokens.keys[usual.first[phrase] : usual.stop[phrase]].tolist() if is_name[phrase] else []
        if all(reach[a] >= b for a, b in runs) or (len(words) == 1 and words[0] in name_words):
            continue
        chosen.append(phrase)
        if len(chosen) == top:
            break
        name_words.update(words[:1], words[-1:])
        for a, b in runs:
            reach[a:b] = [max(b, before) for before in reach[a:b]]
    return np.array(chosen, np.int64)
