"""Find the candidate phrases of English text."""

from dataclasses import replace

import numpy as np

from skimlight.arrays import Bools, is_any_of, ranges, shifted
from skimlight.languages.english.long_names import inside_names, quoted_titles, whole_names
from skimlight.languages.english.word_lists import (
    ADVERB_ENDINGS,
    NAME_PARTICLES,
    PARTICLES,
    STOP_NOUNS,
    TERM_OPENERS,
)
from skimlight.languages.english.word_roles import WordRoles, word_roles
from skimlight.text.candidates import (
    BARE,
    LINKED,
    LONGEST,
    LOOSE,
    PLAIN,
    Runs,
    joined,
    linked_runs,
    ngrams,
    whole_runs,
)
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Syntax, Tokens
from skimlight.text.words import (
    ACRONYM,
    CAPITAL,
    CONTENT,
    HAS_DIGIT,
    LETTER,
    LOWER,
    NUMBER,
    POSSESSIVE,
    WORD,
)

_SPECIES_BELOW = 4.0
_JOINING_WORDS = ("and", "&", "or", "for", "on", "in", "to", "per", "v.")


def noun_phrases(syntax: Syntax) -> Runs:
    """Find noun phrases, their parts, and longer names that contain stop words or numbers."""
    tokens, roles = syntax.tokens, word_roles(syntax)
    plain, species = _plain_phrases(tokens, roles), _short_species(syntax)
    plain = plain[~_describes_a_name(syntax, plain)]
    linked = _linked_phrases(syntax, plain)
    inside = inside_names(syntax, roles.name)
    titles = quoted_titles(syntax)
    names = [*_numbered_names(syntax, plain), whole_names(syntax, inside), titles]
    runs = joined([plain, species, *linked, *names])
    inside_name = np.append(inside, False)
    inside_name[species.stop - 1] = True
    inside_name[ranges(titles.first + 1, titles.stop - titles.first - 1)] = True
    return replace(runs, cuts_name=inside_name[runs.first] | inside_name[runs.stop])


def other_phrases(syntax: Syntax) -> Runs:
    """Find n-grams that may be terms without being noun phrases: 'homozygous', 'fight or flight'."""
    tokens = syntax.tokens
    content = tokens.has(CONTENT) & syntax.allowed & ~tokens.has(LETTER)
    breaks = tokens.among("is", "are", "was", "were", "that", "which", "a", "an", "as", "called", "termed")
    continues = tokens.has(WORD | POSSESSIVE) & ~syntax.opens & ~breaks
    continues |= tokens.among("/") & (tokens.starts == shifted(tokens.ends, -1))
    begins = content | (tokens.among(*TERM_OPENERS) & shifted(content | tokens.among("of"), 1))
    first, stop = ngrams(begins, continues, LONGEST + 1, content | tokens.among(*PARTICLES, *STOP_NOUNS, "I"))
    noun = is_any_of(syntax.tags, (Tag.NOUN, Tag.NAME)) & content
    modifies = is_any_of(syntax.tags, (Tag.NOUN, Tag.NAME, Tag.ADJECTIVE, Tag.MODIFYING_VERB)) & content
    runs = replace(
        whole_runs(first, stop, BARE),
        grows_left=(shifted(modifies, -1) & modifies & ~syntax.opens)[first],
        grows_right=(shifted(noun & ~syntax.opens, 1) & modifies)[stop - 1],
    )
    is_adverb = _ending_in(ADVERB_ENDINGS, tokens, content & (syntax.tags == Tag.OTHER))
    return runs[~is_adverb[stop - 1] & ~_describes_a_name(syntax, runs)]


def _plain_phrases(tokens: Tokens, roles: WordRoles) -> Runs:
    """Find runs of modifiers and nouns that end in a noun."""
    noun, member, continues = roles.noun, roles.member, roles.continues
    first, stop = ngrams(member, continues, LONGEST)
    last = stop - 1
    # A letter alone is a variable or a label, unless the page is about it: "C (programming language)".
    subject = np.isin(tokens.word[first], tokens.word[1:2])
    # After an article, a small letter begins a term: "the p value".
    is_label = tokens.has(CAPITAL) | shifted(tokens.among("the", "The", "a", "A", "an", "An"), -1)
    lone_letter = tokens.has(LETTER)[first] & (((first == last) & ~subject) | ~is_label[first])
    keep = noun[last] & ~lone_letter & (tokens.has(CONTENT)[first] | (roles.name[first] & (first < last)))
    first, last = first[keep], last[keep]
    chunk = np.cumsum(~continues)
    last_noun = np.zeros(len(tokens) + 1, np.int64)
    last_noun[chunk[noun]] = np.flatnonzero(noun)
    return replace(
        whole_runs(first, last + 1), grows_left=continues[first], grows_right=last_noun[chunk[last]] > last
    )


