"""Read what a notebook holds, as immutable values."""

import unicodedata
from dataclasses import dataclass, field
from typing import Any

import msgspec

from skimlight.document import Notice
from skimlight.errors import SkimlightError
from skimlight.notebook import store
from skimlight.notebook.changes import KeptTerm
from skimlight.notebook.fields import NO_OWNER, dated_fields, records
from skimlight.notebook.store import Database


@dataclass(frozen=True, slots=True)
class KeptMark:
    mark: str
    page: str
    made_at: int
    exact: str
    prefix: str = ""
    suffix: str = ""
    note: str = ""
    lost: bool = False
    place: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class KeptPage:
    page: str
    topic: str = ""
    url: str = ""
    title: str = ""
    language: str = "en"
    kept_at: int = 0
    terms: tuple[KeptTerm, ...] = ()
    """With the reader's picks laid over them."""
    sentences: tuple[str, ...] = ()
    picks: dict[str, dict[str, Any]] = field(default_factory=dict)
    marks: tuple[KeptMark, ...] = ()
    document: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class KnownTerm:
    key: str
    language: str
    text: str
    other_keys: list[str]


@dataclass(frozen=True, slots=True)
class TopicSize:
    name: str
    pages: int


@dataclass(frozen=True, slots=True)
class NotebookState:
    notebook: str
    revision: str
    topics: tuple[TopicSize, ...]
    known: tuple[KnownTerm, ...]
    options: dict[str, Any]
    notices: tuple[Notice, ...]


def folded(name: str) -> str:
    """Return the form in which topics' names are compared."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def state(db: Database) -> NotebookState:
    topics = db.execute("SELECT name, size FROM topics ORDER BY used_at DESC, id DESC")
    options = {name: value for name, _, value, _ in dated_fields(db, "option", NO_OWNER)}
    sizes = tuple(TopicSize(*row) for row in topics)
    return NotebookState(*store.identity(db), sizes, known_terms(db), options, store.damage_notices())


def known_terms(db: Database) -> tuple[KnownTerm, ...]:
    rows = dated_fields(db, "know", NO_OWNER)
    found = [term | {"key": key, "language": language} for key, language, term, _ in rows]
    return msgspec.convert(found, tuple[KnownTerm, ...])


def topic_id(db: Database, name: str) -> int:
    row = db.execute("SELECT id FROM topics WHERE folded = ?", (folded(name),)).fetchone()
    if not row:
        raise SkimlightError("not-found", f"There is no topic “{name}”. `skimlight notebook` lists them.")
    return int(row[0])


def pages_in(db: Database, topic: int) -> list[KeptPage]:
    """List a topic's pages, in the order in which they were kept."""
    rows = db.execute("SELECT id FROM pages WHERE topic = ? ORDER BY kept_at, id", (topic,))
    return [page_with_id(db, page) for [page] in rows.fetchall()]


def page_named(db: Database, name: str, with_text: bool = False) -> KeptPage | None:
    row = db.execute("SELECT id FROM pages WHERE name = ?", (name,)).fetchone()
    return page_with_id(db, row[0], with_text) if row else None


def page_with_id(db: Database, page: int, with_text: bool = False) -> KeptPage:
    name, topic, url, title, language, kept_at, terms, sentences = db.execute(
        "SELECT pages.name, topics.name, url, title, language, kept_at, terms, sentences FROM pages "
        "JOIN topics ON topics.id = topic JOIN texts ON page = pages.id WHERE pages.id = ?",
        (page,),
    ).fetchone()
    picks = records(db, "pick", page)
    return KeptPage(
        *(name, topic, url, title, language, kept_at),
        _picked(msgspec.json.decode(terms, type=tuple[KeptTerm, ...]), picks),
        msgspec.json.decode(sentences, type=tuple[str, ...]),
        picks,
        _marks(db, page, name),
        document_of(db, page) if with_text else None,
    )


def document_of(db: Database, page: int) -> dict[str, Any]:
    [document] = db.execute("SELECT document FROM texts WHERE page = ?", (page,)).fetchone()
    return msgspec.json.decode(document, type=dict[str, Any])


def paragraphs_in(document: dict[str, Any]) -> list[tuple[int, int, str, str]]:
    """List a stored document's (section, paragraph, heading, text), without the cost of checking it again."""
    sections = [document] if document.get("sections") is None else document["sections"]
    return [
        (section, paragraph, record.get("heading") or "", text)
        for section, record in enumerate(sections)
        for paragraph, text in enumerate(record.get("paragraphs", ()))
    ]


def _picked(found: tuple[KeptTerm, ...], picks: dict[str, dict[str, Any]]) -> tuple[KeptTerm, ...]:
    """Lay the picks over the terms that were found. Added terms come first, and those ticked since last."""
    whole = {key: pick for key, pick in picks.items() if pick.get("text")}
    terms = {key: KeptTerm(key) for key, pick in whole.items() if pick.get("added")}
    terms |= {term.key: term for term in found}
    terms |= {key: KeptTerm(key) for key, pick in whole.items() if pick.get("ticked") and key not in terms}
    # An added term that was taken away may also be among those that were kept with the page.
    removed = {key for key, pick in picks.items() if not pick.get("added", True) and not pick.get("ticked")}
    return tuple(
        msgspec.convert(msgspec.to_builtins(term) | picks[key], KeptTerm) if key in picks else term
        for key, term in terms.items()
        if key not in removed
    )


def _marks(db: Database, page: int, name: str) -> tuple[KeptMark, ...]:
    marks: dict[str, dict[str, Any]] = {}
    for key, field_name, value, at in dated_fields(db, "mark", page):
        mark = marks.setdefault(key, {"mark": key, "page": name, "made_at": at})
        mark |= {field_name: value, "made_at": min(at, mark["made_at"])}
    return msgspec.convert(sorted(marks.values(), key=lambda mark: mark["made_at"]), tuple[KeptMark, ...])
