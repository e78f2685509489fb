"""Predict which of a page's unigrams and bigrams a summary of it would use."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, group_max, group_sum, ranges, run_starts
from skimlight.highlights.ranking import highlight_logits
from skimlight.models.scorer import Features, Network, chance, compact
from skimlight.page.page import Page
from skimlight.page.section_tree import SectionTree
from skimlight.terms.default import key_term_ranking
from skimlight.text.candidates import whole_runs
from skimlight.text.tagger import Tag
from skimlight.text.vectors import directions
from skimlight.text.words import CAPITAL, CONTENT, DATE, NUMBER

# On a page with a lead, occurring in the lead makes up this share of each probability.
_LEAD_SHARE = 0.3
_PREFIX_LETTERS = 5


@dataclass(frozen=True, eq=False)
class Ngrams:
    """Unigrams and bigrams of content words, skipping stop words. One row an occurrence."""

    ngram: Ints
    first: Ints
    last: Ints
    count: int

    def total(self, per_mention: np.ndarray) -> Floats:
        return group_sum(self.ngram, per_mention, self.count)

    def highest(self, per_mention: np.ndarray, floor: float = 0) -> Floats:
        return group_max(self.ngram, per_mention, self.count, floor)


def ngrams_of(page: Page) -> Ngrams:
    """List the page's n-grams, sorted by n-gram and then in reading order."""
    analysis, tokens = page.analysis, page.analysis.tokens
    words = np.flatnonzero(tokens.has(CONTENT | NUMBER | DATE) & analysis.allowed)
    paired = analysis.sentence[words[:-1]] == analysis.sentence[words[1:]]
    left, right = words[:-1][paired], words[1:][paired]
    keys = np.concatenate([tokens.keys[words], tokens.keys[left] * np.uint64(3) + tokens.keys[right]])
    order = np.argsort(keys, kind="stable")
    opens = run_starts(keys[order])
    first, last = np.concatenate([words, left])[order], np.concatenate([words, right])[order]
    return Ngrams(np.cumsum(opens) - 1, first, last, int(opens.sum()))


def ngram_probabilities(page: Page, outline: SectionTree, ngrams: Ngrams, network: Network) -> Floats:
    """Return the probability that a summary would use each n-gram."""
    probabilities = chance(network.logits(ngram_features(page, outline, ngrams), ngrams.count))
    if not outline.in_lead.any():
        return probabilities
    return (1 - _LEAD_SHARE) * probabilities + _LEAD_SHARE * ngrams.highest(outline.in_lead[ngrams.first])


def ngram_features(page: Page, outline: SectionTree, ngrams: Ngrams) -> Features:
    analysis, tokens, first, last = page.analysis, page.analysis.tokens, ngrams.first, ngrams.last
    block, sentence, one = (
        tokens.block[first],
        analysis.sentence[first],
        np.flatnonzero(run_starts(ngrams.ngram)),
    )
    section, counts = analysis.layout.section[block], np.bincount(ngrams.ngram)
    opens_paragraph = sentence - analysis.sentence[tokens.block_offsets[block]] == 1
    in_text, size = ~analysis.in_heading[first], np.log(len(tokens))
    into_section = np.abs(sentence - analysis.sentence[outline.token_offsets[section.clip(0)]])
    spread = ngrams.total(run_starts(ngrams.ngram, outline.tops[section]))
    on_tokens = _term_features(page)
    of_words = {
        f"{name}_{end}": values[token[one]].astype(np.float32)
        for name, values in _word_features(page).items()
        for end, token in (("first", first), ("last", last))
    }
    return {
        "size": size,
        "is_pair": (last > first)[one],
        "gap": ngrams.total(np.minimum(last - first, 4)) / counts,
        "count": np.log(counts),
        "once": counts == 1,
        "paragraphs": np.log(ngrams.total(run_starts(ngrams.ngram, block))),
        "sections": np.log(ngrams.total(run_starts(ngrams.ngram, section))),
        "main_sections": np.log(spread),
        "spread": spread / spread.max(),
        "in_title": ngrams.highest(block == 0),
        "in_headings": np.log1p(ngrams.total(~in_text & (block > 0))),
        "opens_paragraphs": np.log1p(ngrams.total(opens_paragraph & in_text)),
        "opens_sections": np.log1p(ngrams.total(opens_paragraph & (analysis.layout.paragraph[block] == 0))),
        "early_in_section": ngrams.highest(in_text / np.sqrt(into_section + 1)),
        "first_place": first[one] / len(tokens),
        "capital": ngrams.total(tokens.has(CAPITAL)[last] & ~analysis.opens[last]) / counts,
        "in_brackets": ngrams.total(_in_brackets(page)[first]) / counts,
        **{
            name: ngrams.highest(np.minimum(values[first], values[last]))
            for name, values in on_tokens.items()
        },
        **of_words,
        **compact(_context_features(page, outline, ngrams)),
    }


