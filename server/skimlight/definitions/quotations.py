"""Quote the page on a term: find the sentence that explains it, if any, and decide if that defines it."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, group_max, shifted
from skimlight.definitions.features import use_features
from skimlight.definitions.openings import entry_openings, section_openings
from skimlight.definitions.statements import is_statement, is_unfinished, leads_on, starts_midway
from skimlight.document import Span
from skimlight.models.scorer import Features, load_network
from skimlight.page.candidates import Candidates, as_candidates
from skimlight.page.holes import has_hole
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.phrases import Phrases
from skimlight.text.variants import subject_in_full
from skimlight.text.words import STOP

# In tokens and characters.
_LONGEST_DEFINITION = 110
_LONGEST_NEIGHBOUR = 280
_LONGEST_FRAGMENT = 10
# In items.
_SHORTEST_LIST = 5
# A chance.
_MAY_BE_VERB = 0.3
# In logits. Below this line of the definition network, a use is only a passing mention. The multilingual
# network's logits are all lower, since it is trained to doubt.
_PASSING = {"definition": -3.0, "multilingual-definition": -4.7}
# How far a second sentence may trail the best one.
_NEARLY_AS_GOOD = 2.5
# Where a quotation comes from. Each source outranks any logit of the one below.
_ENTRY, _USE, _SECTION, _NOWHERE = 100, 0, -100, -1000


@dataclass(frozen=True, slots=True)
class Quotation:
    sentence: Span | None = None
    definition: Span | None = None


@dataclass(frozen=True, eq=False)
class _Offers:
    """What could be quoted for each use of a phrase."""

    sentence: Ints
    source: Ints
    merit: Floats
    defines: Bools


def quotations(analysis: Analysis, candidates: Candidates) -> list[Quotation]:
    """Return a quotation for each phrase. A title that is not defined is tried in its fuller form."""
    found, uses = _quotations(analysis, candidates), candidates.phrases.uses
    is_the_title = analysis.fills_heading(uses) & (analysis.tokens.block[uses.first] == 0)
    for row in candidates.phrases.phrase[is_the_title].tolist():
        if not found[row].definition and (in_full := subject_in_full(analysis)):
            fuller = _quotations(analysis, as_candidates(analysis, analysis.grouped(in_full)))[0]
            found[row] = fuller if fuller.sentence else found[row]
    return found


def _quotations(analysis: Analysis, candidates: Candidates) -> list[Quotation]:
    """Quote each phrase's best offer, with the sentence that it points back to, or a good one beside it."""
    phrases = candidates.phrases
    if not len(phrases):
        return []
    offers = _offers(analysis, candidates)
    best = phrases.best_uses(offers.merit)
    own, is_use = offers.sentence[best], offers.source[best] == _USE
    leans = np.zeros(len(best), bool)
    leans[is_use] = _has_antecedent(analysis, own[is_use], phrases.uses.first[best][is_use])
    # "This is called a basis" defines nothing without the sentence before it.
    is_stranded = leans & has_hole(analysis)[own - 1]
    second = np.where(is_use & ~leans, _second_uses(analysis, phrases, offers.merit, best), best)
    first, last = np.sort([own - (leans & ~is_stranded), offers.sentence[second]], axis=0)
    is_quoted = offers.source[best] > _NOWHERE
    defines = (offers.defines[best] | offers.defines[second]) & ~is_stranded
    spans = iter(analysis.sentence_spans(first[is_quoted], last[is_quoted]))
    return [
        Quotation(span := next(spans), span if is_definition else None) if has_quote else Quotation()
        for has_quote, is_definition in zip(is_quoted.tolist(), defines.tolist(), strict=True)
    ]


def _offers(analysis: Analysis, candidates: Candidates) -> _Offers:
    """Offer a use's entry in a definition list, its own sentence, or the opening of the section it heads."""
    phrases, uses, weights = candidates.phrases, candidates.phrases.uses, analysis.language.weights
    features = use_features(analysis, candidates)
    picking = load_network(weights("sentence")).logits(features, len(uses))
    defining = load_network(weights("definition")).logits(features, len(uses))
    defines = (defining > 0) & _may_define(analysis, phrases, features)
    is_passing = (defining < _PASSING[weights("definition")]) & ~_is_set_forth(analysis, uses, features)
    entry, section = entry_openings(analysis, uses), section_openings(analysis, uses)
    sentence = np.select([entry > 0, section > 0], [entry, section], analysis.sentence[uses.first])
    sources = {
        _NOWHERE: has_hole(analysis)[sentence],
        _ENTRY: (entry > 0) & ~is_unfinished(analysis)[entry],
        _USE: (entry == 0) & _may_explain(analysis, uses, features, defines) & ~is_passing,
        _SECTION: (section > 0) & is_statement(analysis)[section],
    }
    source = np.select(list(sources.values()), list(sources), _NOWHERE)
    # An entry that opens with a verb says what to do, or what a function does.
    is_meaning = analysis.verb_chance[analysis.sentence_offsets[sentence]] < _MAY_BE_VERB
    defines = np.where(source == _ENTRY, is_meaning, defines & (source == _USE))
    return _Offers(sentence, source, picking + source, defines)


