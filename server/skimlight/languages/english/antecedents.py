"""Find words that depend on an earlier sentence: unresolved pronouns, connectives and demonstratives."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Ints, is_any_of, offsets_of, shifted
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Syntax
from skimlight.text.words import CAPITAL, CONTENT, DATE, PLURAL

_OPENERS = """
    This These That Those Such It Its But And Or So Yet Also Thus Hence Instead Others Moreover
    Furthermore Here There Then Similarly Likewise Conversely Nevertheless Nonetheless Additionally Finally
    Consequently Meanwhile Besides Still Second Third Secondly Next Later Afterwards Subsequently Accordingly
    Alternatively Rather Indeed Both Again Otherwise Further Each Neither Lastly Thereafter Therefore However
"""
_CONNECTIVES = "however therefore latter instead nevertheless thus likewise aforementioned"
# After "In", "For", "As a" and the like.
_LINKING_NOUNS = "addition contrast example instance result turn response particular fact"
_POINTERS = ("this", "these", "such", "those", "same", "another", "other")
_SUBORDINATORS = ("Although", "Though", "While", "When", "If", "Because", "As", "After", "Before")
_PARTS_OF_A_BOOK = ("chapter", "section", "module")
_PAPERS = ("paper", "article", "study", "work", "experiment")
_TEXT_SO_FAR = ("section", "sections", "chapter", "discussion", "description", "example", "paragraph")
_LEAST_WE_IN_A_PAPER = 5
_BEFORE_A_CLAUSE = """
    accepted agreed argued assumed believed claimed estimated expected found held known noted predicted
    recognised recognized reported said shown suggested thought
"""
_BEING = "is was has had been be can may long often generally widely now"
TIMES = ("year", "day", "month", "week")
# A word that is in lower case less often than this is a name.
_ONLY_A_NAME = 0.02


@dataclass(frozen=True, eq=False)
class SentencePositions:
    """Operations on tokens within their sentences, given each sentence's first token."""

    offsets: Ints

    def of_sentence(self, per_sentence: np.ndarray) -> np.ndarray:
        return np.repeat(per_sentence, np.diff(self.offsets))

    def places(self) -> Ints:
        places: Ints = np.arange(self.offsets[-1]) - self.of_sentence(self.offsets[:-1])
        return places

    def anywhere(self, holds: Bools) -> Bools:
        """For each sentence, whether `holds` is true of any of its tokens."""
        found: Bools = np.logical_or.reduceat(holds, self.offsets[:-1])
        return found

    def before_any(self, holds: Bools) -> Bools:
        """For each token, whether `holds` is false of all earlier tokens in its sentence."""
        running = offsets_of(holds)
        found: Bools = running[:-1] == self.of_sentence(running[self.offsets[:-1]])
        return found


def needs_earlier_sentence(syntax: Syntax, within: SentencePositions, of_own_text: Bools) -> Bools:
    """Mark the tokens that cannot be understood without an earlier sentence."""
    is_dummy = _is_dummy_it(syntax)
    leans: Bools = (
        ((lone_pronouns(syntax, within) | _openers(syntax, within)) & ~is_dummy)
        | _connectives(syntax, within)
        | _demonstratives(syntax, within)
    )
    return leans & ~of_own_text


def names_own_text(syntax: Syntax) -> Bools:
    """Mark references to the text itself: 'this section', and 'this paper' if the page is a paper."""
    tokens = syntax.tokens
    is_paper = tokens.among("we", "We").sum() >= _LEAST_WE_IN_A_PAPER
    texts = (*_PARTS_OF_A_BOOK, *_PAPERS) if is_paper else _PARTS_OF_A_BOOK
    has_author = shifted(tokens.among(","), 2) & shifted(tokens.has(CAPITAL) & tokens.has(CONTENT), 3)
    names: Bools = tokens.among("This", "this") & shifted(tokens.among(*texts), 1) & ~has_author
    return names


def lone_pronouns(syntax: Syntax, within: SentencePositions) -> Bools:
    """Mark pronouns that have no antecedent in their own sentence."""
    tokens, tags = syntax.tokens, syntax.tags
    is_noun, is_capital = tags == Tag.NOUN, tokens.has(CAPITAL) & tokens.has(CONTENT)
    # A capital tells the tagger nothing at the start of a sentence.
    is_name = is_capital & syntax.opens & (tokens.words["lower_share"][tokens.word] < _ONLY_A_NAME)
    is_name = (is_name & shifted(tags == Tag.VERB, 1)) | (tags == Tag.NAME)
    # "In Paris, he ..." has a name before its pronoun, but no antecedent.
    placed = shifted(tokens.among("in", "In", "at", "At", "to", "from", "From", "the", "The", "of"), -1)
    person = is_name & is_capital & ~placed & ~shifted(is_name, -1)
    anyone = is_noun & shifted(tokens.among("a", "A", "an", "An", "each", "every"), -1)
    several = (
        (is_noun & tokens.has(PLURAL)) | (is_name & ~tokens.has(DATE)) | tokens.among("people", "People")
    )
    may_look_ahead = tokens.among("his", "her", "its", "their") | shifted(tokens.among(*_SUBORDINATORS), -1)
    lone = np.zeros(len(tokens), bool)
    for pronouns, antecedent in (
        (("he", "He", "she", "She", "his", "His", "her", "Her", "him"), person),
        (("they", "They", "their", "Their", "them"), several | anyone),
        (("it", "its"), is_noun | is_name),
    ):
        is_named_next = _opens_main_clause(syntax, within, antecedent) & may_look_ahead
        lone |= tokens.among(*pronouns) & within.before_any(antecedent) & ~is_named_next
    return lone


