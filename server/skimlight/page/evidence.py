"""Gather the features of a page's candidates, and turn scores into a ranking."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Rows
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.models.scorer import Features, Network, as_score, compact
from skimlight.page import features
from skimlight.page.candidates import Candidates, whole_terms
from skimlight.page.informativeness import CONTEXTS, FULL_AUTHORITY, Informativeness, measure_informativeness
from skimlight.page.ranking import Pairs, Ranking, pair_up
from skimlight.page.salience_features import salience_features
from skimlight.page.span_features import span_features
from skimlight.text.analysis import Analysis, is_vague
from skimlight.text.candidates import Runs
from skimlight.text.phrases import Phrases
from skimlight.text.vectors import directions

_CONTEXT_WEIGHT = 2.0


@dataclass(frozen=True, eq=False)
class Evidence:
    """Everything that is measured of a page's candidates, before any fitted weight is applied."""

    candidates: Candidates
    usual: Runs
    pairs: Pairs
    vectors: Rows
    vague: Bools
    informativeness: Informativeness
    features: Features

    @property
    def phrases(self) -> Phrases:
        return self.candidates.phrases


def gather_evidence(
    analysis: Analysis, knowledge: PhraseEvidence, candidates: Candidates | None = None, k: int = CONTEXTS
) -> Evidence | None:
    """Compute the features of these candidates, or else of the page's whole terms. None if it has none."""
    candidates = candidates or whole_terms(analysis, knowledge)
    phrases = candidates.phrases
    if not len(phrases):
        return None
    usual, pairs = analysis.usual_runs(phrases), pair_up(analysis, phrases)
    vectors, lengths = directions(analysis.vectors, usual)
    salience = features.salience(phrases, lengths)
    informativeness = measure_informativeness(analysis, phrases, pairs, vectors, salience, knowledge, k)
    usage = knowledge.usage(phrases.keys)
    vague = is_vague(analysis, usual, usage["titles"] > 0)
    measured = {
        "vague": vague,
        **features.page_features(analysis),
        **compact(features.shape_features(analysis, phrases, usual)),
        **compact(span_features(analysis, candidates, usual)),
        **compact(features.frequency_features(analysis, phrases, usual)),
        **compact(features.position_features(analysis, phrases)),
        **compact(salience_features(analysis, phrases, usual)),
        **compact(features.meaning_features(analysis, vectors, lengths, salience)),
        **compact(features.index_features(usage, phrases.counts, knowledge.size)),
        **compact(informativeness.features),
    }
    return Evidence(candidates, usual, pairs, vectors, vague, informativeness, measured)


def rank_by_network(evidence: Evidence, network: Network) -> Ranking:
    return ranking_of(evidence, as_score(network.logits(evidence.features, len(evidence.phrases))))


def ranking_of(evidence: Evidence, scores: Floats, distinct: bool = False) -> Ranking:
    """Score each use too: its term's score, lowered where the term's CTI is below its best."""
    phrases, measured = evidence.phrases, evidence.informativeness
    relatedness = measured.in_context[evidence.pairs.of_use] / FULL_AUTHORITY
    shortfall = phrases.highest(relatedness)[phrases.phrase] - relatedness
    use_scores = scores[phrases.phrase] * np.exp(-_CONTEXT_WEIGHT * shortfall)
    return Ranking(phrases, evidence.usual, scores, measured.keyword_score, use_scores, distinct)
