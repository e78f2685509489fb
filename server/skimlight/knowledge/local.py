"""The local index as a KnowledgeBase."""

import copy
from pathlib import Path
from typing import Self

import numpy as np
from tantivy import Query

from skimlight.arrays import Floats, Ints, Keys, Records
from skimlight.document.article import Article
from skimlight.document.limits import DEFAULT_K
from skimlight.indexes import format1
from skimlight.indexes.article_index import ArticleIndex, all_of, typed_form
from skimlight.indexes.manifest import read_manifest, require_current
from skimlight.indexes.passages import MENTION, digest
from skimlight.indexes.phrase_table import PhraseTable
from skimlight.indexes.text_store import TextStore
from skimlight.indexes.usage import ContextRows
from skimlight.indexes.usage_store import UsageStore
from skimlight.indexes.vector_store import VectorStore
from skimlight.knowledge.base import Description, KnowledgeBase
from skimlight.knowledge.evidence import Context
from skimlight.languages.registry import language_of
from skimlight.text.language import Language

_SHORTEST_MISSPELT, _LONGEST_MISSPELT = 5, 60
_NEAR_TITLES = 30
# The share of the articles using an acronym that must also have the title that it stands for.
_SPELT_OUT = 0.15
_OVERFETCH = 3
_MOST_TITLE_WORDS = 6


