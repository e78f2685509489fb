"""List a page's sentences, with the features that key sentences are chosen by."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from skimlight.arrays import (
    Bools,
    Floats,
    Ints,
    is_any_of,
    offsets_of,
    rank_in_run,
    row_dots,
    run_starts,
    unit,
)
from skimlight.document import Section
from skimlight.outline.cohesion import cohesion_features
from skimlight.outline.papers import PaperSections, paper_sections
from skimlight.page.holes import has_hole
from skimlight.page.section_tree import SectionTree
from skimlight.readers.section_names import ACKNOWLEDGEMENTS, CAPTION
from skimlight.text.analysis import Analysis
from skimlight.text.tagger import Tag
from skimlight.text.words import CONTENT, DOTTED, LOWER, NUMBER, STOP, TERMINAL, WORD

_FEWEST_WORDS = 6
_QUOTES = ('"', "“", "”", "„", "«", "»", "「", "」")
# The tagger takes some verbs for nouns, as in "Rivers shape valleys", so a low probability suffices.
_SOME_VERB = 0.02


@dataclass(frozen=True, eq=False)
class Sentences:
    """The sentences of a page's paragraphs, in reading order."""

    numbers: Ints
    section: Ints
    offsets: Ints
    """Each section's first row, then the number of rows."""
    words: Ints
    vectors: Floats
    features: dict[str, np.ndarray]
    is_quotable: Bools
    """False for a sentence that has a hole, or is in the acknowledgements."""
    is_eligible: Bools
    """It may be shown alone: it is a quotable statement, and no caption, legend or list's lead-in."""
    paper: PaperSections


def is_acknowledgements(section: Section) -> bool:
    return section.kind == "acknowledgements" or ACKNOWLEDGEMENTS.fullmatch(section.heading) is not None


def sentences_of(analysis: Analysis, outline: SectionTree) -> Sentences:
    tokens, offsets = analysis.tokens, analysis.sentence_offsets
    counted = tokens.has(CONTENT) & analysis.allowed & ~analysis.in_heading
    word_offsets = offsets_of(counted)[offsets]
    numbers = np.flatnonzero(np.diff(word_offsets))
    vectors = unit(
        analysis.word_sums(tokens.word[counted], np.append(word_offsets[numbers], word_offsets[-1]))
    )
    block = tokens.block[offsets[numbers]]
    section, paper = analysis.layout.section[block], paper_sections(analysis, outline)
    of_all = {
        **cohesion_features(analysis, outline),
        **analysis.language.sentence_cues(analysis, offsets),
        **_form_features(analysis),
    }
    features = {
        **{name: values[numbers] for name, values in of_all.items()},
        **_place_features(analysis, outline, block, of_all["is_statement"][numbers]),
        **_likeness_features(analysis, outline, section, vectors),
        "in_lead": outline.in_lead[offsets[numbers]],
        "in_abstract": paper.abstract[section],
        "in_introduction": paper.introduction[section],
        "in_findings": (paper.results | paper.conclusion)[section],
    }
    is_thanks = np.array(list(map(is_acknowledgements, analysis.document.sections)))[section]
    is_quotable = ~has_hole(analysis)[numbers] & ~is_thanks
    is_caption = np.array([bool(CAPTION.match(text)) for text in analysis.layout.texts])[block]
    is_eligible = (
        is_quotable & features["is_statement"] & ~is_caption & ~features.pop("labels_a_display", np.False_)
    )
    starts = np.searchsorted(section, np.arange(len(outline.ends) + 1))
    words = _count(analysis, tokens.has(WORD))[numbers]
    return Sentences(numbers, section, starts, words, vectors, features, is_quotable, is_eligible, paper)


def _count(analysis: Analysis, holds: Bools) -> Ints:
    """Count, in each sentence of the page, the tokens of which this holds."""
    return np.diff(offsets_of(holds)[analysis.sentence_offsets])


