"""Lexical cohesion features: how a sentence's words recur in its section and on its page."""

import numpy as np

from skimlight.arrays import Floats, group_max, group_sum, offsets_of, rank_in_run, run_starts
from skimlight.page.section_tree import SectionTree
from skimlight.text.analysis import Analysis
from skimlight.text.tagger import Tag
from skimlight.text.words import CONTENT, DATE, NUMBER

# A name that the page uses this often needs no introduction.
_FAMILIAR = 12


def cohesion_features(analysis: Analysis, outline: SectionTree) -> dict[str, Floats]:
    """Compute the features for every sentence of the page. Its subject is what precedes its first verb."""
    tokens, count = analysis.tokens, len(analysis.sentence_offsets)
    # One row for each use of a word, by word and then in reading order.
    place = np.flatnonzero(tokens.has(CONTENT | NUMBER | DATE) & analysis.allowed)
    place = place[np.argsort(tokens.keys[place], kind="stable")]
    is_new = run_starts(tokens.keys[place])
    word, sentence, block = np.cumsum(is_new) - 1, analysis.sentence[place], tokens.block[place]
    section, in_heading = analysis.layout.section[block], analysis.in_heading[place]
    here = np.cumsum(run_starts(word, section)) - 1
    counted = run_starts(word, sentence) & ~in_heading
    rarity = (7 - tokens.words["zipf"][tokens.word[place]]).clip(0.5, 4)

    uses = group_sum(here, counted, 0)[here]
    earlier = offsets_of(counted)[:-1]
    earlier = earlier - earlier[np.arange(len(here)) - rank_in_run(run_starts(here))]
    paragraphs = group_sum(here, run_starts(word, block) & ~in_heading, 0)[here]
    sections = group_sum(word, run_starts(here), 0)[word]
    on_page = np.bincount(word)[word]
    # Weight a word by its rarity, its uses in the section, and the section's share of its uses.
    weight = counted * rarity * np.log(np.maximum(uses, 1)) * np.sqrt(uses / on_page)
    whole = group_sum(section + 1, weight * (earlier == 0), len(outline.ends) + 1)[section + 1] + 1

    verbs = offsets_of(analysis.tags == Tag.VERB)
    in_subject = counted & (verbs[place] == verbs[analysis.sentence_offsets[sentence]])
    is_headed = group_sum(here, in_heading, 0)[here] > 0
    is_titled = group_sum(word, block == 0, 0)[word] > 0
    heading_words = group_sum(section + 1, in_heading, len(outline.ends) + 1)[section + 1]
    is_unfamiliar = (analysis.tags[place] == Tag.NAME) & (on_page < _FAMILIAR) & ~is_headed & ~is_titled

    def total(values: np.ndarray) -> Floats:
        return group_sum(sentence, values * counted, count)

    size = np.maximum(total(counted), 1)
    return {
        "content_words": np.log(size),
        "rarity": total(rarity) / size,
        "covers_section": np.sqrt(total(weight / whole)),
        "announces": np.sqrt(total(weight / whole * (earlier == 0))),
        "spans_paragraphs": np.log1p(total(rarity * np.log(np.maximum(paragraphs, 1)) * uses / on_page)),
        "recurs_here": total(np.log(np.maximum(uses, 1))) / size,
        "recurs_on_page": total(np.log(on_page)) / size,
        "spans_sections": total(np.log(sections)) / size,
        "own_words": total(uses / on_page) / size,
        "new_words": total(is_new & (on_page > 1)) / size,
        "one_off_words": np.log1p(total(on_page == 1)),
        "has_title": total(is_titled) > 0,
        "heading_share": total(is_headed / np.maximum(heading_words, 1)),
        "in_other_headings": np.log1p(total((group_sum(word, in_heading, 0)[word] > 0) & ~is_headed)),
        "subject_is_heading": total(in_subject & is_headed) > 0,
        "subject_is_title": total(in_subject & is_titled) > 0,
        "subject_recurs": group_max(sentence, in_subject * np.log(np.maximum(uses - earlier, 1)), count),
        "subject_is_stranger": total(in_subject & is_unfamiliar) > 0,
        "leans_on_a_name": total(is_unfamiliar & (earlier > 0)) > 0,
        "subject_length": np.log1p(total(in_subject)),
    }
