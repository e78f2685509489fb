"""One article a line: a title with `sections`, `paragraphs` or `text`, and optionally `url` and `aliases`."""

import io
import json
from collections.abc import Iterator

from skimlight.document import Json
from skimlight.document_json import invalid, load_object, parse_document, text_field
from skimlight.errors import SkimlightError
from skimlight.knowledge.base import Article
from skimlight.knowledge.importers.dump import Dump, is_web_address, page_url, unpacked, wikipedia_pages
from skimlight.knowledge.importers.plain_text import sections_of_text

_LONGEST_LINE = 2**25


class JsonLinesDump(Dump):
    def articles(self) -> Iterator[Article]:
        with unpacked(self.path) as (content, position):
            encoding = json.detect_encoding(content.peek(4)[:4])
            # Undecodable bytes are let through, so that the error can name their line.
            errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
            with io.TextIOWrapper(content, encoding, errors) as text:
                for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
                    self.position = position()
                    # Files joined end to end each bring their byte order mark.
                    if line.lstrip("\ufeff").strip():
                        yield self._article(line, number)

    def _article(self, line: str, number: int) -> Article:
        try:
            if len(line) == _LONGEST_LINE:
                raise invalid("The line is over 32 million characters long. Put one article on each line.")
            _require_unicode(line)
            return article_from(load_object(line.lstrip("\ufeff").strip()))
        except SkimlightError as error:
            raise SkimlightError("damaged-dump", f"{self.label}, line {number:,}: {error}") from None


def _require_unicode(line: str) -> None:
    try:
        line.encode()
    except UnicodeEncodeError:
        raise invalid("This is not UTF-8 text. Save the file as UTF-8.") from None


def article_from(record: Json) -> Article:
    title = " ".join(text_field(record, "title").split())
    if not title:
        raise invalid('An article needs a title, as in {"title": "Glacier", "text": "A glacier is ice."}.')
    if record.get("sections") is not None or record.get("paragraphs") is not None:
        sections = parse_document(record).sections
    elif "text" in record:
        sections = sections_of_text(text_field(record, "text"), title)
    else:
        raise invalid('An article needs "text", "paragraphs" or "sections".')
    return Article(title, sections, _url(record, title), _aliases(record))


def _url(record: Json, title: str) -> str:
    url = text_field(record, "url").strip()
    if url and not is_web_address(url):
        raise invalid("url must begin with https:// or http://.")
    source = record.get("source")
    wiki = "simple" if isinstance(source, str) and source.startswith("simplewiki") else "en"
    return url or page_url(wikipedia_pages(wiki), title)


def _aliases(record: Json) -> tuple[str, ...]:
    aliases = record.get("aliases") or []
    if not isinstance(aliases, list) or not all(isinstance(alias, str) for alias in aliases):
        raise invalid("aliases must be a list of strings.")
    return tuple(alias.strip() for alias in aliases if alias.strip())
