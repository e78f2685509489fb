"""The jobs as plain functions. With no `knowledge`, they use the index that the commands use."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from skimlight.book.indexing import BookIndex, IndexOptions, book_index
from skimlight.document import Document, Json, Section
from skimlight.document_json import document_json, invalid, parse_document
from skimlight.knowledge.base import DEFAULT_K, KnowledgeBase
from skimlight.knowledge.store import open_knowledge
from skimlight.lookup.finding import LookupQuery, Results, results_for
from skimlight.readers.files import open_file, read_document
from skimlight.sections.summarising import SectionOptions, Summaries, summaries
from skimlight.terms.finding import KeyTerms, TermOptions, key_terms

_BLANK_LINE = re.compile(r"\r?\n[ \t\r]*\n")


def _as_document(source: Document | Json | str) -> Document:
    """Every form gets the checks and limits of a request. A Document made of lists gets its tuples."""
    if isinstance(source, str):
        return parse_document({"paragraphs": _BLANK_LINE.split(source)})
    if isinstance(source, dict):
        return parse_document(source)
    if not isinstance(source, Document):
        raise invalid(
            f"Expected a Document, a dict or a string, not a {type(source).__name__}. "
            "For a file, pass skimlight.read_file(path)."
        )
    if any(not isinstance(s, Section) or isinstance(s.paragraphs, str) for s in source.sections):
        raise invalid('A Document holds Sections, each with a list of paragraphs: Section(["Some text."]).')
    return parse_document(document_json(source))


def read_file(path: str | os.PathLike[str]) -> Document:
    """A PDF, EPUB, HTML, Markdown, text or JSON file as a Document, with its headings and pages."""
    with open_file(Path(path)) as stream:
        return read_document(stream, os.fspath(path))


def find_terms(
    document: Document | Json | str,
    *,
    top: int = 15,
    method: str = "default",
    relatedness: str = "esa",
    k: int = DEFAULT_K,
    ngrams: bool = False,
    explain: bool = False,
    knowledge: KnowledgeBase | None = None,
) -> KeyTerms:
    """The key terms of a Document, its JSON form, or text with blank lines between paragraphs."""
    options = TermOptions(top, method, relatedness, k, ngrams, explain)
    return key_terms(_as_document(document), knowledge or open_knowledge(), options)


def summarise_sections(
    document: Document | Json | str,
    *,
    top: int = 5,
    method: str = "default",
    only: Iterable[int] | None = None,
    knowledge: KnowledgeBase | None = None,
) -> Summaries:
    """Each section's phrases and key sentence."""
    options = SectionOptions(top, method, None if only is None else tuple(only))
    return summaries(_as_document(document), knowledge or open_knowledge(), options)


def make_index(
    book: Document | Json | str,
    *,
    entries: int | None = None,
    method: str = "default",
    knowledge: KnowledgeBase | None = None,
) -> BookIndex:
    """A back-of-the-book index, best entry first. Its default size follows the book's length."""
    return book_index(_as_document(book), knowledge or open_knowledge(), IndexOptions(entries, method))


def look_up(
    term: str, *, context: str = "", live: bool = False, knowledge: KnowledgeBase | None = None
) -> Results:
    """The articles that a term may mean, best first. Wikipedia itself is asked only if `live` is true."""
    return results_for(LookupQuery(term, context, live), knowledge or open_knowledge())