def _context_features(page: Page, outline: SectionTree, ngrams: Ngrams) -> Features:
    """Describe the sentences, paragraphs and sections in which each n-gram occurs."""
    assert page.evidence
    analysis, tokens, first = page.analysis, page.analysis.tokens, ngrams.first
    block, sentence, offsets = tokens.block[first], analysis.sentence[first], analysis.sentence_offsets
    section, counts, content = (
        analysis.layout.section[block].clip(0),
        np.bincount(ngrams.ngram),
        tokens.has(CONTENT),
    )
    size = group_sum(analysis.sentence, content, len(offsets)) + 2
    words_recur = group_sum(
        analysis.sentence, content * np.log(np.bincount(tokens.word))[tokens.word], len(size)
    )
    pairs_recur = group_sum(sentence, (ngrams.last > first) & (counts > 1)[ngrams.ngram], len(size))
    is_inner = outline.parents[section] >= 0
    return {
        "page_names": page.evidence.features["page_names"],
        "page_sections": np.log1p(len(outline.ends)),
        "share": np.log(counts / len(tokens)),
        "sentences": np.log(ngrams.total(run_starts(ngrams.ngram, sentence))),
        "last_place": ngrams.highest(first) / len(tokens),
        "sentence_words_recur": ngrams.highest((words_recur / size)[sentence]),
        "sentence_pairs_recur": ngrams.highest((pairs_recur / size)[sentence]),
        "sentence_size": ngrams.total(np.log(size)[sentence]) / counts,
        "into_sentence": ngrams.total(np.log1p(first - offsets[sentence])) / counts,
        "early_in_paragraph": ngrams.highest(
            1 / (sentence - analysis.sentence[tokens.block_offsets[block]] + 0.5)
        ),
        "ends_paragraph": ngrams.highest(sentence == analysis.sentence[tokens.block_offsets[block + 1] - 1]),
        "paragraph_like_page": ngrams.highest((analysis.block_vectors @ analysis.document_vector)[block]),
        "above_subsections": ngrams.highest(~is_inner & (outline.ends[section] > section + 1)),
        "in_subsections": ngrams.total(is_inner) / counts,
    }


def _in_brackets(page: Page) -> Bools:
    tokens = page.analysis.tokens
    turns = tokens.among("(", ")") | page.analysis.opens
    inside: Bools = tokens.among("(")[np.maximum.accumulate(np.where(turns, np.arange(len(tokens)), 0))]
    return inside


def _term_features(page: Page) -> dict[str, Floats]:
    """Give each token the term rankers' best scores among the phrases that cover it, or its sentence."""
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


def _word_features(page: Page) -> dict[str, np.ndarray]:
    """Give each token its word's frequency, similarity to the page and part of speech."""
    analysis, tokens = page.analysis, page.analysis.tokens
    _, family = np.unique([word[:_PREFIX_LETTERS].lower() for word in tokens.spellings], return_inverse=True)
    _, concept = np.unique(tokens.words["key"], return_inverse=True)
    _, first_use = np.unique(tokens.word, return_index=True)
    vectors, _ = directions(analysis.vectors, whole_runs(first_use, first_use + 1))
    likeness = vectors @ np.stack([analysis.document_vector, analysis.block_vectors[0]]).T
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
