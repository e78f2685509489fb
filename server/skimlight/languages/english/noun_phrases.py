"""The grammar of English candidates."""

from dataclasses import replace

import numpy as np

from skimlight.arrays import Bools, Ints, shifted
from skimlight.text.candidates import LINKED, LONGEST, LOOSE, PLAIN, Runs, joined, ngrams, whole_runs
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Tokens
from skimlight.text.words import (
    ACRONYM,
    CAPITAL,
    CONTENT,
    DATE,
    HYPHENATED,
    LETTER,
    NUMBER,
    PLURAL,
    POSSESSIVE,
)

_LONGEST_SIDE = 3
_RARE_BELOW = 4.4


def noun_phrases(tokens: Tokens, tags: Ints, allowed: Bools, opens: Bools) -> Runs:
    """Noun phrases and their parts, and the longer names that small words or numbers tie together."""
    content = tokens.has(CONTENT) & allowed
    name = content & ((tags == Tag.NAME) | tokens.has(ACRONYM)) & tokens.has(CAPITAL)
    # "October Revolution" is a name; "October" is a date.
    name |= tokens.has(DATE) & shifted(name, 1) & ~shifted(tokens.has(NUMBER), -1) & ~tokens.has(ACRONYM)
    noun = name | (content & _nouns(tokens, tags))
    member = noun | (content & ((tags == Tag.ADJECTIVE) | (tags == Tag.MODIFYING_VERB)))
    # An adjective after a plural opens something new: "in most cells small changes ..."
    restarts = ~noun & shifted(noun & tokens.has(PLURAL) & ~name, -1)
    continues = member & shifted(member, -1) & ~opens & ~restarts
    plain = _plain_phrases(tokens, noun, member, continues)
    runs = joined([plain, *_linked_phrases(tokens, plain, name, opens), _numbered_names(tokens, plain, name)])
    inside_name = np.append(_inside_names(tokens, name) & ~opens, False)
    return replace(runs, cuts_name=inside_name[runs.first] | inside_name[runs.stop])


def _nouns(tokens: Tokens, tags: Ints) -> Bools:
    """The tagger knows rare words least, so for them the rest of the page and the neighbours count too."""
    noun = (tags == Tag.NOUN) | (tags == Tag.NAME)
    rare = tokens.words["zipf"][tokens.word] < _RARE_BELOW
    phrase_ends = ~shifted(tokens.has(CONTENT | NUMBER) | tokens.among(",", "and", "or", "but"), 1)
    noun |= rare & (tags == Tag.ADJECTIVE) & shifted(tokens.among("a", "an", "the", "of"), -1) & phrase_ends
    noun_share = np.bincount(tokens.word, noun) / np.bincount(tokens.word)
    nouns: Bools = noun | (rare & (noun_share >= 0.5)[tokens.word])
    return nouns


def _inside_names(tokens: Tokens, name: Bools) -> Bools:
    """True where a token goes on with a name: 'New York', 'Treaty of Versailles', 'World War I'."""
    inside = name & shifted(name & ~tokens.has(HYPHENATED), -1)
    common_word = name & (tokens.words["lower_share"][tokens.word] > 0.03) & ~tokens.has(ACRONYM)
    of = tokens.among("of") & shifted(common_word, -1) & shifted(name, 1)
    tied: Bools = inside | of | shifted(of, -1) | (tokens.among("I") & shifted(inside, -1))
    return tied


def _plain_phrases(tokens: Tokens, noun: Bools, member: Bools, continues: Bools) -> Runs:
    first, stop = ngrams(member, continues, LONGEST)
    last = stop - 1
    # A letter alone is a variable or a label, unless the page is about it: "C (programming language)".
    subject = np.isin(tokens.word[first], tokens.word[1:2])
    lone_letter = tokens.has(LETTER)[first] & (((first == last) & ~subject) | ~tokens.has(CAPITAL)[first])
    keep = noun[last] & ~lone_letter
    first, last = first[keep], last[keep]
    chunk = np.cumsum(~continues)
    last_noun = np.zeros(len(tokens) + 1, np.int64)
    last_noun[chunk[noun]] = np.flatnonzero(noun)
    return replace(
        whole_runs(first, last + 1), grows_left=continues[first], grows_right=last_noun[chunk[last]] > last
    )


def _linked_phrases(tokens: Tokens, plain: Runs, name: Bools, opens: Bools) -> list[Runs]:
    """'Treaty of Versailles', "Moore's law", 'Battle of the Bulge', 'Bosnia and Herzegovina'."""
    short = plain[plain.stop - plain.first <= _LONGEST_SIDE]
    lefts, rights = short[~short.grows_right], short[~short.grows_left]
    of = tokens.among("of")
    links = (
        (of | (tokens.has(POSSESSIVE) & shifted(name, -1)), 1, LINKED),
        (of & shifted(tokens.among("the"), 1), 2, LINKED),
        (tokens.among("and", "for", "on", "&") & shifted(name, -1) & shifted(name, 1), 1, LOOSE),
    )
    found = []
    for link, width, bond in links:
        left = lefts[np.append(link & ~opens, False)[lefts.stop]]
        for length in range(1, _LONGEST_SIDE + 1):
            side = rights[rights.stop - rights.first == length]
            row_at = np.full(len(tokens) + width + 1, -1)
            row_at[side.first] = np.arange(len(side))
            rows = row_at[left.stop + width]
            keep = (rows >= 0) & (left.stop - left.first + length <= LONGEST - 1)
            a, b = left[keep], side[rows[keep]]
            found.append(
                replace(whole_runs(a.first, b.stop, bond), grows_left=a.grows_left, grows_right=b.grows_right)
            )
    return found


def _numbered_names(tokens: Tokens, plain: Runs, name: Bools) -> Runs:
    """'Apollo 11' and 'World War I'."""
    numeral = (tokens.has(NUMBER) & (tokens.ends - tokens.starts <= 3)) | tokens.among("I")
    named = plain[np.append(numeral, False)[plain.stop] & name[plain.first] & ~plain.grows_left]
    sure = tokens.among("I")[named.stop] & (named.stop - named.first > 1)
    return replace(whole_runs(named.first, named.stop + 1), bond=np.where(sure, PLAIN, LOOSE))
