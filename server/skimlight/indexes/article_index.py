"""Finding articles with tantivy: by number, by name, by prefix, by near spelling and by phrase."""

import math
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from pathlib import Path

import tantivy
from tantivy import Occur, Query

from skimlight.document.article import Article, unqualified
from skimlight.errors import SkimlightError
from skimlight.languages.english.language import ENGLISH
from skimlight.runtime.idle_caches import idle_cache
from skimlight.text.language import Language

SEARCH_FOLDER = "articles"
_LOCK = ".tantivy-meta.lock"
_WORDS = "words"
# tantivy's stemmers. The list is fixed, since an index must be searched as it was built.
_STEMMERS = frozenset(
    {"arabic", "danish", "dutch", "english", "finnish", "french", "german", "greek", "hungarian", "italian"}
    | {"norwegian", "portuguese", "romanian", "russian", "spanish", "swedish", "tamil", "turkish"}
)
_SHORTEST_STEM, _FORMS_TRIED = 3, 200
_CHARACTERS = r"[\p{Latin}\p{Greek}\p{Cyrillic}\d]+|\w"


def _analyzer(language: Language) -> tantivy.TextAnalyzer:
    """Build the tokenizer. Unspaced text is indexed by character, so segmentation cannot hide a match."""
    tokenizer = tantivy.Tokenizer.simple() if language.spaced else tantivy.Tokenizer.regex(_CHARACTERS)
    # The length is in bytes.
    steps = [tantivy.Filter.remove_long(48 if language is ENGLISH else 96), tantivy.Filter.lowercase()]
    if language is ENGLISH:
        steps.append(tantivy.Filter.ascii_fold())
    if _is_stemmed(language):
        steps.append(tantivy.Filter.stemmer(language.stemmer))
    return reduce(tantivy.TextAnalyzerBuilder.filter, steps, tantivy.TextAnalyzerBuilder(tokenizer)).build()


def _is_stemmed(language: Language) -> bool:
    return language.stemmer in _STEMMERS


def _searchable(text: str, language: Language) -> str:
    """Normalise text for search. tantivy folds English accents, but not stress marks or script variants."""
    return _encodable(text) if language is ENGLISH else language.plain(_encodable(text))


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
    return builder.build()


def _utf8_path(folder: Path) -> str:
    """Return the index's path as UTF-8, which tantivy expects in any locale."""
    return os.fsencode(folder / SEARCH_FOLDER).decode()


@contextmanager
def _lockable(folder: Path) -> Iterator[Path]:
    """Yield a folder where tantivy can write its lock: for a read-only index, a temporary one of symlinks."""
    if _can_lock(folder / SEARCH_FOLDER) or not (folder / SEARCH_FOLDER).is_dir():
        yield folder
        return
    try:
        with tempfile.TemporaryDirectory(prefix="skimlight-", ignore_cleanup_errors=True) as name:
            (links := Path(name, SEARCH_FOLDER)).mkdir()
            for file in (folder / SEARCH_FOLDER).iterdir():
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


def typed_form(name: str, language: Language = ENGLISH) -> str:
    """Normalise a title for prefix search: plain lower case, with single spaces."""
    return " ".join(language.plain(_encodable(name)).lower().replace("_", " ").split())


def _encodable(text: str) -> str:
    """Replace lone surrogates, which JSON allows and tantivy does not."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


class ArticleIndexWriter:
    def __init__(self, folder: Path, language: Language) -> None:
        self._language = language
        (folder / SEARCH_FOLDER).mkdir()
        index = tantivy.Index(_schema(), _utf8_path(folder))
        index.register_tokenizer(_WORDS, _analyzer(language))
        self._writer = index.writer(heap_size=200_000_000, num_threads=1)

    def add(self, article: Article, number: int, first_passage: int) -> None:
        body = "\n".join(text for s in article.sections for text in (s.heading, *s.paragraphs))
        title, body = (_searchable(text, self._language) for text in (article.title, body))
        entry = tantivy.Document(exact=_encodable(article.title), title=title, body=body)
        entry.add_unsigned("number", number)
        entry.add_unsigned("first_passage", first_passage)
        entry.add_float("prominence", math.log1p(len(body)) + math.log1p(len(article.aliases)))
        for name in (article.title, *article.aliases):
            entry.add_text("name", self._language.normal_form(unqualified(_encodable(name))))
            entry.add_text("typed", typed_form(name, self._language))
        self._writer.add_document(entry)

    def finish(self) -> None:
        self._writer.commit()
        self._writer.wait_merging_threads()


def _opened(folder: Path, language: Language) -> tuple[tantivy.Schema, tantivy.Searcher]:
    with _lockable(folder) as place:
        index = tantivy.Index.open(_utf8_path(place))
        index.register_tokenizer(_WORDS, _analyzer(language))
        # A finished index never changes, so no thread need watch it.
        index.config_reader("manual")
        return index.schema, index.searcher()


def is_searchable(folder: Path) -> bool:
    """Whether the installed tantivy can read an index's search files. It reads only a few formats back."""
    try:
        with _lockable(folder) as place:
            return tantivy.Index.is_compatible(_utf8_path(place))
    except ValueError:
        return False


