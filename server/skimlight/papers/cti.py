"""The first paper's rankings: of a document's keywords (section 4.2), or a snippet's core terms (4.1)."""

from dataclasses import replace

import numpy as np

from skimlight.arrays import Floats
from skimlight.document.options import TermOptions
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.page.cti import keyword_scores
from skimlight.page.page import Page
from skimlight.page.ranking import Ranking, share_of_best
from skimlight.papers.baselines import corpus_counts, idf
from skimlight.papers.informativeness import PaperCti, measure_cti
from skimlight.papers.termhood import earliness, pair_weights, subject_weights, use_weights, word_weights
from skimlight.text.analysis import Analysis
from skimlight.text.layout import Role
from skimlight.text.phrases import Phrases

LONGEST_SNIPPET = 200
STRUCTURE_WEIGHTS = {Role.TITLE: 0.3, Role.ABSTRACT: 0.4, Role.HEADING: 0.25, Role.BODY: 0.05}


def rank(page: Page, options: TermOptions) -> Ranking | None:
    if not (phrases := page.candidates(options.ngrams)):
        return None
    analysis, measured = page.analysis, measure_cti(page.analysis, phrases, page.knowledge, options)
    if options.literal or not is_snippet(analysis):
        return rank_keywords(analysis, measured, options.literal)
    scores = measured.in_page.clip(0) * core_weights(analysis, phrases, page.knowledge)
    return _ranking(analysis, measured, scores, measured.in_page)


def is_snippet(analysis: Analysis) -> bool:
    """A few sentences with no title or heading, such as a definition."""
    words = analysis.block_words
    return bool(words.sum() <= LONGEST_SNIPPET and not words[analysis.layout.role <= Role.HEADING].any())


def rank_keywords(
    analysis: Analysis,
    measured: PaperCti,
    literal: bool,
    block_weights: Floats | float = 1.0,
    term_weights: Floats | float = 1.0,
) -> Ranking:
    """The sum of I(t, c) * s(c, d), weighted unless `literal`."""
    phrases, pairs = measured.phrases, measured.pairs
    weight = (measured.block_relatedness * block_weights)[pairs.block]
    cti = keyword_scores(pairs.phrase, measured.in_context, weight, len(phrases))
    if literal:
        return _ranking(analysis, measured, cti, cti)
    summed = keyword_scores(
        pairs.phrase, measured.in_context, weight * pair_weights(phrases, pairs), len(phrases)
    )
    scores = summed * word_weights(analysis, phrases) * term_weights
    return replace(_ranking(analysis, measured, scores, cti), distinct=True)


def core_weights(analysis: Analysis, phrases: Phrases, knowledge: PhraseEvidence) -> Floats:
    """In so short a text a long phrase resembles the whole just by being much of it, hence its length."""
    uses = phrases.total(use_weights(phrases) * subject_weights(analysis, phrases))
    length = phrases.highest(phrases.uses.stop - phrases.uses.first)
    weights: Floats = uses * idf(corpus_counts(analysis, phrases, knowledge)) ** 2 / length
    return weights


def _ranking(analysis: Analysis, measured: PaperCti, scores: Floats, cti: Floats) -> Ranking:
    use_scores = share_of_best(measured.in_context)[measured.pairs.of_use]
    phrases = measured.phrases
    return Ranking(phrases, analysis.usual_runs(phrases), share_of_best(scores), cti, use_scores)


def rank_plus(page: Page, options: TermOptions) -> Ranking | None:
    """Rank by CTI+ (section 4.2), in which each context also counts by its place in the document."""
    if not (phrases := page.candidates(options.ngrams)):
        return None
    analysis, measured = page.analysis, measure_cti(page.analysis, phrases, page.knowledge, options)
    places = np.array([STRUCTURE_WEIGHTS[role] for role in Role])[analysis.layout.role]
    return rank_keywords(analysis, measured, options.literal, places, earliness(analysis, phrases))
