"""All that differs between languages, as one value. `skimlight.languages` fills it in."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skimlight.arrays import Bools, Ints, Keys
from skimlight.models.scorer import Features
from skimlight.text.candidates import Runs
from skimlight.text.naming import Naming
from skimlight.text.syntax import Syntax
from skimlight.text.tagger import Tagger
from skimlight.text.vocabulary import Vocabulary

Words = tuple[str, ...]
Pattern = re.Pattern[str]


@dataclass(frozen=True, eq=False)
class Cues:
    """Words that tell the rankers something, spelled as they stand in text."""

    before: Mapping[str, Words]
    """By the name of a feature: the word that comes before a phrase."""
    after: Mapping[str, Words]
    conjunctions: Words
    authors: Words
    """How a paper's authors speak of themselves."""
    opening_articles: Words
    quantities: Words
    """Like a number, these come before a unit."""
    mentions: Words
    """These come before a word that is talked about, not used."""
    saying: Words
    """These stand beside the name of someone who is quoted."""
    abstract_heading: Pattern
    determiner: Pattern
    """An article at the start of a name."""


@dataclass(frozen=True, eq=False)
class WikiStyle:
    """The habits of a language's Wikipedia."""

    main_page: str
    appendix_heading: Pattern
    hatnote: Pattern
    footnote: Pattern
    disambiguation_suffix: str
    disambiguation_template: Pattern
    lists_meanings: Pattern
    """In a first sentence, the sure sign of a disambiguation page, which is then not indexed."""
    opens_list_of_senses: Pattern
    """A looser sign, enough to keep a page off a card."""
    other_namespace: Pattern
    """The start of a title that is no article's."""
    category_line: Pattern
    hole: Pattern
    """What is left in a sentence where a template gave a measurement or a name."""
    empty_aside: Pattern
    """A phrase or bracket that says nothing once such a template is gone."""
    lost_name: Pattern
    """What comes before the place where a template gave the subject's name."""
    naming: Naming
    pronunciation: Pattern
    """A part of a bracket that is about how a name sounds."""
    before_acronym: str
    """A pattern for what leads into an acronym in an article's opening."""
    unseen_link: Pattern
    """The start of a link to a file, a category or another language."""
    template_text: Callable[[str, list[str], set[str]], str]
    """What a template shows, from its name, its unnamed arguments and the names of the others."""
    shown_templates: frozenset[str]


@dataclass(frozen=True, eq=False)
class Language(Vocabulary):
    code: str
    name: str
    stemmer: str
    """tantivy's name for it."""
    singular: Callable[[str], str]
    keying: str
    """Names the way in which its keys are made. Stored keys are good only while this stays the same."""
    tagger: Tagger
    weights_prefix: str
    """Chooses among the weights that were fitted apart for English and for the other languages."""
    favours_phrases: bool
    """Whether whole phrases get a lift in short texts. That takes a tagger which can be trusted."""
    rereads_definitions: bool
    """Whether it has weights for the definition classifier, which reads words."""
    noun_phrases: Callable[[Syntax], Runs]
    other_phrases: Callable[[Syntax], Runs]
    """Runs that are terms only if the page or the index says so."""
    is_oblique: Callable[[Syntax, Runs], Bools]
    """Whether a run seems to be in a grammatical case that reads badly out of its sentence."""
    definition_cues: Callable[[Syntax, Runs], Features]
    refers_back: Callable[[Syntax, Ints, Ints], Bools]
    """From each sentence's first token and its term's: whether it needs the sentence before it."""
    sentence_cues: Callable[[Syntax, Ints], dict[str, Bools]]
    """Features of each sentence, from their offsets. "dangles" is true if it leans on the one before."""
    other_singulars: Callable[[str], list[str]]
    """What a word may be the plural of, besides its normal form. Stored keys keep that form from changing."""
    abbreviations: frozenset[str]
    """Before a full stop, these seldom end a sentence."""
    vague_words: frozenset[str]
    cues: Cues
    wiki: WikiStyle

    def weights(self, name: str) -> str:
        return self.weights_prefix + name

    @cached_property
    def vague_keys(self) -> Keys:
        return np.array(sorted(map(self.phrase_key, self.vague_words)), np.uint64)
