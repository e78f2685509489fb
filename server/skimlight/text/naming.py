"""How a language names things, as lookup and highlights need it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

Variants = Callable[[str], list[str]]


@dataclass(frozen=True, eq=False)
class Naming:
    respellings: Variants
    """Other ways to write the same name. Most of the guesses name nothing."""
    derivations: Variants
    """What a word may be derived from, as 'monetarist' is from 'monetarism'."""
    places: Variants
    """The places that an adjective may belong to."""
    short_forms: Variants
    """What a page calls the bearer of a name once it has given it in full."""
    possessive: re.Pattern[str]
    copula: re.Pattern[str]
    """In an article's first sentence, what divides the subject's names from its description."""
    between_names: re.Pattern[str]
    """What parts those names from each other."""
    indefinite: re.Pattern[str]
    """An opening that speaks of a kind of thing, not of one thing."""
    work: re.Pattern[str]
    """A description or qualifier of a band, film, album or the like: these borrow ordinary words as names."""
    individual: re.Pattern[str]
    """A description of one person, place or organisation."""
    mere_name: re.Pattern[str]
    """A description of a given name or surname."""
