"""Send a lookup to the live wiki. No other part of lookup uses the network."""

import operator
import time

from skimlight.document.limits import MAX_CONTEXT_CHARACTERS, MAX_TERM_CHARACTERS
from skimlight.document.links import wiki_name
from skimlight.document.options import LookupQuery
from skimlight.errors import SkimlightError
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Survey
from skimlight.knowledge.live.failures import notice_of
from skimlight.lookup.query import bare_term, linked_title
from skimlight.runtime.settings import chosen_wiki, read_settings, wiki_for

# About a third of a traditional text's characters have a simplified form.
_TRADITIONAL_SHARE = 0.05


def wiki_to_ask(language: str = "en") -> str:
    """The name of the wiki for a language, or "" if its setting is invalid."""
    try:
        return wiki_name(wiki_for(chosen_wiki(), language))
    except SkimlightError:
        return ""


def text_to_send(query: LookupQuery) -> str:
    """The only text of a lookup that may leave the machine: its link's title, or else its term.

    A link to the page itself would reveal the page's title, so the term is sent in its place.
    """
    link, *own_titles = (
        linked_title(title[:MAX_TERM_CHARACTERS]) for title in (query.link, query.subject, query.exclude)
    )
    return link if link and typed_form(link) not in map(typed_form, own_titles) else bare_term(query.term)


def is_traditional(query: LookupQuery) -> bool:
    """Whether a Chinese page, or else the term, is mainly written in traditional characters."""
    if query.language != "zh":
        return False
    from skimlight.languages.multilingual.tables import simplified

    text = f"{query.term}{query.context}"[:MAX_CONTEXT_CHARACTERS]
    return sum(map(operator.ne, text, simplified(text))) > _TRADITIONAL_SHARE * len(text)


def ask_wiki(term: str, private: bool, language: str = "en", traditional: bool = False) -> Survey:
    """Search the wiki for a term. A failure is returned as a notice."""
    from skimlight.knowledge.live import pacer
    from skimlight.knowledge.live.client import Client
    from skimlight.knowledge.live.wikipedia import LiveWikipedia

    try:
        deadline = time.monotonic() + pacer.LOOKUP.patience
        client = Client(read_settings(), pacer.LOOKUP, private=private, deadline=deadline, language=language)
    except SkimlightError as error:
        return Survey([], [], [], (notice_of(error),))
    try:
        return LiveWikipedia(client).survey(term, traditional)
    except SkimlightError as error:
        return Survey([], [], [], (*client.notices, notice_of(error)))
