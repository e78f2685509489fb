"""Convert Documents to and from JSON."""

import json
from dataclasses import asdict, replace
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import astuple

from skimlight.document import (
    Document,
    Emphasis,
    EmphasisKind,
    Json,
    PageStart,
    Section,
    limits,
    page_position,
)
from skimlight.document.fields import EXAMPLE, about, between, checked
from skimlight.errors import invalid

# Data frames write whole numbers as 2.0.
_Level = Annotated[
    float, Meta(ge=1, le=limits.MAX_LEVEL, multiple_of=1, description="The lead is 1, an h2 is 2.")
]
_Place = Annotated[int, between(0, 2**31)]


class SectionRecord(Struct, frozen=True):
    paragraphs: tuple[str, ...] = ()
    heading: str | None = None
    level: _Level | None = None
    kind: Annotated[str | None, about('"abstract", "acknowledgements", or "table" if it has only that.')] = (
        None
    )


class PageRecord(Struct, frozen=True):
    number: _Place = 0
    section: _Place = 0
    paragraph: _Place = 0
    start: _Place = 0
    label: Annotated[str | None, about('What the file calls the page, such as "xii".')] = None


class EmphasisRecord(Struct, frozen=True):
    section: _Place = 0
    paragraph: _Place = 0
    start: _Place = 0
    end: _Place = 0
    kind: EmphasisKind = "bold"


class DocumentRecord(Struct, frozen=True):
    sections: tuple[SectionRecord, ...] | None = None
    paragraphs: Annotated[tuple[str, ...] | None, about("In place of sections: short for one.")] = None
    title: Annotated[str | None, about("The Wikipedia article of this name is left out of the evidence.")] = (
        None
    )
    language: Annotated[str | None, about("A hint, such as pt-BR. The text itself decides.")] = None
    pages: tuple[PageRecord, ...] = ()
    id: Annotated[str | int | None, about("Echoed in the answer.")] = None
    emphasis: Annotated[tuple[EmphasisRecord, ...], about("Optional evidence for highlights.")] = ()
    unread_pages: Annotated[
        tuple[_Place, ...], about("Pages with no readable text. A notice names them.")
    ] = ()


def load_object(text: str | bytes) -> Json:
    try:
        value = json.loads(text)
    except RecursionError:
        raise invalid("The JSON is nested too deeply. A document needs only four levels.") from None
    except ValueError as error:
        raise invalid(f"This is not valid JSON ({error}). Use an object such as {EXAMPLE}.") from None
    if not isinstance(value, dict):
        raise invalid(f"Expected a JSON object such as {EXAMPLE}.")
    return value


def parse_document(record: Json) -> Document:
    ignored = {"paragraphs": None} if record.get("sections") is not None else {}
    own = {name: _position_records(record.get(name)) for name in ("pages", "emphasis")}
    return _document(checked(record | ignored | own, DocumentRecord))


def checked_document(document: Document) -> Document:
    """Validate a caller's Document as a request would be, and turn its lists into tuples."""
    if any(not isinstance(s, Section) or isinstance(s.paragraphs, str) for s in document.sections):
        raise invalid('A Document holds Sections, each with a list of paragraphs: Section(["Some text."]).')
    sections = tuple(replace(s, paragraphs=tuple(s.paragraphs)) for s in document.sections)
    return _document(
        checked(replace(document, sections=sections, pages=tuple(document.pages or ())), DocumentRecord)
    )


def _position_records(places: Any) -> Any:
    """Return `places` only if it lists positions. Other programs use "pages" for a count or for text."""
    are_records = isinstance(places, list) and all(isinstance(place, dict) for place in places)
    return places if are_records and any(p.keys() & {"section", "paragraph", "start"} for p in places) else ()


def _document(record: DocumentRecord) -> Document:
    if record.sections is not None:
        limits.require_at_most(len(record.sections), limits.MAX_SECTIONS, "sections")
        sections = tuple(
            Section(s.paragraphs, s.heading or "", int(s.level or 2), s.kind or "") for s in record.sections
        )
    elif record.paragraphs is not None:
        sections = (Section(record.paragraphs, level=1),)
    else:
        raise invalid(f'A document needs "sections" or "paragraphs", for example {EXAMPLE}.')
    title = record.title or ""
    limits.require_at_most(sum(len(s.paragraphs) for s in sections), limits.MAX_PARAGRAPHS, "paragraphs")
    characters = len(title) + sum(len(s.heading) + sum(map(len, s.paragraphs)) for s in sections)
    limits.require_at_most(characters, limits.MAX_CHARACTERS, "characters")
    pages = (PageStart(p.number, p.section, p.paragraph, p.start, p.label or "") for p in record.pages)
    limits.require_at_most(len(record.emphasis), limits.MAX_EMPHASES, "marks of emphasis")
    emphasis = tuple(Emphasis(*astuple(mark)) for mark in record.emphasis)
    limits.require_at_most(len(record.unread_pages), limits.MAX_PAGES, "unread pages")
    starts, unread = tuple(sorted(pages, key=page_position)), tuple(sorted(set(record.unread_pages)))
    return Document(sections, title, record.language or "", starts, record.id, emphasis, unread)


def document_json(document: Document) -> Json:
    sections = [
        {"heading": s.heading, "level": s.level, "kind": s.kind, "paragraphs": list(s.paragraphs)}
        for s in document.sections
    ]
    record: Json = {"title": document.title, "language": document.language, "sections": sections}
    if document.pages:
        record["pages"] = [{k: v for k, v in asdict(page).items() if v != ""} for page in document.pages]
    if document.emphasis:
        record["emphasis"] = [asdict(mark) for mark in document.emphasis]
    if document.unread_pages:
        record["unread_pages"] = list(document.unread_pages)
    if document.id is not None:
        record["id"] = document.id
    return record
