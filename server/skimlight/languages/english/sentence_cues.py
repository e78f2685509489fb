"""Signs that an English sentence leans on the one before it, or is not the point of its section."""

import numpy as np

from skimlight.arrays import Bools, Ints, offsets_of, shifted
from skimlight.text.syntax import Syntax
from skimlight.text.tagger import Tag
from skimlight.text.words import CAPITAL, PLURAL

_OPENERS = """
    This These That Those Such It Its But And Or So Yet Also Thus Hence Instead Another Other Others Moreover
    Furthermore Here There Then Similarly Likewise Conversely Nevertheless Nonetheless Additionally Finally
    Consequently Meanwhile Besides Still Second Third Secondly Next Later Afterwards Subsequently Accordingly
    Alternatively Rather Indeed Both Again Otherwise Further Each Neither Lastly Thereafter Therefore However
"""
_CONNECTIVES = (
    "however",
    "therefore",
    "latter",
    "instead",
    "nevertheless",
    "thus",
    "likewise",
    "aforementioned",
)
# After "In", "For", "As a" and the like.
_LINKING_NOUNS = (
    "addition",
    "contrast",
    "example",
    "instance",
    "result",
    "turn",
    "response",
    "particular",
    "fact",
)
_POINTERS = ("this", "these", "such", "those", "same", "another", "other")


def sentence_cues(syntax: Syntax, offsets: Ints) -> dict[str, Bools]:
    tokens, tags, starts = syntax.tokens, syntax.tags, offsets[:-1]
    start = np.repeat(starts, np.diff(offsets))
    place = np.arange(len(tokens)) - start

    def anywhere(holds: Bools) -> Bools:
        found: Bools = np.logical_or.reduceat(holds, starts)
        return found

    def before_any(holds: Bools) -> Bools:
        running = offsets_of(holds)
        found: Bools = running[:-1] == running[start]
        return found

    # "In Paris, he ..." has a name before its pronoun, but no antecedent.
    placed = shifted(tokens.among("in", "In", "at", "At", "to", "from", "From", "the", "The", "of"), -1)
    person = (tags == Tag.NAME) & tokens.has(CAPITAL) & ~placed & ~shifted(tags == Tag.NAME, -1)
    several = ((tags == Tag.NOUN) & tokens.has(PLURAL)) | (tags == Tag.NAME)
    pronoun = tokens.among("he", "He", "she", "She", "his", "His", "her", "Her", "him") & before_any(person)
    pronoun |= tokens.among("they", "They", "their", "Their", "them") & before_any(several)
    pronoun |= tokens.among("it", "its") & before_any((tags == Tag.NOUN) | (tags == Tag.NAME))
    exists = tokens.among("There") & shifted(tokens.among("is", "are", "was", "were"), 1)
    opener = tokens.among(*_OPENERS.split()) & (place == 0) & ~exists
    linked = tokens.among(*_LINKING_NOUNS) & (place <= 2) & shifted(tokens.among(",", "to"), 1)
    pointer = (
        tokens.among(*_POINTERS) & before_any(tags == Tag.VERB) & ~shifted(tokens.among("as", "a", "an"), 1)
    )
    pointer &= (place <= 3) | tokens.among("this", "these")
    late_pointer = tokens.among("this", "these") & ~shifted(tokens.among("chapter", "section", "paper"), 1)
    return {
        "dangles": anywhere(pronoun | opener | linked | pointer | (tokens.among(*_CONNECTIVES))),
        "points_back": anywhere(late_pointer),
        "adds": anywhere(tokens.among("also", "again", "too")),
        "is_example": anywhere(tokens.among("example", "instance", "Imagine", "Suppose", "Consider")),
        "points_out": anywhere(tokens.among("Figure", "Table", "below", "above", "chapter", "…")),
        "addresses": anywhere(tokens.among("you", "You", "your", "we", "We", "I", "Let")),
        "reports": anywhere(tokens.among("said", "wrote", "According", "according", "stated", "argued")),
        "is_general": anywhere(tokens.among("is", "are")),
        "lists": anywhere(tokens.among("include", "includes", "including", ":")),
    }
