"""All that is measured of a page's candidates, and their ranking by a fitted network."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, unit
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.models.scorer import Features, Network, as_score
from skimlight.page import features
from skimlight.page.informativeness import FULL_AUTHORITY, Informativeness, measure_informativeness
from skimlight.page.ranking import Pairs, Ranking, pair_up
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.phrases import Phrases, stands_alone
from skimlight.text.vagueness import is_vague

# A use loses this many logits for each unit of mean relatedness below its term's best context.
_CONTEXT_WEIGHT = 6.0
_SMALLEST_TELLING_INDEX = 1000


@dataclass(frozen=True, eq=False)
class Evidence:
    """Everything that is measured of a page's candidates, before any fitted weight is applied."""

    phrases: Phrases
    usual: Runs
    pairs: Pairs
    vectors: Floats
    vague: Bools
    informativeness: Informativeness
    features: Features
    index_size: int


def clean_phrases(analysis: Analysis, knowledge: PhraseEvidence) -> Phrases:
    phrases = analysis.noun_phrases
    is_title = knowledge.usage(phrases.keys)["titles"] > 0
    return phrases.only(stands_alone(analysis.tokens, phrases, is_title))


def gather_evidence(
    analysis: Analysis, knowledge: PhraseEvidence, phrases: Phrases | None = None
) -> Evidence | None:
    """For the page's clean noun phrases, unless others are given. None if there are no candidates."""
    phrases = clean_phrases(analysis, knowledge) if phrases is None else phrases
    if not len(phrases):
        return None
    usual, pairs = analysis.usual_runs(phrases), pair_up(analysis, phrases)
    vectors = analysis.vectors(usual)
    lengths, vectors = np.sqrt(np.vecdot(vectors, vectors)), unit(vectors)
    salience = features.salience(phrases, lengths)
    informativeness = measure_informativeness(analysis, phrases, pairs, vectors, salience, knowledge)
    usage = knowledge.usage(phrases.keys)
    vague = is_vague(analysis, usual, usage["titles"] > 0)
    measured = {
        "vague": vague,
        **features.page_features(analysis),
        **features.shape_features(analysis, phrases, usual),
        **features.frequency_features(analysis, phrases, usual),
        **features.position_features(analysis, phrases),
        **features.meaning_features(analysis, vectors, lengths, salience),
        **features.index_features(usage, phrases.counts, knowledge.size),
        **informativeness.features,
    }
    return Evidence(phrases, usual, pairs, vectors, vague, informativeness, measured, knowledge.size)


def rank_by_network(evidence: Evidence, network: Network, distinct: bool = False) -> Ranking:
    phrases = evidence.phrases
    logits = network.logits(evidence.features, len(phrases))
    relatedness = evidence.informativeness.in_context[evidence.pairs.of_use] / FULL_AUTHORITY
    shortfall = phrases.highest(relatedness)[phrases.phrase] - relatedness
    use_scores = as_score((logits - _familiarity(evidence))[phrases.phrase] - _CONTEXT_WEIGHT * shortfall)
    return Ranking(
        phrases,
        evidence.usual,
        as_score(logits),
        evidence.informativeness.keyword_score,
        use_scores,
        distinct,
    )


def _familiarity(evidence: Evidence) -> Floats:
    """In logits. 'Europe' or 'energy' can be a page's key term, yet marking it tells a reader little."""
    feature = {
        name: np.asarray(evidence.features[name]) for name in ("zipf_rarest", "length_1", "index_rarity")
    }
    common_word = 2 * (feature["zipf_rarest"] - 4.7) * feature["length_1"]
    in_many_articles = 10 * (0.45 - feature["index_rarity"]) * (evidence.index_size > _SMALLEST_TELLING_INDEX)
    familiar: Floats = np.maximum(common_word, in_many_articles).clip(0) + 2 * evidence.vague
    return familiar
