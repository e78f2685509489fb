"""Import JSON Lines: a title with `sections`, `paragraphs` or `text`, and optionally `url` and `aliases`."""

import io
import json
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager

from msgspec import Struct

from skimlight.document import Json
from skimlight.document.article import Article
from skimlight.document.fields import checked
from skimlight.document.json_form import load_object, parse_document
from skimlight.document.links import page_url
from skimlight.errors import SkimlightError, invalid
from skimlight.indexes.dumps.dump import Dump, is_web_address, language_of_wiki, unpacked, wikipedia_pages
from skimlight.indexes.dumps.plain_text import sections_of_text
from skimlight.text.language import Language

_LONGEST_LINE = 2**25


class _ArticleRecord(Struct, frozen=True):
    title: str = ""
    text: str = ""
    url: str = ""
    aliases: tuple[str, ...] = ()


class JsonLinesDump(Dump):
    def declared_language(self) -> str | None:
        with closing(self._lines()) as lines:
            for number, line in lines:
                with self._explained(number):
                    return language_of_record(_record(line))
        return None

    def articles(self) -> Iterator[Article]:
        for number, line in self._lines():
            with self._explained(number):
                article = article_from(_record(line), self.language)
            yield article

    def _lines(self) -> Generator[tuple[int, str], None, None]:
        with unpacked(self.path) as (content, position):
            encoding = json.detect_encoding(content.peek(4)[:4])
            # Undecodable bytes are let through, so that the error can name their line.
            errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
            with io.TextIOWrapper(content, encoding, errors) as text:
                for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
                    self.position = position()
                    # Files joined end to end each bring their byte order mark.
                    if line.lstrip("\ufeff").strip():
                        yield number, line

    @contextmanager
    def _explained(self, number: int) -> Iterator[None]:
        try:
            yield
        except SkimlightError as error:
            raise SkimlightError("damaged-dump", f"{self.label}, line {number:,}: {error}") from None


def _record(line: str) -> Json:
    if len(line) == _LONGEST_LINE:
        raise invalid("The line is over 32 million characters long. Put one article on each line.")
    _require_unicode(line)
    return load_object(line.lstrip("\ufeff").strip())


def _require_unicode(line: str) -> None:
    try:
        line.encode()
    except UnicodeEncodeError:
        raise invalid("This is not UTF-8 text. Save the file as UTF-8.") from None


def language_of_record(record: Json) -> str | None:
    language = record.get("language")
    return language if language and isinstance(language, str) else language_of_wiki(str(record.get("url")))


def article_from(record: Json, language: Language) -> Article:
    has_sections = record.get("sections") is not None or record.get("paragraphs") is not None
    unused = {"text": None} if has_sections else {}
    fields = checked(record | unused | {"aliases": record.get("aliases") or None}, _ArticleRecord)
    title = " ".join(fields.title.split())
    if not title:
        raise invalid('An article needs a title, as in {"title": "Glacier", "text": "A glacier is ice."}.')
    if has_sections:
        sections = parse_document(record).sections
    elif "text" in record:
        sections = sections_of_text(fields.text, title, language.wiki)
    else:
        raise invalid('An article needs "text", "paragraphs" or "sections".')
    aliases = tuple(filter(None, map(str.strip, fields.aliases)))
    return Article(title, sections, _url(fields.url.strip(), record.get("source"), title, language), aliases)


def _url(url: str, source: object, title: str, language: Language) -> str:
    if url and not is_web_address(url):
        raise invalid("url must begin with https:// or http://.")
    wiki = "simple" if isinstance(source, str) and source.startswith("simplewiki") else language.code
    return url or page_url(wikipedia_pages(wiki), title)
