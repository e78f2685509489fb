"""The entities that people found salient in GUM and SEL, and the rule by which a term names one."""

import re

from scripts.harness.corpora import DATA, paragraphs_of, records
from skimlight.document import Json

_ARTICLES = ("the", "a", "an")
# GUM counts the summaries, of five, that name an entity. SEL's raters scored it from 0 to 3.
_GUM_SALIENT, _SEL_SALIENT = 3, 2

Entity = set[str]
"""Every run of words that counts as naming it."""


def salience_set(name: str) -> list[Json]:
    return list(records(DATA / "salience" / f"{name}.jsonl.xz"))


def plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def _names(mentions: list[str]) -> Entity:
    """A term names an entity if it is at least half of a mention, articles aside."""
    found = set()
    for mention in mentions:
        words = [word for word in plain(mention).split() if word not in _ARTICLES]
        for length in range(max((len(words) + 1) // 2, 1), len(words) + 1):
            found |= {" ".join(words[n : n + length]) for n in range(len(words) - length + 1)}
    return found


def salient_entities(record: Json) -> list[Entity]:
    if "genre" in record:
        salient = (e for e in record["entities"] if e["salience"] >= _GUM_SALIENT and e["mentions"])
        return [_names([mention["text"] for mention in entity["mentions"]]) for entity in salient]
    text = f" {plain(' '.join(paragraphs_of(record)))} "
    salient = (e for e in record["entities"] if e["salience"] >= _SEL_SALIENT)
    spellings = ([*(entity.get("spots") or []), entity["wikipedia"] or "~"] for entity in salient)
    return [_names(own) for own in spellings if any(f" {plain(name)} " in text for name in own)]


def salient_recall(pages: list[Json], lists: list[list[str]], top: int = 10) -> float:
    """The share of a page's salient entities that its best terms name, in percent, averaged over pages."""
    shares = [
        sum(not entity.isdisjoint(map(plain, terms[:top])) for entity in entities) / len(entities)
        for page, terms in zip(pages, lists, strict=True)
        if (entities := salient_entities(page))
    ]
    return 100 * sum(shares) / len(shares)
