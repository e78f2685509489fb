"""Tokens with what their sentences say of them: all that a language's grammar works from."""

from dataclasses import dataclass

from skimlight.arrays import Bools, Floats, Ints
from skimlight.text.tokens import Tokens


@dataclass(frozen=True, eq=False)
class Syntax:
    """Each array has one row a token."""

    tokens: Tokens
    tags: Ints
    verb_chance: Floats
    """How likely the tagger finds it that the token is a verb, whatever tag it chose."""
    opens: Bools
    """The token opens a sentence."""
    in_heading: Bools
    allowed: Bools
    """The token may be part of a term."""
