"""Look a term up."""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from skimlight.document import Notice, limits
from skimlight.document.article import Article
from skimlight.document.fields import about
from skimlight.document.links import web_link, wiki_name
from skimlight.document.options import LookupQuery
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.matches import (
    MOST_RESULTS,
    Match,
    Matches,
    bare_term,
    is_about,
    matches,
    surveyed_matches,
)
from skimlight.lookup.senses import in_order_of_fit
from skimlight.lookup.summary import summary_of
from skimlight.lookup.wiki import ask_wiki
from skimlight.text.language import Language

NOT_FOUND_ANYWHERE = Notice("not-found", "Wikipedia has no article by that name.")
NOT_FOUND = Notice("not-found", "The local index has no article by that name.")


@dataclass(frozen=True, slots=True)
class Result:
    title: str
    summary: str
    url: Annotated[str, about("An http(s) address, or empty.")]
    source: str
    match: Match


@dataclass(frozen=True, slots=True)
class Results:
    results: tuple[Result, ...]
    notices: tuple[Notice, ...]


def is_good(found: Results) -> bool:
    """Whether an article goes by the term's name."""
    return bool(found.results) and found.results[0].match in ("exact", "sense")


def results_for(query: LookupQuery, knowledge: Encyclopedia) -> Results:
    """With `live`, the wiki's senses come first; the local ones stand in if it has none, or fails."""
    bare = bare_term(query.term)
    # A reader who looks up the page's own subject wants that article, not its namesakes.
    if not is_about(bare, query.exclude, knowledge):
        knowledge = knowledge.without(query.exclude)
    found, if_nothing = matches(query.term, knowledge), knowledge.notices() or (NOT_FOUND,)
    notices: tuple[Notice, ...] = ()
    if query.live and bare:
        survey = ask_wiki(bare, query.private)
        live, notices = surveyed_matches(bare, survey, knowledge.language), survey.notices
        best = live if live.senses else found
        found = Matches(best.name, best.senses, live.others + found.others)
        if all(notice.code != "live-unavailable" for notice in notices):
            if_nothing = (NOT_FOUND_ANYWHERE,)
    if not found.senses:
        notices += if_nothing
    return Results(
        _ranked(found, query.context[: limits.MAX_CONTEXT_CHARACTERS], knowledge.language), notices
    )


def _ranked(found: Matches, context: str, language: Language) -> tuple[Result, ...]:
    senses = in_order_of_fit(found.name, context, found.senses, language)
    labelled: list[tuple[Article, Match]] = [
        (article, "sense" if place else "exact") for place, article in enumerate(senses)
    ]
    distinct: dict[str, tuple[Article, Match]] = {}
    for article, match in labelled or found.others:
        distinct.setdefault(article.title, (article, match))
    return tuple(
        _result(article, match, language) for article, match in islice(distinct.values(), MOST_RESULTS)
    )


def _result(article: Article, match: Match, language: Language) -> Result:
    return Result(
        article.title, summary_of(article, language), web_link(article.url), wiki_name(article.url), match
    )
