"""List a page's sentences, with the features that key sentences are chosen by."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import (
    Bools,
    Floats,
    Ints,
    group_max,
    group_sum,
    is_any_of,
    offsets_of,
    rank_in_run,
    row_dots,
    run_starts,
    unit,
)
from skimlight.document import Section
from skimlight.highlights.ranking import highlight_logits
from skimlight.models.scorer import chance
from skimlight.outline.cohesion import cohesion_features
from skimlight.outline.ngrams import Ngrams
from skimlight.page.holes import has_hole
from skimlight.page.page import Page
from skimlight.page.section_tree import SectionTree
from skimlight.readers.section_names import ACKNOWLEDGEMENTS
from skimlight.text.tagger import Tag
from skimlight.text.words import CONTENT, DOTTED, LOWER, NUMBER, STOP, TERMINAL, WORD

# A cue that a language does not define is always false.
CUES = (
    *("dangles", "points_back", "names_back", "adds", "is_example", "points_out", "addresses", "reports"),
    *("presents", "generalises", "ranks", "is_general", "lists", "concludes", "hedges", "sets_scene"),
)
_FEWEST_WORDS, _FEWEST_NGRAMS = 6, 20
_QUOTES = ('"', "“", "”", "„", "«", "»", "「", "」")
_MOSTLY = 0.7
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


def is_acknowledgements(section: Section) -> bool:
    return section.kind == "acknowledgements" or ACKNOWLEDGEMENTS.fullmatch(section.heading) is not None


def sentences_of(page: Page, outline: SectionTree, ngrams: Ngrams, probabilities: Floats) -> Sentences:
    analysis, tokens, offsets = page.analysis, page.analysis.tokens, page.analysis.sentence_offsets
    counted = tokens.has(CONTENT) & analysis.allowed & ~analysis.in_heading
    word_offsets = offsets_of(counted)[offsets]
    numbers = np.flatnonzero(np.diff(word_offsets))
    vectors = unit(
        analysis.word_sums(tokens.word[counted], np.append(word_offsets[numbers], word_offsets[-1]))
    )
    block = tokens.block[offsets[numbers]]
    section = analysis.layout.section[block]

    def count(holds: np.ndarray) -> Floats:
        counts: Floats = np.add.reduceat(holds.astype(np.float32), offsets[:-1])[numbers]
        return counts

    words, quotes = count(tokens.has(WORD)), count(tokens.among(*_QUOTES))
    cues, never = analysis.language.sentence_cues(analysis, offsets), np.zeros(len(offsets), bool)
    # In "made in the U.S." the last word holds the full stop.
    stops = count(tokens.has(TERMINAL)) + tokens.has(DOTTED)[offsets[numbers + 1] - 1]
    is_statement = (stops > count(tokens.among("?", "？"))) & (words >= _FEWEST_WORDS)
    # Most Chinese verbs can be nouns as they are, and are tagged as both.
    verbs = (Tag.VERB,) if analysis.language.spaced else (Tag.VERB, Tag.GERUND)
    has_verb = count(np.where(is_any_of(analysis.tags, verbs), 1, analysis.verb_chance)) > _SOME_VERB
    is_statement &= has_verb & (quotes % 2 == 0)
    is_statement &= count(tokens.among("(")) == count(tokens.among(")"))
    # A lower-case stop word at the start marks a list item that continues the line above.
    is_statement &= ~(tokens.has(LOWER) & tokens.has(STOP))[offsets[numbers]]
    rows, rank = np.arange(len(block)), rank_in_run(run_starts(section))
    like_before = row_dots(vectors, rows, vectors, rows - 1) * (rank > 0)
    of_words = _ngram_features(page, outline, ngrams, probabilities) | cohesion_features(
        analysis, outline, ngrams
    )
    features = {
        **{name: values[numbers] for name, values in of_words.items()},
        **{name: cues.get(name, never)[numbers] for name in CUES},
        "is_statement": is_statement,
        "in_lead": outline.in_lead[offsets[numbers]],
        "repeats_lead": _repeats_lead(outline, ngrams, analysis.sentence, len(offsets))[numbers],
        "opens_paragraph": run_starts(block),
        "into_paragraph": np.log1p(rank_in_run(run_starts(block))),
        "is_first": rank == 0,
        "is_second": rank == 1,
        "ends_in_colon": tokens.among(":", "：")[offsets[numbers + 1] - 1],
        "ends_paragraph": np.roll(run_starts(block), -1),
        "paragraph_words": np.log1p(analysis.block_words[block]),
        "section_sentences": np.log(np.bincount(section)[section]),
        "rank": np.log1p(rank),
        "ends_section": np.roll(rank == 0, -1),
        "like_section": row_dots(vectors, rows, outline.vectors, section),
        "like_heading": row_dots(vectors, rows, outline.headings, section),
        "like_page": vectors @ analysis.document_vector,
        "like_title": vectors @ analysis.block_vectors[0],
        "like_before": like_before,
        "like_after": np.roll(like_before, -1),
        "words": np.log(words),
        "names": count(analysis.tags == Tag.NAME) / words,
        "numbers": count(tokens.has(NUMBER)) / words,
        "quotes": quotes > 0,
        "brackets": count(tokens.among("(")) > 0,
    }
    starts = np.searchsorted(section, np.arange(len(outline.ends) + 1))
    is_thanks = np.array(list(map(is_acknowledgements, analysis.document.sections)))[section]
    is_quotable = ~has_hole(analysis)[numbers] & ~is_thanks
    return Sentences(numbers, section, starts, words.astype(np.int64), vectors, features, is_quotable)


def _ngram_features(
    page: Page, outline: SectionTree, ngrams: Ngrams, probabilities: Floats
) -> dict[str, Floats]:
    """Aggregate the n-grams' probabilities and counts over every sentence of the page."""
    analysis, count = page.analysis, len(page.analysis.sentence_offsets)
    sentence, section = (
        analysis.sentence[ngrams.first],
        analysis.layout.section[analysis.tokens.block[ngrams.first]],
    )
    distinct, is_pair, own = (
        run_starts(ngrams.ngram, sentence),
        ngrams.last > ngrams.first,
        probabilities[ngrams.ngram],
    )
    size = group_sum(sentence, distinct, count)

    def mean(values: np.ndarray, among: Bools | bool = True) -> Floats:
        return group_sum(sentence, values * (distinct & among), count) / np.maximum(
            group_sum(sentence, distinct & among, count), 1
        )

    # An n-gram's occurrences are in reading order, so a heading's comes first in its section.
    in_section = rank_in_run(run_starts(ngrams.ngram, section))
    in_heading = analysis.in_heading[ngrams.first] & ~is_pair
    headed = in_heading[np.arange(len(own)) - in_section] & distinct
    heading_words = group_sum(section + 1, in_heading, len(outline.ends) + 1)
    group = np.cumsum(run_starts(ngrams.ngram, outline.tops[section])) - 1
    here, on_page = np.bincount(group)[group], np.bincount(ngrams.ngram)[ngrams.ngram]
    expected = group_sum(sentence, own * distinct, count) / np.maximum(size, _FEWEST_NGRAMS)
    return {
        "expected": np.log(expected + 0.02),
        "points": np.minimum(size, _FEWEST_NGRAMS),
        "likely_points": np.log(group_sum(sentence, own * distinct, count) + 0.1),
        "word_chance": mean(own, ~is_pair),
        "unlikely_words": mean(own < 0.1, ~is_pair),
        "recurs_here": mean(np.log(here), ~is_pair),
        "own_words": mean(here / on_page, ~is_pair),
        "new_words": mean(run_starts(ngrams.ngram) & (on_page > 1), ~is_pair),
        "has_title": group_max(sentence, ngrams.highest(section < 0)[ngrams.ngram], count),
        "heading_share": group_sum(sentence, headed / np.maximum(heading_words[section + 1], 1), count).clip(
            max=1
        ),
        **_term_features(page, count),
    }


def _term_features(page: Page, count: int) -> dict[str, Floats]:
    """Score each sentence by its best term to learn, and by whether it defines one."""
    assert page.evidence
    phrases, span_logits = page.evidence.phrases, page.evidence.candidates.logits
    sentence, to_learn = (
        page.analysis.sentence[phrases.uses.first],
        chance(highlight_logits(page))[phrases.phrase],
    )
    return {
        "term": group_max(sentence, to_learn, count),
        "defines": np.sqrt(group_max(sentence, to_learn * chance(span_logits.defines + 1), count)),
    }


def _repeats_lead(outline: SectionTree, ngrams: Ngrams, sentence: Ints, count: int) -> Bools:
    """Mark the sentences outside the lead whose bigrams mostly occur in the lead."""
    in_lead, is_pair = outline.in_lead[ngrams.first], ngrams.last > ngrams.first
    echoed = ngrams.highest(in_lead)[ngrams.ngram] * is_pair * ~in_lead
    repeats: Bools = group_sum(sentence[ngrams.first], echoed, count) > _MOSTLY * group_sum(
        sentence[ngrams.first], is_pair, count
    )
    return repeats