def _describes_a_name(syntax: Syntax, runs: Runs) -> Bools:
    """Mark runs that put a common noun before a name, such as 'physicist Lise Meitner'."""
    tokens, last = syntax.tokens, runs.stop - 1
    name = (syntax.tags == Tag.NAME) & tokens.has(CAPITAL) & ~tokens.has(ACRONYM | LETTER | HAS_DIGIT)
    describes = (syntax.tags == Tag.NOUN) & tokens.has(LOWER) & ~tokens.among(*NAME_PARTICLES)
    # The last token of each run that is not part of such a name.
    before = np.maximum.accumulate(np.where(name, 0, np.arange(len(name))))[last]
    found: Bools = (runs.first <= before) & (before < last) & describes[before]
    return found


def _short_species(syntax: Syntax) -> Runs:
    """Find abbreviated species names, such as 'Y. pestis'."""
    tokens = syntax.tokens
    epithet = tokens.has(LOWER) & tokens.has(CONTENT) & (tokens.words["zipf"][tokens.word] < _SPECIES_BELOW)
    initial = tokens.has(LETTER) & tokens.has(CAPITAL) & shifted(tokens.among("."), 1)
    first = np.flatnonzero(initial & shifted(epithet & syntax.allowed, 2))
    return whole_runs(first, first + 3)


def _ending_in(ending: str | tuple[str, ...], tokens: Tokens, among: Bools) -> Bools:
    found = among.copy()
    found[among] = [tokens.spellings[word].endswith(ending) for word in tokens.word[among].tolist()]
    return found


def _possessives(tokens: Tokens) -> Bools:
    attached = tokens.starts == shifted(tokens.ends, -1)
    opener = tokens.among("'", "‘") & ~attached
    quoted = np.logical_or.reduce([shifted(opener, -back) for back in range(2, 8)])
    owners = _ending_in("s", tokens, shifted(tokens.among("'", "’") & attached & ~quoted, 1))
    found: Bools = tokens.has(POSSESSIVE) | shifted(owners, -1)
    return found


def _linked_phrases(syntax: Syntax, plain: Runs) -> list[Runs]:
    """Join noun phrases across a possessive, stop word or number: 'Battle of the Bulge'."""
    tokens = syntax.tokens
    of = tokens.among("of")
    links = (
        (of | _possessives(tokens), 1, LINKED),
        (of & shifted(tokens.among("the"), 1), 2, LINKED),
        (tokens.among(*_JOINING_WORDS) | _short_numbers(tokens), 1, LOOSE),
    )
    return [linked_runs(plain, plain, link, width, bond, syntax.opens) for link, width, bond in links]


def _short_numbers(tokens: Tokens) -> Bools:
    short: Bools = tokens.has(NUMBER) & (tokens.ends - tokens.starts <= 3)
    return short


def _numbered_names(syntax: Syntax, plain: Runs) -> list[Runs]:
    """Find phrases that end in a number, such as 'Apollo 11' and 'Compromise of 1850'."""
    tokens = syntax.tokens
    whole, capital = plain[~plain.grows_left], tokens.has(CAPITAL)
    numbered = whole[
        np.append((_short_numbers(tokens) | tokens.among("I")) & ~syntax.opens, False)[whole.stop]
    ]
    is_long_name = capital[numbered.first] & capital[numbered.stop - 1] & (numbered.stop - numbered.first > 1)
    sure = tokens.among("I")[numbered.stop] & is_long_name
    year = tokens.among("of") & shifted(tokens.has(NUMBER) & (tokens.ends - tokens.starts == 4), 1)
    dated = whole[np.append(year, False)[whole.stop] & capital[whole.stop - 1]]
    return [
        replace(whole_runs(numbered.first, numbered.stop + 1), bond=np.where(sure, PLAIN, LOOSE)),
        whole_runs(dated.first, dated.stop + 2, LOOSE),
    ]
