"""How well each sentence would stand for its section."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import (
    Bools,
    Floats,
    Ints,
    group_max,
    group_sum,
    offsets_of,
    rank_in_run,
    row_dots,
    run_starts,
    sum_rows,
    unit,
)
from skimlight.models.scorer import Features, Network, chance
from skimlight.page.page import Page
from skimlight.sections.outline import Outline
from skimlight.sections.points import Points
from skimlight.text.tagger import Tag
from skimlight.text.words import CONTENT, NUMBER, TERMINAL, WORD

# In logits of the share of a sentence that a summary would use.
_CUE_COSTS = {"dangles": 4.0, "points_back": 0.25, "adds": 0.12, "reports": 0.1, "is_example": 0.1}
_NO_STATEMENT, _QUOTES = 4.5, 0.1
_ON_SUBJECT, _NAMES_HEADING, _OPENS_SECTION = 0.5, 0.1, 0.03
_REPEATS_LEAD, _OPENS_LEAD = 0.5, 1.0
_TOO_LONG = 0.6
_LONGEST, _FEWEST_WORDS, _FEWEST_POINTS = 45, 6, 20
_MOSTLY = 0.7


@dataclass(frozen=True, eq=False)
class Sentences:
    """The sentences of a page's paragraphs, in reading order."""

    numbers: Ints
    section: Ints
    offsets: Ints
    """Each section's first row, then the number of rows."""
    words: Ints
    vectors: Floats
    features: Features
    reading_costs: Floats
    """What a reader minds, and a summary's words do not show."""

    def merits(self, network: Network) -> Floats:
        merit: Floats = network.logits(self.features, len(self.numbers)) - self.reading_costs
        return merit


def sentences_of(page: Page, outline: Outline, points: Points, chances: Floats) -> Sentences:
    analysis, tokens, offsets = page.analysis, page.analysis.tokens, page.analysis.sentence_offsets
    counted = tokens.has(CONTENT) & analysis.allowed & ~analysis.in_heading
    word_offsets = offsets_of(counted)[offsets]
    numbers = np.flatnonzero(np.diff(word_offsets))
    vectors = unit(
        sum_rows(
            analysis.word_vectors, tokens.word[counted], np.append(word_offsets[numbers], word_offsets[-1])
        )
    )
    block = tokens.block[offsets[numbers]]
    section = analysis.layout.section[block]

    def count(holds: np.ndarray) -> Floats:
        counts: Floats = np.add.reduceat(holds.astype(np.float32), offsets[:-1])[numbers]
        return counts

    words = count(tokens.has(WORD))
    features = {
        **{name: values[numbers] for name, values in _point_features(page, outline, points, chances).items()},
        **_place_features(outline, section, block),
        **_meaning_features(page, outline, section, block, vectors),
        "words": np.log(words),
        "page_size": np.log(len(tokens)),
        "names": count(analysis.tags == Tag.NAME) / words,
        "numbers": count(tokens.has(NUMBER)) / words,
        "verbs": count(analysis.tags == Tag.VERB) / words,
        "commas": count(tokens.among(",")) / words,
        "quotes": count(tokens.among('"', "“", "”")) > 0,
        "brackets": count(tokens.among("(")) > 0,
        **{
            name: holds[numbers] for name, holds in analysis.language.sentence_cues(analysis, offsets).items()
        },
    }
    is_statement = (count(tokens.has(TERMINAL)) > count(tokens.among("?"))) & (features["verbs"] > 0)
    is_statement &= (words >= _FEWEST_WORDS) & (count(tokens.among('"', "“", "”")) % 2 == 0)
    costs = (
        sum(cost * features[name] for name, cost in _CUE_COSTS.items())
        + _QUOTES * features["quotes"]
        + _NO_STATEMENT * ~is_statement
        + _TOO_LONG * np.log(np.maximum(words / _LONGEST, 1))
        + _REPEATS_LEAD * _repeats_lead(outline, points, analysis.sentence, len(offsets))[numbers]
        - _ON_SUBJECT * features["like_contrast"]
        - _OPENS_SECTION * features["opens_section"]
        - _OPENS_LEAD
        * (features["opens_section"] & outline.in_lead[offsets[numbers]] & (features["has_title"] > 0))
        - _NAMES_HEADING * features["heading_share"]
    )
    starts = np.searchsorted(section, np.arange(len(outline.ends) + 1))
    return Sentences(numbers, section, starts, words.astype(np.int64), vectors, features, costs)


