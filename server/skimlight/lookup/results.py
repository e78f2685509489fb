"""Look a term up."""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from skimlight.dictionary.store import LANGUAGE, dictionary_path, entries_for
from skimlight.document import Notice, limits
from skimlight.document.article import Article, qualifier
from skimlight.document.fields import about
from skimlight.document.links import licence_of, web_link, wiki_name
from skimlight.document.options import LookupQuery
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Encyclopedia, Survey
from skimlight.lookup.guesses import Labelled, Match, guesses, labelled
from skimlight.lookup.links import following, is_about, linked_title
from skimlight.lookup.meanings import Meaning, Reading, meanings_of, reading_of
from skimlight.lookup.mention import Mention, mention_of
from skimlight.lookup.names import bare_term, candidates, name_in, named, spelled_out
from skimlight.lookup.senses import Senses, senses_of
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
    """Whether an article goes by the term's name."""
    return bool(found.results) and found.results[0].match in ("exact", "sense")


def prepared(query: LookupQuery, knowledge: Encyclopedia) -> tuple[Mention, str, Encyclopedia]:
    """The term where it stands, the title that the page gives it if any, and the articles to choose from."""
    longest = limits.MAX_TERM_CHARACTERS
    page, title = query.exclude[:longest], linked_title(query.link[:longest])
    if is_about(bare_term(query.term), page, knowledge):
        title = title or page
    elif typed_form(title) != typed_form(page):
        knowledge = knowledge.without(page)
    subject = query.subject[:longest] or page
    # A subject with a qualifier is a wiki's title, and says which sense the page is about.
    if not title and qualifier(subject) and is_about(bare_term(query.term), subject, knowledge):
        title = subject
    mention = mention_of(
        name_in(query.term, knowledge),
        query.context[: limits.MAX_CONTEXT_CHARACTERS],
        subject,
        tuple(term[:longest] for term in query.terms[: limits.MAX_PAGE_TERMS]),
        knowledge,
    )
    return mention, title, knowledge


def results_for(query: LookupQuery, knowledge: Encyclopedia) -> Results:
    """With `live`, the wiki's senses come first; the local ones stand in if it has none, or fails."""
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
    # A name that the page ties to another title, as "Mercury" to a ship, is none of the dictionary's.
    is_plain = not title or typed_form(title) == typed_form(mention.name) or mention.is_common_word
    meanings = meanings_of(mention, reading, is_plain)
    return Results(_results(found, senses.first_fits, knowledge.language), notices, meanings)


def _senses(
    mention: Mention, reading: Reading, title: str, survey: Survey, knowledge: Encyclopedia
) -> Senses:
    name, language = mention.name, knowledge.language
    live = named(name, survey.senses, language) + spelled_out(name, survey.mentioning, language)
    senses = senses_of(mention, reading, live or candidates(name, mention.hints, knowledge), knowledge)
    if not title:
        summary = summary_of(senses.offered[0].article, language) if senses.first_fits else ""
        return Senses(senses.offered, senses.first_fits and suits_the_page(mention, summary, is_article=True))
    sent = (one for one in survey.senses if typed_form(title) in map(typed_form, one.names))
    article = next(sent, None) or _titled(title, knowledge)
    return following(title, article, name, senses, language)


def _titled(title: str, knowledge: Encyclopedia) -> Article | None:
    """Titles that differ in more than their first letter's case may be different articles: 'Red Dwarf'."""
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
