"""Decide which tokens are names, nouns and modifiers, correcting the tagger from the rest of the page."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Ints, shifted
from skimlight.languages.english.word_lists import NEVER_NAMES, STOP_NOUNS
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Syntax, Tokens
from skimlight.text.words import ACRONYM, CAPITAL, CONTENT, DATE, LOWER, NUMBER, PLURAL, STOP, WORD

_RARE_BELOW = 4.4
_LIKELY_VERB, _SURE_NOUN = 0.15, 0.05


@dataclass(frozen=True, eq=False)
class WordRoles:
    name: Bools
    noun: Bools
    member: Bools
    """It can stand in a noun phrase."""
    continues: Bools
    """It is in the same noun phrase as the token before it."""


def word_roles(syntax: Syntax) -> WordRoles:
    tokens, tags = syntax.tokens, syntax.tags
    content = tokens.has(CONTENT) & syntax.allowed
    name = content & ((tags == Tag.NAME) | tokens.has(ACRONYM)) & tokens.has(CAPITAL)
    # Capitals in a row make a name, whatever the tags: "the Employment Cost Index".
    capital = content & tokens.has(CAPITAL) & ~syntax.opens & ~syntax.in_heading
    name |= capital & shifted(capital, 1) & (tags != Tag.ADJECTIVE)
    # "October Revolution" is a name; "October" is a date.
    name |= tokens.has(DATE) & shifted(name, 1) & ~shifted(tokens.has(NUMBER), -1) & ~tokens.has(ACRONYM)
    noun = name | (content & _nouns(syntax) & ~_doubtful_heads(syntax))
    modifier = content & ((tags == Tag.ADJECTIVE) | (tags == Tag.MODIFYING_VERB))
    name |= _small_words_in_names(syntax, name, noun)
    noun |= name | _small_nouns(syntax, noun, modifier)
    member = noun | modifier
    # An adjective after a plural opens something new: "in most cells small changes ..."
    restarts = ~noun & shifted(noun & tokens.has(PLURAL) & ~name, -1)
    return WordRoles(name, noun, member, member & shifted(member, -1) & ~syntax.opens & ~restarts)


def _nouns(syntax: Syntax) -> Bools:
    """Mark the nouns. The tagger is weakest on rare words, so their neighbours and other uses count too."""
    tokens, tags = syntax.tokens, syntax.tags
    noun = (tags == Tag.NOUN) | (tags == Tag.NAME)
    rare = tokens.words["zipf"][tokens.word] < _RARE_BELOW
    phrase_ends = ~shifted(tokens.has(CONTENT | NUMBER) | tokens.among(",", "and", "or", "but"), 1)
    noun |= rare & (tags == Tag.ADJECTIVE) & shifted(tokens.among("a", "an", "the", "of"), -1) & phrase_ends
    # A gerund before a verb is a noun: "Outsourcing is cheap."
    noun |= (tags == Tag.GERUND) & shifted(tokens.among("is", "was", "can", "has", "refers", "occurs"), 1)
    noun_share = np.bincount(tokens.word, noun) / np.bincount(tokens.word)
    nouns: Bools = noun | (rare & (noun_share >= 0.5)[tokens.word])
    return nouns


def _pairs(tokens: Tokens) -> Ints:
    """Number each bigram: a token's spelling together with the next one's."""
    pairs: Ints = tokens.word * len(tokens.words) + shifted(tokens.word, 1)
    return pairs


def _doubtful_heads(syntax: Syntax) -> Bools:
    """Mark likely verbs after a noun ('each schedule works'), unless the pair is a compound elsewhere."""
    tokens, chance = syntax.tokens, syntax.verb_chance
    follows_noun = shifted((syntax.tags == Tag.NOUN) | (syntax.tags == Tag.NAME), -1) & tokens.has(LOWER)
    takes_object = shifted(tokens.among("a", "an", "the", "its", "their", "it", "them", "us", "you"), 1)
    finite = shifted(tokens.among("is", "are", "was", "were", "has", "have", "can", "may", "will", "of"), 1)
    doubtful = follows_noun & ~finite & (chance > np.where(takes_object, _SURE_NOUN, _LIKELY_VERB))
    pair = shifted(tokens.keys, -1) * np.uint64(3) + tokens.keys
    sure = follows_noun & ~doubtful & (syntax.tags == Tag.NOUN)
    doubtful[doubtful] = ~np.isin(pair[doubtful], pair[sure])
    result: Bools = doubtful
    return result


def _small_words_in_names(syntax: Syntax, name: Bools, noun: Bools) -> Bools:
    """Mark stop words that a capital in mid-sentence makes part of a name: 'Down syndrome'."""
    tokens = syntax.tokens
    capital = tokens.has(STOP) & tokens.has(CAPITAL) & ~tokens.among(*NEVER_NAMES) & syntax.allowed
    # In a title, every stop word has a capital.
    chosen = capital & shifted(tokens.has(WORD), -1) & ~syntax.opens & ~syntax.in_heading
    may_follow = noun | (tokens.has(CAPITAL) & tokens.has(CONTENT))
    leads = chosen & shifted(may_follow, 1) & shifted(tokens.has(LOWER), -1)
    capital[capital] = np.isin(_pairs(tokens)[capital], _pairs(tokens)[leads])
    found: Bools = capital | (chosen & shifted(name, -1) & (syntax.tags == Tag.NAME))
    return found


def _small_nouns(syntax: Syntax, noun: Bools, modifier: Bools) -> Bools:
    """Mark stop words that are used as nouns, as in 'free will', 'human being' and 'vitamin A'."""
    tokens, inside = syntax.tokens, ~syntax.opens & syntax.allowed
    label = tokens.among("A") & shifted(noun, -1) & ~syntax.in_heading
    verb_follows = shifted(
        (syntax.tags == Tag.VERB) & ~tokens.has(STOP) | tokens.among("be", "not", "have"), 1
    )
    read_as_noun = (syntax.tags == Tag.NOUN) | (shifted(modifier & ~noun, -1) & ~verb_follows)
    found: Bools = inside & (
        label | (tokens.among(*STOP_NOUNS) & shifted(modifier | noun, -1) & read_as_noun)
    )
    return found
