"""Where an English name goes on through small words: 'Bureau of Weights and Measures', 'Peter the Great'."""

import numpy as np

from skimlight.arrays import Bools, group_sum, shifted
from skimlight.languages.english.word_lists import NAME_PARTICLES
from skimlight.text.candidates import LINKED, Runs, whole_runs
from skimlight.text.syntax import Syntax
from skimlight.text.tokens import Tokens
from skimlight.text.words import ACRONYM, CAPITAL, CONTENT, HYPHENATED, STOP

# Shares of a word's uses that are in lower case: "Treaty" passes the first, and "Weights" both.
ALSO_A_WORD, _MOSTLY_A_WORD = 0.03, 0.4
LONGEST_NAME = 10
_PLACING = ("in", "In", "at", "At", "near", "Near", "within", "Within", "across", "throughout", "the", "The")


def inside_names(syntax: Syntax, name: Bools) -> Bools:
    """True where a token goes on with a name: 'New York', 'Treaty of Versailles', 'World War I'."""
    tokens = syntax.tokens
    inside = name & shifted(name & ~tokens.has(HYPHENATED), -1)
    # A small word is no term alone, and neither is the rest of its name: "Down syndrome".
    inside |= shifted(name & tokens.has(STOP), -1) & tokens.has(CONTENT) & shifted(~name, -2)
    capital = name | (tokens.has(CAPITAL) & tokens.has(CONTENT) & ~syntax.opens & ~syntax.in_heading)
    ties = _ties(syntax, name, capital)
    inside |= ties | shifted(ties, -1) | (tokens.among("I") & shifted(inside, -1))
    # An adjective after a tie is as much a part of the name: "Covenant on Civil and Political Rights".
    inside |= capital & shifted(capital & ~name & inside, -1)
    found: Bools = inside & ~syntax.opens
    return found


def whole_names(syntax: Syntax, inside: Bools) -> Runs:
    """The names that hold a small word. Many are too long for the grammar of noun phrases."""
    first = np.flatnonzero(~inside & shifted(inside, 1))
    stop = np.flatnonzero(inside & ~shifted(inside, 1)) + 1
    small_words = np.cumsum(syntax.tokens.has(STOP))
    kept = (small_words[stop - 1] > small_words[first]) & (stop - first <= LONGEST_NAME)
    kept &= syntax.allowed[first]
    return whole_runs(first[kept], stop[kept], LINKED)


def _ties(syntax: Syntax, name: Bools, capital: Bools) -> Bools:
    """A common word with a capital is seldom a name by itself, so it belongs with its neighbour."""
    tokens = syntax.tokens
    lower_share = np.where(tokens.has(ACRONYM), 0, tokens.words["lower_share"][tokens.word])
    row = np.cumsum(~(capital & shifted(capital, -1)))
    is_alone = capital & (np.bincount(row)[row] == 1)
    is_word = capital & (lower_share > _MOSTLY_A_WORD) & ~syntax.in_heading
    all_words = is_word & (group_sum(row, ~is_word, 0)[row] == 0)

    after_head, the = shifted(name & (lower_share > ALSO_A_WORD), -1), tokens.among("the")
    of = tokens.among("of") & after_head
    of_the = of & shifted(the | tokens.among("a"), 1) & shifted(capital, 2) & ~syntax.in_heading
    ties = (of & shifted(capital, 1)) | of_the | shifted(of_the, -1)
    joins_words = after_head & shifted(all_words, 1)
    needs_more = shifted(is_word & is_alone, -1) & shifted(name, 1)
    ties |= (joins_words | needs_more) & tokens.among("on", "for", "against")
    ties |= _recurs(tokens, joins_words & tokens.among("in"))

    is_tied = np.bincount(row, shifted(ties, -1))[row] > 0
    # Each side of "House of Commons and House of Lords" is whole.
    goes_on = np.bincount(row, shifted(ties, 1))[row] > 0
    ties |= (
        tokens.among("and", "or", "&")
        & shifted(is_word & (is_tied | (is_alone & ~shifted(tokens.among(","), -1))), -1)
        & shifted(all_words & ~goes_on, 1)
    )
    is_placed = shifted(tokens.among(*_PLACING), -1)
    person = name & (lower_share <= ALSO_A_WORD) & ~tokens.has(ACRONYM) & ~is_placed
    epithet = is_alone & (lower_share > ALSO_A_WORD) & ~goes_on & ~shifted(tokens.has(CONTENT) & name, 1)
    # "John of Gaunt" is one name, while "Ann Smith of Texas" is two.
    ties |= tokens.among("of") & shifted(person & is_alone, -1) & shifted(name & is_alone, 1)
    ties |= tokens.among(*NAME_PARTICLES) & shifted(name, -1) & shifted(name, 1)
    found: Bools = ties | (the & shifted(person, -1) & shifted(epithet, 1))
    return found


def _recurs(tokens: Tokens, links: Bools) -> Bools:
    """The links that stand between the same two words twice. Once, 'in' mostly says where a thing is."""
    places = np.flatnonzero(links)
    _, pair = np.unique(tokens.phrase_keys(places - 1, places + 2), return_inverse=True)
    recurs = np.zeros(len(links), bool)
    recurs[places] = np.bincount(pair)[pair] > 1
    return recurs
