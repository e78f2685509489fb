"""Results in their JSON form, shared by the routes and by `--json`."""

from collections.abc import Iterable
from dataclasses import asdict

from skimlight.book.indexing import BookIndex
from skimlight.document import Document, Json, Notice, Span
from skimlight.sections.summarising import Summaries
from skimlight.terms.finding import KeyTerms, Term, Use


def _span(span: Span, document: Document) -> Json:
    record = {"section": span.section, "paragraph": span.paragraph, "start": span.start, "end": span.end}
    page = document.page_at(span.section, span.paragraph, span.start)
    return record if page is None else record | {"page": page}


def _optional_span(span: Span | None, document: Document) -> Json | None:
    return None if span is None else _span(span, document)


def _uses(uses: Iterable[Use], document: Document) -> list[Json]:
    return [_span(use.span, document) | {"score": use.score} for use in uses]


def envelope(document: Document, notices: Iterable[Notice], **fields: object) -> Json:
    echoed = {} if document.id is None else {"id": document.id}
    return {**echoed, **fields, "notices": [asdict(notice) for notice in notices]}


def _term(term: Term, document: Document) -> Json:
    return {
        "text": term.text,
        "key": term.key,
        "score": term.score,
        "cti": term.cti,
        "spans": _uses(term.spans, document),
        "alias": term.alias,
        "alias_spans": _uses(term.alias_spans, document),
        "definition": _optional_span(term.definition, document),
        "passages": [asdict(passage) for passage in term.passages],
    }


def terms_json(found: KeyTerms, document: Document) -> Json:
    highlights = [
        _span(mark.span, document)
        | {
            "text": mark.text,
            "score": mark.score,
            "term": mark.term,
            "key": mark.key,
            "definition": _optional_span(mark.definition, document),
        }
        for mark in found.highlights
    ]
    return envelope(
        document, found.notices, terms=[_term(t, document) for t in found.terms], highlights=highlights
    )


def sections_json(found: Summaries, document: Document) -> Json:
    sections = [
        {
            "heading": section.heading,
            "level": section.level,
            "words": section.words,
            "phrases": [
                {
                    "text": p.text,
                    "score": p.score,
                    "spans": [_span(s, document) for s in p.spans],
                    "measures": p.measures,
                }
                for p in section.phrases
            ],
            "sentence": _optional_span(section.sentence, document),
        }
        for section in found.sections
    ]
    return envelope(document, found.notices, sections=sections)


def index_json(found: BookIndex, book: Document) -> Json:
    entries = [
        {
            "text": entry.text,
            "score": entry.score,
            "locators": [
                _span(span, book) | {"heading": book.sections[span.section].heading}
                for span in entry.locators
            ],
        }
        for entry in found.entries
    ]
    return envelope(book, found.notices, entries=entries)
