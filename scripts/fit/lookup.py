"""Fit the two choices behind `fits`: senses.npz for articles, and meanings.npz for the dictionary.

python -m scripts.fit.lookup
"""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from harness import indexes, likeness, mentions
from harness.mentions import Case
from scripts.fit.network import Example, Recipe, fit_network, save_network
from skimlight.dictionary.store import entries_for
from skimlight.document.article import unqualified
from skimlight.document.options import LookupQuery
from skimlight.knowledge.base import KnowledgeBase
from skimlight.languages.english.language import ENGLISH
from skimlight.lookup import features, meanings
from skimlight.lookup.choice import Columns
from skimlight.lookup.names import Candidate, Way, candidates, lead_names
from skimlight.lookup.results import prepared
from skimlight.lookup.summary import summary_of
from skimlight.models.scorer import Network, feature_matrix

Rivals = Callable[[Columns, dict[str, float]], Columns]

RECIPE = Recipe(members=4, width=24, steps=1200, lists_per_step=96, decay=0.3, noise=0.25, pointwise=0.0)
HIDDEN_WEIGHT = 0.25
"""Of a copy of an example with its right article hidden."""
WITHOUT_CONTEXT, WITH_SUBJECT, WITH_TERMS = 0.1, 0.1, 0.25
# Cosines with a glossary's meaning. Between the first two, an explanation is neither right nor wrong.
WRONG, RIGHT, RIGHT_BY_ANOTHER_NAME, AS_GOOD = 0.24, 0.3, 0.65, 0.08


@dataclass(frozen=True, eq=False)
class Choice:
    case: Case
    options: Columns
    shared: dict[str, float]
    labels: np.ndarray


@dataclass(frozen=True, eq=False)
class Seen:
    case: Case
    found: list[Candidate]
    options: Columns
    shared: dict[str, float]


def query_of(case: Case) -> LookupQuery:
    """Callers send more or less of the page, so the examples do too."""
    draw = random.Random(case.term + case.context).random()
    if draw < WITHOUT_CONTEXT:
        return LookupQuery(case.term)
    terms = mentions.page_terms(case.page) if draw > 1 - WITH_TERMS else ()
    subject = case.page["title"] if draw > 1 - WITH_TERMS - WITH_SUBJECT else ""
    return LookupQuery(case.term, case.context, subject=subject, terms=terms)


def seen(cases: Iterable[Case], knowledge: KnowledgeBase) -> Iterator[Seen]:
    title, elsewhere = "", knowledge
    for case in sorted(cases, key=lambda case: case.page["title"]):
        if case.page["title"] != title:
            title = case.page["title"]
            elsewhere = knowledge if "book" in case.page else knowledge.without(title)
        mention, _, _ = prepared(query_of(case), elsewhere)
        if found := candidates(mention.name, mention.hints, elsewhere):
            yield Seen(case, found, *features.evidence(mention, found, elsewhere))


def linked(cases: Iterable[Case], knowledge: KnowledgeBase, is_sure: bool) -> Iterator[Choice]:
    """Editors link words to narrower topics, and wikis differ in titles. Unless `is_sure`, such doubts go."""
    for one in seen(cases, knowledge):
        target, form = one.case.answer, ENGLISH.normal_form(one.case.answer)
        labels = np.array([each.article.title == target for each in one.found])
        if target and not labels.any() and not knowledge.article(target):
            # The link went through a redirect.
            labels = np.array([_goes_by(each, form) for each in one.found])
        is_namesake = ENGLISH.normal_form(unqualified(target)) == ENGLISH.normal_form(one.case.term)
        if labels.any() or is_sure or is_namesake or all(each.way != Way.TITLE for each in one.found):
            yield Choice(one.case, one.options, one.shared, labels)


def _goes_by(candidate: Candidate, form: str) -> bool:
    if candidate.way in (Way.QUALIFIED, Way.ENDING, Way.BEGINNING):
        return False
    return form == ENGLISH.normal_form(candidate.article.title) or form in lead_names(
        candidate.article, ENGLISH
    )


