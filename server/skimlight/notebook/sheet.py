"""Gather what there is to study in a topic or a page, whatever the format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from skimlight.errors import SkimlightError
from skimlight.notebook.blanks import Blank, blank_for_figure, blank_for_mark, reads_whole, stands_alone
from skimlight.notebook.contents import KeptPage, known_terms, page_named, pages_in, topic_id
from skimlight.notebook.fields import records
from skimlight.notebook.glossary import Glossed, glossary_of
from skimlight.notebook.store import Database


@dataclass(frozen=True, slots=True)
class Cloze:
    identity: tuple[str, ...]
    """What its card is known by in Anki, so it must outlast edits."""
    blank: Blank
    page: KeptPage
    note: str = ""

    @property
    def is_for_mark(self) -> bool:
        return self.identity[0] == "mark"


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    topic: str
    """Empty for a page that is not kept."""
    pages: tuple[KeptPage, ...]
    terms: tuple[Glossed, ...]


def topic_sheet(db: Database, name: str) -> Sheet:
    topic = topic_id(db, name)
    [name], pages = (
        db.execute("SELECT name FROM topics WHERE id = ?", (topic,)).fetchone(),
        pages_in(db, topic),
    )
    terms = glossary_of(pages, records(db, "gloss", topic), known_terms(db))
    # The text has a short mark's sentence, and sets the length of a single page's Markdown.
    whole = (page_named(db, p.page, with_text=bool(p.marks) or len(pages) == 1) or p for p in pages)
    return Sheet(name, name, tuple(whole), _to_learn(terms))


def page_sheet(db: Database, name: str) -> Sheet:
    """Take a page's share of its topic's sheet, so that a term has the same card in both decks."""
    if not (page := page_named(db, name, with_text=True)):
        raise SkimlightError(
            "not-found", "That page is not kept. `skimlight notebook list TOPIC` lists those that are."
        )
    topic = topic_id(db, page.topic)
    glossary = glossary_of(pages_in(db, topic), records(db, "gloss", topic), known_terms(db))
    own = [term for term in glossary if any(source.page == name for source in term.entry.sources)]
    return Sheet(page.title, page.topic, (page,), _to_learn(own))


def unkept_sheet(db: Database, page: KeptPage) -> Sheet:
    page = replace(page, title=page.title or "Untitled")
    return Sheet(page.title, "", (page,), _to_learn(glossary_of([page], {}, known_terms(db))))


def _to_learn(glossary: Sequence[Glossed]) -> tuple[Glossed, ...]:
    return tuple(g for g in glossary if g.entry.explanation and not g.entry.hidden and not g.entry.known)


def is_card_worthy(term: Glossed) -> bool:
    """A card with only a page's sentence needs that to be a whole definition, or the reader's wish."""
    entry = term.entry
    if entry.origin != "page" or term.reference or term.is_asked_for:
        return True
    return term.is_defined and reads_whole(entry.explanation, entry.language)


def term_cards_of(sheet: Sheet) -> list[list[Glossed]]:
    """List each card's terms. Those that one sentence explains share a card, which the first kept names."""
    cards: dict[str, list[Glossed]] = {}
    for term in sorted(sheet.terms, key=lambda term: term.first.page.kept_at):
        if is_card_worthy(term):
            cards.setdefault(term.entry.explanation, []).append(term)
    return list(cards.values())


def clozes_of(sheet: Sheet) -> list[Cloze]:
    """Make a blank for each mark, and for each key sentence with a date or figure. No text is asked twice."""
    by_text: dict[str, Cloze] = {}
    marked = [cloze for page in sheet.pages for cloze in _marked(page)]
    taken = ["".join(cloze.blank.pieces) for cloze in marked]
    for cloze in (cloze for page in sheet.pages for cloze in _figures(page)):
        text = "".join(cloze.blank.pieces)
        if not any(text in other for other in taken):
            by_text.setdefault(text, cloze)
    return [*marked, *by_text.values()]


def _marked(page: KeptPage) -> Iterator[Cloze]:
    for mark in page.marks:
        if blank := blank_for_mark(mark, page):
            yield Cloze(("mark", mark.mark), blank, page, mark.note)


def _figures(page: KeptPage) -> Iterator[Cloze]:
    for sentence in (" ".join(sentence.split()) for sentence in page.sentences):
        if (blank := blank_for_figure(sentence)) and stands_alone(sentence, page.language):
            yield Cloze(("figure", page.page, sentence), blank, page)
