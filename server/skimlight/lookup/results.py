"""Answer a lookup: gather candidates, choose among them, and build the results."""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from skimlight.dictionary.store import LANGUAGE, dictionary_path, entries_for
from skimlight.document import Notice
from skimlight.document.article import Article
from skimlight.document.fields import about
from skimlight.document.links import licence_of, web_link, wiki_name
from skimlight.document.options import LookupQuery
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Encyclopedia, Survey
from skimlight.lookup.guesses import Labelled, Match, guesses, labelled
from skimlight.lookup.meanings import Meaning, Reading, meanings_of, reading_of
from skimlight.lookup.mention import Mention
from skimlight.lookup.names import candidates, named, spelled_out
from skimlight.lookup.query import prepared
from skimlight.lookup.senses import Senses, follow_title, senses_of
from skimlight.lookup.suitability import suits_the_page
from skimlight.lookup.summary import defines_nothing, summary_of
from skimlight.lookup.wiki import ask_wiki, text_to_send
from skimlight.text.language import Language

MOST_RESULTS = 6
NOT_FOUND_ANYWHERE = Notice("not-found", "Wikipedia has no article by that name.")
NOT_FOUND = Notice("not-found", "The local index has no article by that name.")
_NOT_ASKED = Survey([], [], [], ())


@dataclass(frozen=True, slots=True)
class Result:
    title: str
    summary: str
    url: Annotated[str, about("An http(s) address, or empty.")]
    source: str
    match: Match
    fits: Annotated[bool, about("This is the thing meant. At most one result fits, and it comes first.")] = (
        False
    )
    licence: Annotated[str, about("The name of the summary's licence, or empty if it is not known.")] = ""
    licence_url: str = ""


@dataclass(frozen=True, slots=True)
class Results:
    results: tuple[Result, ...]
    notices: tuple[Notice, ...]
    dictionary: Annotated[tuple[Meaning, ...], about("The word's senses, likeliest first.")] = ()


def is_good(found: Results) -> bool:
    """Whether the term names an article, as opposed to only resembling or appearing in one."""
    return bool(found.results) and found.results[0].match in ("exact", "sense")


def results_for(query: LookupQuery, knowledge: Encyclopedia) -> Results:
    """Look a term up. With `live`, the wiki's candidates replace the local ones, if it has any."""
    mention, title, knowledge = prepared(query, knowledge)
    asked = text_to_send(query)
    survey = ask_wiki(asked, query.private, knowledge.language.code) if query.live and asked else _NOT_ASKED
    entries = entries_for(mention.name, dictionary_path()) if mention.language.code == LANGUAGE else []
    reading = reading_of(mention, entries)
    senses = _senses(mention, reading, title, survey, knowledge)
    found: Labelled = [(one.article, "sense" if n else "exact") for n, one in enumerate(senses.offered)]
    notices = survey.notices
    if not (senses.first_fits or any(one.way.is_name for one in senses.offered)):
        live = labelled(survey.close, survey.mentioning, mention)
        found = (
            live + [(article, "search") for article, _ in found] + guesses(mention, bool(entries), knowledge)
        )
        found.sort(key=lambda pair: pair[1] != "close")
        has_answered = survey is not _NOT_ASKED and all(n.code != "live-unavailable" for n in notices)
        notices += (NOT_FOUND_ANYWHERE,) if has_answered else knowledge.notices() or (NOT_FOUND,)
    # No dictionary sense fits a name that the page links to another title, such as "Mercury" to a ship.
    is_plain = not title or typed_form(title) == typed_form(mention.name) or mention.is_common_word
    meanings = meanings_of(mention, reading, is_plain)
    return Results(_results(found, senses.first_fits, knowledge.language), notices, meanings)


def _senses(
    mention: Mention, reading: Reading, title: str, survey: Survey, knowledge: Encyclopedia
) -> Senses:
    """Rank the candidates, and put the article with `title` first if the page gives one."""
    name, language = mention.name, knowledge.language
    live = named(name, survey.senses, language) + spelled_out(name, survey.mentioning, language)
    senses = senses_of(mention, reading, live or candidates(name, mention.hints, knowledge), knowledge)
    if not title:
        summary = summary_of(senses.offered[0].article, language) if senses.first_fits else ""
        return Senses(senses.offered, senses.first_fits and suits_the_page(mention, summary, is_article=True))
    sent = (one for one in survey.senses if typed_form(title) in map(typed_form, one.names))
    article = next(sent, None) or _titled(title, knowledge)
    return follow_title(title, article, name, senses, language)


def _titled(title: str, knowledge: Encyclopedia) -> Article | None:
    """The article with exactly this title. Case matters after the first letter: 'Red Dwarf'."""
    article = knowledge.article(title)
    if not article or defines_nothing(article, knowledge.language):
        return None
    return article if any(name[1:] == title[1:] for name in article.names) else None


def _results(found: Labelled, first_fits: bool, language: Language) -> tuple[Result, ...]:
    distinct: dict[str, tuple[Article, Match]] = {}
    for article, match in found:
        distinct.setdefault(article.title, (article, match))
    return tuple(
        Result(
            *(article.title, summary_of(article, language), web_link(article.url), wiki_name(article.url)),
            *(match, first_fits and not place, *licence_of(article.url)),
        )
        for place, (article, match) in enumerate(islice(distinct.values(), MOST_RESULTS))
    )
