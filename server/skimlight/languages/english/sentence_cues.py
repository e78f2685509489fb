"""English cue words, which become features of sentences."""

from skimlight.arrays import Bools, Ints, shifted
from skimlight.languages.english.antecedents import (
    TIMES,
    SentencePositions,
    lone_pronouns,
    names_own_text,
    needs_earlier_sentence,
)
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Syntax
from skimlight.text.words import CONTENT, DATE, NUMBER

_PRESENTS = ("propose", "proposed", "present", "presented", "show", "argue", "introduce", "conclude")
_AUXILIARIES = ("is", "are", "was", "were", "has", "have", "had", "also", "then", "will", "would")
_MANY = ("several", "Several", "many", "Many", "various", "numerous", "variety", "types", "kinds", "forms")
_CHIEF = ("main", "mainly", "major", "primary", "primarily", "Most", "most", "important", "key", "generally")
_OUTCOMES = """
    led resulted became caused ended established founded won defeated remains played role marked transformed
    known considered regarded characterized consists divided refers means
"""
_GUIDES = ("we", "We", "you", "You", "I", "let", "Let", "section", "chapter")
_PLANS = "will now Now next first let Let look discuss examine explore turn describe consider review"
_PROMISES = tuple(f"{who}{mark}ll" for who in ("we", "We", "you", "You") for mark in "'’")
_NUMBERED_DISPLAYS = ("Figure", "Figures", "Fig.", "Fig", "Table", "Tables", "Listing")
_DISPLAYS = ("figure", "table", "tables", "chart", "diagram", "list", "map", "graph", "example", "examples")
_SHOWS = """
    shows show lists gives presents summarizes summarises illustrates depicts plots reports compares displays
    contains includes provides describes
"""
_SHOWN = "shown listed given presented summarized summarised illustrated depicted plotted reported described"
_MARKINGS = (
    "Bold",
    "bold",
    "boldface",
    "Italics",
    "italics",
    "asterisk",
    "Asterisks",
    "dagger",
    "*",
    "†",
    "‡",
)
_DENOTES = ("denotes", "denote", "indicates", "indicate", "signifies", "signify", "marks")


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
        "labels_a_display": anywhere(is_announced | _labels_a_display(syntax, within)),
        "dangles": anywhere(needs_earlier_sentence(syntax, within, of_own_text)),
        "lone_pronoun": anywhere(lone_pronouns(syntax, within)),
        "signposts": anywhere(tokens.among(*_PLANS.split(), *_PROMISES))
        & anywhere(tokens.among(*_GUIDES, *_PROMISES)),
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


def _labels_a_display(syntax: Syntax, within: SentencePositions) -> Bools:
    """Mark a legend ('Bold indicates a win'), and words that only point to a table, figure or list."""
    tokens = syntax.tokens
    among, is_numbered = tokens.among, tokens.among(*_NUMBERED_DISPLAYS)
    shows, shown, display = among(*_SHOWS.split()), among(*_SHOWN.split()), among(*_DISPLAYS)
    is_near = shifted(among("This", "following"), -1) | shifted(among("below", "above"), 1)
    subject = (is_numbered | (display & is_near)) & within.before_any(among("(", ";"))
    points = subject & (shifted(shows, 1) | shifted(shows, 2) | shifted(shows, 3))
    points |= shown & shifted(among("is", "are"), -1) & (shifted(is_numbered, 2) | shifted(among("below"), 1))
    # "Table 2 shows that ..." goes on to state a finding.
    points &= ~within.of_sentence(within.anywhere(shows & shifted(among("that"), 1)))
    leads_in = (among("follows") & shifted(among("as"), -1)) | (
        display & shifted(among("This"), -3) & shifted(among("is"), -2)
    )
    is_marking = among(*_MARKINGS) | (among('"', "”", ")") & shifted(~tokens.has(CONTENT), -1))
    explains = among(*_DENOTES) & (shifted(is_marking, -1) | shifted(among(*_MARKINGS), -2))
    found: Bools = points | leads_in | explains
    return found
