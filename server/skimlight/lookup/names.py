"""The articles that a term may name. An index seldom has redirects, so titles and leads stand in for them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from skimlight.document.article import Article, qualifier, unqualified
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.summary import defines_nothing, opening_of
from skimlight.text.language import Language
from skimlight.text.spelling import LONGEST_ACRONYM, visible

_MARKS = " \"'“”„‘’«»,;:!?¿¡*_「」『』《》、，。；：！？"
_WRAPPING = re.compile(rf"^(?:[{_MARKS}]|\.(?![A-Za-z]))+|[{_MARKS}.]+$")
_FOOTNOTES = re.compile(r"(?<=\S)(?:\[(?:\d{1,3}|note \d+|citation needed)\])+$")
_QUOTES = re.compile('["“”]')
# "Latin:" says what language a name is in.
_LABEL = r"(?<=[(;,（；])[\w ]{2,30}(?=[:：])"
# The places that stand with a person's dates are no names either.
_NO_NAME = re.compile(rf"{_LABEL}|(?<=[(;])[^();]*\b\d{{3,4}}\b[^();]*(?=[);])")
# Outside brackets. Shorter words with a full stop may be abbreviations.
_SENTENCE_END = re.compile(r"(?<=[a-z]{3})\. (?=[A-Z])(?![^(]*\))")
_NICKNAME = re.compile(r'(?<=\w) ["“]\w[\w ]*["”](?= [A-Z])')
_TITLES_SEEN, _LONGER_NAMES = 30, 3
_LEADS_SEEN = 10
_SHORT_ACRONYM = 3
_MOST_EXTRA_WORDS = 3


class Way(Enum):
    """How a term leads to an article, the surest first."""

    TITLE = auto()
    """Or a redirect, in any case or number."""
    QUALIFIED = auto()
    """'Mercury (planet)', 'Orlando, Florida'."""
    RESPELT = auto()
    ACRONYM = auto()
    GIVEN = auto()
    """The lead gives it as another name."""
    DERIVED = auto()
    PLACE = auto()
    SHORTENED = auto()
    """'Lille, France' for Lille."""
    ENDING = auto()
    """'Einstein' for Albert Einstein."""
    BEGINNING = auto()

    @property
    def is_name(self) -> bool:
        """The article goes by the term, whether or not it is the one meant."""
        return self.value <= Way.GIVEN.value


@dataclass(frozen=True, slots=True)
class Candidate:
    article: Article
    way: Way


def bare_term(term: str) -> str:
    """Without the quotes, punctuation and footnote marks that a selection drags along."""
    text = _WRAPPING.sub("", _FOOTNOTES.sub("", _WRAPPING.sub("", visible(term))))
    for opener, closer in ("()", "[]", "（）"):
        if text[:1] + text[-1:] == opener + closer:
            text = text[1:-1]
        elif opener not in text or closer not in text:
            text = text.removeprefix(opener).removesuffix(closer)
    return _WRAPPING.sub("", text)


def name_in(term: str, knowledge: Encyclopedia) -> str:
    """The form of a term to look for: the fullest that is a title, or else the barest."""
    language, bare = knowledge.language, bare_term(term)
    plain = language.cues.determiner.sub("", _QUOTES.sub("", language.wiki.naming.possessive.sub("", bare)))
    for name in dict.fromkeys((visible(term), bare)):
        if name and (name != plain or qualifier(name)) and knowledge.article(name):
            return name
    if re.fullmatch(r"(?:[^\W\d]\.)+[^\W\d]", plain):
        return f"{plain}."
    # Lower case comes last: it turns the heading "ICE AGES" into a plural, but the acronym "AIDS" too.
    lower = plain.lower() if plain.isupper() and plain[0].isalpha() and len(plain) > _SHORT_ACRONYM else plain
    forms = dict.fromkeys((plain, bare, lower, unqualified(plain)))
    return next((name for name in forms if name and knowledge.is_name(name)), plain)


def candidates(name: str, hints: list[str], knowledge: Encyclopedia) -> list[Candidate]:
    """`hints` are words from around the term, which choose among the many titles that may hold it."""
    language, naming = knowledge.language, knowledge.language.wiki.naming
    titled = knowledge.article(name) if name else None
    if not name or (titled and qualifier(name)):
        return [Candidate(titled, Way.TITLE)] if titled else []
    found = named(name, [*filter(None, [titled]), *knowledge.senses(name)], language)
    if _acronym(name) or all(candidate.way != Way.TITLE for candidate in found):
        found += _given(name, knowledge)
    respellings = [*naming.respellings(name), *_singulars(name, language)]
    found += [Candidate(a, Way.RESPELT) for other in respellings for a in knowledge.senses(other)]
    for way, others in ((Way.DERIVED, naming.derivations(name)), (Way.PLACE, naming.places(name))):
        found += [Candidate(a, way) for a in filter(None, map(knowledge.article, others)) if _uses(a, name)]
    if ", " in name:
        found += [Candidate(a, Way.SHORTENED) for a in knowledge.senses(name.partition(", ")[0])]
    found += _longer(name, hints, knowledge)
    # Where "Microsoft Windows" says that it is "Windows", "Windows Vista" is only a kind of it.
    if any(one.way == Way.GIVEN and one.article.title.endswith(f" {name}") for one in found):
        found = [one for one in found if one.way != Way.BEGINNING]
    return _distinct(found, language)


def named(name: str, articles: Iterable[Article], language: Language) -> list[Candidate]:
    """Articles that are known to go by a name."""
    form = language.normal_form(name)

    def way(article: Article) -> Way:
        if form in map(language.normal_form, article.names):
            return Way.TITLE
        return Way.QUALIFIED if qualifier(article.title) else Way.RESPELT

    return _distinct((Candidate(article, way(article)) for article in articles), language)


def spelled_out(name: str, articles: Iterable[Article], language: Language) -> list[Candidate]:
    """Those whose lead gives the name: 'A central processing unit (CPU) is'."""
    form = language.normal_form(name)
    return [
        Candidate(article, Way.ACRONYM if _abbreviates(name, article, language) else Way.GIVEN)
        for article in articles
        if (form in lead_names(article, language) or _abbreviates(name, article, language))
        and not _is_narrower(article, name, language)
        and not _is_an_aspect(article, name, language)
        and not (name.islower() and _opens_on_something_else(article, language))
    ]


def _opens_on_something_else(article: Article, language: Language) -> bool:
    """A satellite's lead that opens "The launch was ..." does not give "launch" as its name."""
    names = lead_names(article, language)
    is_kind = language.wiki.naming.indefinite.match(opening_of(article, language))
    return bool(qualifier(article.title)) and len(names) == 1 and not is_kind