def _may_define(analysis: Analysis, phrases: Phrases, features: Features) -> Bools:
    """Rule out instructions, very long sentences, and uses that are only a part of what is defined."""
    uses = phrases.uses
    is_short = np.diff(analysis.sentence_offsets)[analysis.sentence[uses.first]] <= _LONGEST_DEFINITION
    # "The Caspian Sea is ..." does not define "Caspian".
    is_whole = ~uses.cuts_name & ~uses.grows_right & ~_is_part_of_another(analysis, phrases)
    found: Bools = is_short & is_whole & ~_has_cue(features, "is_instruction")
    return found


def _is_set_forth(analysis: Analysis, uses: Runs, features: Features) -> Bools:
    """Find the uses that open their sentence, perhaps after an article, or that it names or quotes."""
    opens = analysis.opens[uses.first] | (analysis.opens & analysis.tokens.has(STOP))[uses.first - 1]
    found: Bools = opens | _has_cue(features, "is_named", "is_quoted")
    return found


def _may_explain(analysis: Analysis, uses: Runs, features: Features, defines: Bools) -> Bools:
    """Find the uses in whole statements. Only a definition may be in a long list or lack its full stop."""
    sentence = analysis.sentence[uses.first]
    # In a long sentence, it is likelier that the tagger missed the verb.
    is_short = np.diff(analysis.sentence_offsets)[sentence] <= _LONGEST_FRAGMENT
    is_prose = is_statement(analysis)[sentence] & ~(is_short & _has_cue(features, "is_verbless"))
    # "Remove the callback" says nothing of callbacks, unlike "Consider creep, a slow slide of soil".
    is_prose &= ~_has_cue(features, "is_instruction") | _has_cue(features, "is_glossed", "is_named")
    is_listed = np.rint(np.exp(features["list_length"])) >= _SHORTEST_LIST
    # "Creep: a slow slide of soil", or a slide's "Creep is a slow slide of soil".
    is_note = analysis.opens[uses.first] & np.append(analysis.tokens.among(*":：–—-"), False)[uses.stop]
    needs_no_stop = is_note | _has_cue(features, "is_a", "is_named") | leads_on(analysis)[sentence]
    stands = np.where(defines, is_prose | needs_no_stop, is_prose & ~is_listed)
    is_cut = starts_midway(analysis, uses) | is_unfinished(analysis)[sentence]
    found: Bools = stands & ~is_cut & ~analysis.in_heading[uses.first]
    return found


def _has_cue(features: Features, *names: str) -> Bools:
    """Say whether each use has any of these cues. One that the language cannot detect is absent."""
    return np.asarray(sum(features.get(name, 0) for name in names)) > 0


def _second_uses(analysis: Analysis, phrases: Phrases, merit: Floats, best: Ints) -> Ints:
    """Find for each phrase a use next to its best sentence that is nearly as good, or else the best again.

    Authors often name a term in one sentence, and say what it is in the next.
    """
    tokens, first, offsets = analysis.tokens, phrases.uses.first, analysis.sentence_offsets
    sentence, rival = analysis.sentence[first], best[phrases.phrase]
    length = tokens.ends[offsets[sentence + 1] - 1] - tokens.starts[offsets[sentence]]
    is_beside = (abs(sentence - sentence[rival]) == 1) & (
        np.maximum(length, length[rival]) <= _LONGEST_NEIGHBOUR
    )
    is_second = is_beside & (merit > merit[rival] - _NEARLY_AS_GOOD)
    return np.where(phrases.highest(is_second), phrases.best_uses(np.where(is_second, merit, _NOWHERE)), best)


def _is_part_of_another(analysis: Analysis, phrases: Phrases) -> Bools:
    """Find uses inside a longer, repeated term: 'Philosophy of science is' does not define 'philosophy'."""
    uses, is_repeated = phrases.uses, (phrases.counts > 1)[phrases.phrase]
    reach = group_max(uses.first, uses.stop * is_repeated, len(analysis.tokens))
    from_before = shifted(np.maximum.accumulate(reach), -1)
    inside: Bools = (reach[uses.first] > uses.stop) | (from_before[uses.first] >= uses.stop)
    return inside


def _has_antecedent(analysis: Analysis, sentences: Ints, uses: Ints) -> Bools:
    """Find the sentences that point back, as 'This is called' does, to a short one in their paragraph."""
    tokens, offsets = analysis.tokens, analysis.sentence_offsets
    opening, previous = offsets[sentences], offsets[sentences - 1]
    follows_one = previous > tokens.block_offsets[tokens.block[opening]]
    is_brief = tokens.starts[opening] - tokens.starts[previous] <= _LONGEST_NEIGHBOUR
    found: Bools = analysis.language.refers_back(analysis, opening, uses) & follows_one & is_brief
    return found
