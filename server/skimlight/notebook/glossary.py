"""A topic's glossary, with each term once, and the kept pages that explain a term."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from skimlight.document import Json
from skimlight.notebook.changes import KeptTerm
from skimlight.notebook.contents import (
    KeptMark,
    KeptPage,
    KnownTerm,
    known_terms,
    page_with_id,
    pages_in,
    topic_id,
)
from skimlight.notebook.credits import credit_for
from skimlight.notebook.fields import records
from skimlight.notebook.sentences import is_about
from skimlight.notebook.store import Database

# In characters. A longer sentence is usually a list that only includes the term.
_LONGEST_DEFINITION = 400
_MOST_PLACES = 3
# A term that many pages use is looked for only in the latest of them.
_MOST_PAGES = 30


@dataclass(frozen=True, slots=True)
class Source:
    page: str
    url: str
    title: str
    kept_at: int


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    text: str
    alias: str | None
    language: str
    explanation: str
    origin: Literal["reader", "page", "reference", "none"]
    credit: str
    credit_url: str
    hidden: bool
    known: bool
    sources: tuple[Source, ...]


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    pages: tuple[Source, ...]
    marks: tuple[KeptMark, ...]
    glossary: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Use:
    page: KeptPage
    term: KeptTerm


@dataclass(frozen=True, slots=True)
class Glossed:
    """An entry, with what a study sheet needs to know of its origins."""

    entry: Entry
    first: Use
    """Its use on the first page that was kept, ticked or not."""
    best: Use
    is_defined: bool
    """Whether the best page's sentence defines it, and does not only use it."""
    is_asked_for: bool
    """Whether the reader added or ticked it."""

    @property
    def name(self) -> str:
        return f"{self.entry.text} ({self.entry.alias})" if self.entry.alias else self.entry.text


@dataclass(frozen=True, slots=True)
class Place:
    page: str
    url: str
    title: str
    topic: str
    quote: str
    defines: bool


def topic_named(db: Database, name: str) -> Topic:
    topic = topic_id(db, name)
    [name], pages = (
        db.execute("SELECT name FROM topics WHERE id = ?", (topic,)).fetchone(),
        pages_in(db, topic),
    )
    entries = (g.entry for g in glossary_of(pages, records(db, "gloss", topic), known_terms(db)))
    marks = tuple(mark for page in pages for mark in page.marks)
    return Topic(name, tuple(map(_source, pages)), marks, tuple(entries))


def glossary_of(
    pages: Iterable[KeptPage], edits: dict[str, Json], known: Sequence[KnownTerm]
) -> list[Glossed]:
    """List the ticked terms alphabetically. `edits` are the reader's, by key."""
    known_keys = {(term.language, key) for term in known for key in (term.key, *term.other_keys)}
    groups = (uses for uses in _same_terms(pages) if any(use.term.ticked for use in uses))
    return sorted(
        (_glossed(uses, edits, known_keys) for uses in groups), key=lambda g: g.entry.text.casefold()
    )


def _same_terms(pages: Iterable[KeptPage]) -> list[list[Use]]:
    """Group the terms that share a key, or of which one is the other's acronym."""
    groups: list[list[Use]] = []
    by_name: dict[tuple[str, str], list[Use]] = {}
    for page in pages:
        for term in page.terms:
            names = [(page.language, name) for name in (*term.keys, term.text, term.alias) if name]
            # Two different terms may have the same acronym.
            joinable = [by_name[name] for name in names if name in by_name]
            group = next((g for g in joinable if not _only_shares_acronym(term, g)), None)
            if group is None:
                groups.append(group := [])
            group.append(Use(page, term))
            for name in names:
                by_name.setdefault(name, group)
    return groups


def _only_shares_acronym(term: KeptTerm, group: list[Use]) -> bool:
    spelled_out = {key for use in group if use.term.alias == term.alias for key in use.term.keys}
    return bool(term.alias and spelled_out) and spelled_out.isdisjoint(term.keys)


def _is_defined(term: KeptTerm) -> bool:
    return term.defines and 0 < len(term.quote or "") <= _LONGEST_DEFINITION


def _rank(term: KeptTerm) -> int:
    """Order the explanations, best first."""
    return [
        bool(term.explanation and (term.choice or {}).get("picked")),
        _is_defined(term) and is_about(term),
        bool(term.explanation),
        _is_defined(term),
        bool(term.quote and term.opening),
        bool(term.quote),
        True,
    ].index(True)


def _glossed(uses: list[Use], edits: dict[str, Json], known: set[tuple[str, str]]) -> Glossed:
    first, ticked = uses[0], [use for use in uses if use.term.ticked]
    best = min(ticked, key=lambda use: _rank(use.term))
    keys = dict.fromkeys(key for use in uses for key in use.term.keys)
    # Edits go to the key that already has some, so that they outlast a change of the first page.
    key = next((key for key in keys if key in edits), first.term.key)
    edit, term = edits.get(key, {}), best.term
    origin: Literal["reader", "page", "reference", "none"]
    if edit.get("explanation"):
        origin, text, credit, url = "reader", edit["explanation"], "", ""
    elif (found := term.explanation) and _rank(term) != 1:
        origin, text, credit, url = "reference", found.text, found.credit, found.url
    elif term.quote:
        origin, text, credit, url = (
            "page",
            term.quote if _is_defined(term) else term.opening or term.quote,
            credit_for(best.page.title, best.page.url),
            best.page.url,
        )
    else:
        origin, text, credit, url = "none", "", "", ""
    is_known = any((first.page.language, key) in known for key in keys)
    is_wanted = any((use.term.added or {}).get("wasKnown") for use in ticked)
    entry = Entry(
        *(key, edit.get("text") or term.text, term.alias, first.page.language, text, origin, credit, url),
        hidden=edit.get("hidden", False),
        known=is_known and not is_wanted,
        sources=tuple(dict.fromkeys(_source(use.page) for use in ticked)),
    )
    is_asked_for = any(use.term.added or use.page.picks.get(use.term.key, {}).get("ticked") for use in ticked)
    return Glossed(entry, first, best, _is_defined(term), is_asked_for)


def _source(page: KeptPage) -> Source:
    return Source(page.page, page.url, page.title, page.kept_at)


def places_explaining(db: Database, keys: Sequence[str], language: str, skipped: str) -> tuple[Place, ...]:
    """Find the other kept pages with a sentence on a term: definitions first, and then the latest."""
    rows = db.execute(
        "SELECT DISTINCT id FROM term_keys JOIN pages ON id = page "
        f"WHERE key IN ({', '.join('?' * len(keys))}) AND language = ? AND name != ? "
        "ORDER BY kept_at DESC LIMIT ?",
        (*keys, language, skipped, _MOST_PAGES),
    )
    places = []
    for page in (page_with_id(db, number) for [number] in rows.fetchall()):
        quoted = ((t.quote, t.defines) for t in page.terms if t.quote and set(t.keys) & set(keys))
        if found := next(quoted, None):
            places.append(Place(page.page, page.url, page.title, page.topic, *found))
    return tuple(sorted(places, key=lambda place: not place.defines)[:_MOST_PLACES])
