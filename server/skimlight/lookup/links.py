"""What a wiki's page says of a term, by its title or by a link. That overrules the fitted choice."""

from skimlight.document.article import Article, qualifier, unqualified
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.names import Candidate, Way, spelled_out
from skimlight.lookup.senses import Senses
from skimlight.text.language import Language


def linked_title(link: str) -> str:
    """A title as it stands in an address: 'Ice_age#Causes' gives 'Ice age'."""
    title, _, section = link.partition("#")
    return " ".join((title if section else link).replace("_", " ").split())


def is_about(term: str, title: str, knowledge: Encyclopedia) -> bool:
    """Whether a term is the subject of the page with this title, by any of its article's names."""
    language = knowledge.language
    article = knowledge.article(title) if title else None
    names = {language.normal_form(unqualified(name)) for name in (title, *(article.names if article else ()))}
    forms = map(language.normal_form, (term, language.cues.determiner.sub("", term)))
    return bool(title) and (
        not names.isdisjoint(forms) or bool(article and spelled_out(term, [article], language))
    )


def following(title: str, article: Article | None, name: str, senses: Senses, language: Language) -> Senses:
    """The senses, given that the term means this title. `article` is its article, if that was found."""
    if article:
        others = [one for one in senses.offered if one.article.title != article.title]
        return Senses([Candidate(article, Way.TITLE), *others], True)
    # A link that only repeats the term may go through a redirect, which the index need not have.
    may_redirect = not qualifier(title) and language.normal_form(title) == language.normal_form(name)
    first = senses.offered[0] if senses.first_fits else None
    is_namesake = (
        not first
        or first.way in (Way.QUALIFIED, Way.ENDING, Way.BEGINNING)
        or bool(qualifier(first.article.title))
        or first.article.title.lower() == title.lower()
    )
    return Senses(senses.offered, may_redirect and not is_namesake)
