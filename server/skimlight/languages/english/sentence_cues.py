"""Signs that an English sentence leans on the one before it, or is not the point of its section."""

import numpy as np

from skimlight.arrays import Bools, Ints, offsets_of, shifted
from skimlight.text.syntax import Syntax
from skimlight.text.tagger import Tag
from skimlight.text.words import CAPITAL, CONTENT, DATE, NUMBER, PLURAL

_OPENERS = """
    This These That Those Such It Its But And Or So Yet Also Thus Hence Instead Others Moreover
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
_OWN_TEXT = ("chapter", "section", "paper", "article")
_TEXT_SO_FAR = ("section", "sections", "chapter", "discussion", "description", "example", "paragraph")
_AUTHORS_WE = 5
_PRESENTS = ("propose", "proposed", "present", "presented", "show", "argue", "introduce", "conclude")
_HELPERS = ("is", "are", "was", "were", "has", "have", "had", "also", "then", "will", "would")
_MANY = ("several", "Several", "many", "Many", "various", "numerous", "variety", "types", "kinds", "forms")
_CHIEF = ("main", "mainly", "major", "primary", "primarily", "Most", "most", "important", "key", "generally")
_OUTCOMES = """
    led resulted became caused ended established founded won defeated remains played role marked transformed
    known considered regarded characterized consists divided refers means
"""
_TIMES = ("year", "day", "month", "week")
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
    person = (
        (tags == Tag.NAME)
        & tokens.has(CONTENT)
        & tokens.has(CAPITAL)
        & ~placed
        & ~shifted(tags == Tag.NAME, -1)
    )
    several = ((tags == Tag.NOUN) & tokens.has(PLURAL)) | ((tags == Tag.NAME) & ~tokens.has(DATE))
    pronoun = tokens.among("he", "He", "she", "She", "his", "His", "her", "Her", "him") & before_any(person)
    pronoun |= tokens.among("they", "They", "their", "Their", "them") & before_any(several)
    pronoun |= tokens.among("it", "its") & before_any((tags == Tag.NOUN) | (tags == Tag.NAME))
    # "In his own time, Bede ..." names its subject right after.
    comma = tokens.among(",") & before_any(tokens.among(","))
    then_named = np.repeat(anywhere(comma & shifted(tags == Tag.NAME, 1)), np.diff(offsets))
    pronoun &= ~(tokens.among("his", "her", "its", "their") & then_named & before_any(comma))
    # In "It is important to", the pronoun stands for what follows.
    is_empty = (
        tokens.among("It", "it") & shifted(tokens.among("is", "was"), 1) & shifted(tags == Tag.ADJECTIVE, 2)
    )
    is_empty &= shifted(tokens.among("to", "that"), 3)
    exists = tokens.among("There") & shifted(tokens.among("is", "are", "was", "were", "has", "have"), 1)
    # Where nobody writes "we", "this paper" is one that was just mentioned.
    own_text = _OWN_TEXT if tokens.among("we", "We").sum() >= _AUTHORS_WE else _OWN_TEXT[:2]
    of_own_text = tokens.among("This", "this") & shifted(tokens.among(*own_text), 1)
    of_own_text &= ~(shifted(tokens.among(","), 2) & shifted(tokens.has(CAPITAL) & tokens.has(CONTENT), 3))
    names_its_own = tokens.among("Both", "Each", "Neither") & shifted(tags == Tag.NAME, 1)
    opener = (
        tokens.among(*_OPENERS.split()) & (place == 0) & ~(exists | is_empty | of_own_text | names_its_own)
    )
    linked = tokens.among(*_LINKING_NOUNS) & (place <= 2) & shifted(tokens.among(",", "to"), 1)
    linked |= (
        tokens.among("then", "that", "afterwards", "thereafter")
        & (place == 1)
        & ~shifted(tags == Tag.VERB, -1)
    )
    linked |= tokens.among("preceding", "previous", "foregoing", "above") & shifted(
        tokens.among(*_TEXT_SO_FAR), 1
    )
    pointer = (
        tokens.among(*_POINTERS) & before_any(tags == Tag.VERB) & ~shifted(tokens.among("as", "a", "an"), 1)
    )
    pointer &= ((place <= 3) | tokens.among("this", "these")) & ~of_own_text
    pointer &= ~(tokens.among("other") & shifted(tokens.among("and", "or"), -1))
    # In a later clause, these join it to the sentence's own first one.
    connective = tokens.among(*_CONNECTIVES) & before_any(tokens.among(";", ":", "and", "but", "which"))
    connective &= ~shifted(tokens.among("of", "half", "part"), 1)
    bare_the = tokens.among("The") & (place == 0) & shifted(tags == Tag.NOUN, 1)
    # "At the event, ..."
    bare_the |= tokens.among("the") & (place == 1) & shifted(tags == Tag.NOUN, 1)
    late_pointer = tokens.among("this", "these") & ~of_own_text
    is_announced = (
        tokens.among("following") & shifted(tokens.among("The"), -1) & ~shifted(tokens.among(*_TIMES), 1)
    )
    return {
        "dangles": anywhere((pronoun & ~is_empty) | opener | linked | pointer | connective),
        "points_back": anywhere(late_pointer),
        "adds": anywhere(tokens.among("also", "again", "too", "Another", "Other")),
        "is_example": anywhere(
            tokens.among("example", "Examples", "instance", "Imagine", "Suppose", "Consider")
        ),
        "points_out": anywhere(
            tokens.among("Figure", "Table", "below", "Below", "above", "chapter", "…") | is_announced
        ),
        "addresses": anywhere(tokens.among("you", "You", "your", "we", "We", "I", "Let")),
        "reports": anywhere(tokens.among("said", "wrote", "According", "according", "stated", "argued")),
        "names_back": anywhere(
            bare_the & (shifted(tags == Tag.VERB, 2) | shifted(tokens.among(*_HELPERS, ","), 2))
        ),
        "presents": anywhere(
            of_own_text | (tokens.among(*_PRESENTS) & shifted(tokens.among("we", "We"), -1))
        ),
        "generalises": anywhere(tokens.among(*_MANY)),
        "ranks": anywhere(tokens.among(*_CHIEF)),
        "is_general": anywhere(tokens.among("is", "are")),
        "concludes": anywhere(tokens.among(*_OUTCOMES.split())),
        "hedges": anywhere(tokens.among("Although", "Though", "While", "Despite", "When", "Because", "If")),
        "sets_scene": anywhere(tokens.has(DATE | NUMBER) & (place <= 3)),
        "lists": anywhere(tokens.among("include", "includes", "including", ":")),
    }
