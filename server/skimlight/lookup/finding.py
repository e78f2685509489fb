"""Look a term up."""

from dataclasses import dataclass

from skimlight import limits
from skimlight.document import Notice
from skimlight.document_json import invalid
from skimlight.knowledge.base import Article, KnowledgeBase, unqualified
from skimlight.text.vectors import embed

_RESULTS = 6
NOT_FOUND = Notice("not-found", "The local index has no article by that name.")


@dataclass(frozen=True, slots=True)
class LookupQuery:
    term: str
    context: str = ""
    live: bool = False
    """Whether Wikipedia itself may be asked."""
    private: bool = False
    """Nothing about this lookup is stored."""
    exclude: str = ""
    """The title of the page being read."""

    def __post_init__(self) -> None:
        if not self.term.strip():
            raise invalid("term is empty. Give a word or phrase to look up.")
        limits.require_at_most(len(self.term), limits.MAX_TERM_CHARACTERS, "characters in term")


@dataclass(frozen=True, slots=True)
class Result:
    title: str
    summary: str
    url: str
    source: str
    match: str


@dataclass(frozen=True, slots=True)
class Results:
    results: tuple[Result, ...]
    notices: tuple[Notice, ...]


def results_for(query: LookupQuery, knowledge: KnowledgeBase) -> Results:
    knowledge = knowledge.without(query.exclude)
    senses = knowledge.senses(query.term)
    context, *leads = embed([query.context[: limits.MAX_CONTEXT_CHARACTERS], *map(_summary, senses)])
    fit = [
        lead @ context + 0.05 * (unqualified(a.title) == a.title)
        for a, lead in zip(senses, leads, strict=True)
    ]
    ranked = [senses[row] for row in sorted(range(len(senses)), key=lambda row: -fit[row])]
    if ranked:
        results = [_result(article, "sense" if place else "exact") for place, article in enumerate(ranked)]
        return Results(tuple(results[:_RESULTS]), ())
    results = [_result(article, "search") for article in knowledge.containing(query.term, _RESULTS)]
    return Results(tuple(results), knowledge.notices() or (NOT_FOUND,))


def _summary(article: Article) -> str:
    return next(iter(article.paragraphs), "")


def _result(article: Article, match: str) -> Result:
    source = "Simple English Wikipedia" if "//simple." in article.url else "English Wikipedia"
    return Result(article.title, _summary(article), article.url, source, match)
