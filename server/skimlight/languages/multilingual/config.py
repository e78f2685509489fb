"""The schema of a language config, and the word classes that all configs share.

In a config, a list of words is one string with spaces between the words.
"""

from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Literal, get_args

import msgspec

from skimlight.languages.multilingual.tables import in_either_script

FOLDER = Path(__file__).parents[1] / "configs"

SmallWords = Literal[
    "the", "a", "of", "in", "as", "preposition", "and", "or", "is", "auxiliary", "verbal", "pronoun", "we",
    "you", "this", "which", "called", "named", "means", "also", "however", "example", "said", "other",
]  # fmt: skip
"""Each class is named for an English member. "called" stands before a new term and "named" after it;
a "verbal" word follows a verb."""

Ending = Literal[
    "noun", "adverb", "verb", "infinitive", "participle", "adjective", "maybe_adjective", "maybe_verb"
]
"""Classes of word endings, in the order tried. A "verb" ending is one that hardly any other word has."""

Rewrites = tuple[tuple[str, str], ...]
"""Patterns, each with its replacement."""

# Class numbers are the same in every language. The networks see them in place of word ranks.
CLASSES = 64
SMALL_WORD = {name: number for number, name in enumerate(get_args(SmallWords), 1)}
_MARKS = (".!。", "?", ",、", ";", ":", "-–—−", "([", ")]", "\"'“”„«»‘「」『』《》", "…¶")
MARK = {mark: number for number, marks in enumerate(_MARKS, 30) for mark in marks}


class WordClass(IntEnum):
    """A content word's likely part of speech, judged without its context."""

    PLAIN = 40
    NOUN = 41
    NAME = 42
    ADVERB = 43
    ADJECTIVE = 44
    MAYBE_ADJECTIVE = 45
    PARTICIPLE = 46
    INFINITIVE = 47
    VERBAL_NOUN = 48
    DOUBTFUL_VERB = 49
    LIKELY_VERB = 50
    VERB = 51


class LanguageConfig(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    stemmer: str
    """The name of its Snowball stemmer, or nothing if its words do not inflect."""
    words: dict[SmallWords, str]
    """The stop list. Words need not be sorted into classes: "other" takes the rest."""
    script: Literal["latin", "cyrillic", "han"] = "latin"
    segmenter: Literal["", "jieba", "unigram"] = ""
    head: Literal["first", "last", "either"] = "either"
    """Where a noun stands among its adjectives."""
    compounds: bool = False
    """Nouns side by side make one phrase."""
    genitive: bool = False
    """A noun's ending does the work of 'of'."""
    capital_nouns: bool = False
    ordinals: bool = False
    """A number with a full stop is an ordinal."""
    closers: str = "”’»"
    elisions: str = ""
    abbreviations: str = ""
    """These keep their full stop as part of the token. Stored keys depend on them, so add to the next two."""
    leading_abbreviations: str = ""
    """Those that stand before a name or a number, if the published lists lack them."""
    closing_abbreviations: tuple[str, ...] = ()
    """Those that close a phrase, and so often a sentence: "etc". Their spaces are optional."""
    after_quotation: str = ""
    """Words which show that the sentence goes on after a quotation, where no capital does."""
    inflections: Rewrites = ()
    """Applied in turn, they give a word's normal form. Without them it is the stem, which merges far more:
    'organismo' with 'órgano'. Stored keys depend on them."""
    odd_plurals: Rewrites = ()
    """Guesses at a word's singular or other spelling, which count only if the page or the index has it."""
    spellings: Rewrites = ()
    """Applied in turn, they give the form that a word's accepted spellings share. Keys do not use them."""
    oblique: str = ""
    """Endings of the cases other than the nominative."""
    endings: dict[Ending, str] = {}
    months: str = ""
    numbers: str = ""
    """Numbers that are written as words and stand before a unit."""
    vague: str = ""
    abstract: str = ""

    def spelled(self, *classes: SmallWords) -> tuple[str, ...]:
        """The words of these classes, in each way that a text may write them."""
        return tuple(word for name in classes for word in self._spellings.get(name, ()))

    @cached_property
    def _spellings(self) -> dict[SmallWords, set[str]]:
        return {
            name: {
                form.replace("'", apostrophe)
                for word in words.split()
                for form in (
                    in_either_script(word) if self.segmenter == "jieba" else (word, word.capitalize())
                )
                for apostrophe in "'’"
            }
            for name, words in self.words.items()
        }


def read_config(path: Path) -> LanguageConfig:
    return msgspec.toml.decode(path.read_bytes(), type=LanguageConfig)
