"""The interface that each language implements. The values are built in `skimlight.languages`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skimlight.arrays import Bools, Ints, Keys
from skimlight.models.scorer import Features
from skimlight.text.candidates import Runs
from skimlight.text.tagger import Tagger
from skimlight.text.tokens import Syntax, Tokens
from skimlight.text.vocabulary import Vocabulary
from skimlight.text.wiki_style import WikiStyle

Words = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Cues:
    """Cue words that the rankers use as features, spelled as they appear in text."""

    before: Mapping[str, Words]
    """For each feature name, the words that set it when they come just before a phrase."""
    after: Mapping[str, Words]
    conjunctions: Words
    authors: Words
    """How a paper's authors speak of themselves."""
    opening_articles: Words
    quantities: Words
    """Words that come before a unit, such as 'million'."""
    mentions: Words
    """Words that introduce a mention of a word, such as 'term'."""
    abstract_heading: re.Pattern[str]
    determiner: re.Pattern[str]
    """An article at the start of a name."""


@dataclass(frozen=True, eq=False)
class Language(Vocabulary):
    """A vocabulary with its tagger, grammar, cue words and Wikipedia conventions."""

    code: str
    name: str
    stemmer: str
    """The name of the language's stemmer in tantivy."""
    singular: Callable[[str], str]
    keying: str
    """The version of the key scheme. Stored keys are valid only while it stays the same."""
    tagger: Tagger
    weights_prefix: str
    """The prefix of its weights files, which selects the English or the multilingual models."""
    favours_phrases: bool
    """Whether whole phrases get a bonus in short texts, which needs a reliable tagger."""
    noun_phrases: Callable[[Syntax], Runs]
    other_phrases: Callable[[Syntax], Runs]
    """Runs that are terms only if the page or the index says so."""
    is_oblique: Callable[[Syntax, Runs], Bools]
    """Whether a run seems to be in a grammatical case that reads badly out of its sentence."""
    definition_cues: Callable[[Syntax, Runs], Features]
    refers_back: Callable[[Syntax, Ints, Ints], Bools]
    """From each sentence's first token and its term's: whether it needs the sentence before it."""
    sentence_cues: Callable[[Syntax, Ints], dict[str, Bools]]
    """Features of each sentence, given their offsets. "dangles" means that it needs the one before."""
    other_singulars: Callable[[str], list[str]]
    """Guesses at a word's singular, for plurals that the normal form gets wrong."""
    sentence_starts: Callable[[Tokens, Ints | None], Bools]
    """From the tokens, and their tags if known: which tokens open a sentence."""
    vague_words: frozenset[str]
    cues: Cues
    wiki: WikiStyle
    respelled: Callable[[str], str] | None = None
    """Gives the one form that a word's accepted spellings share, if their keys differ."""

    def weights(self, name: str) -> str:
        return self.weights_prefix + name

    @cached_property
    def vague_keys(self) -> Keys:
        return np.array(sorted(map(self.phrase_key, self.vague_words)), np.uint64)
