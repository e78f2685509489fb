"""Whole articles in tantivy: by number, by name, by prefix, by near spelling and by phrase."""

import json
import math
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import tantivy
from tantivy import Occur, Query

from skimlight.document import Section
from skimlight.document.article import Article, unqualified
from skimlight.errors import SkimlightError
from skimlight.text.language import Language
from skimlight.text.spelling import unaccented

_FOLDER = "articles"
_LOCK = ".tantivy-meta.lock"
_WORDS = "words"


def _analyzer(language: Language) -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    for step in (tantivy.Filter.remove_long(48), tantivy.Filter.lowercase(), tantivy.Filter.ascii_fold()):
        builder = builder.filter(step)
    return builder.filter(tantivy.Filter.stemmer(language.stemmer)).build()


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_unsigned_field("number", stored=True, indexed=True)
    builder.add_unsigned_field("first_passage", stored=True)
    builder.add_float_field("prominence", fast=True)
    builder.add_text_field("exact", stored=True, tokenizer_name="raw", index_option="basic")
    # Titles and aliases: in normal form without qualifiers, and as typed but in lower case.
    for field in ("name", "typed"):
        builder.add_text_field(field, tokenizer_name="raw", index_option="basic")
    for field in ("title", "body"):
        builder.add_text_field(field, tokenizer_name=_WORDS)
    builder.add_bytes_field("record", stored=True, indexed=False)
    return builder.build()


def _place(folder: Path) -> str:
    """tantivy takes a path as UTF-8, whatever the locale."""
    return os.fsencode(folder / _FOLDER).decode()


@contextmanager
def _lockable(folder: Path) -> Iterator[Path]:
    """tantivy writes a lock even to read. Links in a temporary folder do until it has mapped the files."""
    if _can_lock(folder / _FOLDER) or not (folder / _FOLDER).is_dir():
        yield folder
        return
    try:
        with tempfile.TemporaryDirectory(prefix="skimlight-", ignore_cleanup_errors=True) as name:
            (links := Path(name, _FOLDER)).mkdir()
            for file in (folder / _FOLDER).iterdir():
                if file.suffix != ".lock":
                    (links / file.name).symlink_to(file.absolute())
            yield links.parent
    except OSError:
        # Windows lets few users make links.
        raise SkimlightError("unreadable-index", "it is whole, but its folder is read-only") from None


def _can_lock(articles: Path) -> bool:
    try:
        os.close(os.open(articles / _LOCK, os.O_WRONLY | os.O_CREAT, 0o600))
    except OSError:
        return False
    return True


def typed_form(name: str) -> str:
    return " ".join(unaccented(_encodable(name)).lower().replace("_", " ").split())


def _encodable(text: str) -> str:
    """Half a surrogate pair is valid in JSON, but cannot be passed to tantivy."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


class ArticleIndexWriter:
    def __init__(self, folder: Path, language: Language) -> None:
        self._language = language
        (folder / _FOLDER).mkdir()
        index = tantivy.Index(_schema(), _place(folder))
        index.register_tokenizer(_WORDS, _analyzer(language))
        self._writer = index.writer(heap_size=200_000_000, num_threads=1)

    def add(self, article: Article, number: int, first_passage: int) -> None:
        body = _encodable("\n".join(text for s in article.sections for text in (s.heading, *s.paragraphs)))
        sections = [(s.paragraphs, s.heading, s.level) for s in article.sections]
        entry = tantivy.Document(exact=_encodable(article.title), title=_encodable(article.title), body=body)
        entry.add_unsigned("number", number)
        entry.add_unsigned("first_passage", first_passage)
        entry.add_float("prominence", math.log1p(len(body)) + math.log1p(len(article.aliases)))
        entry.add_bytes(
            "record", json.dumps([article.title, article.url, article.aliases, sections]).encode()
        )
        for name in (article.title, *article.aliases):
            entry.add_text("name", self._language.normal_form(unqualified(_encodable(name))))
            entry.add_text("typed", typed_form(name))
        self._writer.add_document(entry)

    def finish(self) -> None:
        self._writer.commit()
        self._writer.wait_merging_threads()


class ArticleIndex:
    """Queries are built by the methods that return one, and run by `count`, `entries` and `articles`."""

    def __init__(self, folder: Path, language: Language) -> None:
        self._language = language
        with _lockable(folder) as place:
            index = tantivy.Index.open(_place(place))
            index.register_tokenizer(_WORDS, _analyzer(language))
            # A finished index never changes, so no thread need watch it.
            index.config_reader("manual")
            self._schema, self._searcher = index.schema, index.searcher()

    def term(self, field: str, value: str | int) -> Query:
        return Query.term_query(self._schema, field, _encodable(value) if isinstance(value, str) else value)

    def phrase(self, field: str, text: str) -> Query:
        words = _analyzer(self._language).analyze(_encodable(text))
        if len(words) > 1:
            return Query.phrase_query(self._schema, field, list(words))
        return self.term(field, words[0]) if words else Query.empty_query()

    def near(self, field: str, text: str, distance: int, prefix: bool = False) -> Query:
        return Query.fuzzy_term_query(self._schema, field, _encodable(text), distance, prefix=prefix)

    def like(self, field: str, pattern: str) -> Query:
        return Query.regex_query(self._schema, field, pattern)

    def count(self, query: Query) -> int:
        return int(self._searcher.search(query, 1).count)  # type: ignore[attr-defined]

    def entries(self, query: Query, limit: int, by_prominence: bool = False) -> list[tantivy.Document]:
        order = "prominence" if by_prominence else None
        hits = self._searcher.search(query, limit, count=False, order_by_field=order).hits
        return [self._searcher.doc(address) for _, address in hits]

    def articles(self, query: Query, limit: int, by_prominence: bool = False) -> list[Article]:
        return [article_of(entry) for entry in self.entries(query, limit, by_prominence)]


def article_of(entry: tantivy.Document) -> Article:
    title, url, aliases, sections = json.loads(entry["record"][0])
    return Article(
        title, tuple(Section(tuple(p), heading, level) for p, heading, level in sections), url, tuple(aliases)
    )


def all_of(
    required: Sequence[Query], preferred: Sequence[Query] = (), refused: Sequence[Query] = ()
) -> Query:
    clauses = ((Occur.Must, required), (Occur.Should, preferred), (Occur.MustNot, refused))
    return Query.boolean_query([(occur, query) for occur, queries in clauses for query in queries])