def _point_features(page: Page, outline: Outline, points: Points, chances: Floats) -> dict[str, Floats]:
    """One row for every sentence of the page."""
    analysis, count = page.analysis, len(page.analysis.sentence_offsets)
    sentence, section = (
        analysis.sentence[points.first],
        analysis.layout.section[analysis.tokens.block[points.first]],
    )
    distinct, is_pair, own = (
        run_starts(points.point, sentence),
        points.last > points.first,
        chances[points.point],
    )
    size = group_sum(sentence, distinct, count)

    def mean(values: np.ndarray, among: Bools | bool = True) -> Floats:
        return group_sum(sentence, values * (distinct & among), count) / np.maximum(
            group_sum(sentence, distinct & among, count), 1
        )

    # A point's mentions are in reading order, so a heading's comes first in its section.
    in_section = rank_in_run(run_starts(points.point, section))
    in_heading = analysis.in_heading[points.first] & ~is_pair
    headed = in_heading[np.arange(len(own)) - in_section] & distinct
    heading_words = group_sum(section + 1, in_heading, len(outline.ends) + 1)
    group = np.cumsum(run_starts(points.point, outline.tops[section])) - 1
    here, on_page = np.bincount(group)[group], np.bincount(points.point)[points.point]
    expected = group_sum(sentence, own * distinct, count) / np.maximum(size, _FEWEST_POINTS)
    return {
        "expected": np.log(expected + 0.02),
        "points": np.log1p(size),
        "word_chance": mean(own, ~is_pair),
        "pair_chance": np.log(mean(own, is_pair) + 0.005),
        "best_pair": group_max(sentence, own * is_pair, count),
        "unlikely_words": mean(own < 0.1, ~is_pair),
        "recurs_here": mean(np.log(here), ~is_pair),
        "pairs_recur": mean(on_page > 1, is_pair),
        "own_words": mean(here / on_page, ~is_pair),
        "new_words": mean(run_starts(points.point) & (on_page > 1), ~is_pair),
        "has_title": group_max(sentence, points.highest(section < 0)[points.point], count),
        "heading_share": group_sum(sentence, headed / np.maximum(heading_words[section + 1], 1), count).clip(
            max=1
        ),
        **_term_features(page, count),
    }


def _term_features(page: Page, count: int) -> dict[str, Floats]:
    assert page.evidence
    phrases, wording = page.evidence.phrases, page.evidence.candidates.wording
    sentence, to_learn = page.analysis.sentence[phrases.uses.first], chance(page.study_logits)[phrases.phrase]
    return {
        "term": group_max(sentence, to_learn, count),
        "terms": np.log1p(group_sum(sentence, to_learn, count)),
        "defines": np.sqrt(group_max(sentence, to_learn * chance(wording.defines + 1), count)),
        "introduces": np.sqrt(group_max(sentence, chance(wording.introduces), count)),
    }


def _place_features(outline: Outline, section: Ints, block: Ints) -> Features:
    features: dict[str, np.ndarray] = {"is_subsection": outline.parents[section] >= 0}
    for name, place in (("paragraph", block), ("section", section), ("main", outline.tops[section])):
        opens = run_starts(place)
        rank, size = rank_in_run(opens), np.bincount(np.cumsum(opens))[np.cumsum(opens)]
        features |= {
            f"opens_{name}": opens,
            f"ends_{name}": rank == size - 1,
            f"into_{name}": np.log1p(rank),
            f"{name}_size": np.log(size),
        }
    return features


def _meaning_features(page: Page, outline: Outline, section: Ints, block: Ints, vectors: Floats) -> Features:
    analysis, rows = page.analysis, np.arange(len(vectors))
    like_page, like_section = (
        vectors @ analysis.document_vector,
        row_dots(vectors, rows, outline.vectors, section),
    )
    like_before = row_dots(vectors, rows, vectors, np.maximum(rows - 1, 0))
    return {
        "like_page": like_page,
        "like_title": vectors @ analysis.block_vectors[0],
        "like_section": like_section,
        "like_contrast": like_section - 0.5 * like_page,
        "like_main": row_dots(vectors, rows, outline.vectors, outline.tops[section]),
        "like_heading": row_dots(vectors, rows, outline.headings, section),
        "like_paragraph": row_dots(vectors, rows, analysis.block_vectors, block),
        "like_before": like_before * (rows > 0),
        "like_after": np.roll(like_before * (rows > 0), -1),
    }


def _repeats_lead(outline: Outline, points: Points, sentence: Ints, count: int) -> Bools:
    """Most of its pairs of words are the lead's own, so it would tell the reader nothing new."""
    in_lead, is_pair = outline.in_lead[points.first], points.last > points.first
    echoed = points.highest(in_lead)[points.point] * is_pair * ~in_lead
    repeats: Bools = group_sum(sentence[points.first], echoed, count) > _MOSTLY * group_sum(
        sentence[points.first], is_pair, count
    )
    return repeats
