"""What every method of ranking terms gives back."""

from dataclasses import dataclass

from skimlight.arrays import Floats, Ints, run_starts
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.phrases import Phrases


@dataclass(frozen=True, eq=False)
class Ranking:
    phrases: Phrases
    usual: Runs
    """Each phrase's usual spelling."""
    scores: Floats
    cti: Floats | None
    use_scores: Floats
    """Each use's score in its own paragraph."""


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
    """Raw values as scores from 0 to 1, in the same order."""
    lifted = values - values.min(initial=0)
    shares: Floats = lifted / max(float(lifted.max(initial=0)), 1e-12)
    return shares
