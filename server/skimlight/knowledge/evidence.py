"""The interface that ranking depends on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from skimlight.arrays import Floats, Ints, Keys, Records
from skimlight.document.limits import DEFAULT_K
from skimlight.indexes.usage import USAGE, ContextRows
from skimlight.knowledge.source import Source
from skimlight.models.encoder import DIMENSIONS


@dataclass(frozen=True, slots=True)
class Context:
    """A passage about a term: one member of its featured context set."""

    title: str
    url: str
    text: str


class PhraseEvidence(Source):
    """Statistics and contexts of phrases, which are given as text or, in bulk, by `Language.phrase_key`."""

    shortlist = 0
    """How many of a page's best terms to pass to `consulting`."""

    @property
    def revision(self) -> int:
        """Changes whenever the answers may have changed, so that cached rankings are dropped."""
        return 0

    def consulting(self, terms: Sequence[str]) -> Self:
        """A view with live results for these terms, if the source has any to add."""
        return self

    def usage(self, keys: Keys) -> Records:
        return np.zeros(len(keys), USAGE)

    def context_rows(self, keys: Keys, k: int = DEFAULT_K) -> ContextRows:
        """Each phrase's featured contexts, at most one an article, as rows for the next three methods."""
        return ContextRows(np.zeros(len(keys) + 1, np.int64), np.zeros(0, np.int64))

    def context_vectors(self, rows: Ints) -> Floats:
        """Unit vectors."""
        return np.zeros((len(rows), DIMENSIONS), np.float32)

    def context_texts(self, rows: Ints) -> list[str]:
        return []

    def contexts(self, term: str, k: int = DEFAULT_K) -> list[Context]:
        """One term's featured contexts, best first, with their sources."""
        return []
