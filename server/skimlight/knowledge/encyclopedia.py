"""The interface that lookup depends on."""

from dataclasses import dataclass

from skimlight.document import Notice
from skimlight.document.article import Article
from skimlight.knowledge.source import Source


@dataclass(frozen=True, slots=True)
class Survey:
    """What a wiki has for a term that a reader looks up. The articles hold only their leads."""

    senses: list[Article]
    close: list[Article]
    """Named by the wiki's own correction of the spelling."""
    mentioning: list[Article]
    notices: tuple[Notice, ...]


class Encyclopedia(Source):
    def senses(self, term: str) -> list[Article]:
        """The articles that a term names, whatever its case or number, with or without a "(qualifier)"."""
        return []

    def near_titles(self, term: str, limit: int) -> list[Article]:
        """The articles whose name is a typo or two away, the nearest first."""
        return []

    def suggestions(self, prefix: str, limit: int) -> list[str]:
        """Titles that begin so, the most prominent first."""
        return []

    def attestations(self, term: str) -> int:
        """How many articles use a term near their start."""
        return 0
