"""What fitting an article's `fits` and a dictionary sense's have in common."""

import random
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from scripts.harness import mentions
from scripts.harness.corpora import named_pages
from scripts.harness.mentions import Case
from scripts.train.labels import label_rows
from scripts.train.network import Example, Recipe, fit_network
from skimlight.document.options import LookupQuery
from skimlight.knowledge.base import KnowledgeBase
from skimlight.lookup.choice import Columns
from skimlight.models.scorer import Network, feature_matrix

Rivals = Callable[[Columns, dict[str, float]], Columns]

RECIPE = Recipe(members=4, width=24, steps=1800, lists_per_step=96, decay=0.3, noise=0.2, pointwise=0.0)
WITHOUT_CONTEXT, WITH_SUBJECT, WITH_TERMS = 0.1, 0.1, 0.25
# Cosines with a glossary's meaning. Between the first two, an explanation is neither right nor wrong.
WRONG, RIGHT, RIGHT_BY_ANOTHER_NAME, AS_GOOD = 0.24, 0.3, 0.65, 0.08
ONE_SENTENCE = 0.35


@dataclass(frozen=True, eq=False)
class Choice:
    case: Case
    options: Columns
    shared: dict[str, float]
    labels: np.ndarray


@dataclass(frozen=True, eq=False)
class Judged:
    case: Case
    titles: list[str]
    senses: list[str]

    def has_sense(self, text: str) -> bool:
        return f"{zlib.crc32(text.encode()):08x}" in self.senses


def jargon() -> Iterator[Judged]:
    """Everyday words on pages of special fields. The page's title and key terms go with each."""
    rows = label_rows("jargon")
    pages = named_pages({row[0] for row in rows})
    for name, place, titles, senses in rows:
        section, paragraph, word = place.split()
        context = pages[name]["sections"][int(section)]["paragraphs"][int(paragraph)]
        yield Judged(
            Case(word, context, "", pages[name] | {"is_sent": True}), titles.split("; "), senses.split()
        )


def query_of(case: Case) -> LookupQuery:
    """Callers send more or less of the page, so the examples do too."""
    draw = 1 if case.page.get("is_sent") else random.Random(case.term + case.context).random()
    if draw < WITHOUT_CONTEXT:
        return LookupQuery(case.term)
    terms = mentions.page_terms(case.page) if draw > 1 - WITH_TERMS else ()
    subject = case.page["title"] if draw > 1 - WITH_TERMS - WITH_SUBJECT else ""
    is_short = draw < 1 and random.Random(case.context + case.term).random() < ONE_SENTENCE
    context = (
        mentions.sentences_around(case.context, case.context.find(case.term)) if is_short else case.context
    )
    return LookupQuery(case.term, context, subject=subject, terms=terms)


def lists_of(
    choices: Iterable[Choice], with_rivals: Rivals, hidden_weight: float
) -> Iterator[tuple[Columns, np.ndarray, float]]:
    """Each choice's columns, labels and weight; and the same again with what is right hidden."""
    for choice in choices:
        wrong = ~choice.labels
        yield with_rivals(choice.options, choice.shared), np.append(choice.labels, wrong.all()), 1.0
        if hidden_weight and wrong.any() and not wrong.all():
            rest = with_rivals(
                {name: values[wrong] for name, values in choice.options.items()}, choice.shared
            )
            yield rest, np.append(np.zeros(wrong.sum()), 1), hidden_weight


def fitted(
    choices: Iterable[Choice], with_rivals: Rivals, hidden_weight: float, recipe: Recipe = RECIPE
) -> Network:
    lists = list(lists_of(choices, with_rivals, hidden_weight))
    names = tuple(lists[0][0])
    examples = [
        Example(feature_matrix(columns, names, len(labels)), labels.astype(np.float32), weight)
        for columns, labels, weight in lists
    ]
    return fit_network(examples, names, recipe)


def views(cases: Iterable[Case], knowledge: KnowledgeBase) -> Iterator[tuple[Case, KnowledgeBase]]:
    """Each case, with the index less its own page."""
    for title, own in groupby(sorted(cases, key=_own_title), _own_title):
        elsewhere = knowledge.without(title)
        yield from ((case, elsewhere) for case in own)


def _own_title(case: Case) -> str:
    return "" if "book" in case.page else case.page.get("title", "")
