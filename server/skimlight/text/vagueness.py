"""Phrases that say nothing by themselves, such as 'effects' or 'large number'."""

from functools import cache

import numpy as np

from skimlight.arrays import Bools, Keys, offsets_of
from skimlight.text.candidates import Runs
from skimlight.text.tokens import Tokens, phrase_key
from skimlight.text.words import ACRONYM, CONTENT

_VAGUE = """
    ability absence account act action activity addition advantage age aim alternative amount approach area
    article aspect attempt attention author average back basis beginning benefit bit body case category cause
    center centre century chance change chapter characteristic choice circumstance class collection
    combination comparison component concept concern conclusion condition consequence consideration content
    context contrast country course data date day deal decade decision decrease degree description detail
    development difference difficulty direction discussion effect effort element end event evidence example
    exception existence extent fact factor favor favour feature field figure finding focus form front function
    future goal group half hand hour idea impact importance increase individual information instance interest
    introduction issue item kind lack level life line list location lot majority manner matter means measure
    member method middle minute moment month morning name nature need night notion number object occasion
    occurrence operation opportunity option order outcome page pair paper part past pattern people percent
    percentage period person phase phenomenon piece place plan point portion position possibility practice
    presence principle problem procedure process product project property proportion purpose quality quantity
    question range rate reason reference regard region relation relationship report requirement respect
    response rest result role scale section sense series set side situation size sort source stage start state
    statement status step structure study subject success support system table task team technique term thing
    time today topic total turn type unit usage use user value variety version view way week whole word work
    world year man north south east west top bottom
    actual additional available basic best better big broad common complete considerable current
    different early entire final first following fourth full general given good great greater high higher
    important key large larger largest last late later little long low lower main major modern multiple new
    next old original overall particular possible potential present previous primary real recent related
    second short significant similar simple single small smaller special specific subsequent third
    typical wide
"""


@cache
def _vague_keys() -> Keys:
    return np.array(sorted(map(phrase_key, set(_VAGUE.split()))), np.uint64)


def vague_words(tokens: Tokens) -> Bools:
    vague: Bools = np.isin(tokens.words["key"], _vague_keys())[tokens.word] & ~tokens.has(ACRONYM)
    return vague


def is_vague(tokens: Tokens, runs: Runs, is_title: Bools) -> Bools:
    """Every word is vague, and they do not together name an article, as 'data structure' does."""
    vague = vague_words(tokens)
    telling = offsets_of(tokens.has(CONTENT) & ~vague)
    empty: Bools = telling[runs.stop] == telling[runs.first]
    return empty & ~(is_title & (runs.stop - runs.first > 1))