def any_of(words: Iterable[str]) -> str:
    """The alternatives of a pattern."""
    return "|".join(map(re.escape, words))


def _is_an_aspect(article: Article, name: str, language: Language) -> bool:
    """The lead of "Economy of Peru" may open with "The Republic of Peru is", which is not its name."""
    of = any_of(language.cues.before["after_of"])
    aspect, *whole = re.split(rf" (?:{of}) ", unqualified(article.title), maxsplit=1)
    subject, _ = subject_and_description(article, language)
    return bool(whole) and name.endswith(whole[0]) and aspect.lower() not in subject.lower()


def _is_narrower(article: Article, term: str, language: Language) -> bool:
    """The lead of "Artificial intelligence in games" gives "AI" too, but for only a part of its title."""
    words = unqualified(article.title).lower().split()
    return 0 < len(_acronym(term)) < sum(word not in language.stop_words for word in words)


def lead_names(article: Article, language: Language) -> set[str]:
    """The normal forms of the names that an article's first sentence gives to its subject."""
    # If the first sentence has some other verb, what comes before a later "is" names other things.
    subject = _SENTENCE_END.split(subject_and_description(article, language)[0])[0]
    # A bracket that the title has too says which bearer is meant.
    subject = language.wiki.empty_aside.sub(",", subject.replace(f"({qualifier(article.title)})", ""))
    # 'Mary Ann "Molly" Lee' gives neither "Mary Ann" nor "Lee" as a name, but "Molly Lee".
    if nickname := _NICKNAME.search(subject):
        before, after = subject[: nickname.start()], subject[nickname.end() :]
        subject = f"{before}{after}; {_QUOTES.sub('', nickname[0])}{after}"
    names = (name.strip() for name in language.wiki.naming.between_names.split(_NO_NAME.sub("", subject)))
    return {language.normal_form(language.cues.determiner.sub("", name)) for name in names if name}


