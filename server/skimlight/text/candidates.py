"""Runs of tokens that could be terms."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from skimlight.arrays import Bools, Ints, shifted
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
    WORD,
)

LONGEST = 5
_LONGEST_SIDE = 3
_RARE_BELOW = 4.4

# How a run holds together. Past PLAIN, a run needs more evidence that it is one term.
PLAIN, LINKED, LOOSE = 0, 1, 2


@dataclass(frozen=True, eq=False)
class Runs:
    """One row a run of tokens, from `first` up to but not including `stop`."""

    first: Ints
    stop: Ints
    bond: Ints
    grows_left: Bools
    """The noun phrase goes on to the left of the run."""
    grows_right: Bools
    cuts_name: Bools

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, rows: NDArray[Any]) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @property
    def whole(self) -> Bools:
        return ~(self.grows_left | self.grows_right)


def whole_runs(first: Ints, stop: Ints, bond: int = PLAIN) -> Runs:
    never = np.zeros(len(first), bool)
    return Runs(first, stop, np.full(len(first), bond), never, never, never)


def joined(parts: list[Runs]) -> Runs:
    return Runs(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Runs)))


def ngrams(edge: Bools, continues: Bools, longest: int) -> tuple[Ints, Ints]:
    """Runs whose first and last tokens are `edge`, and whose later tokens all `continue` the run."""
    firsts, stops = [], []
    unbroken = edge
    for length in range(1, longest + 1):
        found = np.flatnonzero(unbroken & shifted(edge, length - 1))
        firsts.append(found)
        stops.append(found + length)
        unbroken = unbroken & shifted(continues, length)
    return np.concatenate(firsts), np.concatenate(stops)


def word_ngrams(tokens: Tokens, allowed: Bools, opens: Bools, longest: int = 4) -> Runs:
    """Every run of words without punctuation that neither begins nor ends with a stop word."""
    continues = tokens.has(WORD | POSSESSIVE) & ~opens
    return whole_runs(*ngrams(tokens.has(CONTENT) & allowed, continues, longest))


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
