"""Match variants of a term that have different keys, using evidence from the page."""

from dataclasses import replace
from itertools import compress

import numpy as np

from skimlight.arrays import Bools, Keys
from skimlight.text.candidates import PLAIN, Runs, whole_runs
from skimlight.text.language import Language
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Syntax, Tokens
from skimlight.text.words import CAPITAL, CONTENT, LETTER, WORD

_LONGEST_NAME = 12


def with_plurals_merged(tokens: Tokens, runs: Runs, keys: Keys, language: Language) -> Keys:
    """Give an irregular plural the key of its singular if the page has both: 'zombies' and 'zombie'."""
    flags, word_keys = tokens.words["flags"], tokens.words["key"].copy()
    spellings, rows = list(map(str.lower, tokens.spellings)), np.flatnonzero(flags & CONTENT).tolist()
    lower = {spellings[row]: row for row in rows}
    # A name such as "Mari" is no plural.
    common = set(compress(spellings, (flags & CAPITAL == 0).tolist())) & lower.keys()
    for row in rows:
        word = spellings[row]
        if word not in common or not (guesses := language.other_singulars(word)):
            continue
        singular = next(filter(common.__contains__, guesses), None)
        # "bases" belongs to "base" if the page has that.
        if singular and (language.singular(word) == word or language.singular(word) not in lower):
            word_keys[row] = tokens.words["key"][lower[singular]]
    last = tokens.word[runs.stop - 1]
    plural = np.flatnonzero((word_keys != tokens.words["key"])[last])
    singular_keys = keys[plural] - tokens.words["key"][last[plural]] + word_keys[last[plural]]
    on_page = np.isin(singular_keys, keys) if len(plural) else np.zeros(0, bool)
    merged = keys.copy()
    merged[plural[on_page]] = singular_keys[on_page]
    return merged


def with_spellings_merged(tokens: Tokens, runs: Runs, keys: Keys, language: Language) -> Keys:
    """Give the runs that differ only in spelling one of their keys: サーバー管理 and サーバ管理."""
    if not language.respelled:
        return keys
    forms = list(map(language.respelled, tokens.spellings))
    respelled = replace(tokens, words=language.describe(forms)).phrase_keys(runs.first, runs.stop)
    _, first, group = np.unique(respelled, return_index=True, return_inverse=True)
    return keys[first][group]


def short_species(tokens: Tokens, runs: Runs, keys: Keys) -> tuple[Bools, Keys]:
    """Mark abbreviated species that the page also spells out ('Y. pestis'), and return their full keys."""
    length, capital = runs.stop - runs.first, tokens.has(CAPITAL)[runs.first]
    is_short = (length == 3) & capital & tokens.has(LETTER)[runs.first]
    is_short[is_short] = tokens.among(".")[runs.first[is_short] + 1]
    epithets = tokens.keys[runs.stop - 1]

    def signature(row: int) -> tuple[str, int]:
        return tokens.spellings[tokens.word[runs.first[row]]][0], int(epithets[row])

    full = np.flatnonzero(
        (length == 2) & capital & (runs.bond == PLAIN) & np.isin(epithets, epithets[is_short])
    )
    long_forms = {signature(row): keys[row] for row in full.tolist()}
    shorts = [row for row in np.flatnonzero(is_short).tolist() if signature(row) in long_forms]
    is_short[:] = False
    is_short[shorts] = True
    return is_short, np.array([long_forms[signature(row)] for row in shorts], np.uint64)


def subject_in_full(syntax: Syntax) -> Runs | None:
    """Find a longer form of the title at the start of the first sentence, if there is one.

    A page titled "William Shockley" may open with "William Bradford Shockley Jr.".
    """
    tokens = syntax.tokens
    title, text = (
        np.flatnonzero(tokens.has(WORD) & where) for where in (tokens.block == 0, ~syntax.in_heading)
    )
    capital = tokens.has(CAPITAL)
    if len(title) < 2 or not capital[title[-1]]:
        return None
    ends = tokens.among("(", ",") | ((syntax.tags == Tag.VERB) & ~capital)
    for first in text[:1].tolist():
        stop = first + int(ends[first : first + _LONGEST_NAME].argmax())
        # Like every run, a name must lie within one sentence, and so within one paragraph.
        if syntax.opens[first + 1 : stop].any():
            return None
        is_held = np.isin(tokens.keys[title], tokens.keys[first:stop])
        # A first name may change, as "Bill" does. But "Pomerania" is not the "History of Pomerania".
        if stop - first > len(title) and is_held[-1] and (is_held[0] or capital[title].all()):
            return whole_runs(np.array([first]), np.array([stop]))
    return None
