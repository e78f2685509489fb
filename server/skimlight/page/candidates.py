"""Filter a page's candidate phrases down to whole terms, using the span model and the index."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, is_any_of, offsets_of, ranges, shifted
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.page.emphasis import LIFT, emphasis_lifts
from skimlight.page.span_model import SpanLogits, Weights, span_logits
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import BARE, LINKED, LOOSE, PLAIN
from skimlight.text.phrases import Phrases
from skimlight.text.tagger import Tag
from skimlight.text.words import CAPITAL, CLOSER, CONTENT, NUMBER, POSSESSIVE, STOP

# The span model's logits above which a run is kept. The less like a noun phrase, the more it needs.
_INTRODUCED_JOINED, _INTRODUCED_BARE, _INTRODUCED_CLAUSE = -11.0, -8.0, -4.0
_RARE_BELOW = 3.8
_REPEATED = 3


@dataclass(frozen=True, eq=False)
class Candidates:
    """Phrases, with the span model's logits and the emphasis of each use."""

    phrases: Phrases
    logits: SpanLogits
    emphasis: Floats

    def only(self, keep: Bools) -> "Candidates":
        return self.with_uses(keep[self.phrases.phrase])

    def with_uses(self, kept: Bools) -> "Candidates":
        return Candidates(self.phrases.with_uses(kept), self.logits[kept], self.emphasis[kept])


def as_candidates(analysis: Analysis, phrases: Phrases, weights: Weights | None = None) -> Candidates:
    uses = phrases.uses
    return Candidates(phrases, span_logits(analysis, uses, weights), emphasis_lifts(analysis, uses))


def whole_terms(analysis: Analysis, knowledge: PhraseEvidence, pool: Candidates | None = None) -> Candidates:
    pool = pool or as_candidates(analysis, analysis.candidates())
    pool = pool.with_uses(_may_count(analysis, pool))
    phrases = pool.phrases
    is_title = knowledge.usage(phrases.keys)["titles"] > 0
    introduced = phrases.highest(_is_introduced(analysis, pool))
    fixed = _fixed_uses(analysis, phrases, is_title)
    held = _holds_together(analysis, phrases, is_title) | introduced | phrases.highest(fixed)
    return pool.only(
        held & ~_is_fragment(analysis, phrases, is_title) & ~_is_inside(analysis, phrases, fixed)
    )


def _is_introduced(analysis: Analysis, pool: Candidates) -> Bools:
    uses, tags = pool.phrases.uses, analysis.tags
    verbs = offsets_of(tags == Tag.VERB)
    trails_off = (verbs[uses.stop] > verbs[uses.first]) | (tags[uses.stop - 1] == Tag.OTHER)
    is_clause = trails_off & (uses.stop - uses.first > 1)
    least = np.select(
        [uses.bond < BARE, is_clause], [_INTRODUCED_JOINED, _INTRODUCED_CLAUSE], _INTRODUCED_BARE
    )
    introduced: Bools = (pool.logits.introduces > least) | (pool.emphasis >= LIFT["link"] / 2)
    return introduced


def _is_rare(analysis: Analysis, phrases: Phrases) -> Bools:
    """For each use, whether it is one uncommon word."""
    tokens, uses = analysis.tokens, phrases.uses
    rare: Bools = (uses.stop - uses.first == 1) & (
        tokens.words["zipf"][tokens.word[uses.first]] < _RARE_BELOW
    )
    return rare


def _may_count(analysis: Analysis, pool: Candidates) -> Bools:
    """Keep noun phrases, and n-grams that are introduced, rare, repeated, or noun phrases elsewhere."""
    phrases, uses = pool.phrases, pool.phrases.uses
    introduced_here = _is_introduced(analysis, pool)
    parsed, introduced = (
        phrases.highest(holds)[phrases.phrase] for holds in (uses.bond < BARE, introduced_here)
    )
    several_words, rare = uses.stop - uses.first > 1, _is_rare(analysis, phrases)
    repeated = (phrases.counts > 1)[phrases.phrase]
    # With no neighbours to go by, the tagger may take the title "Glacier" for an adjective.
    counts: Bools = (uses.bond < BARE) | np.where(
        parsed,
        several_words | rare | introduced_here | analysis.fills_heading(uses),
        introduced | (repeated & (several_words | rare)),
    )
    return counts


