"""Look a term up."""

from dataclasses import dataclass
from itertools import islice

from skimlight import limits
from skimlight.document import Notice
from skimlight.document_json import invalid
from skimlight.knowledge.base import Article, KnowledgeBase
from skimlight.knowledge.links import web_link, wiki_name
from skimlight.lookup.asking import ask_wiki
from skimlight.lookup.matching import MOST_RESULTS, Matches, bare_term, is_about, matches, surveyed_matches
from skimlight.lookup.senses import in_order_of_fit
from skimlight.lookup.summary import summary_of

NOT_FOUND_ANYWHERE = Notice("not-found", "Wikipedia has no article by that name.")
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


def is_good(found: Results) -> bool:
    """Whether an article goes by the term's name."""
    return bool(found.results) and found.results[0].match in ("exact", "sense")


def results_for(query: LookupQuery, knowledge: KnowledgeBase) -> Results:
    """With `live`, the wiki's senses come first; the local ones stand in if it has none, or fails."""
    knowledge, bare = knowledge.local(), bare_term(query.term)
    # A reader who looks up the page's own subject wants that article, not its namesakes.
    if not is_about(bare, query.exclude, knowledge):
        knowledge = knowledge.without(query.exclude)
    found, if_nothing = matches(query.term, knowledge), knowledge.notices() or (NOT_FOUND,)
    notices: tuple[Notice, ...] = ()
    if query.live and bare:
        survey = ask_wiki(bare, query.private)
        live, notices = surveyed_matches(bare, survey), survey.notices
        best = live if live.senses else found
        found = Matches(best.name, best.senses, live.others + found.others)
        if all(notice.code != "live-unavailable" for notice in notices):
            if_nothing = (NOT_FOUND_ANYWHERE,)
    if not found.senses:
        notices += if_nothing
    return Results(_ranked(found, query.context[: limits.MAX_CONTEXT_CHARACTERS]), notices)


def _ranked(found: Matches, context: str) -> tuple[Result, ...]:
    senses = in_order_of_fit(found.name, context, found.senses)
    labelled = [(article, "sense" if place else "exact") for place, article in enumerate(senses)]
    distinct: dict[str, tuple[Article, str]] = {}
    for article, match in labelled or found.others:
        distinct.setdefault(article.title, (article, match))
    return tuple(_result(article, match) for article, match in islice(distinct.values(), MOST_RESULTS))


def _result(article: Article, match: str) -> Result:
    return Result(article.title, summary_of(article), web_link(article.url), wiki_name(article.url), match)
