"""Answer a lookup: gather candidates, choose among them, and build the results."""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Literal

from msgspec.structs import replace

from skimlight.dictionary.store import LANGUAGE, PartOfSpeech, dictionary_path, entries_for
from skimlight.document import Notice
from skimlight.document.article import Article
from skimlight.document.fields import about
from skimlight.document.links import licence_of, web_link, wiki_name
from skimlight.document.options import LookupQuery
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Encyclopedia, Survey
from skimlight.lookup.correction import correction_of
from skimlight.lookup.grounds import Choices, as_linked, on_page
from skimlight.lookup.guesses import completions, head_words, related
from skimlight.lookup.mention import Mention
from skimlight.lookup.names import candidates, named, spelled_out
from skimlight.lookup.prominence import as_typed
from skimlight.lookup.query import prepared
from skimlight.lookup.summary import defines_nothing, summary_of
from skimlight.lookup.wiki import ask_wiki, is_traditional, text_to_send

Match = Literal["exact", "sense", "head", "close", "search"]
Labelled = list[tuple[Article, Match]]

MOST_RESULTS, MOST_MEANINGS, _SEARCH_DEPTH = 6, 8, 12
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
class Meaning:
    word: Annotated[str, about("The dictionary's form of the term.")]
    part_of_speech: PartOfSpeech
    text: str
    fits: Annotated[bool, about("This is the sense meant. At most one fits, and it comes first.")]
    source: str = "WordNet"


@dataclass(frozen=True, slots=True)
class Results:
    results: tuple[Result, ...]
    notices: tuple[Notice, ...]
    dictionary: Annotated[tuple[Meaning, ...], about("The word's senses, likeliest first.")] = ()
    correction: Annotated[str | None, about("The word or name probably meant, if this is misspelt.")] = None


def is_good(found: Results) -> bool:
    """Whether the term names an article, as opposed to only resembling or appearing in one."""
    return bool(found.results) and found.results[0].match in ("exact", "sense")


def results_for(query: LookupQuery, knowledge: Encyclopedia) -> Results:
    """Look a term up. With `live`, the wiki's candidates replace the local ones, if it has any."""
    mention, title, knowledge = prepared(query, knowledge)
    language, asked, traditional = knowledge.language, text_to_send(query), is_traditional(query)
    survey = (
        ask_wiki(asked, query.private, language.code, traditional) if query.live and asked else _NOT_ASKED
    )
    choices = _choices(mention, knowledge, survey)
    if title:
        sent = (one for one in survey.senses if typed_form(title) in map(typed_form, one.names))
        choices = as_linked(title, next(sent, None) or _titled(title, knowledge), mention, choices)
    found: Labelled = [(one.article, "sense" if n else "exact") for n, one in enumerate(choices.articles)]
    notices, correction = survey.notices, None
    if not found:
        # A page's own terms and links are spelt as it means them.
        correction = None if title or query.term in query.terms else correction_of(mention.name, knowledge)
        found = _guesses(query, mention, correction, survey, knowledge)
        has_answered = survey is not _NOT_ASKED and all(n.code != "live-unavailable" for n in notices)
        notices += (NOT_FOUND_ANYWHERE,) if has_answered else knowledge.notices() or (NOT_FOUND,)
    results = tuple(
        Result(
            *(one.title, summary_of(one, language, traditional), web_link(one.url), wiki_name(one.url)),
            *(match, choices.article_fits and not place, *licence_of(one.url)),
        )
        for place, (one, match) in enumerate(_distinct(found))
    )
    meanings = tuple(
        Meaning(entry.word, entry.part, entry.text, choices.sense_fits and not place)
        for place, entry in enumerate(choices.senses[:MOST_MEANINGS])
    )
    return Results(results, notices, meanings, correction)


def _choices(mention: Mention, knowledge: Encyclopedia, survey: Survey = _NOT_ASKED) -> Choices:
    name, language = mention.name, knowledge.language
    live = named(name, survey.senses, language) + spelled_out(name, survey.mentioning, language)
    found = live or candidates(name, mention.hints, knowledge, is_typed=not mention.page)
    entries = entries_for(name, dictionary_path()) if language.code == LANGUAGE else []
    return (on_page if mention.page else as_typed)(mention, found, entries, knowledge)


def _guesses(
    query: LookupQuery, mention: Mention, correction: str | None, survey: Survey, knowledge: Encyclopedia
) -> Labelled:
    """What to offer for a term that names no article, the best guess first."""

    def choices_for(term: str) -> Choices:
        return _choices(prepared(replace(query, term=term, link="", exclude=""), knowledge)[0], knowledge)

    corrected = [one.article for one in choices_for(correction).articles[:1]] if correction else []
    parts = map(choices_for, [] if correction else head_words(mention))
    heads = (part.articles[0] for part in parts if part.article_fits)
    hits = [*survey.mentioning, *knowledge.containing(mention.name, _SEARCH_DEPTH)]
    guesses: dict[Match, list[Article]] = {
        "head": [one.article for one in islice(heads, 1)],
        "close": [*survey.close, *corrected, *completions(mention, knowledge)],
        "search": related(hits, mention),
    }
    return [
        (article, match)
        for match, articles in guesses.items()
        for article in articles
        if not defines_nothing(article, knowledge.language)
    ]


def _titled(title: str, knowledge: Encyclopedia) -> Article | None:
    """The article with exactly this title. Case matters after the first letter: 'Red Dwarf'."""
    article = knowledge.article(title)
    if not article or defines_nothing(article, knowledge.language):
        return None
    return article if any(name[1:] == title[1:] for name in article.names) else None


def _distinct(found: Labelled) -> Labelled:
    firsts: dict[str, tuple[Article, Match]] = {}
    for article, match in found:
        firsts.setdefault(article.title, (article, match))
    return list(firsts.values())[:MOST_RESULTS]
