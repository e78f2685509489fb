"""The features of one use of a term, for the networks that pick its sentence and judge it a definition."""

import numpy as np

from skimlight.arrays import Bools, Ints, offsets_of, rank_in_run, run_starts, shifted
from skimlight.models.scorer import Features
from skimlight.page.candidates import Candidates
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.tagger import Tag
from skimlight.text.words import PLURAL, TERMINAL, WORD

_LONGEST_ITEM = 4


def use_features(analysis: Analysis, candidates: Candidates) -> Features:
    """Compute each use's span logits, its place among the term's uses, and its definition patterns."""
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
        """Count the phrase's earlier uses for which this holds."""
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
        "in_own_section": analysis.fills_heading(uses)[np.arange(len(uses)) - place_in_section],
        "in_opening_section": section == 0,
        "paragraph": np.log(analysis.layout.paragraph[block] + 2),
        "into_paragraph": np.log(uses.first - tokens.block_offsets[block]),
        "into_sentence": np.log1p(uses.first - offsets[sentence]),
        "rest_of_sentence": np.log1p((offsets[sentence + 1] - uses.stop).clip(0)),
        "sentence_length": np.log(np.diff(offsets)[sentence]),
        "is_complete": in_sentence(tokens.has(TERMINAL)),
        "has_verb": in_sentence(analysis.tags == Tag.VERB),
        "is_question": in_sentence(tokens.among("?")),
        "list_length": np.log(_list_lengths(analysis, uses)),
        "is_plural": tokens.has(PLURAL)[uses.stop - 1],
        "is_whole": uses.whole,
        "length": uses.stop - uses.first,
        "rarity": tokens.words["zipf"][tokens.word[uses.stop - 1]],
        "grows_left": uses.grows_left,
        "grows_right": uses.grows_right,
        "cuts_name": uses.cuts_name,
        "is_alias": phrases.is_alias,
        "is_name": analysis.tags[uses.stop - 1] == Tag.NAME,
        **analysis.language.definition_cues(analysis, uses),
    }


def _list_lengths(analysis: Analysis, uses: Runs) -> Ints:
    """Count the items of each use's enumeration: 3 for each term of 'A, B and C', and 1 outside a list."""
    tokens = analysis.tokens
    separates = tokens.among(",", ";", ":", "，", "、", *analysis.language.cues.conjunctions)
    starts = (separates & ~shifted(separates, -1)) | analysis.opens
    stretch = np.cumsum(starts) - 1
    is_short = np.bincount(stretch, tokens.has(WORD) & ~separates) <= _LONGEST_ITEM
    # A list's first item ends a stretch of any length.
    run = np.cumsum(~is_short | analysis.opens[starts]) - 1
    is_item = np.append(separates | ~tokens.has(WORD), True)[uses.stop] | is_short[stretch[uses.first]]
    return np.where(is_item, np.bincount(run)[run[stretch[uses.first]]], 1)
