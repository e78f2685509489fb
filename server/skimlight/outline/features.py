"""List each section's candidate phrases, and compute the features that rank them."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import (
    Bools,
    Floats,
    Ints,
    group_max,
    group_sum,
    offsets_of,
    ranges,
    rank_in_run,
    row_dots,
    run_starts,
    shifted,
)
from skimlight.highlights.ranking import highlight_logits
from skimlight.models.scorer import Features, chance
from skimlight.page.evidence import Evidence
from skimlight.page.page import Page
from skimlight.page.section_tree import SectionTree
from skimlight.terms.default import key_term_ranking
from skimlight.text.analysis import Analysis, vague_words
from skimlight.text.candidates import Runs
from skimlight.text.phrases import Phrases
from skimlight.text.tagger import Tag
from skimlight.text.words import CAPITAL, CONTENT, NUMBER

# Features of the term rankers that do not depend on the section.
_OF_THE_TERM = (
    *("length", "length_1", "name", "plural", "adjective", "linked", "loose", "bare", "acronym", "whole"),
    *("zipf_head", "zipf_rarest", "lower_head", "before_of", "vector_length", "like_page", "like_title"),
    *("count", "in_sections", "words_in_title", "span_best", "page_names", "page_words"),
    *("has_index", "index_rarity", "index_title", "index_burstiness", "index_capitalised", "index_knows"),
    "cti_coherence",
)
# A phrase made of its heading's words needs this probability of being a term to learn.
_TERM_IN_HEADING = 0.1


@dataclass(frozen=True, eq=False)
class Mentions:
    """One row for each section and phrase, by section. A section includes its subsections."""

    section: Ints
    phrase: Ints
    uses: Ints
    """Each row's uses in the section, in reading order, one row after another."""
    offsets: Ints

    def total(self, per_use: np.ndarray) -> Floats:
        sums: Floats = np.add.reduceat(per_use.astype(np.float32), self.offsets[:-1])
        return sums

    def highest(self, per_use: np.ndarray) -> Floats:
        highest: Floats = np.maximum.reduceat(per_use, self.offsets[:-1])
        return highest


def mentions_of(page: Page, outline: SectionTree) -> Mentions:
    """Pair sections with their phrases, except those that are vague, never whole, or repeat a heading."""
    assert page.evidence
    analysis, evidence, phrases, tokens = (
        page.analysis,
        page.evidence,
        page.evidence.phrases,
        page.analysis.tokens,
    )
    level = np.flatnonzero(~analysis.in_heading[phrases.uses.first] & ~evidence.vague[phrases.phrase])
    holder = analysis.layout.section[tokens.block[phrases.uses.first[level]]]
    uses, sections = [level], [holder]
    while (inner := outline.parents[holder] >= 0).any():
        level, holder = level[inner], outline.parents[holder[inner]]
        uses.append(level)
        sections.append(holder)
    use, section = np.concatenate(uses), np.concatenate(sections)
    order = np.argsort(section * len(phrases.uses) + use, kind="stable")
    use, section = use[order], section[order]
    opens = run_starts(section, phrases.phrase[use])
    row = np.cumsum(opens) - 1
    reads_whole = (~phrases.uses.grows_right & ~phrases.uses.cuts_name)[use]
    keep = np.bincount(row, reads_whole) > 0
    phrase = phrases.phrase[use[opens]]
    is_term = chance(highlight_logits(page))[phrase] > _TERM_IN_HEADING
    keep &= _adds_to_headings(analysis, evidence.usual[phrase], section[opens], is_term)
    keep &= ~_is_own_heading(analysis, phrases, phrase, section[opens])
    return Mentions(
        section[opens][keep],
        phrase[keep],
        use[keep[row]],
        offsets_of(np.bincount(row)[keep]),
    )


def _is_own_heading(analysis: Analysis, phrases: Phrases, phrase: Ints, section: Ints) -> Bools:
    """Mark phrases that are their section's heading, in any spelling."""
    fills = analysis.fills_heading(phrases.uses)
    block = analysis.tokens.block[phrases.uses.first[fills]]
    headings = analysis.layout.section[block] * len(phrases) + phrases.phrase[fills]
    return np.isin(section * len(phrases) + phrase, headings)


def _adds_to_headings(analysis: Analysis, runs: Runs, section: Ints, is_term: Bools) -> Bools:
    """Mark phrases with a word that neither the title nor the heading has.

    A term to learn may also be part of the heading, as "ionic bond" is of "Ionic and covalent bonds".
    """
    tokens, length = analysis.tokens, runs.stop - runs.first
    inside, owner = ranges(runs.first, length), np.repeat(np.arange(len(runs)), length)
    headed = analysis.in_heading & tokens.has(CONTENT)
    keys, holder = tokens.keys[headed], analysis.layout.section[tokens.block[headed]]
    in_title = np.isin(tokens.keys[inside], keys[holder < 0])
    in_heading = np.isin(
        tokens.keys[inside] + section[owner].astype(np.uint64), keys + holder.astype(np.uint64)
    )

    def count(holds: Bools) -> Floats:
        return group_sum(owner, tokens.has(CONTENT)[inside] & holds, len(runs))

    heading_words = np.bincount(holder + 1, minlength=len(analysis.document.sections) + 1)[section + 1]
    is_heading = (count(~in_heading) == 0) & (count(in_heading) >= heading_words)
    adds: Bools = (count(~in_title & ~in_heading) > 0) | (is_term & ~is_heading & (count(~in_title) > 0))
    return adds


