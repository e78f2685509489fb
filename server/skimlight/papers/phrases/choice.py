"""A section's phrase."""

from dataclasses import dataclass
from typing import Annotated

from skimlight.arrays import Floats
from skimlight.document import Span
from skimlight.document.fields import Score, about
from skimlight.text.candidates import Runs


@dataclass(frozen=True, slots=True)
class SectionPhrase:
    text: str
    score: Score
    spans: tuple[Span, ...]
    measures: dict[str, float]
    key: Annotated[str, about("As a term's.")] = ""
    other_keys: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Choice:
    """A phrase as a method picks it."""

    text: str
    score: float
    runs: Runs
    keys: tuple[str, ...]
    measures: Floats | None = None
    """The paper's four, if the method has them already."""
