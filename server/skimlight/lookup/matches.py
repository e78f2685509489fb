"""The articles that a term may stand for, by how well each matches it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from skimlight.document.article import Article, qualifier, unqualified
from skimlight.knowledge.encyclopedia import Encyclopedia, Survey
from skimlight.lookup.summary import is_list_of_senses
from skimlight.text.language import Language
from skimlight.text.spelling import LONGEST_ACRONYM, visible

Match = Literal["exact", "sense", "close", "search"]

MOST_RESULTS = 6
_WRAPPING = " \"'“”‘’«».,;:!?*_"
_FOOTNOTES = re.compile(r"(?<=\S)(?:\[(?:\d{1,3}|note \d+|citation needed)\])+$")
_SEARCH_DEPTH = 20
# A phrase that this many articles use is no typo.
_ATTESTED = 3
_SHORTEST_PREFIX = 4


@dataclass(frozen=True, slots=True)
class Matches:
    name: str
    """The form of the term that `senses` go by."""
    senses: list[Article]
    others: list[tuple[Article, Match]]
    """Each is "close" (a typo or a prefix away) or "search" (it mentions the term)."""


def bare_term(term: str) -> str:
    """Without the quotes, punctuation and footnote marks that a selection drags along."""
    text = _FOOTNOTES.sub("", visible(term).strip(_WRAPPING)).strip(_WRAPPING)
    for opener, closer in ("()", "[]"):
        if text[:1] + text[-1:] == opener + closer:
            text = text[1:-1]
        elif opener not in text or closer not in text:
            text = text.removeprefix(opener).removesuffix(closer)
    return text.strip(_WRAPPING)


def is_about(term: str, title: str, knowledge: Encyclopedia) -> bool:
    """Whether a term is the subject of the page with this title, by any of its article's names."""
    language = knowledge.language
    article = knowledge.article(title) if title else None
    names = {language.normal_form(unqualified(name)) for name in (title, *(article.names if article else ()))}
    if not names.isdisjoint(map(language.normal_form, (term, language.cues.determiner.sub("", term)))):
        return True
    return bool(article and article.paragraphs and _abbreviates(term, article, language))


def matches(term: str, knowledge: Encyclopedia) -> Matches:
    bare, language = bare_term(term), knowledge.language
    # Lower case comes last: it turns the heading "ICE AGES" into a plural, but the acronym "AIDS" too.
    for name in dict.fromkeys((visible(term), bare, language.cues.determiner.sub("", bare), bare.lower())):
        if name and (senses := _named_by(name, knowledge)):
            return Matches(name, senses, [])
    if not bare:
        return Matches(bare, [], [])
    mentioning = _defining(knowledge.containing(_acronym(bare) or bare, _SEARCH_DEPTH), language)
    if spelled_out := [article for article in mentioning if _abbreviates(bare, article, language)]:
        return Matches(bare, spelled_out, [])
    close = _labelled(_close(bare, knowledge), "close")
    found = _labelled(mentioning, "search")
    is_attested = knowledge.attestations(bare) >= _ATTESTED
    return Matches(bare, [], found[: MOST_RESULTS // 2] + close + found if is_attested else close + found)


def surveyed_matches(term: str, survey: Survey, language: Language) -> Matches:
    mentioning = _defining(survey.mentioning, language)
    senses = _defining(survey.senses, language) + [
        article for article in mentioning if _abbreviates(term, article, language)
    ]
    others = _labelled(_defining(survey.close, language), "close") + _labelled(mentioning, "search")
    return Matches(term, senses, others)


def _labelled(articles: list[Article], match: Match) -> list[tuple[Article, Match]]:
    return [(article, match) for article in articles]


def _named_by(name: str, knowledge: Encyclopedia) -> list[Article]:
    titled = knowledge.article(name)
    if titled and qualifier(name):
        return [titled]
    return _defining([*filter(None, [titled]), *knowledge.senses(name)], knowledge.language)


def _close(term: str, knowledge: Encyclopedia) -> list[Article]:
    completions = knowledge.suggestions(term, MOST_RESULTS) if len(term) >= _SHORTEST_PREFIX else []
    completed = filter(None, map(knowledge.article, completions))
    return _defining([*knowledge.near_titles(term, MOST_RESULTS), *completed], knowledge.language)


def _defining(articles: Iterable[Article], language: Language) -> list[Article]:
    distinct = {article.title: article for article in articles}
    return [a for a in distinct.values() if any(a.paragraphs) and not is_list_of_senses(a, language)]


def _acronym(term: str) -> str:
    """'CPUs' gives 'CPU', and anything that is no acronym gives ''."""
    letters = term.removesuffix("s")
    return letters if letters.isupper() and letters.isalnum() and 1 < len(letters) <= LONGEST_ACRONYM else ""


def _abbreviates(term: str, article: Article, language: Language) -> bool:
    """An index may have no redirects, but a lead gives the acronym: 'A central processing unit (CPU)'."""
    if not (letters := _acronym(term)):
        return False
    spelled = re.search(".*".join(letters), article.title, re.IGNORECASE) and article.title[0] == letters[0]
    given = re.search(rf"(?:{language.wiki.before_acronym}){letters}s?[),;]", article.paragraphs[0][:200])
    return bool(spelled and given)