def subject_and_description(article: Article, language: Language) -> tuple[str, str]:
    """What stands before and after the 'is' of the first sentence. Both are empty if it has none."""
    opening = opening_of(article, language)[:500]
    copula = language.wiki.naming.copula.search(opening, 0, 300)
    return (opening[: copula.start()], opening[copula.end() :]) if copula else ("", "")


def _distinct(found: Iterable[Candidate], language: Language) -> list[Candidate]:
    surest: dict[str, Candidate] = {}
    for candidate in sorted(found, key=lambda candidate: candidate.way.value):
        surest.setdefault(candidate.article.title, candidate)
    return [candidate for candidate in surest.values() if not defines_nothing(candidate.article, language)]


def _singulars(name: str, language: Language) -> list[str]:
    head, space, last = name.rpartition(" ")
    return [head + space + singular for singular in language.other_singulars(last.lower())]


def _uses(article: Article, name: str) -> bool:
    stem = name.lower().removesuffix("s")
    return any(stem in paragraph.lower() for paragraph in article.paragraphs)


def _given(name: str, knowledge: Encyclopedia) -> list[Candidate]:
    letters = _acronym(name)
    articles = knowledge.introducing(letters or name, _LEADS_SEEN)
    if letters:
        articles += knowledge.with_initials(letters, _LEADS_SEEN)
    # A formal name ends with the usual one: "Republic of Poland".
    words = name.split()[-_MOST_EXTRA_WORDS - 1 :]
    articles += filter(None, (knowledge.article(" ".join(words[n:])) for n in range(1, len(words))))
    return spelled_out(name, articles, knowledge.language)


def _longer(name: str, hints: list[str], knowledge: Encyclopedia) -> Iterator[Candidate]:
    """The best-known titles that begin or end with the name, and those that best suit the hints."""
    language = knowledge.language
    form = language.normal_form(name)
    prominent, suited = (
        {title: way for title in titles if (way := _way_into(title, form, language))}
        for titles in (
            knowledge.titles_with(name, [], _TITLES_SEEN),
            knowledge.titles_with(name, hints or [name], _TITLES_SEEN // 2),
        )
    )
    ways = prominent | suited
    known = sorted(ways, key=lambda title: -knowledge.attestations(unqualified(title)))
    for title in dict.fromkeys([*known[:_LONGER_NAMES], *islice(suited, _LONGER_NAMES)]):
        if article := knowledge.article(title):
            given = spelled_out(name, [article], language) if ways[title] != Way.QUALIFIED else []
            yield from given or [Candidate(article, ways[title])]


def _way_into(title: str, form: str, language: Language) -> Way | None:
    whole = language.normal_form(unqualified(title))
    if whole.startswith(f"{form} , "):
        return Way.QUALIFIED
    if "," in whole or whole.count(" ") - form.count(" ") > _MOST_EXTRA_WORDS:
        return None
    if whole.endswith(f" {form}"):
        return Way.ENDING
    return Way.BEGINNING if whole.startswith(f"{form} ") or title.lower().startswith(f"{form} ") else None


def _acronym(term: str) -> str:
    """'CPUs' gives 'CPU', 'U.S.' gives 'US', and anything that is no acronym gives ''."""
    letters = term.replace(".", "").removesuffix("s") if term[:1] != "." else ""
    return letters if letters.isupper() and letters.isalnum() and 1 < len(letters) <= LONGEST_ACRONYM else ""


def _abbreviates(term: str, article: Article, language: Language) -> bool:
    if not (letters := _acronym(term)):
        return False
    opening = subject_and_description(article, language)[0] or opening_of(article, language)[:200]
    dotted = "".join(rf"{letter}\.?" for letter in letters)
    given = re.search(rf"(?:{language.wiki.before_acronym}){dotted}s?(?:[),;]|$| \w{{1,3}} )", opening)
    if not given or article.title[0] != letters[0] or letters in article.title.split():
        return False
    return any(
        re.search(".*".join(letters), text, re.I) for text in (article.title, opening[: given.start()])
    )
