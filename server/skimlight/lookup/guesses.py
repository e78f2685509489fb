"""Fallbacks for a term that names no article: near spellings, and related articles that mention it."""

from collections.abc import Iterable
from typing import Literal

from skimlight.arrays import unit
from skimlight.document.article import Article
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.mention import Mention, bags_of
from skimlight.lookup.summary import defines_nothing, opening_of
from skimlight.text.tokens import tokenize
from skimlight.text.vectors import embed

Match = Literal["exact", "sense", "close", "search"]
Labelled = list[tuple[Article, Match]]

_SEARCH_DEPTH, _MOST_CLOSE = 12, 4
# A phrase that this many articles use is no typo.
_ATTESTED = 3
_SHORTEST_PREFIX = 4
_LEAD = 600
# Cosines with an article's lead: of the context, or of the term if there is none.
_RELATED = 0.3


def guesses(mention: Mention, is_word: bool, knowledge: Encyclopedia) -> Labelled:
    """Find fallbacks in the local index. `is_word` says that the dictionary has the term."""
    name = mention.name
    if not name:
        return []
    is_well_spelt = is_word or knowledge.attestations(name) >= _ATTESTED
    close = [] if is_well_spelt else _close(name, bool(mention.words), knowledge)
    return labelled(close, knowledge.containing(name, _SEARCH_DEPTH), mention)


def labelled(close: Iterable[Article], mentioning: Iterable[Article], mention: Mention) -> Labelled:
    """Label near spellings "close", and the relevant search hits "search"."""
    near, hits = (
        [a for a in some if not defines_nothing(a, mention.language)] for some in (close, mentioning)
    )
    found: Labelled = [(article, "close") for article in near]
    return found + [(article, "search") for article in _related(hits, mention)]


def _close(term: str, is_whole: bool, knowledge: Encyclopedia) -> list[Article]:
    """Find titles a typo away, and completions too unless the term `is_whole`, as one from a page is."""
    completions = (
        knowledge.suggestions(term, _MOST_CLOSE) if len(term) >= _SHORTEST_PREFIX and not is_whole else []
    )
    return [*knowledge.near_titles(term, _MOST_CLOSE), *filter(None, map(knowledge.article, completions))]


def _related(hits: list[Article], mention: Mention) -> list[Article]:
    """Keep the hits whose lead is similar to the context or, with no context, to the term."""
    if not hits:
        return []
    language = mention.language
    leads = [f"{article.title}. {opening_of(article, language)[:_LEAD]}" for article in hits]
    if mention.words:
        vectors = unit(bags_of(tokenize(leads, language), mention.own_keys).sums)
        likeness = vectors @ unit(mention.around + mention.terms)
    else:
        vectors, form = embed([mention.name, *leads], language), f" {language.normal_form(mention.name)} "
        likeness = vectors[1:] @ vectors[0] + [
            _RELATED * (form in f" {language.normal_form(t)} ") for t in leads
        ]
    ranked = sorted(zip(likeness.tolist(), hits, strict=True), key=lambda pair: -pair[0])
    return [article for score, article in ranked if score >= _RELATED]
