"""The page's own defining sentence for a term."""

import numpy as np

from skimlight.arrays import Bools, Ints, shifted
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Tokens

_LONGEST_SENTENCE = 90
_LONGEST_ASIDE = 30


def defining_uses(analysis: Analysis, phrases: Phrases) -> Bools:
    """'An enzyme is a ...', 'X (...) refers to ...', 'X, a ...,' and '... is called X'."""
    tokens, opens, uses = analysis.tokens, analysis.opens, phrases.uses
    article = tokens.among("a", "an", "the", "A", "An", "The", '"', "“")
    # The subject may follow a short opening, as in "In chemistry, a base is ...".
    after_opening = shifted(tokens.among(",") & (shifted(opens, -2) | shifted(opens, -3)), -1)
    is_subject = opens | after_opening
    is_subject |= shifted(is_subject & article, -1)
    kind_follows = shifted(tokens.among("a", "an", "the", "any", "defined", "one"), 1)
    explains = (
        (tokens.among("is", "was") & kind_follows)
        | (
            tokens.among("are")
            & (kind_follows | shifted(np.isin(analysis.tags, (Tag.NOUN, Tag.ADJECTIVE)), 1))
        )
        | (tokens.among("refers", "refer") & shifted(tokens.among("to"), 1))
        | tokens.among("means", "denotes")
    )
    apposition = tokens.among(",") & shifted(tokens.among("a", "an"), 1)
    naming = tokens.among("called", "termed", "dubbed") & ~shifted(
        tokens.among("he", "she", "they", "who"), -1
    )
    naming |= tokens.among("as") & shifted(tokens.among("known"), -1)
    is_named = shifted(naming | (article & shifted(naming, -1)), -1)
    after = _past_brackets(tokens)[uses.stop]
    defined = (is_subject[uses.first] & np.append(explains | apposition, False)[after]) | is_named[uses.first]
    brief = (np.diff(analysis.sentence_offsets) <= _LONGEST_SENTENCE)[analysis.sentence[uses.first]]
    result: Bools = defined & uses.whole & brief & ~analysis.in_heading[uses.first]
    return result


def _past_brackets(tokens: Tokens) -> Ints:
    """For each place, itself, or the place after the brackets that open there."""
    places = np.arange(len(tokens) + 1)
    openers = np.flatnonzero(tokens.among("("))
    closers = np.append(np.flatnonzero(tokens.among(")")), len(tokens) + _LONGEST_ASIDE)
    closer = closers[np.searchsorted(closers, openers)]
    near = closer - openers < _LONGEST_ASIDE
    places[openers[near]] = closer[near] + 1
    return places


def defining_sentences(analysis: Analysis, phrases: Phrases) -> Ints:
    """Each phrase's first defining sentence, or -1."""
    nowhere = len(analysis.tokens)
    sentences = np.where(defining_uses(analysis, phrases), analysis.sentence[phrases.uses.first], nowhere)
    first = phrases.lowest(sentences)
    return np.where(first < nowhere, first, -1)
