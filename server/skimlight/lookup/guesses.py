"""Fallbacks for a term that names no article: its head word's, and related articles that mention it."""

from collections.abc import Iterable

import numpy as np

from skimlight.arrays import unit
from skimlight.document.article import Article
from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.lookup.mention import Mention, bags_of
from skimlight.lookup.summary import opening_of
from skimlight.text.tokens import tokenize
from skimlight.text.vectors import embed

_SHORTEST_PREFIX, _MOST_COMPLETIONS, _MOST_PARTS = 4, 4, 2
_LEAD = 600
# Cosines with an article's lead: of the page, or of the term if it was typed.
_RELATED = 0.3


def head_words(mention: Mention) -> list[str]:
    """The parts of a phrase that may have an article: all but its first word, then its rarest words."""
    words, language = mention.name.split(), mention.language
    if len(words) < 2 or all(word[0].isupper() for word in words):
        return []
    content = [word for word in words if word.lower() not in language.stop_words]
    rarest = sorted(content, key=lambda word: language.entry_of(word.lower()).zipf)[:_MOST_PARTS]
    return [" ".join(words[1:]), *rarest] if len(content) > 2 else rarest


def completions(mention: Mention, knowledge: Encyclopedia) -> list[Article]:
    """Articles whose title a typed term begins."""
    if mention.page or len(mention.name) < _SHORTEST_PREFIX:
        return []
    titles = knowledge.suggestions(mention.name, _MOST_COMPLETIONS)
    return list(filter(None, (knowledge.article(t) for t in titles if mention.name.lower() in t.lower())))


def related(articles: Iterable[Article], mention: Mention) -> list[Article]:
    """Keep the articles whose lead is similar to the page or, if it was typed, to the term."""
    if not (hits := list(articles)):
        return []
    language = mention.language
    leads = [f"{article.title}. {opening_of(article, language)[:_LEAD]}" for article in hits]
    if mention.page:
        bags = bags_of(tokenize(leads, language), mention.own_keys)
        likeness = unit(np.array([bag.total for bag in bags])) @ mention.setting
    else:
        vectors, form = embed([mention.name, *leads], language), f" {language.normal_form(mention.name)} "
        likeness = vectors[1:] @ vectors[0] + [
            _RELATED * (form in f" {language.normal_form(t)} ") for t in leads
        ]
    ranked = sorted(zip(likeness.tolist(), hits, strict=True), key=lambda pair: -pair[0])
    return [article for score, article in ranked if score >= _RELATED]
