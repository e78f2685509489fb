"""Add live search results for a page's best terms to the local knowledge.

Usage counts stay local: the fitted ranking reads them relative to the local index's size.
"""

import copy
from collections.abc import Callable, Sequence
from functools import partial
from typing import Self, TypeVar

import numpy as np

from skimlight.arrays import Floats, Ints, Keys, Records, offsets_of, ranges, unit
from skimlight.document import Notice
from skimlight.document.article import Article
from skimlight.document.limits import DEFAULT_K
from skimlight.indexes.article_index import typed_form
from skimlight.indexes.passages import TITLE_WEIGHT
from skimlight.indexes.usage import ContextRows
from skimlight.knowledge.base import Description, KnowledgeBase
from skimlight.knowledge.caches import cache_with_index
from skimlight.knowledge.evidence import Context
from skimlight.knowledge.live.fetchers import Fetcher, Question
from skimlight.knowledge.live.wikipedia import LiveWikipedia
from skimlight.text.language import Language
from skimlight.text.vectors import embed

Found = TypeVar("Found", Context, Article)

SHORTLIST = 24
# Live rows are numbered from here, far above any index's.
_FIRST_LIVE = 2**40


class LiveContexts:
    """Several terms' search snippets, numbered as rows, with their vectors."""

    def __init__(self, by_key: dict[int, list[Context]], language: Language) -> None:
        self.by_key = by_key
        self.all = [context for contexts in by_key.values() for context in contexts]
        starts = offsets_of(np.array([len(contexts) for contexts in by_key.values()], np.int64))
        self.first_row = dict(zip(by_key, starts.tolist(), strict=False))
        titles = [context.title for context in self.all]
        texts = [context.text for context in self.all]
        self.vectors = (
            unit(embed(texts, language) + TITLE_WEIGHT * embed(titles, language))
            if texts
            else np.zeros((0, 1))
        )


class WithLive(KnowledgeBase):
    """Local knowledge plus live results. Only the terms passed to `consulting` are ever sent to the wiki."""

    shortlist = SHORTLIST

    def __init__(self, base: KnowledgeBase, fetcher: Fetcher) -> None:
        self.size, self.language = base.size, base.language
        self._base, self._fetcher = base, fetcher
        self._own_title = ""
        self._consulted: dict[int, str] = {}
        self._live = LiveContexts({}, self.language)

    @property
    def revision(self) -> int:
        return self._base.revision + self._fetcher.revision

    def describe(self) -> Description:
        return self._base.describe() | {"live": True}

    def notices(self) -> tuple[Notice, ...]:
        return self._base.notices() + self._fetcher.notices

    def local(self) -> KnowledgeBase:
        return self._base

    def for_language(self, language: Language) -> KnowledgeBase:
        is_own = language is self.language
        return self if is_own else _with_live(self._base.for_language(language), self._fetcher)

    def without(self, title: str) -> Self:
        view = copy.copy(self)
        view._base, view._own_title = self._base.without(title), typed_form(title, self.language)
        return view

    def consulting(self, terms: Sequence[str]) -> Self:
        view = copy.copy(self)
        view._consulted = {self.language.phrase_key(term): term for term in terms}
        answers = self._ask([partial(LiveWikipedia.contexts, term=term) for term in view._consulted.values()])
        view._live = LiveContexts(
            {k: found for k, found in zip(view._consulted, answers, strict=True) if found}, self.language
        )
        return view

    def context_rows(self, keys: Keys, k: int = DEFAULT_K) -> ContextRows:
        local = self._base.context_rows(keys, k)
        starts, counts = local.offsets[:-1].copy(), np.diff(local.offsets)
        for place in np.flatnonzero(np.isin(keys, np.array(list(self._live.by_key), np.uint64))).tolist():
            key = int(keys[place])
            starts[place] = len(local.rows) + self._live.first_row[key]
            counts[place] = min(len(self._live.by_key[key]), k)
        rows = np.concatenate([local.rows, _FIRST_LIVE + np.arange(len(self._live.all))])
        return ContextRows(offsets_of(counts), rows[ranges(starts, counts)])

    def context_vectors(self, rows: Ints) -> Floats:
        return _interleaved(rows, self._base.context_vectors(rows[rows < _FIRST_LIVE]), self._live.vectors)

    def context_texts(self, rows: Ints) -> list[str]:
        local = iter(self._base.context_texts(rows[rows < _FIRST_LIVE]))
        return [
            next(local) if r < _FIRST_LIVE else self._live.all[r - _FIRST_LIVE].text for r in rows.tolist()
        ]

    def contexts(self, term: str, k: int = DEFAULT_K) -> list[Context]:
        return self._live.by_key.get(self.language.phrase_key(term), [])[:k] or self._base.contexts(term, k)

    def containing(self, phrase: str, limit: int) -> list[Article]:
        local, term = (
            self._base.containing(phrase, limit),
            self._consulted.get(self.language.phrase_key(phrase)),
        )
        if term is None:
            return local
        [live] = self._ask([partial(LiveWikipedia.containing, phrase=term, limit=DEFAULT_K)])
        # Where both have an article the local one wins, since it is whole.
        return list({article.title: article for article in (*live, *local)}.values())[:limit]

    def _ask(self, calls: list[Callable[[LiveWikipedia], list[Found]]]) -> list[list[Found]]:
        """Put questions to the wiki, and drop the page's own article here, so its title is never passed on.

        A call may be queued for minutes, so it must not hold `self`, which keeps an index open.
        """
        answers = self._fetcher.answers([Question(self.language.code, call) for call in calls])
        return [
            [one for one in answer or () if typed_form(one.title, self.language) != self._own_title]
            for answer in answers
        ]

    def usage(self, keys: Keys) -> Records:
        return self._base.usage(keys)

    def count(self, *phrases: str) -> int:
        return self._base.count(*phrases)

    def article(self, title: str) -> Article | None:
        return self._base.article(title)

    def suggestions(self, prefix: str, limit: int) -> list[str]:
        return self._base.suggestions(prefix, limit)


@cache_with_index(16)
def _with_live(base: KnowledgeBase, fetcher: Fetcher) -> WithLive:
    """A shared `WithLive` for each base, since the page cache is keyed by the knowledge object."""
    return WithLive(base, fetcher)


def _interleaved(rows: Ints, local_values: np.ndarray, live_values: np.ndarray) -> np.ndarray:
    """Merge values in the order of `rows`, from those of its local rows and those of every live row."""
    is_live = rows >= _FIRST_LIVE
    values = np.empty((len(rows), *local_values.shape[1:]), local_values.dtype)
    values[~is_live], values[is_live] = local_values, live_values[rows[is_live] - _FIRST_LIVE]
    return values
