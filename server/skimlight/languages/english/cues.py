"""English cue words, which become features of phrases."""

import re

from skimlight.text.language import Cues

CUES = Cues(
    before={
        "after_the": ("the", "The"),
        "after_a": ("a", "an", "A", "An"),
        "after_of": ("of", "for", "on"),
        "after_in": ("in", "at", "from", "near"),
        "after_naming": ("called", "termed", "named", "as", '"', "“"),
        "after_bracket": ("(", "["),
        "after_comma": (",", "and", "or"),
    },
    after={
        "before_is": ("is", "are", "refers", "has", "can"),
        "before_bracket": ("(",),
        "before_of": ("of",),
        "before_comma": (",", "and", "or"),
        "before_citing": ("et", "said", "says", "wrote"),
    },
    conjunctions=("and", "or", "&"),
    authors=("we", "We", "our"),
    opening_articles=("A", "An", "The"),
    quantities=("million", "billion", "per", "square"),
    mentions=("word", "term", "phrase", "name"),
    abstract_heading=re.compile(r"\W*abstract\W*", re.IGNORECASE),
    determiner=re.compile(r"^(?:the|an?) (?=\S)", re.IGNORECASE),
)