def _form_features(analysis: Analysis) -> dict[str, np.ndarray]:
    """Describe each sentence of the page by its length, its kinds of words and its punctuation."""
    tokens, offsets, count = analysis.tokens, analysis.sentence_offsets, partial(_count, analysis)
    words, last = np.maximum(count(tokens.has(WORD)), 1), offsets[1:] - 1
    quotes, brackets = count(tokens.among(*_QUOTES)), count(tokens.among("("))
    # In "made in the U.S." the last word holds the full stop.
    stops = count(tokens.has(TERMINAL)) + tokens.has(DOTTED)[last]
    is_statement = (stops > count(tokens.among("?", "？"))) & (words >= _FEWEST_WORDS)
    # Most Chinese verbs can be nouns as they are, and are tagged as both.
    verbs = (Tag.VERB,) if analysis.language.spaced else (Tag.VERB, Tag.GERUND)
    verb_chance = np.where(is_any_of(analysis.tags, verbs), 1, analysis.verb_chance)
    is_statement &= np.add.reduceat(verb_chance, offsets[:-1]) > _SOME_VERB
    is_statement &= (quotes % 2 == 0) & (brackets == count(tokens.among(")")))
    # A colon leads into a list, and a lower-case stop word opens an item that continues the line above.
    is_statement &= ~tokens.among(":", "：")[last] & ~(tokens.has(LOWER) & tokens.has(STOP))[offsets[:-1]]
    return {
        "is_statement": is_statement,
        "words": np.log(words),
        "names": count(analysis.tags == Tag.NAME) / words,
        "adjectives": count(analysis.tags == Tag.ADJECTIVE) / words,
        "numbers": count(tokens.has(NUMBER)) / words,
        "commas": np.log1p(count(tokens.among(",", "，", "、"))),
        "quotes": quotes > 0,
        "brackets": brackets > 0,
    }


def _place_features(
    analysis: Analysis, outline: SectionTree, block: Ints, is_statement: Bools
) -> dict[str, np.ndarray]:
    """Say where each sentence stands in its paragraph, its section and the page.

    Only statements count in a section, so the one after a function's signature or a label is still the first.
    """
    section, before = analysis.layout.section[block], offsets_of(is_statement)[:-1]
    rank = before - before[np.searchsorted(section, section)]
    size = np.maximum(np.bincount(section, is_statement)[section], 1)
    return {
        "opens_paragraph": run_starts(block),
        "into_paragraph": np.log1p(rank_in_run(run_starts(block))),
        "ends_paragraph": np.roll(run_starts(block), -1),
        "paragraph_words": np.log1p(analysis.block_words[block]),
        "is_first": rank == 0,
        "is_second": rank == 1,
        "rank": np.log1p(rank),
        "into_section": rank / size,
        "ends_section": rank == size - 1,
        "section_sentences": np.log(size),
        "section_paragraphs": np.log(np.bincount(section, run_starts(block))[section]),
        "has_subsections": outline.ends[section] > section + 1,
        "is_subsection": outline.parents[section] >= 0,
        "opens_page": section == section[:1],
    }


def _likeness_features(
    analysis: Analysis, outline: SectionTree, section: Ints, vectors: Floats
) -> dict[str, np.ndarray]:
    """Compare each sentence's vector with those of its neighbours, section, heading and page."""
    rows, sizes = np.arange(len(section)), np.bincount(section)[section]
    like_before = row_dots(vectors, rows, vectors, rows - 1) * ~run_starts(section)
    like_section = row_dots(vectors, rows, outline.vectors, section)
    like_heading = row_dots(vectors, rows, outline.headings, section)
    usual = np.bincount(section, like_section)[section] / sizes
    return {
        "like_section": like_section,
        "above_section": like_section - usual,
        "section_coherence": usual,
        "like_heading": like_heading,
        "above_heading": like_heading - np.bincount(section, like_heading)[section] / sizes,
        "section_like_heading": np.vecdot(outline.vectors, outline.headings)[section],
        "like_page": vectors @ analysis.document_vector,
        "like_title": vectors @ analysis.block_vectors[0],
        "like_before": like_before,
        "like_after": np.roll(like_before, -1),
    }