def _opens_main_clause(syntax: Syntax, within: SentencePositions, antecedent: Bools) -> Bools:
    """Mark the words before the first comma if an antecedent follows it: 'Along its course, the Danube'."""
    tokens = syntax.tokens
    is_early = within.before_any(tokens.among(","))
    comma = tokens.among(",") & is_early
    leads_up = tokens.among("the") | (syntax.tags == Tag.ADJECTIVE)
    phrase = shifted(antecedent, 1) | (shifted(leads_up, 1) & shifted(antecedent, 2))
    found: Bools = is_early & within.of_sentence(within.anywhere(comma & phrase))
    return found


def _is_dummy_it(syntax: Syntax) -> Bools:
    """Mark an 'it' that refers to nothing earlier, as in 'It is important to'."""
    tokens, is_adjective = syntax.tokens, syntax.tags == Tag.ADJECTIVE
    clause = tokens.among("that", "whether")
    reaches = (is_adjective & shifted(clause | tokens.among("to", "for"), 1)) | (
        tokens.among(*_BEFORE_A_CLAUSE.split()) & shifted(clause, 1)
    )
    being, is_dummy = tokens.among(*_BEING.split()), np.zeros(len(tokens), bool)
    for _ in range(3):
        reaches = being & shifted(reaches, 1)
        is_dummy |= shifted(reaches, 1)
    return is_dummy & tokens.among("It", "it")


def _openers(syntax: Syntax, within: SentencePositions) -> Bools:
    """Mark first words that continue an earlier sentence, such as 'However' and 'These'."""
    tokens, is_name = syntax.tokens, syntax.tags == Tag.NAME

    def phrase(first: str, *seconds: str) -> Bools:
        found: Bools = tokens.among(first) & shifted(tokens.among(*seconds), 1)
        return found

    stands_alone = (
        phrase("There", "is", "are", "was", "were", "has", "have")
        | phrase("Instead", "of")
        | phrase("Rather", "than")
        | phrase("Also", "called", "known")
        | phrase("Each", *TIMES)
        | (tokens.among("Both", "Each", "Neither") & shifted(is_name, 1))
        | (tokens.among("Both", "Neither") & shifted(tokens.among("and", "nor"), 2))
    )
    opens: Bools = tokens.among(*_OPENERS.split()) & (within.places() == 0) & ~stands_alone
    return opens


def _connectives(syntax: Syntax, within: SentencePositions) -> Bools:
    tokens, tags, place = syntax.tokens, syntax.tags, within.places()
    linked = tokens.among(*_LINKING_NOUNS.split()) & (place <= 2) & shifted(tokens.among(",", "to"), 1)
    linked |= (
        tokens.among("then", "that", "afterwards", "thereafter")
        & (place == 1)
        & ~shifted(tags == Tag.VERB, -1)
    )
    # In a later clause, these join it to the sentence's own first one.
    connective = tokens.among(*_CONNECTIVES.split()) & ~shifted(tokens.among("of", "half", "part"), 1)
    connective &= within.before_any(tokens.among(";", ":", "and", "but", "which"))
    connective &= ~(shifted(tokens.among(","), -1) & shifted(is_any_of(tags, (Tag.VERB, Tag.GERUND)), 1))
    leans: Bools = linked | connective
    return leans


def _demonstratives(syntax: Syntax, within: SentencePositions) -> Bools:
    """Mark words that point to earlier text, such as 'this', 'such' and 'the previous section'."""
    tokens = syntax.tokens
    pointer = tokens.among(*_POINTERS) & within.before_any(syntax.tags == Tag.VERB)
    pointer &= (within.places() <= 3) | tokens.among("this", "these")
    pointer &= ~shifted(tokens.among("as", "a", "an"), 1)
    pointer &= ~(tokens.among("those") & shifted(tokens.among("who", "with", "of"), 1))
    pointer &= ~(tokens.among("other") & shifted(tokens.among("and", "or", "Like", "Unlike", "with"), -1))
    so_far = tokens.among("preceding", "previous", "foregoing", "above")
    points: Bools = pointer | (so_far & shifted(tokens.among(*_TEXT_SO_FAR), 1))
    return points
