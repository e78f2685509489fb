"""The wording of an English definition."""

import numpy as np

from skimlight.arrays import Bools, Ints, offsets_of, shifted
from skimlight.models.scorer import Features
from skimlight.text.candidates import Runs
from skimlight.text.syntax import Syntax
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Tokens
from skimlight.text.words import CONTENT

_LONGEST_ASIDE = 30
_ARTICLES = ("a", "an", "the", "A", "An", "The", '"', "“")
_NAMING = ("called", "termed", "dubbed", "named", "call", "calls", "term")
_POINTERS = (
    "this",
    "these",
    "those",
    "such",
    "This",
    "These",
    "Those",
    "Such",
    "That",
    "It",
    "They",
    "Its",
    "Their",
)
# "X is a powerful tool" judges X, and does not say what it is.
_JUDGEMENTS = """
    important powerful useful good great bad common major key essential critical crucial vital significant
    serious popular big huge excellent wonderful valuable difficult complex interesting fascinating effective
    main primary leading best worst most very relatively particularly especially really also not still often
    example problem issue concern challenge matter reason factor result cause source must
"""


def definition_cues(syntax: Syntax, uses: Runs) -> Features:
    """Plain patterns, beside the fitted reading of the wording."""
    tokens, opens = syntax.tokens, syntax.opens
    article, copula = tokens.among(*_ARTICLES), tokens.among("is", "are", "was", "were")
    # The subject may follow a short opening, as in "In chemistry, a base is ...".
    is_subject = opens | shifted(tokens.among(",") & (shifted(opens, -2) | shifted(opens, -3)), -1)
    is_subject |= shifted(is_subject & article, -1)
    naming = tokens.among(*_NAMING) | (tokens.among("as") & shifted(tokens.among("known", "to"), -1))
    naming |= tokens.among("this", "it", "these", "them") & shifted(tokens.among("call", "calls", "term"), -1)
    kind_follows = shifted(tokens.among(*_ARTICLES, "any"), 1)
    describes = (syntax.tags == Tag.NOUN) | ((syntax.tags == Tag.ADJECTIVE) & shifted(tokens.has(CONTENT), 1))
    kind_follows |= tokens.among("are", "were") & shifted(describes, 1)
    judges = tokens.among(*_JUDGEMENTS.split())
    restricts = tokens.among("that", "which", "who", "whose", "where", "when", "whereby", "by", "of", "used")
    after, stops = _past_asides(tokens)[uses.stop], np.append(np.flatnonzero(opens), len(tokens))
    restricted = offsets_of(restricts)

    def next_is(holds: Bools) -> Bools:
        return np.append(holds, False)[after]

    return {
        "is_subject": is_subject[uses.first],
        "is_a": is_subject[uses.first] & next_is(copula & kind_follows),
        "is_judged": next_is(copula & (shifted(judges, 1) | shifted(judges, 2))),
        "means": next_is(
            tokens.among("refers", "refer", "means", "denotes", "describes", "occurs", "consists")
        ),
        "is_defined": next_is(shifted(tokens.among("defined"), 1) | shifted(tokens.among("defined"), 2)),
        "is_named": shifted(naming | (article & shifted(naming, -1)), -1)[uses.first],
        "apposition": next_is(tokens.among(",") & shifted(tokens.among("a", "an", "the", "or", "which"), 1)),
        "dash": next_is(tokens.among(":", "–", "—", "-")),
        "has_aside": after > uses.stop,
        "is_restricted": restricted[stops[np.searchsorted(stops, uses.stop)]] > restricted[uses.stop],
    }


def refers_back(syntax: Syntax, openings: Ints, terms: Ints) -> Bools:
    """Whether a sentence opens by pointing at the one before, as 'We call this ...' does."""
    tokens = syntax.tokens
    pointer = tokens.among(*_POINTERS)
    named = pointer & shifted(tokens.among("call", "calls", "called", "term", "to", "name"), -1)
    early = offsets_of(pointer)[np.minimum(openings + 3, terms)] > offsets_of(pointer)[openings]
    found: Bools = early | (offsets_of(named)[terms] > offsets_of(named)[openings])
    return found


def _past_asides(tokens: Tokens) -> Ints:
    """For each place, itself, or the place after the '(...)' or ', also known as ...,' that opens there."""
    places = np.arange(len(tokens) + 1)
    other_name = tokens.among(",") & shifted(tokens.among("also", "or", "sometimes", "often", "commonly"), 1)
    for opener, closer in ((tokens.among("("), tokens.among(")")), (other_name, tokens.among(","))):
        openers = np.flatnonzero(opener)
        closers = np.append(np.flatnonzero(closer), len(tokens) + _LONGEST_ASIDE)
        end = closers[np.searchsorted(closers, openers, side="right")]
        near = end - openers < _LONGEST_ASIDE
        places[openers[near]] = end[near] + 1
    return places
