"""A language's row: all that the neutral grammar is told of it. Lists are words with spaces between."""

from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec

from skimlight.languages.multilingual.hanzi import in_either_script

FOLDER = Path(__file__).parents[1] / "configs"

SmallWords = Literal[
    "the",
    "a",
    "of",
    "in",
    "as",
    "preposition",
    "and",
    "or",
    "is",
    "auxiliary",
    "verbal",
    "pronoun",
    "we",
    "you",
    "this",
    "which",
    "called",
    "named",
    "means",
    "also",
    "however",
    "example",
    "said",
    "other",
]
"""Each class is named for an English member. "called" stands before a new term and "named" after it;
a "verbal" word follows a verb."""

Ending = Literal[
    "noun", "adverb", "verb", "infinitive", "participle", "adjective", "maybe_adjective", "maybe_verb"
]
"""In the order in which they are tried. A "verb" ending is one that hardly any other word has."""

Rewrites = tuple[tuple[str, str], ...]
"""Patterns, each with its replacement."""


class LanguageConfig(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    stemmer: str
    """Snowball's name for it, or nothing if its words do not inflect."""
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
    inflections: Rewrites = ()
    """Applied in turn, they give a word's normal form. Without them it is the stem, which merges far more:
    'organismo' with 'órgano'. Stored keys depend on them."""
    odd_plurals: Rewrites = ()
    """Guesses at a word's singular, which count only if the page has it."""
    oblique: str = ""
    """Endings of the cases other than the nominative."""
    endings: dict[Ending, str] = {}
    months: str = ""
    numbers: str = ""
    """Those that are written as words and stand before a unit."""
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
