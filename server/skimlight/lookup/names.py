"""Generate a term's candidate articles. Indexes seldom have redirects, so titles and leads are searched."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from skimlight.document.article import Article, qualifier, unqualified
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.leads import abbreviates, acronym_letters, gives_name
from skimlight.lookup.summary import defines_nothing
from skimlight.text.language import Language

_TITLES_SEARCHED, _LONGER_NAMES = 30, 3
_LEADS_SEARCHED = 10
_MOST_EXTRA_WORDS = 3


class Way(Enum):
    """How a term matches an article, the most reliable first."""

    TITLE = auto()
    """Or a redirect, in any case or number."""
    QUALIFIED = auto()
    """'Mercury (planet)', 'Orlando, Florida'."""
    RESPELT = auto()
    ACRONYM = auto()
    GIVEN = auto()
    """The lead gives it as another name."""
    INITIALS = auto()
    """'NYC' for New York City, though its lead does not say so."""
    DERIVED = auto()
    PLACE = auto()
    SHORTENED = auto()
    """'Lille, France' for Lille."""
    ENDING = auto()
    """'Einstein' for Albert Einstein."""
    BEGINNING = auto()

    @property
    def is_name(self) -> bool:
        """Whether the term is one of the article's names, and not just part of one or derived from it."""
        return self.value <= Way.INITIALS.value


@dataclass(frozen=True, eq=False)
class Candidate:
    article: Article
    way: Way


def candidates(
    name: str, hints: list[str], knowledge: Encyclopedia, is_typed: bool = False
) -> list[Candidate]:
    """Find the articles that a name may mean. `hints` are context words that choose among longer titles."""
    language, naming = knowledge.language, knowledge.language.wiki.naming
    titled = knowledge.article(name) if name else None
    if not name or (titled and qualifier(name)):
        return [Candidate(titled, Way.TITLE)] if titled else []
    found = named(name, [*filter(None, [titled]), *knowledge.senses(name)], language)
    if acronym_letters(name) or all(candidate.way != Way.TITLE for candidate in found):
        found += _from_leads(name, knowledge) + _with_middle_names(name, knowledge)
    # People type acronyms in any case, and know them without being told.
    if is_typed and (letters := acronym_letters(name) or acronym_letters(name.upper())):
        found += _from_leads(letters, knowledge) if letters != name else []
        found += [Candidate(article, Way.INITIALS) for article in knowledge.abbreviated(letters)]
    respellings = [*naming.respellings(name), *_singulars(name, language)]
    found += [Candidate(a, Way.RESPELT) for other in respellings for a in knowledge.senses(other)]
    for way, others in ((Way.DERIVED, naming.derivations(name)), (Way.PLACE, naming.places(name))):
        found += [Candidate(a, way) for a in filter(None, map(knowledge.article, others)) if _uses(a, name)]
    if ", " in name:
        found += [Candidate(a, Way.SHORTENED) for a in knowledge.senses(name.partition(", ")[0])]
    found += _from_longer_titles(name, hints, knowledge)
    # Where "Microsoft Windows" says that it is "Windows", "Windows Vista" is only a kind of it.
    if any(one.way == Way.GIVEN and one.article.title.endswith(f" {name}") for one in found):
        found = [one for one in found if one.way != Way.BEGINNING]
    return _distinct(found, language)


def named(name: str, articles: Iterable[Article], language: Language) -> list[Candidate]:
    """Make candidates of articles that are already known to have this name."""
    form = language.normal_form(name)

    def way(article: Article) -> Way:
        if form in map(language.normal_form, article.names):
            return Way.TITLE
        return Way.QUALIFIED if qualifier(article.title) else Way.RESPELT

    return _distinct((Candidate(article, way(article)) for article in articles), language)


def spelled_out(name: str, articles: Iterable[Article], language: Language) -> list[Candidate]:
    """Make candidates of the articles whose lead gives the name: 'A central processing unit (CPU) is'."""
    return [
        Candidate(article, Way.ACRONYM if abbreviates(name, article, language) else Way.GIVEN)
        for article in articles
        if gives_name(name, article, language)
    ]


def _distinct(found: Iterable[Candidate], language: Language) -> list[Candidate]:
    """Keep each article's most reliable match, and drop pages that define nothing."""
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


def _from_leads(name: str, knowledge: Encyclopedia) -> list[Candidate]:
    """Search for articles whose lead gives the name as an alias or acronym."""
    letters = acronym_letters(name)
    articles = knowledge.introducing(letters or name, _LEADS_SEARCHED)
    if letters:
        articles += knowledge.with_initials(letters, _LEADS_SEARCHED)
    # A formal name ends with the usual one: "Republic of Poland".
    words = name.split()[-_MOST_EXTRA_WORDS - 1 :]
    articles += filter(None, (knowledge.article(" ".join(words[n:])) for n in range(1, len(words))))
    return spelled_out(name, articles, knowledge.language)


def _with_middle_names(name: str, knowledge: Encyclopedia) -> list[Candidate]:
    """People whose title spells out the term's initials, or the reverse: "Franklin D. Roosevelt"."""
    words = name.split()
    if not 2 < len(words) <= _MOST_EXTRA_WORDS + 1 or not all(word[0].isupper() for word in words):
        return []
    initials = [word[0] for word in words]
    alike = (
        title
        for title in knowledge.titles_with(words[-1], words[:1], _LEADS_SEARCHED)
        if (own := title.split())[0] == words[0] and own[-1] == words[-1]
        if [word[0] for word in own] == initials and "." in name + title
    )
    return [Candidate(article, Way.RESPELT) for article in filter(None, map(knowledge.article, alike))]


def _from_longer_titles(name: str, hints: list[str], knowledge: Encyclopedia) -> Iterator[Candidate]:
    """The best-known titles that begin or end with the name, and those that best suit the hints."""
    language = knowledge.language
    form = language.normal_form(name)
    prominent, suited = (
        {title: way for title in titles if (way := _partial_match(title, form, language))}
        for titles in (
            knowledge.titles_with(name, [], _TITLES_SEARCHED),
            knowledge.titles_with(name, hints or [name], _TITLES_SEARCHED // 2),
        )
    )
    ways = prominent | suited
    known = sorted(ways, key=lambda title: -knowledge.attestations(unqualified(title)))
    for title in dict.fromkeys([*known[:_LONGER_NAMES], *islice(suited, _LONGER_NAMES)]):
        if article := knowledge.article(title):
            given = spelled_out(name, [article], language) if ways[title] != Way.QUALIFIED else []
            yield from given or [Candidate(article, ways[title])]


def _partial_match(title: str, form: str, language: Language) -> Way | None:
    """How a longer title contains the normal form `form`, or None if it is no candidate."""
    whole = language.normal_form(unqualified(title))
    if whole.startswith(f"{form} , "):
        return Way.QUALIFIED
    if "," in whole or whole.count(" ") - form.count(" ") > _MOST_EXTRA_WORDS:
        return None
    if whole.endswith(f" {form}"):
        return Way.ENDING
    return Way.BEGINNING if whole.startswith(f"{form} ") or title.lower().startswith(f"{form} ") else None
