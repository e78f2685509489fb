"""A second look at what fits, for a word that the page treats as a term.

Each field borrows everyday words, and a dictionary's one sense of "constructor" or "catkin" is likely
wherever it stands. An ordinary word need have nothing to do with the page's subject, but a term does.
"""

import numpy as np

from skimlight.arrays import unit
from skimlight.lookup.mention import Mention, bags_of, on_topic
from skimlight.models.scorer import Features, chance, load_network
from skimlight.text.tokens import tokenize

# The page's own sentence is shown either way, so silence costs far less than a wrong card.
LEAST_CHANCE = 0.7


def suits_the_page(mention: Mention, text: str, is_article: bool) -> bool:
    """Several words seldom mean two things, and only English has vectors of meanings."""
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
