import numpy as np

from skimlight.languages.english.language import ENGLISH
from skimlight.text.tagger import Tag, tag
from skimlight.text.tokens import tokenize

TAGS = {"": Tag.OTHER, "n": Tag.NOUN, "p": Tag.NAME, "a": Tag.ADJECTIVE, "v": Tag.VERB, "g": Tag.GERUND}
SENTENCES = [
    "The cold/a wind/n blows/v across the northern/a plains/n of Canada/p .",
    "Farmers/n plant/v wheat/n in spring/n , and each plant/n needs/v deep/a soil/n .",
    "Marie/p Curie/p studied/v radioactive/a minerals/n in Paris/p .",
    "Rivers/n flow/v slowly when the flow/n of water/n meets/v a wide/a lake/n .",
    "Engineers/n test/v a bridge/n by loading/g it with heavy/a trucks/n .",
    "The test/n revealed/v a tiny/a crack/n near the central/a tower/n .",
    "Bees/n store/v honey/n , and a large/a store/n feeds/v the colony/n until April/p .",
    "A zorbulous/a flimwick/n glorped/v the ancient/a machine/n .",
]


def test_words_get_their_part_of_speech():
    marked = [[word.partition("/") for word in sentence.split()] for sentence in SENTENCES]
    tokens = tokenize([" ".join(word for word, _, _ in sentence) for sentence in marked], ENGLISH)
    expected = [TAGS[mark] for sentence in marked for _, _, mark in sentence]
    tags = tag(tokens, np.zeros(len(tokens), bool), ENGLISH.tagger)
    assert np.mean(np.delete(tags, tokens.block_offsets[:-1]) == expected) >= 0.9
