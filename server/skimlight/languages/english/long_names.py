"""Find English names and titles that contain stop words, such as 'Bureau of Weights and Measures'."""

import numpy as np

from skimlight.arrays import Bools, group_sum, offsets_of, shifted
from skimlight.languages.english.word_lists import NAME_PARTICLES
from skimlight.text.candidates import LINKED, Runs, whole_runs
from skimlight.text.tokens import Syntax, Tokens
from skimlight.text.words import ACRONYM, CAPITAL, CONTENT, HYPHENATED, NUMBER, POSSESSIVE, STOP

# Shares of a word's uses that are in lower case: "Treaty" passes the first, and "Weights" both.
ALSO_A_WORD, _MOSTLY_A_WORD = 0.03, 0.4
LONGEST_NAME = 10
_PLACING = ("in", "In", "at", "At", "near", "Near", "within", "Within", "across", "throughout", "the", "The")


def inside_names(syntax: Syntax, name: Bools) -> Bools:
    """Mark the tokens that continue a name, such as all but the first of 'Treaty of Versailles'."""
    tokens = syntax.tokens
    inside = name & shifted(name & ~tokens.has(HYPHENATED), -1)
    # A name that starts with a stop word includes the next word: "Down syndrome".
    inside |= shifted(name & tokens.has(STOP), -1) & tokens.has(CONTENT) & shifted(~name, -2)
    capital = name | (tokens.has(CAPITAL) & tokens.has(CONTENT) & ~syntax.opens & ~syntax.in_heading)
    ties = _ties(syntax, name, capital)
    inside |= ties | shifted(ties, -1) | (tokens.among("I") & shifted(inside, -1))
    # An adjective after a tie is as much a part of the name: "Covenant on Civil and Political Rights".
    inside |= capital & shifted(capital & ~name & inside, -1)
    found: Bools = inside & ~syntax.opens
    return found


def whole_names(syntax: Syntax, inside: Bools) -> Runs:
    """Return the names that contain a stop word. Many are too long for the noun phrase grammar."""
    first = np.flatnonzero(~inside & shifted(inside, 1))
    stop = np.flatnonzero(inside & ~shifted(inside, 1)) + 1
    small_words = np.cumsum(syntax.tokens.has(STOP))
    kept = (small_words[stop - 1] > small_words[first]) & (stop - first <= LONGEST_NAME)
    kept &= syntax.allowed[first]
    return whole_runs(first[kept], stop[kept], LINKED)


def _ties(syntax: Syntax, name: Bools, capital: Bools) -> Bools:
    """Mark the stop words that join two parts of one name.

    A capitalised common word, such as 'Treaty', is seldom a name alone, so it joins its neighbour.
    """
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
    # Do not join two complete names: "House of Commons and House of Lords".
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
    """Keep the links that occur twice between the same words. A single 'in' mostly gives a location."""
    places = np.flatnonzero(links)
    _, pair = np.unique(tokens.phrase_keys(places - 1, places + 2), return_inverse=True)
    recurs = np.zeros(len(links), bool)
    recurs[places] = np.bincount(pair)[pair] > 1
    return recurs


def quoted_titles(syntax: Syntax) -> Runs:
    """Find quoted titles of works, in which only stop words lack a capital. Drop a leading article."""
    tokens = syntax.tokens
    marks = np.flatnonzero(tokens.among('"', "“", "”"))
    is_opener = (tokens.ends == shifted(tokens.starts, 1))[marks[:-1]]
    first, stop = marks[:-1][is_opener] + 1, marks[1:][is_opener]
    first += tokens.among("The", "A", "An")[first]
    stop -= tokens.among(",", ".")[stop - 1]
    capital = tokens.has(CAPITAL)
    belongs = ((capital & tokens.has(CONTENT)) | tokens.has(STOP | NUMBER | POSSESSIVE)) & syntax.allowed
    strays, small, content = map(offsets_of, (~belongs, tokens.has(STOP), tokens.has(CONTENT)))
    kept = (stop - first > 1) & (stop - first <= LONGEST_NAME) & capital[first] & capital[stop - 1]
    kept &= (strays[stop] == strays[first]) & (small[stop] > small[first]) & (content[stop] > content[first])
    return whole_runs(first[kept], stop[kept], LINKED)