def mention_features(page: Page, outline: SectionTree, mentions: Mentions) -> Features:
    ranking = key_term_ranking(page)
    assert page.evidence and ranking
    analysis, evidence, phrase, section = page.analysis, page.evidence, mentions.phrase, mentions.section
    of_phrases = {
        **{name: np.broadcast_to(evidence.features[name], len(evidence.phrases)) for name in _OF_THE_TERM},
        **_readability(analysis, evidence),
        "key_term": np.log(ranking.scores + 1e-4),
        "to_learn": highlight_logits(page).clip(-9),
    }
    here = _use_features(analysis, evidence, outline, mentions)
    like_section = row_dots(evidence.vectors, phrase, outline.vectors, section)
    claim = chance(highlight_logits(page))[phrase] * np.asarray(here["here_share"])
    return {
        **{name: values[phrase] for name, values in of_phrases.items()},
        **here,
        **_word_features(analysis, evidence.usual[phrase], outline, section),
        "like_section": like_section,
        "like_section_rank": _rank_in(section, like_section),
        "to_learn_rank": _rank_in(section, claim),
        "to_learn_share": np.log(claim / np.bincount(section, claim)[section] + 1e-4),
        "section_size": np.log1p(outline.words[section]),
        "section_share": outline.words[section] / max(int(analysis.block_words.sum()), 1),
    }


def _rank_in(section: Ints, values: Floats) -> Floats:
    """Return the log of each value's rank within its section."""
    ranks = np.empty(len(values))
    ranks[np.lexsort((-values, section))] = np.log1p(rank_in_run(run_starts(section)))
    return ranks


def _use_features(
    analysis: Analysis, evidence: Evidence, outline: SectionTree, mentions: Mentions
) -> Features:
    """Describe how often, where and how each phrase is used in the section."""
    phrases, tokens, uses, starts = evidence.phrases, analysis.tokens, mentions.uses, mentions.offsets[:-1]
    first, counts, span_logits = (
        phrases.uses.first[uses],
        np.diff(mentions.offsets),
        evidence.candidates.logits,
    )
    block, row = tokens.block[first], np.repeat(np.arange(len(counts)), counts)
    start = outline.token_offsets[mentions.section]
    size = outline.token_offsets[outline.ends[mentions.section]] - start
    earliest = phrases.best_uses(~analysis.in_heading[phrases.uses.first])
    opens_paragraph = analysis.sentence[first] - analysis.sentence[tokens.block_offsets[block]] == 1
    introduces = mentions.highest(span_logits.introduces[uses]).clip(-10)
    return {
        "here_count": np.log(counts),
        "here_share": counts / phrases.counts[mentions.phrase],
        "here_lift": np.log(counts / phrases.counts[mentions.phrase] * len(tokens) / size),
        "here_whole": mentions.total(phrases.uses.whole[uses]) / counts,
        "here_paragraphs": np.log(mentions.total(run_starts(row, block))),
        "here_subsections": np.log(mentions.total(run_starts(row, analysis.layout.section[block]))),
        "here_first": np.log(first[starts] - start + 3),
        "here_spread": (first[mentions.offsets[1:] - 1] - first[starts]) / size,
        "here_opens": np.log1p(mentions.total(opens_paragraph)),
        "here_is_new": uses[starts] == earliest[mentions.phrase],
        "here_introduces": introduces,
        "here_introduces_lead": introduces
        - phrases.highest(span_logits.introduces).clip(-10)[mentions.phrase],
        "here_defines": mentions.highest(span_logits.defines[uses]).clip(-10),
        "cti_here": mentions.total(evidence.informativeness.in_context[evidence.pairs.of_use[uses]]) / counts,
    }


def _word_features(analysis: Analysis, runs: Runs, outline: SectionTree, section: Ints) -> Features:
    """Count each phrase's words in the section, since even a phrase used once may be made of key words."""
    tokens, length = analysis.tokens, runs.stop - runs.first
    word = np.unique(tokens.words["key"], return_inverse=True)[1][tokens.word]
    counted = np.flatnonzero(tokens.has(CONTENT) & ~analysis.in_heading)
    places = np.sort(word[counted] * len(tokens) + counted)
    inside, owner = ranges(runs.first, length), np.repeat(np.arange(len(runs)), length)
    is_content = tokens.has(CONTENT)[inside]
    inside, owner = inside[is_content], owner[is_content]
    start, stop = (
        np.searchsorted(places, word[inside] * len(tokens) + outline.token_offsets[edge][owner])
        for edge in (section, outline.ends[section])
    )
    here = np.maximum(stop - start, 1)
    share = here / np.maximum(np.bincount(word[counted], minlength=len(tokens.words))[word[inside]], 1)
    words = np.maximum(np.bincount(owner, minlength=len(runs)), 1)
    return {
        "here_word_count": group_sum(owner, np.log(here), len(runs)) / words,
        "here_word_share": group_sum(owner, share, len(runs)) / words,
        "here_word_best": group_max(owner, np.log(here) * share, len(runs)),
    }


def _readability(analysis: Analysis, evidence: Evidence) -> dict[str, np.ndarray]:
    """Flag phrases that look like a unit, part of a name, or vague words."""
    tokens, phrases, usual, cues = analysis.tokens, evidence.phrases, evidence.usual, analysis.language.cues
    follows_number = shifted(tokens.has(NUMBER) | tokens.among(*cues.quantities), -1)
    follows_name = tokens.has(CAPITAL) & shifted(analysis.tags == Tag.NAME, -1) & ~analysis.opens
    vague = vague_words(analysis)
    return {
        "follows_number": phrases.total(follows_number[phrases.uses.first]) / phrases.counts,
        "follows_name": phrases.total(follows_name[phrases.uses.first]) / phrases.counts,
        "is_tiny": tokens.ends[usual.stop - 1] - tokens.starts[usual.first] < 3,
        "is_mention": tokens.among(*cues.mentions)[usual.first],
        "vague_first": vague[usual.first],
        "vague_head": vague[usual.stop - 1],
    }
