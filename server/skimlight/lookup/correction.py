"""Correct a term's spelling, from the index's titles, their words and the dictionary."""

import math
import re
from collections import Counter

from rapidfuzz import process
from rapidfuzz.distance import OSA

from skimlight.dictionary.store import LANGUAGE, dictionary_path, entries_for, headwords_like
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.languages.english.words import lexicon
from skimlight.text.lexicon import UNKNOWN

_WORD = re.compile(r"[^\W\d_]+")
_SHORTEST, _MOST_WORDS, _LETTERS_PER_EDIT, _MOST_EDITS = 4, 5, 3, 3
# Costs, in edits. People seldom miss a word's first letter or its consonants, and mostly mean common words.
_FIRST_LETTER, _CONSONANT, _NEW_LETTER, _PER_ZIPF, _NAME_FOR_A_WORD = 0.8, 0.3, 0.3, 0.3, 0.6
# A word that is in use is corrected only to one that is 30 times as common.
_COMMONER = 1.5
# Almost any four letters are one edit from some word, and many are acronyms in lower case. So their
# correction must be a common word, with all of those letters.
_COMMON = 4
_WORDS_PER_ARTICLE, _FEWEST_ARTICLES = 200, 100_000


def correction_of(name: str, knowledge: Encyclopedia) -> str | None:
    """The word or name probably meant. An acronym has none, nor has a phrase unless it becomes a name."""
    words = _WORD.findall(name)
    if not knowledge.language.spaced or len(words) > _MOST_WORDS or re.search(r"\d", name):
        return None
    meant = _WORD.sub(lambda word: _nearest(word[0], knowledge), name)
    if meant.lower() == name.lower():
        return None
    return meant if len(words) == 1 or knowledge.is_name(meant) or _in_dictionary(meant, knowledge) else None


def _nearest(typed: str, knowledge: Encyclopedia) -> str:
    """The likeliest word within a few edits, or the word itself if it seems right."""
    word, language = typed.lower(), knowledge.language
    is_plain = len(word) >= _SHORTEST and typed[1:].islower() and word not in language.stop_words
    if not is_plain or _in_dictionary(word, knowledge):
        return typed
    titled = Counter(one.lower() for title in {*knowledge.titles_near(word)} for one in _WORD.findall(title))
    if titled[word] > 1 and typed.istitle():
        return typed
    known = [*lexicon(), *headwords_like(word, dictionary_path())] if language.code == LANGUAGE else []
    edits = min((len(word) - 1) // _LETTERS_PER_EDIT + (len(word) == 6), _MOST_EDITS)
    near = process.extract(word, [*titled, *known], scorer=OSA.distance, score_cutoff=edits, limit=None)
    others = sorted({other for other, _, _ in near if other != word and other.replace(" ", "").isalpha()})
    best = min(others, key=lambda other: _cost(typed, other, knowledge), default=word)
    least = _zipf(word, knowledge) + _COMMONER * _is_used(word, knowledge)
    is_wild = len(word) == _SHORTEST and (not {*word} <= {*best} or _zipf(best, knowledge) < _COMMON)
    if is_wild or _zipf(best, knowledge) < least:
        return typed
    entry = language.entry_of(best)
    is_name = best in titled if entry is UNKNOWN else entry.lower_share < 0.5
    return best.capitalize() if is_name or typed.istitle() else best


def _cost(typed: str, other: str, knowledge: Encyclopedia) -> float:
    word, entry = typed.lower(), knowledge.language.entry_of(other)
    return (
        OSA.distance(word, other)
        + _FIRST_LETTER * (word[0] != other[0])
        + _CONSONANT * OSA.distance(_consonants(word), _consonants(other))
        + _NEW_LETTER * len({*word} - {*other})
        + _NAME_FOR_A_WORD * (typed.islower() and entry is not UNKNOWN) * (entry.lower_share < 0.2)
        - _PER_ZIPF * entry.zipf
    )


def _consonants(word: str) -> str:
    return re.sub(r"[aeiouyh]|(.)(?=\1)", "", word)


def _zipf(word: str, knowledge: Encyclopedia) -> float:
    """How common a word is, by the language's word list or else by the index."""
    if (entry := knowledge.language.entry_of(word)) is not UNKNOWN:
        return entry.zipf
    all_words = max(knowledge.size, _FEWEST_ARTICLES) * _WORDS_PER_ARTICLE
    return math.log10(1e9 * max(knowledge.attestations(word), 1) / all_words)


def _is_used(word: str, knowledge: Encyclopedia) -> bool:
    return knowledge.language.entry_of(word) is not UNKNOWN or knowledge.attestations(word) > 1


def _in_dictionary(term: str, knowledge: Encyclopedia) -> bool:
    return knowledge.language.code == LANGUAGE and bool(entries_for(term, dictionary_path()))
