"""Check that the explanation of one of a page's key terms is on the page's topic.

Jargon reuses everyday words, and the only known sense of "constructor" scores well on any page.
"""

import numpy as np

from skimlight.arrays import unit
from skimlight.lookup.mention import Mention, bags_of, on_topic
from skimlight.models.scorer import Features, chance, load_network
from skimlight.text.tokens import tokenize

# The page's own sentence is shown either way, so a missing explanation costs less than a wrong one.
LEAST_CHANCE = 0.7


def suits_the_page(mention: Mention, text: str, is_article: bool) -> bool:
    """Whether `text` is on the page's topic. Only one-word English key terms are checked."""
    if not (mention.is_page_term and mention.features["one_word"] and mention.reads_meanings):
        return True
    logits = load_network("suitability").logits(suitability_features(mention, text, is_article), 1)
    return bool(chance(logits)[0] >= LEAST_CHANCE)


def suitability_features(mention: Mention, text: str, is_article: bool) -> Features:
    vectors = unit(bags_of(tokenize([text], mention.language), mention.own_keys).sums)
    return {
        "is_article": float(is_article),
        "length": np.log1p(len(text)),
        "like_context": vectors @ mention.around,
        "like_terms": vectors @ mention.terms,
        **on_topic(vectors, mention),
        **{name: mention.features[name] for name in ("zipf", "as_name", "setting_is_concrete")},
    }
