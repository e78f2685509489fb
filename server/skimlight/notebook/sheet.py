"""Gather what there is to study in a topic or a page, whatever the format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from skimlight.document.json_form import parse_document
from skimlight.errors import SkimlightError
from skimlight.notebook.blanks import Blank, blank_for_fact, blank_for_mark
from skimlight.notebook.changes import Reference
from skimlight.notebook.contents import KeptPage, known_terms, page_named, pages_in, paragraphs_in, topic_id
from skimlight.notebook.fields import records
from skimlight.notebook.glossary import Glossed, glossary_of
from skimlight.notebook.handout import Exercise, ExplainedTerm, Handout, MarkedPassage, PageLink
from skimlight.notebook.sentences import (
    describes_a_place,
    is_about,
    is_brief,
    is_named,
    is_narration,
    reads_whole,
    stands_alone,
    with_openings,
)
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
    whole = (page_named(db, page.page, with_text=True) or page for page in pages)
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
    terms = with_openings(page.terms, parse_document(page.document or {"sections": []}), page.language)
    page = replace(page, title=page.title or "Untitled", terms=terms)
    return Sheet(page.title, "", (page,), _to_learn(glossary_of([page], {}, known_terms(db))))


def _to_learn(glossary: Sequence[Glossed]) -> tuple[Glossed, ...]:
    return tuple(g for g in glossary if not g.entry.hidden and not g.entry.known)


def is_card_worthy(term: Glossed) -> bool:
    """Unless the reader asked for it, a card needs an explanation that is worth learning as it stands."""
    entry, best = term.entry, term.best.term
    if entry.origin == "reader" or term.is_asked_for:
        return bool(entry.explanation)
    if best.explanation:
        return term.is_defined or not _is_setting(term)
    return _reads_as_definition(term) if term.is_defined else bool(best.opening)


def _is_setting(term: Glossed) -> bool:
    """Whether a term is only where a page's events happen. A gazetteer's entry says nothing about those."""
    entry = term.entry
    return _is_other_name(entry.text, term.best.page) and describes_a_place(entry.explanation, entry.language)


def _is_other_name(text: str, page: KeptPage) -> bool:
    """Whether a term is a proper name, but not that of the page's own subject."""
    return not text.islower() and text not in page.title


def _reads_as_definition(term: Glossed) -> bool:
    """Whether the page's definition is whole, and is no passing mention of a name, nor a tutorial's aside."""
    sentence, language, best = term.entry.explanation, term.entry.language, term.best.term
    is_on_the_term = is_about(best) or (is_brief(sentence) and best.text.islower())
    explains = is_on_the_term and not is_narration(sentence, language)
    names = is_brief(sentence) and is_named(best, language)
    return (explains or names) and reads_whole(sentence, language)


def term_cards_of(sheet: Sheet) -> list[list[Glossed]]:
    """List each card's terms. Those with one explanation share a card, which the first kept names."""
    worthy = sorted(filter(is_card_worthy, sheet.terms), key=lambda term: term.first.page.kept_at)
    by_key = {key: term for term in worthy for key in term.best.term.keys}
    cards: dict[str, list[Glossed]] = {}
    for term in worthy:
        # "Quake" is explained by the article "Earthquake", so it joins that term's card.
        article = term.best.term.explanation if term.entry.origin == "reference" else None
        same = by_key.get(article.title.casefold(), term) if article else term
        cards.setdefault(same.entry.explanation, []).append(term)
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
    """Ask for each exact date or figure once, if its key sentence is in the lead or has a ticked name."""
    lead = " ".join(text for section, *_, text in paragraphs_in(page.document or {}) if section == 0)
    names = [t.text for t in page.terms if t.ticked and _is_other_name(t.text, page)]
    asked: set[str] = set()
    for sentence in page.sentences:
        if sentence not in lead and not any(name in sentence for name in names):
            continue
        text = " ".join(sentence.split())
        blank = blank_for_fact(text)
        if blank and blank.pieces[1] not in asked and stands_alone(text, page.language):
            asked.update(blank.pieces[1].split())
            yield Cloze(("figure", page.page, text), blank, page)


def handout_of(sheet: Sheet) -> Handout:
    """Lay a sheet out for Markdown. One page's has its best terms first, and is cut to half its length."""
    terms, only = list(sheet.terms), sheet.pages[0] if len(sheet.pages) == 1 else None
    if only:
        ranks = {key: rank for rank, term in enumerate(only.terms) for key in term.keys}
        terms.sort(key=lambda term: ranks.get(term.best.term.key, len(ranks)))
    document = only.document if only else None
    return Handout(
        sheet.title,
        tuple(PageLink(page.title, page.url) for page in sheet.pages),
        terms=tuple(_explained(term, only) for term in terms if term.entry.explanation),
        unexplained=tuple(term.name for term in terms if not term.entry.explanation),
        marks=tuple(
            MarkedPassage(mark.exact, mark.note, mark.lost, "" if only else page.title)
            for page in sheet.pages
            for mark in page.marks
        ),
        blanks=tuple(
            Exercise("_____".join(c.blank.pieces[::2]), c.blank.answers, True) for c in clozes_of(sheet)
        ),
        text_length=sum(len(text) for *_, text in paragraphs_in(document)) if document else None,
    )


def _explained(term: Glossed, only: KeptPage | None) -> ExplainedTerm:
    entry, page = term.entry, term.best.page
    if entry.origin == "reader":
        return ExplainedTerm(term.name, explanation=Reference(entry.explanation), own=True)
    if entry.origin == "reference":
        return ExplainedTerm(term.name, explanation=term.best.term.explanation, own=term.is_asked_for)
    source = None if only and only.page == page.page else PageLink(page.title, page.url)
    return ExplainedTerm(term.name, quote=entry.explanation, source=source, own=term.is_asked_for)
