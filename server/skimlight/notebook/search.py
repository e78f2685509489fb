"""Ask a whole topic a question: the stored postings choose paragraphs, and `questions` ranks those."""

from dataclasses import dataclass, replace
from functools import cache

from skimlight import library
from skimlight.document import Document, Notice, Section, Span
from skimlight.notebook import store
from skimlight.notebook.contents import document_of, paragraphs_in, topic_id
from skimlight.notebook.postings import best_paragraphs, stem_hashes
from skimlight.notebook.store import Database

_PARAGRAPHS = 30


@dataclass(frozen=True, slots=True)
class TopicAnswer:
    page: str
    url: str
    title: str
    heading: str
    text: str
    span: Span
    score: float = 0.0


@dataclass(frozen=True, slots=True)
class TopicAnswers:
    answers: tuple[TopicAnswer, ...]
    found: bool
    reranked: bool
    notices: tuple[Notice, ...]


def ask_topic(topic: str, question: str, top: int = 3) -> TopicAnswers:
    language, paragraphs = store.read(lambda db: _shortlist(db, topic_id(db, topic), question))
    if not paragraphs:
        return TopicAnswers((), False, False, ())
    sections = tuple(Section((p.text,), ". ".join(filter(None, (p.title, p.heading)))) for p in paragraphs)
    ranked, answers = library.ask(Document(sections, language=language), question, top=top), []
    for answer in ranked.answers:
        whole = paragraphs[answer.span.section]
        span = replace(whole.span, start=answer.span.start, end=answer.span.end)
        answers.append(replace(whole, text=answer.text, span=span, score=answer.score))
    return TopicAnswers(tuple(answers), ranked.found, ranked.reranked, ranked.notices)


def _shortlist(db: Database, topic: int, question: str) -> tuple[str, list[TopicAnswer]]:
    """Choose whole paragraphs, best first, in the topic's language in which the question matches most."""
    query = "SELECT page, postings FROM pages JOIN postings ON page = id WHERE topic = ? AND language = ?"
    languages = db.execute("SELECT DISTINCT language FROM pages WHERE topic = ?", (topic,)).fetchall()
    matches = {
        code: best_paragraphs(db.execute(query, (topic, code)), stem_hashes(question, code), _PARAGRAPHS)
        for [code] in languages
    }
    language = max(matches, key=lambda code: len(matches[code]), default="en")
    paragraphs, chosen = cache(lambda page: paragraphs_in(document_of(db, page))), []
    for page, number in matches.get(language, []):
        name, url, title = db.execute("SELECT name, url, title FROM pages WHERE id = ?", (page,)).fetchone()
        section, paragraph, heading, text = paragraphs(page)[number]
        chosen.append(TopicAnswer(name, url, title, heading, text, Span(section, paragraph, 0, 0)))
    return language, chosen
