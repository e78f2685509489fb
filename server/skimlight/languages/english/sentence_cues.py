"""English cue words, which become features of sentences."""

from skimlight.arrays import Bools, Ints, shifted
from skimlight.languages.english.antecedents import (
    TIMES,
    SentencePositions,
    names_own_text,
    needs_earlier_sentence,
)
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Syntax
from skimlight.text.words import DATE, NUMBER

_PRESENTS = ("propose", "proposed", "present", "presented", "show", "argue", "introduce", "conclude")
_AUXILIARIES = ("is", "are", "was", "were", "has", "have", "had", "also", "then", "will", "would")
_MANY = ("several", "Several", "many", "Many", "various", "numerous", "variety", "types", "kinds", "forms")
_CHIEF = ("main", "mainly", "major", "primary", "primarily", "Most", "most", "important", "key", "generally")
_OUTCOMES = """
    led resulted became caused ended established founded won defeated remains played role marked transformed
    known considered regarded characterized consists divided refers means
"""


def sentence_cues(syntax: Syntax, offsets: Ints) -> dict[str, Bools]:
    """Compute features for choosing key sentences, such as whether one gives an example."""
    tokens, tags, within = syntax.tokens, syntax.tags, SentencePositions(offsets)
    place, anywhere, of_own_text = within.places(), within.anywhere, names_own_text(syntax)
    bare_the = tokens.among("The") & (place == 0) & shifted(tags == Tag.NOUN, 1)
    # The same after a preposition: "At the event, ...".
    bare_the |= tokens.among("the") & (place == 1) & shifted(tags == Tag.NOUN, 1)
    late_pointer = tokens.among("this", "these") & ~of_own_text
    is_announced = (
        tokens.among("following") & shifted(tokens.among("The"), -1) & ~shifted(tokens.among(*TIMES), 1)
    )
    return {
        "dangles": anywhere(needs_earlier_sentence(syntax, within, of_own_text)),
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
            bare_the & (shifted(tags == Tag.VERB, 2) | shifted(tokens.among(*_AUXILIARIES, ","), 2))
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
