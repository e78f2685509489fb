"""A section's candidate phrases, and what the default ranking knows of each."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, Ints, run_starts, unit
from skimlight.models.scorer import Features, feature_matrix
from skimlight.page.evidence import Evidence
from skimlight.page.features import log_rank
from skimlight.sections.outline import Outline
from skimlight.sections.paper import measures
from skimlight.sections.paper.target import Study, Target, measure_word_sets
from skimlight.sections.phrase import UsesByPlace
from skimlight.sections.readability import reading_costs
from skimlight.text.candidates import LONGEST

_OPENING_TOKENS = 50
# Features of the term ranking that hold wherever a phrase stands.
_OF_THE_TERM = (
    *("length", "length_1", "name", "plural", "adjective", "linked", "capital_first", "acronym", "whole"),
    *("zipf_first", "zipf_head", "zipf_rarest", "lower_head", "after_the", "before_of", "vector_length"),
    *("like_page", "like_title", "count", "has_index", "index_rarity", "index_title", "index_burstiness"),
    *("index_capitalised", "index_free_standing", "index_knows", "cti_coherence", "cti_shared"),
)


@dataclass(frozen=True, eq=False)
class PageEvidence:
    study: Study
    outline: Outline
    evidence: Evidence
    term_scores: Floats
    places: UsesByPlace
    of_the_term: Floats
    reading_costs: Floats
    use_order: Ints
    """A rising number for each use, by phrase and then token, so that counting a stretch is two searches."""


@dataclass(frozen=True, eq=False)
class Candidates:
    phrases: Ints
    uses: Ints
    """Their uses in the section, by phrase and then by position."""
    use_offsets: Ints
    word_sets: Ints
    vectors: Floats
    places: Floats
    """Where each is first used, from 0 to 1 through the section."""
    measures: Floats
    reading_costs: Floats
    features: Features


def page_evidence(study: Study, outline: Outline, evidence: Evidence, term_scores: Floats) -> PageEvidence:
    phrases, analysis = evidence.phrases, study.analysis
    order = phrases.phrase * (len(analysis.tokens) + 1) + phrases.uses.first
    of_the_term = feature_matrix(evidence.features, _OF_THE_TERM, len(phrases))
    costs = reading_costs(analysis, evidence)
    in_text = ~analysis.in_heading[phrases.uses.first]
    return PageEvidence(
        study,
        outline,
        evidence,
        term_scores,
        UsesByPlace(analysis, phrases),
        of_the_term,
        costs,
        order[in_text],
    )


def counts_between(page: PageEvidence, phrases: Ints, starts: Ints, stops: Ints) -> Ints:
    """Phrases by stretches of tokens."""
    base = phrases[:, None] * (len(page.study.analysis.tokens) + 1)
    counts: Ints = np.searchsorted(page.use_order, base + stops) - np.searchsorted(
        page.use_order, base + starts
    )
    return counts


def describe_candidates(page: PageEvidence, target: Target, uses: Ints) -> Candidates:
    evidence = page.evidence
    opens = run_starts(evidence.phrases.phrase[uses])
    own, offsets = evidence.phrases.phrase[uses][opens], np.append(np.flatnonzero(opens), len(uses))
    slots = evidence.usual.first[own][:, None] + np.arange(LONGEST)
    word_sets = np.where(
        slots < evidence.usual.stop[own][:, None], page.study.corpus.word.take(slots, mode="clip"), -1
    )
    measured, vectors = measure_word_sets(page.study, target, word_sets), evidence.vectors[own]
    features = {
        **dict(zip(_OF_THE_TERM, page.of_the_term[own].T, strict=True)),
        "term_score": np.log(page.term_scores[own]),
        **_measure_features(measured),
        **_use_features(page, target, own, uses, offsets),
        **_word_features(page.study, target, word_sets),
        **_meaning_features(page.outline, target.sections.start, vectors),
    }
    places = (evidence.phrases.uses.first[uses[opens]] - target.tokens.start) / (
        target.tokens.stop - target.tokens.start
    )
    return Candidates(
        own, uses, offsets, word_sets, vectors, places, measured, page.reading_costs[own], features
    )


def _measure_features(measured: Floats) -> Features:
    phraseness, coverage, uniqueness, potentialness = measured.T
    return {
        **{
            f"{name}_scaled": column
            for name, column in zip(measures.MEASURES, measures.scaled(measured).T, strict=True)
        },
        "phraseness": np.log(phraseness + 1e-3),
        "coverage": coverage,
        "uniqueness": uniqueness,
        "potentialness": np.log(potentialness + 1e-5),
    }


def _use_features(page: PageEvidence, target: Target, own: Ints, uses: Ints, offsets: Ints) -> Features:
    analysis, evidence, section = page.study.analysis, page.evidence, target.sections.start
    first, counts, starts = evidence.phrases.uses.first[uses], np.diff(offsets), offsets[:-1]
    rivals, bounds = page.outline.rivals[section], page.study.token_offsets
    rival_ends = np.array([page.study.subtree_ends[rival] for rival in rivals.tolist()], np.int64)
    in_rivals = counts_between(page, own, bounds[rivals], bounds[rival_ends])
    tfidf = counts * np.log((len(rivals) + 2) / (1 + np.count_nonzero(in_rivals, axis=1)))
    size = target.tokens.stop - target.tokens.start
    cti = evidence.informativeness.in_context[evidence.pairs.of_use[uses]]
    phrase, block = evidence.phrases.phrase[uses], analysis.tokens.block[first]
    return {
        "section_size": np.log(size),
        "section_place": target.tokens.start / len(analysis.tokens),
        "here_count": np.log(counts),
        "here_share": counts / evidence.phrases.counts[own],
        "here_whole": np.add.reduceat(evidence.phrases.uses.whole[uses], starts) / counts,
        "here_tfidf": np.log1p(tfidf),
        "here_tfidf_rank": log_rank(tfidf),
        "here_blocks": np.log(np.add.reduceat(run_starts(phrase, block), starts)),
        "here_first": np.log(first[starts] - target.tokens.start + 3),
        "here_spread": (first[offsets[1:] - 1] - first[starts]) / size,
        "here_leads": np.log1p(np.add.reduceat(first - analysis.tokens.block_offsets[block] < 20, starts)),
        "rival_count": np.log((in_rivals.max(axis=1, initial=0) + 0.5) / counts),
        "cti_here": np.add.reduceat(cti, starts) / counts,
        "cti_here_sum": np.log1p(np.add.reduceat(cti, starts).clip(0)),
    }


def _word_features(study: Study, target: Target, word_sets: Ints) -> Features:
    """A phrase used once can still be made of the section's own words."""
    is_word = word_sets >= 0
    here = target.counts[np.searchsorted(target.words, word_sets).clip(max=len(target.words) - 1)]
    share = here / (study.corpus.page_counts[word_sets] + 1)
    opening = study.corpus.word[target.tokens][:_OPENING_TOKENS]
    return {
        "words_here_most": np.log(here.max(axis=1, where=is_word, initial=1)),
        "words_here_mean": measures.mean_over_words(np.log(here), is_word),
        "words_share_most": share.max(axis=1, where=is_word, initial=0),
        "words_share_least": share.min(axis=1, where=is_word, initial=1),
        "words_in_opening": measures.mean_over_words(np.isin(word_sets, opening).astype(float), is_word),
    }


def _meaning_features(outline: Outline, section: int, vectors: Floats) -> Features:
    own, rivals = outline.vectors[section], outline.vectors[outline.rivals[section]]
    like_section, like_rivals = vectors @ own, vectors @ rivals.T
    like_contrast = vectors @ unit(own - rivals.sum(axis=0) / max(len(rivals), 1))
    return {
        "like_section": like_section,
        "like_opening": vectors @ outline.openings[section],
        "like_contrast": like_contrast,
        "like_contrast_rank": log_rank(like_contrast),
        "like_margin": like_section - like_rivals.max(axis=1, initial=0),
    }
