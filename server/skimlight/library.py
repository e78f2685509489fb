"""The jobs as plain functions. With no `knowledge`, they use the index that the commands use."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from skimlight.book.entries import BookIndex, book_index
from skimlight.document import Document, Json, limits
from skimlight.document.fields import checked
from skimlight.document.json_form import checked_document, parse_document
from skimlight.document.limits import DEFAULT_K
from skimlight.document.options import (
    IndexOptions,
    LookupQuery,
    NamedTerm,
    Prefix,
    Question,
    SectionOptions,
    TermInContext,
    TermOptions,
)
from skimlight.errors import invalid
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.store import open_knowledge
from skimlight.languages.identification import language_of_document
from skimlight.languages.registry import NAMES, language_of
from skimlight.lookup.results import Results, results_for
from skimlight.outline.summaries import Summaries, summaries
from skimlight.questions.answers import Answers, answers_to
from skimlight.readers.files import open_file, read_document
from skimlight.runtime.threads import one_blas_thread
from skimlight.terms.explanation import Explanation, explanation_of
from skimlight.terms.key_terms import KeyTerms, key_terms
from skimlight.terms.uses import Uses, uses_of
from skimlight.text.analysis import analyse

Options = TypeVar("Options")

_SUGGESTIONS = 8
_BLANK_LINE = re.compile(r"\r?\n[ \t\r]*\n")


def _options(declared: type[Options], **given: object) -> Options:
    return checked(given, declared)


def _as_document(source: Document | Json | str) -> Document:
    if isinstance(source, str):
        return parse_document({"paragraphs": _BLANK_LINE.split(source)})
    if isinstance(source, dict):
        return parse_document(source)
    if not isinstance(source, Document):
        raise invalid(
            f"Expected a Document, a dict or a string, not a {type(source).__name__}. "
            "For a file, pass skimlight.read_file(path)."
        )
    return checked_document(source)


def _in_language(code: str, knowledge: KnowledgeBase | None) -> KnowledgeBase:
    """A region, as in "pt-BR", makes no difference."""
    bare = re.split("[-_]", code.strip().lower())[0] or "en"
    if bare not in NAMES:
        raise invalid(f"language must be one of: {', '.join(NAMES)}.")
    return (knowledge or open_knowledge()).for_language(language_of(bare))


def _with_knowledge(
    source: Document | Json | str, knowledge: KnowledgeBase | None
) -> tuple[Document, KnowledgeBase]:
    """The document, and what is known in its language."""
    document = _as_document(source)
    return document, (knowledge or open_knowledge()).for_language(language_of_document(document))


def read_file(path: str | os.PathLike[str]) -> Document:
    """A PDF, EPUB, HTML, Markdown, text or JSON file as a Document, with its headings and pages."""
    with open_file(Path(path)) as stream:
        return read_document(stream, os.fspath(path))


@one_blas_thread()
def find_terms(
    document: Document | Json | str,
    *,
    top: int = 15,
    method: str = "default",
    relatedness: str = "vectors",
    k: int = DEFAULT_K,
    ngrams: bool = False,
    literal: bool = False,
    explain: bool = False,
    knowledge: KnowledgeBase | None = None,
) -> KeyTerms:
    """The key terms of a Document, its JSON form, or text with blank lines between paragraphs."""
    options = _options(
        TermOptions,
        top=top,
        method=method,
        relatedness=relatedness,
        k=k,
        ngrams=bool(ngrams),
        literal=bool(literal),
        explain=bool(explain),
    )
    return key_terms(*_with_knowledge(document, knowledge), options)


@one_blas_thread()
def find_uses(document: Document | Json | str, term: str) -> Uses:
    """Where a document's paragraphs use a term, in any number or case, and the term's key."""
    term, read = _options(NamedTerm, term=term).term, _as_document(document)
    return uses_of(term, analyse(read, language_of_document(read)))


@one_blas_thread()
def ask(document: Document | Json | str, question: str, *, top: int = 3) -> Answers:
    """The document's own passages that best answer a question, or that best explain a bare term."""
    asked = _options(Question, question=question, top=top)
    return answers_to(asked.question, _as_document(document), asked.top)


@one_blas_thread()
def summarise_sections(
    document: Document | Json | str,
    *,
    top: int = 5,
    method: str = "default",
    only: Iterable[int] | None = None,
    measures: bool = True,
    knowledge: KnowledgeBase | None = None,
) -> Summaries:
    """Each section's phrases and key sentence."""
    options = _options(
        SectionOptions,
        top=top,
        method=method,
        only=None if only is None else tuple(only),
        measures=bool(measures),
    )
    return summaries(*_with_knowledge(document, knowledge), options)


@one_blas_thread()
def make_index(
    book: Document | Json | str,
    *,
    entries: int | None = None,
    method: str = "default",
    knowledge: KnowledgeBase | None = None,
    report: Callable[[str], None] = lambda _step: None,
) -> BookIndex:
    """A back-of-the-book index, best entry first. Its default size follows the book's length."""
    options = _options(IndexOptions, entries=entries, method=method)
    return book_index(*_with_knowledge(book, knowledge), options, report)


@one_blas_thread()
def look_up(
    term: str,
    *,
    context: str = "",
    exclude: str = "",
    live: bool = False,
    private: bool = False,
    subject: str = "",
    terms: Sequence[str] = (),
    link: str = "",
    language: str = "en",
    knowledge: KnowledgeBase | None = None,
) -> Results:
    """A term's articles and dictionary senses, best first. Wikipedia is asked only if `live` is true."""
    page = {"exclude": exclude, "subject": subject, "terms": terms, "link": link, "language": language}
    query = _options(LookupQuery, term=term, context=context, live=bool(live), private=bool(private), **page)
    return results_for(query, _in_language(query.language, knowledge).local())


def suggest_titles(
    prefix: str, *, language: str = "en", knowledge: KnowledgeBase | None = None
) -> tuple[str, ...]:
    """Local titles that begin so, the most prominent first."""
    query = _options(Prefix, prefix=prefix, language=language)
    prefix, knowledge = query.prefix[: limits.MAX_TERM_CHARACTERS], _in_language(query.language, knowledge)
    return tuple(knowledge.suggestions(prefix, _SUGGESTIONS) if prefix.strip() else ())


@one_blas_thread()
def explain_term(
    term: str,
    *,
    context: str = "",
    exclude: str = "",
    language: str = "en",
    knowledge: KnowledgeBase | None = None,
) -> Explanation:
    """A term's CTI in a context, and the passages about the term that best match that context."""
    query = _options(TermInContext, term=term, context=context, exclude=exclude, language=language)
    elsewhere = _in_language(query.language, knowledge).without(query.exclude)
    return explanation_of(query.term, query.context[: limits.MAX_CONTEXT_CHARACTERS], elsewhere)