def glossed(cases: Iterable[Case], knowledge: KnowledgeBase) -> Iterator[Choice]:
    """The right article is the one whose summary is most like the glossary's meaning, if any is like it."""
    every = list(seen(cases, knowledge))
    judged = [(one, row) for one in every for row in _worth_judging(one)]
    pairs = [(summary_of(one.found[row].article, ENGLISH), one.case.answer) for one, row in judged]
    cosines = dict(zip(judged, likeness.cosines(pairs), strict=True))
    for one in every:
        alike = np.array([cosines.get((one, row), 0) for row in range(len(one.found))])
        is_name = np.array([each.way not in (Way.ENDING, Way.BEGINNING) for each in one.found])
        best = (alike * is_name).max()
        if best >= RIGHT:
            yield Choice(one.case, one.options, one.shared, is_name & (alike >= max(best - AS_GOOD, RIGHT)))
        elif best < WRONG:
            labels = alike >= max(alike.max(), RIGHT_BY_ANOTHER_NAME)
            yield Choice(one.case, one.options, one.shared, labels)


def _worth_judging(one: Seen) -> list[int]:
    closest = int(np.argmax(one.options["body_like_context"]))
    longer = (Way.ENDING, Way.BEGINNING)
    return [row for row, each in enumerate(one.found) if each.way not in longer or row == closest]


def borrowed(cases: Iterable[Case], knowledge: KnowledgeBase) -> Iterator[Choice]:
    """No work is the right article for a common noun. Nothing is known of the other candidates."""
    for one in seen(cases, knowledge):
        works = np.array([mentions.is_work(each.article.title) for each in one.found])
        if works.any():
            options = {name: values[works] for name, values in one.options.items()}
            yield Choice(one.case, options, one.shared, np.zeros(works.sum(), bool))


def article_choices() -> Iterator[tuple[str, list[Choice]]]:
    links, terms = list(mentions.editors_links()), list(mentions.glossary_terms("dev"))
    # Most links repeat their target's title, and teach little.
    plain = [case for case in links if ENGLISH.normal_form(case.term) == ENGLISH.normal_form(case.answer)]
    others = [case for case in links if ENGLISH.normal_form(case.term) != ENGLISH.normal_form(case.answer)]
    short = [case for case in others if case.term.count(" ") < 2]
    for level, size in (("shared", 1200), ("simple", 600)):
        knowledge = indexes.knowledge(level)
        yield f"{level} wiki-fair", list(linked(mentions.wiki_fair("dev"), knowledge, level == "shared"))
        some = mentions.sample(plain, size) + mentions.sample(short, size)
        yield f"{level} links", list(linked(some, knowledge, False))
        yield f"{level} glossary", list(glossed(mentions.sample(terms, 3000 - 5 * size // 3), knowledge))
        nouns = mentions.sample(mentions.common_nouns("dev", knowledge), 100)
        yield f"{level} nouns", list(borrowed(nouns, knowledge))


def dictionary_choices() -> Iterator[Choice]:
    path = mentions.use_dictionary()
    every = [(case, entries_for(case.term, path)) for case in mentions.glossary_terms("dev")]
    cosines = iter(likeness.cosines([(entry.text, case.answer) for case, some in every for entry in some]))
    for case, entries in every:
        alike = np.array([next(cosines) for _ in entries])
        if entries and not WRONG <= alike.max() < RIGHT:
            mention, _, _ = prepared(query_of(case), KnowledgeBase())
            labels = alike >= max(alike.max() - AS_GOOD, RIGHT)
            yield Choice(case, *meanings.evidence(mention, entries), labels)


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


def main() -> None:
    choices = []
    for name, some in article_choices():
        print(
            f"{name}: {len(some):,} examples, {sum(not one.labels.any() for one in some):,} with no article"
        )
        choices += some
    save_network(fitted(choices, features.with_rivals, HIDDEN_WEIGHT), "senses")
    save_network(fitted(dictionary_choices(), meanings.with_rivals, 0), "meanings")


if __name__ == "__main__":
    main()
