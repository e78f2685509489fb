"""Quote the page on a term: find the sentence that best explains it, and decide whether that defines it."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Ints, group_max, offsets_of, shifted
from skimlight.definitions.features import use_features
from skimlight.document import Span
from skimlight.models.scorer import load_network
from skimlight.page.candidates import Candidates, as_candidates
from skimlight.page.holes import has_hole
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases
from skimlight.text.variants import subject_in_full
from skimlight.text.words import TERMINAL, WORD

# In tokens, characters and words.
_LONGEST_DEFINITION = 110
_LONGEST_ANTECEDENT = 280
_SHORTEST_MEANING = 3


@dataclass(frozen=True, slots=True)
class Quotation:
    sentence: Span | None = None
    definition: Span | None = None


def quotations(analysis: Analysis, candidates: Candidates) -> list[Quotation]:
    """Return a quotation for each phrase. A title that is not defined is tried in its fuller form."""
    found, uses = _quotations(analysis, candidates), candidates.phrases.uses
    is_the_title = analysis.fills_heading(uses) & (analysis.tokens.block[uses.first] == 0)
    for row in candidates.phrases.phrase[is_the_title].tolist():
        if not found[row].definition and (in_full := subject_in_full(analysis)):
            found[row] = _quotations(analysis, as_candidates(analysis, analysis.grouped(in_full)))[0]
    return found


def _quotations(analysis: Analysis, candidates: Candidates) -> list[Quotation]:
    phrases, count = candidates.phrases, len(candidates.phrases.uses)
    if not count:
        return []
    features, first = use_features(analysis, candidates), phrases.uses.first
    headword = _headwords(analysis, candidates)
    explaining = load_network(analysis.language.weights("sentence"))
    # Between a headword and its meaning stands the next block's break.
    sentence, is_broken = analysis.sentence[first] + 2 * headword, has_hole(analysis)
    is_quotable = ~analysis.in_heading[first] & ~is_broken[sentence]
    # A definition list's entry always wins.
    merit = explaining.logits(features, count) + 100 * headword - 1000 * ~is_quotable
    best = phrases.best_uses(merit)
    classifier = load_network(analysis.language.weights("definition"))
    defines = classifier.logits_of(classifier.inputs(features, count)[best]) > 0
    defines &= np.diff(analysis.sentence_offsets)[analysis.sentence[first[best]]] <= _LONGEST_DEFINITION
    # "The Caspian Sea is ..." does not define "Caspian".
    defines &= ~phrases.uses.cuts_name[best] & ~phrases.uses.grows_right[best]
    defines &= ~_is_part_of_another(analysis, phrases)[best]
    last, is_quoted = sentence[best], is_quotable[best]
    takes_previous = np.zeros(len(best), bool)
    takes_previous[is_quoted] = _has_antecedent(analysis, last[is_quoted], first[best][is_quoted])
    takes_previous &= ~headword[best]
    # "This is called a basis" defines nothing without the sentence before it.
    is_stranded = takes_previous & is_broken[last - 1]
    spans = iter(
        analysis.sentence_spans((last - (takes_previous & ~is_stranded))[is_quoted], last[is_quoted])
    )
    return [
        Quotation(span := next(spans), span if is_definition else None) if has_quote else Quotation()
        for has_quote, is_definition in zip(
            is_quoted.tolist(), ((defines & ~is_stranded) | headword[best]).tolist(), strict=True
        )
    ]


def _is_part_of_another(analysis: Analysis, phrases: Phrases) -> Bools:
    """Find uses inside a longer, repeated term: 'Philosophy of science is' does not define 'philosophy'."""
    uses, is_repeated = phrases.uses, (phrases.counts > 1)[phrases.phrase]
    reach = group_max(uses.first, uses.stop * is_repeated, len(analysis.tokens))
    from_before = shifted(np.maximum.accumulate(reach), -1)
    inside: Bools = (reach[uses.first] > uses.stop) | (from_before[uses.first] >= uses.stop)
    return inside


def _headwords(analysis: Analysis, candidates: Candidates) -> Bools:
    """Find the terms of a definition list: each fills a paragraph, and the next one is its meaning."""
    uses, words, layout = candidates.phrases.uses, analysis.block_words, analysis.layout
    block, words_before = analysis.tokens.block[uses.first], offsets_of(analysis.tokens.has(WORD))
    fills = words_before[uses.stop] - words_before[uses.first] == words[block]
    has_meaning = (shifted(layout.paragraph, 1) > 0) & (
        shifted(words, 1) >= np.maximum(_SHORTEST_MEANING, words + 2)
    )
    is_sentence = np.logical_or.reduceat(analysis.tokens.has(TERMINAL), analysis.tokens.block_offsets[:-1])
    bare = np.zeros(len(words), bool)
    bare[block[fills]] = True
    bare &= has_meaning & (layout.paragraph >= 0) & ~is_sentence
    # One such line may be a caption. Two in turn, or the page's own markup, make a list.
    in_list = (shifted(bare, 2) | shifted(bare, -2))[block] | (candidates.emphasis > 0)
    headwords: Bools = fills & bare[block] & in_list
    return headwords


def _has_antecedent(analysis: Analysis, sentences: Ints, uses: Ints) -> Bools:
    """Find the sentences that point back, as 'This is called' does, to a short one in their paragraph."""
    tokens, offsets = analysis.tokens, analysis.sentence_offsets
    opening, previous = offsets[sentences], offsets[sentences - 1]
    follows_one = previous > tokens.block_offsets[tokens.block[opening]]
    is_brief = tokens.starts[opening] - tokens.starts[previous] <= _LONGEST_ANTECEDENT
    found: Bools = analysis.language.refers_back(analysis, opening, uses) & follows_one & is_brief
    return found