class LocalIndex(KnowledgeBase):
    def __init__(self, folder: Path, language: Language | None = None) -> None:
        """Open the index in a folder. Pass `language` only if the registry lacks the index's."""
        self.manifest = read_manifest(folder)
        require_current(self.manifest, language)
        self.size, self.language = self.manifest.articles, language or language_of(self.manifest.language)
        self._articles = ArticleIndex(folder, self.language)
        is_old = self.manifest.format == 1
        self._text = format1.TextStore(folder, self._articles) if is_old else TextStore(folder)
        self._vectors = format1.VectorStore(folder) if is_old else VectorStore(folder)
        usage = format1.UsageStore(folder) if is_old else UsageStore(folder)
        self._phrases = PhraseTable(folder, usage.__getitem__)
        self._own_article: list[Query] = []
        self._own_mentions = np.zeros(0, MENTION)
        self._own_passages = range(0)

    def describe(self) -> Description:
        return {"kind": "local", "name": self.manifest.name, "articles": self.size, "live": False}

    def without(self, title: str) -> Self:
        entries = self._articles.entries(self._titled(title), 1) if title else []
        if not entries:
            return self
        number, first = entries[0]["number"][0], entries[0]["first_passage"][0]
        own = digest([self._text.article(number)], self.language)
        view = copy.copy(self)
        view._own_article = [self._articles.term("number", number)]
        view._own_mentions = own.mentions
        view._own_passages = range(first, first + len(own.places[0]))
        return view

    def usage(self, keys: Keys) -> Records:
        return self._phrases.usage(keys, self._own_mentions)

    def context_rows(self, keys: Keys, k: int = DEFAULT_K) -> ContextRows:
        return self._phrases.contexts(keys, k, self._own_mentions, self._own_passages)

    def context_vectors(self, rows: Ints) -> Floats:
        return self._vectors[rows]

    def context_texts(self, rows: Ints) -> list[str]:
        return self._text.passages(rows)

    def contexts(self, term: str, k: int = DEFAULT_K) -> list[Context]:
        rows = self.context_rows(np.array([self.language.phrase_key(term)], np.uint64), k).rows
        articles = map(self._text.article, self._text.owners(rows).tolist())
        return [
            Context(a.title, a.url, text) for a, text in zip(articles, self.context_texts(rows), strict=True)
        ]

    def attestations(self, term: str) -> int:
        return int(self.usage(np.array([self.language.phrase_key(term)], np.uint64))["articles"][0])

    def count(self, *phrases: str) -> int:
        return self._articles.count(
            self._excluding_own([self._articles.phrase("body", phrase) for phrase in phrases])
        )

    def containing(self, phrase: str, limit: int) -> list[Article]:
        return self._search(self._excluding_own([self._articles.phrase("body", phrase)]), limit)

    def article(self, title: str) -> Article | None:
        return next(iter(self._search(self._excluding_own([self._titled(title)]), 1)), None)

    def senses(self, term: str) -> list[Article]:
        return self._search(
            self._excluding_own([self._articles.term("name", self.language.normal_form(term))]), 20, True
        )

    def is_name(self, term: str) -> bool:
        name = self._articles.term("name", self.language.normal_form(term))
        return bool(self._articles.count(self._excluding_own([name])))

    def titles_with(self, term: str, hints: list[str], limit: int) -> list[str]:
        suited = [self._articles.phrase("body", hint) for hint in hints]
        return self._titles(all_of([self._articles.phrase("title", term)], suited), limit, not hints)

    def introducing(self, term: str, limit: int) -> list[Article]:
        alike = [self._articles.phrase("title", word) for word in term.split()[:_MOST_TITLE_WORDS]]
        using = self._articles.phrase("body", term)
        # Two names of one thing often share a word, as "Second World War" and "World War II" do.
        akin = self._excluding_own([using, all_of([], alike)] if len(alike) > 1 else [using])
        return self.containing(term, limit) + self._search(akin, limit // 2, True)

    def with_initials(self, letters: str, limit: int) -> list[Article]:
        first, second = (
            letter if letter.isalnum() else "x" for letter in typed_form(letters, self.language).ljust(2)[:2]
        )
        titled = Query.const_score_query(self._articles.like("typed", f"{first}.*[ -]{second}.*"), 1)
        query = self._excluding_own([self._articles.phrase("body", letters), titled])
        return self._search(query, limit) + self._search(query, limit // 2, True)

    def abbreviated(self, letters: str) -> list[Article]:
        if not (letters.isascii() and letters.isalnum() and (users := self.count(letters))):
            return []
        words = (f"(?:{one}|{'i' * int(one)})" if one in "123" else f"{one}[^ ]*" for one in letters.lower())
        titles = self._titles(self._articles.like("typed", " ".join(words)), _OVERFETCH * 5, True)
        usual = (title for title in titles if self.count(letters, title) > _SPELT_OUT * users)
        return list(filter(None, map(self.article, usual)))

    def uses(self, term: str) -> Floats:
        return self.context_vectors(
            self.context_rows(np.array([self.language.phrase_key(term)], np.uint64)).rows
        )

    def capitalised_share(self, term: str) -> float:
        usage = self.usage(np.array([self.language.phrase_key(term)], np.uint64))[0]
        return (int(usage["capitalised"]) + 0.5) / (int(usage["articles"]) + 1)

    def titles_near(self, word: str) -> list[str]:
        queries = (self._articles.near_word("title", word[:_LONGEST_MISSPELT], typos) for typos in (1, 2))
        return [title for query in queries for title in self._titles(query, _NEAR_TITLES, True)]

    def suggestions(self, prefix: str, limit: int) -> list[str]:
        typed = typed_form(prefix, self.language)
        if not typed:
            return []
        beginning = self._articles.near("typed", typed, 0, prefix=True)
        titles = self._titles(beginning, _OVERFETCH * limit, True)
        titles += self._titles(self._articles.words_beginning("title", prefix), _OVERFETCH * limit, True)
        if not titles and _SHORTEST_MISSPELT <= len(typed) <= _LONGEST_MISSPELT:
            titles = self._titles(self._articles.near("typed", typed, 1, prefix=True), limit, True)
            titles += self._titles(self._articles.near_word("title", typed, 1), limit, True) * (
                " " not in typed
            )
        whole = self._titles(self._titled(prefix[:1].upper() + prefix[1:]), 1)

        def rank(title: str) -> tuple[bool, float]:
            # A title that matches only through an alias looks like a mistake, so it comes last.
            form = typed_form(title, self.language)
            uses = self.attestations(title) + 1
            return typed not in form, -uses * (_OVERFETCH if form.startswith(typed) else 1)

        articles = (
            title for title in dict.fromkeys(titles) if not self.language.wiki.other_namespace.match(title)
        )
        return list(dict.fromkeys(whole + sorted(articles, key=rank)))[:limit]

    def _search(self, query: Query, limit: int, by_prominence: bool = False) -> list[Article]:
        entries = self._articles.entries(query, limit, by_prominence)
        return [self._text.article(entry["number"][0]) for entry in entries]

    def _titles(self, query: Query, limit: int, by_prominence: bool = False) -> list[str]:
        entries = self._articles.entries(self._excluding_own([query]), limit, by_prominence)
        return [entry["exact"][0] for entry in entries]

    def _titled(self, title: str) -> Query:
        """A query for a title, which ranks the exact one above an alias or another case."""
        exact = Query.boost_query(self._articles.term("exact", title), 100)
        return all_of([self._articles.term("typed", typed_form(title, self.language))], [exact])

    def _excluding_own(self, required: list[Query]) -> Query:
        return all_of(required, refused=self._own_article)
