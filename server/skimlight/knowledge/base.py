"""The KnowledgeBase interface. The base class itself knows nothing: it is the state before any index."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, Ints, Keys, Records
from skimlight.document import Json, Notice, Section
from skimlight.text.pieces import DIMENSIONS

DEFAULT_K = 20
MAX_K = 50

# How a phrase is used across the knowledge base. All are sums over articles.
USAGE = np.dtype(
    [
        ("articles", "<u4"),
        ("uses", "<u4"),
        ("squared_uses", "<u4"),
        ("capitalised", "<u4"),  # articles that never write it in lower case
        ("free_standing", "<u4"),  # articles where it stands between stop words or punctuation
        ("titles", "<u4"),  # articles that it names, as title or alias, with or without a "(qualifier)"
    ]
)

NO_INDEX = Notice(
    "no-index", "No Wikipedia index is in use, so results are rougher. Run `skimlight kb get` to add one."
)
_QUALIFIER = re.compile(r" \([^()]*\)$")


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    sections: tuple[Section, ...]
    url: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.title, *self.aliases)

    @property
    def paragraphs(self) -> list[str]:
        return [paragraph for section in self.sections for paragraph in section.paragraphs]


@dataclass(frozen=True, slots=True)
class Context:
    """A passage about a term: one member of its featured context set."""

    title: str
    url: str
    text: str


@dataclass(frozen=True, eq=False)
class ContextRows:
    """Several terms' featured contexts, best first: term i has rows[offsets[i] : offsets[i + 1]]."""

    offsets: Ints
    rows: Ints


@dataclass(frozen=True, slots=True)
class Survey:
    """What a wiki has for a term that a reader looks up. The articles hold only their leads."""

    senses: list[Article]
    close: list[Article]
    """Named by the wiki's own correction of the spelling."""
    mentioning: list[Article]
    notices: tuple[Notice, ...]


def unqualified(title: str) -> str:
    """'Mercury (planet)' gives 'Mercury'."""
    return _QUALIFIER.sub("", title)


def qualifier(title: str) -> str:
    """'Mercury (planet)' gives 'planet'."""
    return title[len(unqualified(title)) + 2 : -1]


class KnowledgeBase:
    """Phrases are named by text, or in bulk by `phrase_key`."""

    size = 0
    """The number of articles."""

    shortlist = 0
    """How many of a page's best terms `consulting` wants to hear of."""

    @property
    def revision(self) -> int:
        """Changes whenever the answers may have changed, so that cached rankings are dropped."""
        return 0

    def describe(self) -> Json:
        return {"kind": "vectors", "name": "bundled vectors", "articles": 0, "live": False}

    def notices(self) -> tuple[Notice, ...]:
        return () if self.size else (NO_INDEX,)

    def local(self) -> "KnowledgeBase":
        """The part that sends nothing and stores nothing."""
        return self

    def without(self, title: str) -> "KnowledgeBase":
        """A view whose every answer leaves out one article: a page must not match its own copy."""
        return self

    def consulting(self, terms: Sequence[str]) -> "KnowledgeBase":
        """A view that may know more about these terms. It lets a slow source serve a shortlist."""
        return self

    def usage(self, keys: Keys) -> Records:
        return np.zeros(len(keys), USAGE)

    def context_rows(self, keys: Keys, k: int = DEFAULT_K) -> ContextRows:
        """Each phrase's featured contexts, at most one an article, as rows for the next three methods."""
        return ContextRows(np.zeros(len(keys) + 1, np.int64), np.zeros(0, np.int64))

    def context_vectors(self, rows: Ints) -> Floats:
        """Unit vectors."""
        return np.zeros((len(rows), DIMENSIONS), np.float32)

    def context_sources(self, rows: Ints) -> Ints:
        """A number for each context's article."""
        return rows

    def context_texts(self, rows: Ints) -> list[str]:
        return []

    def contexts(self, term: str, k: int = DEFAULT_K) -> list[Context]:
        """One term's featured contexts, best first, with their sources."""
        return []

    def count(self, *phrases: str) -> int:
        """The number of articles that hold all of these phrases."""
        return 0

    def containing(self, phrase: str, limit: int) -> list[Article]:
        """The articles most about a phrase, among those that hold it."""
        return []

    def article(self, title: str) -> Article | None:
        """The whole article with this title or alias."""
        return None

    def senses(self, term: str) -> list[Article]:
        """The articles that a term names, whatever its case or number, with or without a "(qualifier)"."""
        return []

    def near_titles(self, term: str, limit: int) -> list[Article]:
        """The articles whose name is a typo or two away, the nearest first."""
        return []

    def suggestions(self, prefix: str, limit: int) -> list[str]:
        """Titles that begin so, the most prominent first."""
        return []
