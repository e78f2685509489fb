"""Parse an article's first sentence for the names and acronyms that it gives its subject."""

import re

from skimlight.document.article import Article, qualifier, unqualified
from skimlight.lookup.summary import opening_of
from skimlight.text.language import Language
from skimlight.text.spelling import LONGEST_ACRONYM

QUOTES = re.compile('["“”]')
YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
# "Latin:" says what language a name is in.
_LABEL = r"(?<=[(;,（；])[\w ]{2,30}(?=[:：])"
# The places that stand with a person's dates are no names either.
_NO_NAME = re.compile(rf"{_LABEL}|(?<=[(;])[^();]*\b\d{{3,4}}\b[^();]*(?=[);])")
# Outside brackets. Shorter words with a full stop may be abbreviations.
_SENTENCE_END = re.compile(r"(?<=[a-z]{3})\. (?=[A-Z])(?![^(]*\))")
_NICKNAME = re.compile(r'(?<=\w) ["“]\w[\w ]*["”](?= [A-Z])')


def subject_and_description(article: Article, language: Language) -> tuple[str, str]:
    """Split the first sentence at its copula ('is'). Both parts are empty if it has none."""
    opening = opening_of(article, language)[:500]
    copula = language.wiki.naming.copula.search(opening, 0, 300)
    return (opening[: copula.start()], opening[copula.end() :]) if copula else ("", "")


def is_person(article: Article, language: Language) -> bool:
    """Whether the first sentence has a year in brackets before its verb, as a biography's does."""
    subject, _ = subject_and_description(article, language)
    return bool(re.search(r"\d{3}", subject.partition("(")[2])) and not YEAR.search(article.title)


def is_work(article: Article, language: Language) -> bool:
    """Whether the article is about one band, film, album or the like. These borrow words as names."""
    naming, (subject, description) = language.wiki.naming, subject_and_description(article, language)
    is_described = naming.work.match(description) or naming.work.match(qualifier(article.title))
    return bool(is_described) and not naming.indefinite.match(subject)


def lead_names(article: Article, language: Language) -> set[str]:
    """The normal forms of the names that an article's first sentence gives to its subject."""
    # If the first sentence has some other verb, what comes before a later "is" names other things.
    subject = _SENTENCE_END.split(subject_and_description(article, language)[0])[0]
    # A bracket that the title has too says which bearer is meant.
    subject = language.wiki.empty_aside.sub(",", subject.replace(f"({qualifier(article.title)})", ""))
    # 'Mary Ann "Molly" Lee' gives neither "Mary Ann" nor "Lee" as a name, but "Molly Lee".
    if nickname := _NICKNAME.search(subject):
        before, after = subject[: nickname.start()], subject[nickname.end() :]
        subject = f"{before}{after}; {QUOTES.sub('', nickname[0])}{after}"
    names = (name.strip() for name in language.wiki.naming.between_names.split(_NO_NAME.sub("", subject)))
    return {language.normal_form(language.cues.determiner.sub("", name)) for name in names if name}


def gives_name(name: str, article: Article, language: Language) -> bool:
    """Whether the lead gives this name or acronym to the article's whole subject."""
    return (
        (language.normal_form(name) in lead_names(article, language) or abbreviates(name, article, language))
        and not _is_narrower(article, name, language)
        and not _is_subtopic(article, name, language)
        and not (name.islower() and _opens_on_something_else(article, language))
    )


def acronym_letters(term: str) -> str:
    """'CPUs' gives 'CPU', 'U.S.' gives 'US', and anything that is no acronym gives ''."""
    letters = term.replace(".", "").removesuffix("s") if term[:1] != "." else ""
    return letters if letters.isupper() and letters.isalnum() and 1 < len(letters) <= LONGEST_ACRONYM else ""


def abbreviates(term: str, article: Article, language: Language) -> bool:
    """Whether the lead introduces the term as an acronym of the article's subject."""
    if not (letters := acronym_letters(term)):
        return False
    opening = subject_and_description(article, language)[0] or opening_of(article, language)[:200]
    dotted = "".join(rf"{letter}\.?" for letter in letters)
    given = re.search(rf"(?:{language.wiki.before_acronym}){dotted}s?(?:[),;]|$| \w{{1,3}} )", opening)
    if not given or article.title[0] != letters[0] or letters in article.title.split():
        return False
    return any(
        re.search(".*".join(letters), text, re.I) for text in (article.title, opening[: given.start()])
    )


def _is_narrower(article: Article, term: str, language: Language) -> bool:
    """Whether an acronym covers only part of the title, as "AI" in "Artificial intelligence in games"."""
    words = unqualified(article.title).lower().split()
    return 0 < len(acronym_letters(term)) < sum(word not in language.stop_words for word in words)


def _is_subtopic(article: Article, name: str, language: Language) -> bool:
    """Whether the name is that of a broader topic, as "Republic of Peru" in "Economy of Peru"."""
    of = "|".join(map(re.escape, language.cues.before["after_of"]))
    aspect, *whole = re.split(rf" (?:{of}) ", unqualified(article.title), maxsplit=1)
    subject, _ = subject_and_description(article, language)
    return bool(whole) and name.endswith(whole[0]) and aspect.lower() not in subject.lower()


def _opens_on_something_else(article: Article, language: Language) -> bool:
    """Whether the lead's subject is not the article's, as in a satellite's "The launch was ..."."""
    names = lead_names(article, language)
    is_kind = language.wiki.naming.indefinite.match(opening_of(article, language))
    return bool(qualifier(article.title)) and len(names) == 1 and not is_kind