def _holds_together(analysis: Analysis, phrases: Phrases, is_title: Bools) -> Bools:
    """Keep phrases with enough evidence for how loosely their words are joined."""
    uses, counts, capital = phrases.uses, phrases.counts, analysis.tokens.has(CAPITAL)
    bond, is_name = phrases.lowest(uses.bond), phrases.lowest(capital[uses.first] & capital[uses.stop - 1])
    describes = is_any_of(analysis.tags[uses.first], (Tag.ADJECTIVE, Tag.GERUND)) & _is_rare(
        analysis, phrases
    )
    stands_free = phrases.highest(uses.whole)
    holds: Bools = np.select(
        [bond == PLAIN, bond == LINKED, bond == LOOSE],
        [True, is_title | (counts > 1) | is_name, is_title | (counts >= _REPEATED)],
        (counts > 1) & stands_free & (is_title | phrases.highest(describes)),
    )
    return holds


def _is_fragment(analysis: Analysis, phrases: Phrases, is_title: Bools) -> Bools:
    """Find phrases that only occur inside a name, or inside one and the same longer phrase."""
    tokens, uses, capital = analysis.tokens, phrases.uses, analysis.tokens.has(CAPITAL)
    neighbours = (
        (uses.grows_left, shifted(tokens.keys, -1)[uses.first]),
        (uses.grows_right, shifted(tokens.keys, 1)[uses.stop - 1]),
    )
    fragment = phrases.lowest(uses.cuts_name)
    for grows, neighbour in neighbours:
        same = phrases.lowest(neighbour) == phrases.highest(neighbour)
        fragment |= (phrases.counts > 1) & phrases.lowest(grows) & same
    # "Barack Obama" is whole even if the page only ever says "President Barack Obama".
    is_name = phrases.lowest(capital[uses.first] & capital[uses.stop - 1] & (uses.stop - uses.first > 1))
    rescued = is_title & is_name & ~phrases.highest(uses.grows_right & uses.cuts_name)
    result: Bools = fragment & ~rescued
    return result


def _fixed_uses(analysis: Analysis, phrases: Phrases, is_title: Bools) -> Bools:
    """Find uses of fixed expressions, whose parts are not terms: 'foot and mouth disease'."""
    tokens, uses = analysis.tokens, phrases.uses
    length = uses.stop - uses.first
    conjunction = shifted(tokens.among(*analysis.language.cues.conjunctions), 1)
    shares_a_head = (length > 3) & conjunction[uses.first] & tokens.has(CONTENT)[uses.stop - 2]
    numbered = (length == 2) & tokens.has(NUMBER)[uses.stop - 1]
    settled = (phrases.counts >= _REPEATED) | (is_title & (phrases.counts > 1))
    outer: Bools = (settled & (phrases.lowest(uses.bond) >= LOOSE))[phrases.phrase] & (
        shares_a_head | numbered
    )
    owned = (length == 3) & shifted(tokens.has(POSSESSIVE), 1)[uses.first] & ~tokens.has(CAPITAL)[uses.first]
    is_name = tokens.has(CAPITAL)[uses.first] & tokens.has(CAPITAL)[uses.stop - 1]
    owned |= is_name & shifted(tokens.has(POSSESSIVE | CLOSER), -1)[uses.stop - 1] & (length > 3)
    has_particle = (length == 2) & tokens.has(STOP)[uses.stop - 1]
    linked = (phrases.counts > 1) & (phrases.lowest(uses.bond) == LINKED)
    outer |= linked[phrases.phrase] & (owned | has_particle)
    outer |= phrases.highest(phrases.is_alias)[phrases.phrase] & numbered
    return outer


def _is_inside(analysis: Analysis, phrases: Phrases, outer: Bools) -> Bools:
    """Find phrases that only occur inside these uses of other phrases."""
    tokens, uses = analysis.tokens, phrases.uses
    length = uses.stop - uses.first
    begins, ends = np.full(len(tokens), len(tokens)), np.zeros(len(tokens), np.int64)
    inside = ranges(uses.first[outer], length[outer])
    begins[inside], ends[inside] = (np.repeat(edge[outer], length[outer]) for edge in (uses.first, uses.stop))
    held = (begins[uses.first] <= uses.first) & (ends[uses.first] >= uses.stop) & ~outer
    half: Bools = phrases.lowest(held)
    return half
