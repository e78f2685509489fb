"""The page's own words on a term: the sentence that best explains it, and whether that defines it."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Ints, group_max, offsets_of, rank_in_run, run_starts, shifted
from skimlight.definitions.classifier import read_again
from skimlight.document import Span
from skimlight.models.scorer import Features, load_network
from skimlight.page.candidates import Candidates, as_candidates
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.phrases import Phrases
from skimlight.text.tagger import Tag
from skimlight.text.variants import subject_in_full
from skimlight.text.words import TERMINAL, WORD

# Logits. Under the first, a sentence's shape rules it out. The second is above even odds, because a false
# definition costs a student more than a true one that is quoted as a plain sentence.
WORTH_REREADING, _SURE_ON_REREADING = -1.5, 0.4
_LONGEST_DEFINITION = 110
_LONGEST_ANTECEDENT = 280
_SHORTEST_MEANING = 3


@dataclass(frozen=True, slots=True)
class Quotation:
    sentence: Span | None = None
    definition: Span | None = None


def quotations(analysis: Analysis, candidates: Candidates) -> list[Quotation]:
    """One for each phrase."""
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
    merit = explaining.logits(features, count) + 100 * headword - 1000 * analysis.in_heading[first]
    best = phrases.best_uses(merit)
    defines = _are_defined(analysis, phrases.uses, features, best)
    defines &= np.diff(analysis.sentence_offsets)[analysis.sentence[first[best]]] <= _LONGEST_DEFINITION
    # "The Caspian Sea is ..." does not define "Caspian".
    defines &= ~phrases.uses.cuts_name[best] & ~phrases.uses.grows_right[best]
    defines &= ~_is_part_of_another(analysis, phrases)[best]
    in_text = ~analysis.in_heading[first[best]]
    spans = iter(_quoted_spans(analysis, first[best][in_text], headword[best][in_text]))
    return [
        Quotation(span := next(spans), span if is_definition else None) if is_in_text else Quotation()
        for is_in_text, is_definition in zip(
            in_text.tolist(), (defines | headword[best]).tolist(), strict=True
        )
    ]


def use_features(analysis: Analysis, candidates: Candidates) -> Features:
    tokens, phrases, uses = analysis.tokens, candidates.phrases, candidates.phrases.uses
    block, sentence, offsets = (
        tokens.block[uses.first],
        analysis.sentence[uses.first],
        analysis.sentence_offsets,
    )
    in_text, section = ~analysis.in_heading[uses.first], analysis.layout.section[block]
    earliest = phrases.best_uses(in_text)[phrases.phrase]
    introduces, defines = (
        np.where(in_text, w, -12).clip(-12) for w in (candidates.logits.introduces, candidates.logits.defines)
    )

    def before(holds: Bools) -> Ints:
        """How many of the phrase's earlier uses are such."""
        running = offsets_of(holds)
        counts: Ints = running[:-1] - running[phrases.offsets[:-1]][phrases.phrase]
        return counts

    def in_sentence(holds: Bools) -> Bools:
        found: Bools = np.logical_or.reduceat(holds, offsets[:-1])[sentence]
        return found

    place_in_section, in_block = (
        rank_in_run(run_starts(phrases.phrase, place)) for place in (section, block)
    )
    under_its_heading = ~in_text[np.arange(len(uses)) - place_in_section]
    group = np.cumsum(in_block == 0) - 1
    return {
        "introduces": introduces,
        "defines": defines,
        "introduces_lead": introduces - phrases.highest(introduces)[phrases.phrase],
        "defines_lead": defines - phrases.highest(defines)[phrases.phrase],
        "earlier": np.log1p(before(in_text)),
        "earlier_whole": np.log1p(before(in_text & uses.whole)),
        "earlier_introductions": np.log1p(before(introduces > -3)),
        "is_first": np.arange(len(uses)) == earliest,
        "since_first": np.log1p((uses.first - uses.first[earliest]).clip(0)),
        "count": np.log(phrases.counts)[phrases.phrase],
        "first_in_paragraph": in_block == 0,
        "uses_in_paragraph": np.log(np.bincount(group)[group]),
        "first_in_section": place_in_section == under_its_heading,
        "under_its_heading": under_its_heading,
        "in_opening_section": section == 0,
        "paragraph": np.log(analysis.layout.paragraph[block] + 2),
        "into_paragraph": np.log(uses.first - tokens.block_offsets[block]),
        "into_sentence": np.log1p(uses.first - offsets[sentence]),
        "rest_of_sentence": np.log1p(offsets[sentence + 1] - uses.stop),
        "sentence_length": np.log(np.diff(offsets)[sentence]),
        "is_complete": in_sentence(tokens.has(TERMINAL)),
        "has_verb": in_sentence(analysis.tags == Tag.VERB),
        "is_question": in_sentence(tokens.among("?")),
        "length": uses.stop - uses.first,
        "rarity": tokens.words["zipf"][tokens.word[uses.stop - 1]],
        "grows_left": uses.grows_left,
        "grows_right": uses.grows_right,
        "cuts_name": uses.cuts_name,
        "is_alias": phrases.is_alias,
        "is_name": analysis.tags[uses.stop - 1] == Tag.NAME,
        **analysis.language.definition_cues(analysis, uses),
    }


def _are_defined(analysis: Analysis, uses: Runs, features: Features, rows: Ints) -> Bools:
    by_shape = load_network(analysis.language.weights("definition"))
    shapes = by_shape.inputs(features, len(uses))[rows]
    logits = by_shape.logits_of(shapes)
    if not analysis.language.rereads_definitions:
        return logits > 0
    defined = logits > WORTH_REREADING
    if defined.any():
        defined[defined] = read_again(analysis, uses[rows[defined]], shapes[defined]) > _SURE_ON_REREADING
    return defined


def _is_part_of_another(analysis: Analysis, phrases: Phrases) -> Bools:
    """'Philosophy of science is ...' does not define 'philosophy', on a page that repeats the longer term."""
    uses, is_repeated = phrases.uses, (phrases.counts > 1)[phrases.phrase]
    reach = group_max(uses.first, uses.stop * is_repeated, len(analysis.tokens))
    from_before = shifted(np.maximum.accumulate(reach), -1)
    inside: Bools = (reach[uses.first] > uses.stop) | (from_before[uses.first] >= uses.stop)
    return inside


def _headwords(analysis: Analysis, candidates: Candidates) -> Bools:
    """The terms of a definition list: each fills a paragraph, and the next one is its meaning."""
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


def _quoted_spans(analysis: Analysis, firsts: Ints, is_headword: Bools) -> list[Span]:
    """With the sentence before, where 'This is called ...' needs it."""
    tokens, offsets = analysis.tokens, analysis.sentence_offsets
    # Between a headword and its meaning stands the next block's break.
    last = analysis.sentence[firsts] + 2 * is_headword
    opening, previous = offsets[last], offsets[last - 1]
    refers_back = analysis.language.refers_back(analysis, opening, firsts) & ~is_headword
    has_antecedent = previous > tokens.block_offsets[tokens.block[opening]]
    is_brief = tokens.starts[opening] - tokens.starts[previous] <= _LONGEST_ANTECEDENT
    return analysis.sentence_spans(last - (refers_back & has_antecedent & is_brief), last)
