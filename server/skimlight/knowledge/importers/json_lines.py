"""One article a line: a document with a title, and optionally `url` and `aliases`."""

import lzma
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from skimlight.document import Json
from skimlight.document_json import load_object, parse_document, text_field
from skimlight.knowledge.base import Article


def read_json_lines(path: Path) -> Iterator[Article]:
    with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as lines:
        yield from (article_from(load_object(line)) for line in lines if line.strip())


def article_from(record: Json) -> Article:
    document = parse_document(record)
    wiki = "simple" if text_field(record, "source").startswith("simplewiki") else "en"
    page = quote(document.title.replace(" ", "_"), safe="(),:'/")
    url = text_field(record, "url") or f"https://{wiki}.wikipedia.org/wiki/{page}"
    return Article(document.title, document.sections, url, tuple(record.get("aliases", ())))
