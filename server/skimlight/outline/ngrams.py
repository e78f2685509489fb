"""Which of a page's words, and pairs of words, a summary of it would use."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, group_max, group_sum, ranges, run_starts, unit
from skimlight.highlights.ranking import highlight_logits
from skimlight.models.scorer import Features, Network, chance
from skimlight.page.page import Page
from skimlight.page.section_tree import SectionTree
from skimlight.terms.default import key_term_ranking
from skimlight.text.tagger import Tag
from skimlight.text.words import CAPITAL, CONTENT, DATE, NUMBER

# Where a page has its own summary, that counts for this share of each chance.
_LEAD_SHARE = 0.3
_FAMILY_LETTERS = 5


@dataclass(frozen=True, eq=False)
class Points:
    """A point is a content word, or two that follow each other in a sentence. One row a mention."""

    point: Ints
    first: Ints
    last: Ints
    count: int

    def total(self, per_mention: np.ndarray) -> Floats:
        return group_sum(self.point, per_mention, self.count)

    def highest(self, per_mention: np.ndarray, floor: float = 0) -> Floats:
        return group_max(self.point, per_mention, self.count, floor)


def points_of(page: Page) -> Points:
    """By point, and then in reading order."""
    analysis, tokens = page.analysis, page.analysis.tokens
    words = np.flatnonzero(tokens.has(CONTENT | NUMBER | DATE) & analysis.allowed)
    paired = analysis.sentence[words[:-1]] == analysis.sentence[words[1:]]
    left, right = words[:-1][paired], words[1:][paired]
    keys = np.concatenate([tokens.keys[words], tokens.keys[left] * np.uint64(3) + tokens.keys[right]])
    order = np.argsort(keys, kind="stable")
    opens = run_starts(keys[order])
    first, last = np.concatenate([words, left])[order], np.concatenate([words, right])[order]
    return Points(np.cumsum(opens) - 1, first, last, int(opens.sum()))


def point_chances(page: Page, outline: SectionTree, points: Points, network: Network) -> Floats:
    chances = chance(network.logits(point_features(page, outline, points), points.count))
    if not outline.in_lead.any():
        return chances
    return (1 - _LEAD_SHARE) * chances + _LEAD_SHARE * points.highest(outline.in_lead[points.first])


def point_features(page: Page, outline: SectionTree, points: Points) -> Features:
    analysis, tokens, first, last = page.analysis, page.analysis.tokens, points.first, points.last
    block, sentence, one = (
        tokens.block[first],
        analysis.sentence[first],
        np.flatnonzero(run_starts(points.point)),
    )
    section, counts = analysis.layout.section[block], np.bincount(points.point)
    opens_paragraph = sentence - analysis.sentence[tokens.block_offsets[block]] == 1
    in_text, size = ~analysis.in_heading[first], np.log(len(tokens))
    into_section = np.abs(sentence - analysis.sentence[outline.token_offsets[section.clip(0)]])
    spread = points.total(run_starts(points.point, outline.tops[section]))
    on_tokens = _token_evidence(page)
    of_words = {
        f"{name}_{end}": values[token[one]]
        for name, values in _word_evidence(page).items()
        for end, token in (("first", first), ("last", last))
    }
    return {
        "size": size,
        "is_pair": (last > first)[one],
        "gap": points.total(np.minimum(last - first, 4)) / counts,
        "count": np.log(counts),
        "once": counts == 1,
        "paragraphs": np.log(points.total(run_starts(points.point, block))),
        "sections": np.log(points.total(run_starts(points.point, section))),
        "main_sections": np.log(spread),
        "spread": spread / spread.max(),
        "in_title": points.highest(block == 0),
        "in_headings": np.log1p(points.total(~in_text & (block > 0))),
        "opens_paragraphs": np.log1p(points.total(opens_paragraph & in_text)),
        "opens_sections": np.log1p(points.total(opens_paragraph & (analysis.layout.paragraph[block] == 0))),
        "early_in_section": points.highest(in_text / np.sqrt(into_section + 1)),
        "first_place": first[one] / len(tokens),
        "capital": points.total(tokens.has(CAPITAL)[last] & ~analysis.opens[last]) / counts,
        "in_brackets": points.total(_in_brackets(page)[first]) / counts,
        **{
            name: points.highest(np.minimum(values[first], values[last]))
            for name, values in on_tokens.items()
        },
        **of_words,
        **_setting_features(page, outline, points),
    }


def _setting_features(page: Page, outline: SectionTree, points: Points) -> Features:
    """A summary takes whole statements, so a point gains from the sentences that it stands in."""
    assert page.evidence
    analysis, tokens, first = page.analysis, page.analysis.tokens, points.first
    block, sentence, offsets = tokens.block[first], analysis.sentence[first], analysis.sentence_offsets
    section, counts, content = (
        analysis.layout.section[block].clip(0),
        np.bincount(points.point),
        tokens.has(CONTENT),
    )
    size = group_sum(analysis.sentence, content, len(offsets)) + 2
    words_recur = group_sum(
        analysis.sentence, content * np.log(np.bincount(tokens.word))[tokens.word], len(size)
    )
    pairs_recur = group_sum(sentence, (points.last > first) & (counts > 1)[points.point], len(size))
    is_inner = outline.parents[section] >= 0
    return {
        "page_names": page.evidence.features["page_names"],
        "page_sections": np.log1p(len(outline.ends)),
        "share": np.log(counts / len(tokens)),
        "sentences": np.log(points.total(run_starts(points.point, sentence))),
        "last_place": points.highest(first) / len(tokens),
        "sentence_words_recur": points.highest((words_recur / size)[sentence]),
        "sentence_pairs_recur": points.highest((pairs_recur / size)[sentence]),
        "sentence_size": points.total(np.log(size)[sentence]) / counts,
        "into_sentence": points.total(np.log1p(first - offsets[sentence])) / counts,
        "early_in_paragraph": points.highest(
            1 / (sentence - analysis.sentence[tokens.block_offsets[block]] + 0.5)
        ),
        "ends_paragraph": points.highest(sentence == analysis.sentence[tokens.block_offsets[block + 1] - 1]),
        "paragraph_like_page": points.highest((analysis.block_vectors @ analysis.document_vector)[block]),
        "above_subsections": points.highest(~is_inner & (outline.ends[section] > section + 1)),
        "in_subsections": points.total(is_inner) / counts,
    }


def _in_brackets(page: Page) -> Bools:
    tokens = page.analysis.tokens
    turns = tokens.among("(", ")") | page.analysis.opens
    inside: Bools = tokens.among("(")[np.maximum.accumulate(np.where(turns, np.arange(len(tokens)), 0))]
    return inside


def _token_evidence(page: Page) -> dict[str, Floats]:
    """What the rankers of terms say of the best phrase at each token, and of its sentence."""
    ranking = key_term_ranking(page)
    assert page.evidence and ranking
    analysis, phrases, uses = page.analysis, page.evidence.phrases, page.evidence.phrases.uses
    length, count = uses.stop - uses.first, len(analysis.tokens)

    def spread(per_use: Floats) -> Floats:
        return group_max(ranges(uses.first, length), np.repeat(per_use, length), count)

    to_learn = chance(highlight_logits(page))[phrases.phrase]
    defined = group_max(
        analysis.sentence[uses.first], to_learn * chance(page.evidence.candidates.logits.defines + 1), count
    )
    return {
        "key_term": spread(ranking.scores[phrases.phrase]),
        "to_learn": np.sqrt(spread(to_learn)),
        "in_long_term": np.sqrt(spread(to_learn * (length > 1))),
        "in_definition": np.sqrt(defined[analysis.sentence]),
    }


def _word_evidence(page: Page) -> dict[str, np.ndarray]:
    analysis, tokens = page.analysis, page.analysis.tokens
    _, family = np.unique([word[:_FAMILY_LETTERS].lower() for word in tokens.spellings], return_inverse=True)
    _, concept = np.unique(tokens.words["key"], return_inverse=True)
    likeness = unit(analysis.word_vectors) @ np.stack([analysis.document_vector, analysis.block_vectors[0]]).T
    return {
        "zipf": tokens.words["zipf"][tokens.word],
        "word_count": np.log(np.bincount(concept[tokens.word]))[concept][tokens.word],
        "family_count": np.log(np.bincount(family[tokens.word]))[family][tokens.word],
        "like_page": likeness[tokens.word, 0],
        "like_title": likeness[tokens.word, 1],
        "noun": analysis.tags == Tag.NOUN,
        "verb": analysis.tags == Tag.VERB,
        "adjective": analysis.tags == Tag.ADJECTIVE,
        "number": tokens.has(NUMBER | DATE),
    }
