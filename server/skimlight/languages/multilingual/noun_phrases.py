"""Find candidate phrases in languages whose nouns come before or after their adjectives."""

from dataclasses import replace

import numpy as np

from skimlight.arrays import Bools, is_any_of, offsets_of, shifted
from skimlight.languages.multilingual.config import LanguageConfig
from skimlight.languages.multilingual.cues import QUOTES
from skimlight.languages.multilingual.tagger import in_class
from skimlight.text.candidates import (
    BARE,
    LINKED,
    LONGEST,
    LOOSE,
    Runs,
    joined,
    linked_runs,
    ngrams,
    whole_runs,
)
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Syntax
from skimlight.text.words import CONTENT, LETTER, LOWER, NUMBER

_NOUNS = (Tag.NOUN, Tag.NAME, Tag.GERUND)
_LONGEST_BARE = 3
_SURE_VERB = 0.9


def noun_phrases(config: LanguageConfig, syntax: Syntax) -> Runs:
    """Find noun phrases and their parts, alone and joined by a stop word or a number."""
    tokens, tags, inside = syntax.tokens, syntax.tags, ~syntax.opens
    member = syntax.allowed & (tags != Tag.VERB) & (tags != Tag.OTHER)
    name, adjacent = member & (tags == Tag.NAME), member & shifted(member, -1) & inside
    restarts = adjacent & _restarts(config, syntax)
    plain = _plain_phrases(config, syntax, member, adjacent & ~restarts)
    of, article = tokens.among(*config.spelled("of")) & inside, in_class(tokens, "the")
    other = in_class(tokens, "in", "preposition") | (in_class(tokens, "and") & ~shifted(name, 1))
    other &= inside & (not config.segmenter)
    tight = [(of, 1), (of & shifted(article, 1), 2), (restarts & ~shifted(name, -1), 0)]
    linked = joined([linked_runs(plain, plain, link, width, LINKED, syntax.opens) for link, width in tight])
    loose = [
        *(linked_runs(linked, plain, link, width, LOOSE, syntax.opens) for link, width in tight[::2]),
        linked_runs(plain, plain, other, 1, LOOSE, syntax.opens),
    ]
    short_number = tokens.has(NUMBER) & (tokens.ends - tokens.starts <= 4) & inside
    numbered = plain[~plain.grows_left & np.append(short_number, False)[plain.stop]]
    runs = joined([plain, linked, *loose, whole_runs(numbered.first, numbered.stop + 1, LOOSE)])
    # One character after a word is mostly its suffix: 探査|機.
    goes_on = tokens.has(LETTER) & (tags == Tag.NOUN) if config.segmenter else name & shifted(name, -1)
    inside_name = np.append(goes_on & adjacent, False)
    return replace(runs, cuts_name=inside_name[runs.first] | inside_name[runs.stop])


def _restarts(config: LanguageConfig, syntax: Syntax) -> Bools:
    """Mark where one noun phrase directly follows another: 'presidente
    Sampaio'.
    """
    tags = syntax.tags
    name, noun = tags == Tag.NAME, is_any_of(tags, _NOUNS)
    after_noun, in_name = shifted(noun, -1), name & shifted(name, -1)
    if config.head == "first":
        restarts = name & ~shifted(name, -1)
    elif config.head == "either":
        restarts = after_noun & noun & ~in_name
    else:
        restarts = after_noun & ~(noun & (config.compounds or config.capital_nouns)) & ~in_name
    return np.asarray(restarts, bool)


def _plain_phrases(config: LanguageConfig, syntax: Syntax, member: Bools, continues: Bools) -> Runs:
    tokens, tags = syntax.tokens, syntax.tags
    noun = member & is_any_of(tags, _NOUNS)
    first, stop = ngrams(member, continues, LONGEST)
    has_noun = offsets_of(noun)[stop] > offsets_of(noun)[first]
    is_variable = tokens.has(LETTER) & (tokens.has(LOWER) | (not config.segmenter))
    keep = (
        has_noun
        & ~is_variable[first]
        & tokens.has(CONTENT)[stop - 1]
        & (noun[stop - 1] | (config.head != "last"))
    )
    first, stop = first[keep], stop[keep]
    # A word that may be a verb does not make its neighbours' phrase any less whole.
    sure = tags != Tag.GERUND
    grows_right = shifted(continues & sure & (noun | shifted(continues, 1) | (config.head != "last")), 1)
    return replace(
        whole_runs(first, stop),
        grows_left=(continues & shifted(sure, -1))[first],
        grows_right=grows_right[stop - 1],
    )


def other_phrases(config: LanguageConfig, syntax: Syntax) -> Runs:
    """Find runs of content words that are not tagged as noun phrases, since the tags are often wrong."""
    content = syntax.tokens.has(CONTENT) & syntax.allowed & ~syntax.tokens.has(LETTER)
    maybe_noun = content & (syntax.verb_chance < _SURE_VERB)
    continues = maybe_noun & shifted(maybe_noun, -1) & ~syntax.opens
    if config.capital_nouns:
        continues &= ~(syntax.tokens.has(LOWER) & shifted(syntax.tags == Tag.NOUN, -1))
    first, stop = ngrams(content, continues, _LONGEST_BARE)
    nominal = content & (syntax.tags != Tag.VERB) & (syntax.tags != Tag.OTHER)
    tied = np.append(nominal & shifted(nominal, -1) & ~syntax.opens, False)
    runs = replace(whole_runs(first, stop, BARE), grows_left=tied[first], grows_right=tied[stop])
    # An adjective or a verb alone is a term only where the page names it as one.
    is_named = shifted(in_class(syntax.tokens, "called", "as") | syntax.tokens.among(*QUOTES), -1)
    is_doubtful = np.abs(syntax.verb_chance - 0.5) < _SURE_VERB - 0.5
    mistaken = offsets_of(content & ~nominal)
    return runs[
        np.where(
            stop - first > 1, mistaken[stop] > mistaken[first], runs.whole & (is_named | is_doubtful)[first]
        )
    ]
