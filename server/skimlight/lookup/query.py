"""Read a lookup's query: clean the term, and work out which title the page gives it."""

import re

from skimlight.document import limits
from skimlight.document.article import qualifier, unqualified
from skimlight.document.options import LookupQuery
from skimlight.indexes.article_index import typed_form
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.leads import QUOTES
from skimlight.lookup.mention import Mention, mention_of
from skimlight.lookup.names import spelled_out
from skimlight.text.spelling import visible

_MARKS = " \"'“”„‘’«»,;:!?¿¡*_「」『』《》、，。；：！？"
_WRAPPING = re.compile(rf"^(?:[{_MARKS}]|\.(?![A-Za-z]))+|[{_MARKS}.]+$")
_FOOTNOTES = re.compile(r"(?<=\S)(?:\[(?:\d{1,3}|note \d+|citation needed)\])+$")
_SHORT_ACRONYM = 3


def prepared(query: LookupQuery, knowledge: Encyclopedia) -> tuple[Mention, str, Encyclopedia]:
    """Return the term in its context, the title that the page gives it, and the knowledge to search.

    The title may come from `subject` or `exclude`, so it must never be sent to a wiki.
    """
    longest = limits.MAX_TERM_CHARACTERS
    page, title = query.exclude[:longest], linked_title(query.link[:longest])
    if _is_about(bare_term(query.term), page, knowledge):
        title = title or page
    elif typed_form(title) != typed_form(page):
        knowledge = knowledge.without(page)
    subject = query.subject[:longest] or page
    # A subject with a qualifier is a wiki's title, and says which sense the page is about.
    if not title and qualifier(subject) and _is_about(bare_term(query.term), subject, knowledge):
        title = subject
    mention = mention_of(
        _name_in(query.term, knowledge),
        query.context[: limits.MAX_CONTEXT_CHARACTERS],
        subject,
        tuple(term[:longest] for term in query.terms[: limits.MAX_PAGE_TERMS]),
        knowledge.language,
    )
    return mention, title, knowledge


def bare_term(term: str) -> str:
    """Strip the quotes, punctuation and footnote marks that come with a selection."""
    text = _WRAPPING.sub("", _FOOTNOTES.sub("", _WRAPPING.sub("", visible(term))))
    for opener, closer in ("()", "[]", "（）"):
        if text[:1] + text[-1:] == opener + closer:
            text = text[1:-1]
        elif opener not in text or closer not in text:
            text = text.removeprefix(opener).removesuffix(closer)
    return _WRAPPING.sub("", text)


def _name_in(term: str, knowledge: Encyclopedia) -> str:
    """Choose the form of a term to search for: the fullest that is a title, or else the barest."""
    language, bare = knowledge.language, bare_term(term)
    plain = language.cues.determiner.sub("", QUOTES.sub("", language.wiki.naming.clitic.sub("", bare)))
    for name in dict.fromkeys((visible(term), bare)):
        if name and (name != plain or qualifier(name)) and knowledge.article(name):
            return name
    if re.fullmatch(r"(?:[^\W\d]\.)+[^\W\d]", plain):
        return f"{plain}."
    # Lower case comes last: it turns the heading "ICE AGES" into a plural, but the acronym "AIDS" too.
    lower = plain.lower() if plain.isupper() and plain[0].isalpha() and len(plain) > _SHORT_ACRONYM else plain
    forms = dict.fromkeys((plain, bare, lower, unqualified(plain)))
    return next((name for name in forms if name and knowledge.is_name(name)), plain)


def linked_title(link: str) -> str:
    """Turn a link's target into a title: 'Ice_age#Causes' gives 'Ice age'."""
    title, _, section = link.partition("#")
    return " ".join((title if section else link).replace("_", " ").split())


def _is_about(term: str, title: str, knowledge: Encyclopedia) -> bool:
    """Whether a term is the subject of the page with this title, by any of its article's names."""
    language = knowledge.language
    article = knowledge.article(title) if title else None
    names = {language.normal_form(unqualified(name)) for name in (title, *(article.names if article else ()))}
    forms = map(language.normal_form, (term, language.cues.determiner.sub("", term)))
    return bool(title) and (
        not names.isdisjoint(forms) or bool(article and spelled_out(term, [article], language))
    )
