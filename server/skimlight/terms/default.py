"""Rank key terms by the default method: a fitted network for what the page is about, plus a fixed prior."""

import numpy as np

from skimlight.arrays import Floats
from skimlight.document.options import TermOptions
from skimlight.models.scorer import Network, as_score, load_network
from skimlight.page.evidence import Evidence, ranking_of
from skimlight.page.page import Page, per_page
from skimlight.page.ranking import Ranking, best_phrases


def rank(page: Page, _options: TermOptions) -> Ranking | None:
    return key_term_ranking(page)


@per_page
def key_term_ranking(page: Page) -> Ranking | None:
    if page.evidence is None:
        return None
    language = page.analysis.language
    return rank_subjects(page.evidence, load_network(language.weights("terms")), language.favours_phrases)


def best_key_terms(page: Page, count: int) -> list[str]:
    if (ranking := key_term_ranking(page)) is None:
        return []
    return page.analysis.texts(ranking.usual[best_phrases(page.analysis, ranking, count)])


# In logits. A name gets less, since the network already favours names.
_WHOLE_PHRASE, _WHOLE_NAME = 0.85, 0.55
_HAS_ARTICLE = 0.55
_SHORT_TEXT_WORDS = 1500
_NOT_PLAIN = ("length_1", "linked", "loose", "bare", "vague")


def rank_subjects(evidence: Evidence, network: Network, with_prior: bool = True) -> Ranking:
    logits = network.logits(evidence.features, len(evidence.phrases)) + with_prior * _prior(evidence)
    return ranking_of(evidence, as_score(logits), distinct=True)


def _prior(evidence: Evidence) -> Floats:
    """Lift whole noun phrases in a short text, and article titles in a long one.

    The network learns this for the kinds of text that it was trained on, but does not carry it to others.
    On those kinds it is counted twice, so a larger lift costs accuracy on news.
    """
    feature = {
        name: np.asarray(evidence.features[name], np.float32)
        for name in (*_NOT_PLAIN, "name", "whole", "page_words")
    }
    is_plain = 1 - np.maximum.reduce([feature[name] for name in _NOT_PLAIN])
    lift = _WHOLE_PHRASE + (_WHOLE_NAME - _WHOLE_PHRASE) * feature["name"]
    shortness = 1 / (1 + (np.exp(feature["page_words"]) / _SHORT_TEXT_WORDS) ** 2)
    for_long = _HAS_ARTICLE * np.asarray(evidence.features["index_title"])
    # A word that the text defines, or has as its title, is as whole a term as any phrase.
    is_defined = evidence.phrases.highest(evidence.candidates.logits.defines > 0) * feature["length_1"]
    is_sure = np.logical_or(evidence.features["is_the_title"], is_defined)
    for_short = np.where(is_sure, _WHOLE_PHRASE, lift * is_plain * feature["whole"])
    prior: Floats = shortness * for_short + (1 - shortness) ** 2 * for_long
    return prior
