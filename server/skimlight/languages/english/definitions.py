"""The wording of an English definition."""

import numpy as np

from skimlight.arrays import Bools, Ints, shifted
from skimlight.text.candidates import Runs
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Tokens

_LONGEST_ASIDE = 30


def defines(tokens: Tokens, tags: Ints, opens: Bools, uses: Runs) -> Bools:
    """'An enzyme is a ...', 'X (...) refers to ...', 'X, a ...,' and '... is called X'."""
    article = tokens.among("a", "an", "the", "A", "An", "The", '"', "“")
    # The subject may follow a short opening, as in "In chemistry, a base is ...".
    after_opening = shifted(tokens.among(",") & (shifted(opens, -2) | shifted(opens, -3)), -1)
    is_subject = opens | after_opening
    is_subject |= shifted(is_subject & article, -1)
    kind_follows = shifted(tokens.among("a", "an", "the", "any", "defined", "one"), 1)
    explains = (
        (tokens.among("is", "was") & kind_follows)
        | (tokens.among("are") & (kind_follows | shifted(np.isin(tags, (Tag.NOUN, Tag.ADJECTIVE)), 1)))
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
    defined: Bools = (is_subject[uses.first] & np.append(explains | apposition, False)[after]) | is_named[
        uses.first
    ]
    return defined


def _past_brackets(tokens: Tokens) -> Ints:
    """For each place, itself, or the place after the brackets that open there."""
    places = np.arange(len(tokens) + 1)
    openers = np.flatnonzero(tokens.among("("))
    closers = np.append(np.flatnonzero(tokens.among(")")), len(tokens) + _LONGEST_ASIDE)
    closer = closers[np.searchsorted(closers, openers)]
    near = closer - openers < _LONGEST_ASIDE
    places[openers[near]] = closer[near] + 1
    return places
