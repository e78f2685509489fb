"""The interface that lookup depends on."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats
from skimlight.document import Notice
from skimlight.document.article import Article
from skimlight.knowledge.source import Source
from skimlight.models.encoder import DIMENSIONS


@dataclass(frozen=True, slots=True)
class Survey:
    """A live wiki's results for one lookup. The articles hold only their leads."""

    senses: list[Article]
    close: list[Article]
    """Named by the wiki's own correction of the spelling."""
    mentioning: list[Article]
    notices: tuple[Notice, ...]


class Encyclopedia(Source):
    def senses(self, term: str) -> list[Article]:
        """The articles that a term names, whatever its case or number, with or without a "(qualifier)"."""
        return []

    def is_name(self, term: str) -> bool:
        """Whether `senses` would find any."""
        return False

    def titles_with(self, term: str, hints: list[str], limit: int) -> list[str]:
        """Titles that hold a term: those that best suit the hints, or else the most prominent."""
        return []

    def introducing(self, term: str, limit: int) -> list[Article]:
        """Articles that use a term, and are the likeliest to give it as another name for their subject."""
        return []

    def with_initials(self, letters: str, limit: int) -> list[Article]:
        """Articles that use an acronym, and whose title has words that begin with its first two letters."""
        return []

    def abbreviated(self, letters: str) -> list[Article]:
        """The articles whose title has these initials, and often stands in the texts that use them."""
        return []

    def uses(self, term: str) -> Floats:
        """A unit vector for each of the passages most about a term."""
        return np.zeros((0, DIMENSIONS), np.float32)

    def capitalised_share(self, term: str) -> float:
        """The share of the articles using a term that always capitalise it; 0.5 if none uses it."""
        return 0.5

    def titles_near(self, word: str) -> list[str]:
        """Prominent titles with a word that is a typo or two from this one."""
        return []

    def suggestions(self, prefix: str, limit: int) -> list[str]:
        """Titles that begin with a prefix, or have a word that does, the most prominent first."""
        return []

    def attestations(self, term: str) -> int:
        """How many articles use a term near their start."""
        return 0
