"""Which of a term's articles is meant: a weighted sum of evidence from its spelling and its context."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from skimlight.arrays import Floats, best_first
from skimlight.document.article import Article, qualifier, unqualified
from skimlight.indexes.article_index import typed_form
from skimlight.models.weights import FOLDER
from skimlight.text.language import Language
from skimlight.text.tokens import tokenize
from skimlight.text.vectors import embed
from skimlight.text.words import CONTENT

WEIGHTS_FILE = FOLDER / "senses.json"
_LEAD, _OPENING = 600, 6000
_NEARBY = 80
_COMMONEST_ZIPF = 6.5
# The weights are fitted to links of which half have a qualified target. Ordinary text means the primary
# sense more often, so its odds are doubled.
_PLAIN_PRIOR = float(np.log(2))


def in_order_of_fit(
    term: str,
    context: str,
    senses: Sequence[Article],
    language: Language,
    weights: Mapping[str, float] | None = None,
) -> list[Article]:
    if len(senses) < 2:
        return list(senses)
    if not context.strip() or qualifier(term):
        return sorted(senses, key=lambda article: _distance_in_name(term, article))
    features = sense_features(term, context, senses, language)
    fit = np.sum([weight * features[name] for name, weight in (weights or _weights()).items()], axis=0)
    fit += _PLAIN_PRIOR * features["plain_name"]
    return [senses[row] for row in best_first(fit).tolist()]


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    return weights


def _distance_in_name(term: str, article: Article) -> tuple[bool, ...]:
    """The title as typed, then a redirect as typed, then either in another case, then in another number."""
    title = term[:1].upper() + term[1:]
    return (
        article.title != title,
        title not in article.aliases,
        typed_form(term) != typed_form(article.title),
        typed_form(term) not in map(typed_form, article.names),
        bool(qualifier(article.title)),
    )


def sense_features(
    term: str, context: str, senses: Sequence[Article], language: Language
) -> dict[str, Floats]:
    """One value a sense. None depends on the size of the index, so the weights suit any."""
    openings = [" ".join(article.paragraphs)[:_OPENING] for article in senses]
    use = re.search(rf"(?<!\w){re.escape(term)}(?!\w)", context) or re.search(
        re.escape(term), context, re.IGNORECASE
    )
    nearby = context[max(use.start() - _NEARBY, 0) : use.end() + _NEARBY] if use else context
    # The term itself is in every sense, and says nothing about which is meant.
    without_term = re.compile(rf"(?<!\w){re.escape(term)}s?(?!\w)", re.IGNORECASE)
    around, near = embed([without_term.sub(" ", text) for text in (context, nearby)], language)
    texts = [without_term.sub(" ", opening) for opening in openings]
    leads, bodies = embed([text[:_LEAD] for text in texts], language), embed(texts, language)
    labels = embed([qualifier(article.title) for article in senses], language)
    return {
        "plain_name": np.array([float(_is_plain(term, article, language)) for article in senses]),
        "same_spelling": np.array(
            [
                float(any(_could_be_written(unqualified(name), term, language) for name in a.names))
                for a in senses
            ]
        ),
        "length": np.log([1 + sum(map(len, article.paragraphs)) for article in senses]),
        "lead_like_context": leads @ around,
        "body_like_context": bodies @ around,
        "lead_like_nearby": leads @ near,
        "body_like_nearby": bodies @ near,
        "qualifier_like_context": labels @ around,
        "shared_words": _shared_words(without_term.sub(" ", context), texts, language),
    }


def _is_plain(term: str, article: Article, language: Language) -> bool:
    """Whether the term is its title or a redirect, with no qualifier: the sense that editors find primary."""
    return language.normal_form(term) in map(language.normal_form, article.names)


def _could_be_written(name: str, term: str, language: Language) -> bool:
    """Text adds plurals, and capitals in headings; but "heart" is not Hearts, nor "Aids" AIDS."""
    if term.isupper():
        return name.isupper()
    keeps_capitals = all(
        written.isupper() for letter, written in zip(name[1:], term[1:], strict=False) if letter.isupper()
    )
    return keeps_capitals and typed_form(name) in (typed_form(term), language.normal_form(term))


def _shared_words(context: str, texts: list[str], language: Language) -> Floats:
    """The cosine between sets of words, each weighted by its rarity in the language."""
    tokens = tokenize([context, *texts], language)
    content = tokens.has(CONTENT)
    keys, word = np.unique(tokens.keys[content], return_inverse=True)
    rarity = (_COMMONEST_ZIPF - tokens.words["zipf"][tokens.word[content]]).clip(0.1)
    bags = np.zeros((len(texts) + 1, len(keys)))
    bags[tokens.block[content], word] = rarity
    lengths = np.linalg.norm(bags, axis=1).clip(1e-6)
    cosines: Floats = bags[1:] @ bags[0] / (lengths[1:] * lengths[0])
    return cosines