class ArticleIndex:
    """Queries are built by the methods that return one, and run by `count` and `entries`."""

    def __init__(self, folder: Path, language: Language) -> None:
        self._language = language
        # Closing it is the only way to make tantivy give back the pages that it has mapped.
        self._open = idle_cache(partial(_opened, folder, language))
        self._schema = self._open()[0]

    @property
    def _searcher(self) -> tantivy.Searcher:
        return self._open()[1]

    def term(self, field: str, value: str | int) -> Query:
        return Query.term_query(self._schema, field, _encodable(value) if isinstance(value, str) else value)

    def phrase(self, field: str, text: str) -> Query:
        words = _analyzer(self._language).analyze(_searchable(text, self._language))
        if words and self._language.stemmer and not _is_stemmed(self._language):
            return self._inflected(field, words)
        if len(words) > 1:
            return Query.phrase_query(self._schema, field, list(words))
        return self.term(field, words[0]) if words else Query.empty_query()

    def _inflected(self, field: str, words: list[str]) -> Query:
        """Match any indexed inflection of each word, for languages that tantivy cannot stem."""
        forms = [self._forms(field, word) for word in words]
        if len(forms) == 1:
            return all_of([], [self.term(field, form) for form in forms[0]])
        return Query.regex_phrase_query(self._schema, field, ["|".join(own) for own in forms])

    def _forms(self, field: str, word: str) -> list[str]:
        """Find the indexed words that have the same normal form as `word`."""
        normal = self._language.normal_form(word)
        stem = word[: len(normal)]
        alike = (
            self._searcher.terms_with_prefix(field, stem, limit=_FORMS_TRIED)
            if stem[_SHORTEST_STEM - 1 :]
            else []
        )
        return [
            word,
            *(form for form, _ in alike if form != word and self._language.normal_form(form) == normal),
        ]

    def near(self, field: str, text: str, distance: int, prefix: bool = False) -> Query:
        return Query.fuzzy_term_query(self._schema, field, _encodable(text), distance, prefix=prefix)

    def near_word(self, field: str, word: str, distance: int) -> Query:
        """Match the words of a text field that are within some typos of this one's stem."""
        stems = _analyzer(self._language).analyze(_searchable(word, self._language))
        return self.near(field, stems[0], distance) if stems else Query.empty_query()

    def words_beginning(self, field: str, text: str) -> Query:
        """Match all of a text's words in any order, though the last may be unfinished."""
        *whole, last = _analyzer(self._language).analyze(_searchable(text, self._language)) or [""]
        words = [*(self.term(field, word) for word in whole), self.near(field, last, 0, prefix=True)]
        return all_of(words) if last else Query.empty_query()

    def like(self, field: str, pattern: str) -> Query:
        return Query.regex_query(self._schema, field, pattern)

    def count(self, query: Query) -> int:
        return int(self._searcher.search(query, 1).count)  # type: ignore[attr-defined]

    def entries(self, query: Query, limit: int, by_prominence: bool = False) -> list[tantivy.Document]:
        order = "prominence" if by_prominence else None
        hits = self._searcher.search(query, limit, count=False, order_by_field=order).hits
        return [self._searcher.doc(address) for _, address in hits]


def all_of(
    required: Sequence[Query], preferred: Sequence[Query] = (), refused: Sequence[Query] = ()
) -> Query:
    clauses = ((Occur.Must, required), (Occur.Should, preferred), (Occur.MustNot, refused))
    return Query.boolean_query([(occur, query) for occur, queries in clauses for query in queries])
