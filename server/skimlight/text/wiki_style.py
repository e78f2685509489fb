"""The conventions of a language's Wikipedia, which importing and lookup rely on."""

import re
from collections.abc import Callable
from dataclasses import dataclass

Pattern = re.Pattern[str]
Variants = Callable[[str], list[str]]


@dataclass(frozen=True, eq=False)
class Naming:
    """How a language varies names, and how an article's first sentence introduces its subject."""

    respellings: Variants
    """Other ways to write the same name. Most of the guesses name nothing."""
    derivations: Variants
    """What a word may be derived from, as 'monetarist' is from 'monetarism'."""
    places: Variants
    """The places that an adjective may belong to."""
    short_forms: Variants
    """How a name is shortened on later mentions."""
    clitic: Pattern
    """What is written onto a name but is no part of it: English "'s", or French "d'"."""
    copula: Pattern
    """In an article's first sentence, what divides the subject's names from its description."""
    between_names: Pattern
    """What separates those names from each other."""
    indefinite: Pattern
    """An opening that speaks of a kind of thing, not of one thing."""
    work: Pattern
    """A description or qualifier of a band, film, album or the like: these borrow ordinary words as names."""
    individual: Pattern
    """A description of one person, place or organisation."""
    place: Pattern
    """A description of a country, a town or anything else on a map."""
    mere_name: Pattern
    """A description of a given name or surname."""


@dataclass(frozen=True, eq=False)
class WikiStyle:
    """Patterns that tell a Wikipedia's prose from its markup, notes and disambiguation pages."""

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
    clause: Pattern
    """Where a sentence can be cut short of such a hole."""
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
