"""Documents to and from their JSON form, with errors that name the field at fault."""

import json
from dataclasses import asdict
from typing import Any

from skimlight import limits
from skimlight.document import Document, Json, PageStart, Section, page_position
from skimlight.errors import SkimlightError

EXAMPLE = '{"paragraphs": ["Some text."]}'


def invalid(message: str) -> SkimlightError:
    return SkimlightError("bad-request", message)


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


def text_field(record: Json, name: str, where: str = "") -> str:
    value = record.get(name)
    if value is not None and not isinstance(value, str):
        raise invalid(f"{where}{name} must be a string.")
    return value or ""


def whole_number(value: Any, name: str, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not lowest <= value <= highest:
        raise invalid(f"{name} must be a whole number from {lowest:,} to {highest:,}.")
    return value


def one_of(value: Any, name: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise invalid(f"{name} must be one of: {', '.join(choices)}.")


def flag_field(record: Json, name: str) -> bool:
    value = record.get(name)
    if value is not None and not isinstance(value, bool):
        raise invalid(f"{name} must be true or false.")
    return bool(value)


def parse_document(record: Json) -> Document:
    sections = _parse_sections(record)
    title = text_field(record, "title")
    limits.require_at_most(sum(len(s.paragraphs) for s in sections), limits.MAX_PARAGRAPHS, "paragraphs")
    characters = len(title) + sum(len(s.heading) + sum(map(len, s.paragraphs)) for s in sections)
    limits.require_at_most(characters, limits.MAX_CHARACTERS, "characters")
    identifier = record.get("id")
    if isinstance(identifier, bool) or not isinstance(identifier, str | int | None):
        raise invalid("id must be a string or a whole number.")
    return Document(sections, title, text_field(record, "language"), _parse_pages(record), identifier)


def _parse_sections(record: Json) -> tuple[Section, ...]:
    sections = record.get("sections")
    if sections is None:
        if record.get("paragraphs") is None:
            raise invalid(f'A document needs "sections" or "paragraphs", for example {EXAMPLE}.')
        return (Section(_parse_paragraphs(record, ""), level=1),)
    if not isinstance(sections, list):
        raise invalid("sections must be a list of objects.")
    limits.require_at_most(len(sections), limits.MAX_SECTIONS, "sections")
    return tuple(_parse_section(section, f"sections[{index}].") for index, section in enumerate(sections))


def _parse_section(record: Any, where: str) -> Section:
    if not isinstance(record, dict):
        raise invalid(f"{where[:-1]} must be an object such as {EXAMPLE}.")
    level = record.get("level")
    # Data frames write whole numbers as 2.0.
    level = int(level) if isinstance(level, float) and level.is_integer() else level
    return Section(
        _parse_paragraphs(record, where),
        text_field(record, "heading", where),
        2 if level is None else whole_number(level, f"{where}level", 1, limits.MAX_LEVEL),
        text_field(record, "kind", where),
    )


def _parse_paragraphs(record: Json, where: str) -> tuple[str, ...]:
    paragraphs = record.get("paragraphs", [])
    if not isinstance(paragraphs, list) or not all(isinstance(text, str) for text in paragraphs):
        raise invalid(f"{where}paragraphs must be a list of strings.")
    return tuple(paragraphs)


def _parse_pages(record: Json) -> tuple[PageStart, ...]:
    pages = record.get("pages")
    # Other programs' records use this name for a count or for pages' text, which are ignored.
    if not isinstance(pages, list) or not all(isinstance(page, dict) for page in pages):
        return ()
    names = ("number", "section", "paragraph", "start")
    if not any(page.keys() & names[1:] for page in pages):
        return ()
    starts = (
        PageStart(*(whole_number(page.get(name, 0), f"pages[].{name}", 0, 2**31) for name in names))
        for page in pages
    )
    return tuple(sorted(starts, key=page_position))


def document_json(document: Document) -> Json:
    sections = [
        {"heading": s.heading, "level": s.level, "kind": s.kind, "paragraphs": list(s.paragraphs)}
        for s in document.sections
    ]
    record: Json = {"title": document.title, "language": document.language, "sections": sections}
    if document.pages:
        record["pages"] = [asdict(page) for page in document.pages]
    if document.id is not None:
        record["id"] = document.id
    return record
