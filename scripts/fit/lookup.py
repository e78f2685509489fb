"""Fit the choices behind `fits`: senses.npz and namesakes.npz for articles, meanings.npz for words.

python -m scripts.fit.lookup

It needs the `fit` extra, and WordNet among nltk's data.
"""

import random
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from harness import indexes, likeness, mentions
from harness.mentions import Case
from scripts.fit.network import Example, Recipe, fit_network, save_network
from skimlight.dictionary.store import entries_for
from skimlight.document.article import qualifier, unqualified
from skimlight.document.options import LookupQuery
from skimlight.knowledge.base import KnowledgeBase
from skimlight.languages.english.language import ENGLISH
from skimlight.lookup import features, meanings
from skimlight.lookup.choice import Columns
from skimlight.lookup.names import Candidate, Way, candidates, lead_names
from skimlight.lookup.namesakes import are_namesakes
from skimlight.lookup.results import prepared
from skimlight.lookup.summary import summary_of
from skimlight.models.scorer import Network, feature_matrix
from skimlight.models.weights import FOLDER
from skimlight.text.vectors import embed

Rivals = Callable[[Columns, dict[str, float]], Columns]

RECIPE = Recipe(members=4, width=24, steps=1800, lists_per_step=96, decay=0.3, noise=0.2, pointwise=0.0)
HIDDEN_WEIGHT = 0.12
"""Of a copy of an example with its right article hidden."""
HIDDEN_SENSE_WEIGHT = 0.1
EXAMPLES = 7000
WITHOUT_CONTEXT, WITH_SUBJECT, WITH_TERMS = 0.1, 0.1, 0.25
# Cosines with a glossary's meaning. Between the first two, an explanation is neither right nor wrong.
WRONG, RIGHT, RIGHT_BY_ANOTHER_NAME, AS_GOOD = 0.24, 0.3, 0.65, 0.08
# Only Wiki-Fair labels every name in a text. The links that are sampled favour long titles.
REPEATS = {"wiki-fair": 2, "ambiguous": 3}
FROM_INDEX = {
    "fame",
    "like_usual_use",
    "like_nearest_uses",
    "has_uses",
    "uses_agree",
    "usual_use_like_context",
    "nearest_use_like_context",
}
NAMESAKES = (
    *("by_title", "same_letters", "same_capitals", "case_agrees", "length", "years_apart", "shared_words"),
    *("lead_like_context", "body_like_context", "lead_like_nearby", "body_like_nearby"),
    *("label_like_context", "label_in_context", "body_like_terms", "body_like_subject"),
)
SAME_SUBJECT = 0.35
ORDINARY_ZIPF = 3.3
ONE_SENTENCE = 0.35


@dataclass(frozen=True)
class Sizes:
    links: int
    terms: int
    misplaced: int
    own_uses: int


SIZES = {"shared": Sizes(1200, 1000, 250, 800), "simple": Sizes(600, 2000, 200, 0)}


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
    is_short = random.Random(case.context + case.term).random() < ONE_SENTENCE
    context = (
        mentions.sentences_around(case.context, case.context.find(case.term)) if is_short else case.context
    )
    return LookupQuery(case.term, context, subject=subject, terms=terms)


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
        works = np.array([mentions.is_work(each.article) for each in one.found])
        if works.any():
            options = {name: values[works] for name, values in one.options.items()}
            yield Choice(one.case, options, one.shared, np.zeros(works.sum(), bool))


def self_named(cases: Iterable[Case], knowledge: KnowledgeBase) -> Iterator[Choice]:
    """In "Kinetic energy", "energy" may mean just that. So a plain title on a like subject voids the case."""
    for one in seen(cases, knowledge):
        labels = np.array([each.article.title == one.case.answer for each in one.found])
        rivals = [
            each for each in one.found if each.way == Way.TITLE and each.article.title != one.case.answer
        ]
        if labels.any():
            pair = (one.found[labels.argmax()], *rivals[:1])
            leads = [
                re.sub(re.escape(one.case.term), "", " ".join(c.article.paragraphs)[:1500], flags=re.I)
                for c in pair
            ]
            vectors = embed(leads, ENGLISH)
            if not rivals or vectors[0] @ vectors[1] < SAME_SUBJECT:
                yield Choice(one.case, one.options, one.shared, labels)


def misplaced(words: list[Case], settings: list[Case], knowledge: KnowledgeBase) -> Iterator[Choice]:
    """A word put in another's place, on another subject, stands for a sense that has no article."""
    moved = [
        Case(word.term, setting.context.replace(setting.term, word.term), "", setting.page)
        for word, setting in zip(words, reversed(settings), strict=False)
        if embed([word.context], ENGLISH)[0] @ embed([setting.context], ENGLISH)[0] < SAME_SUBJECT
    ]
    for one in seen(moved, knowledge):
        if one.shared["has_context"]:
            yield Choice(one.case, one.options, one.shared, np.zeros(len(one.found), bool))


def article_choices(level: str) -> Iterator[tuple[str, list[Choice]]]:
    knowledge, size = indexes.knowledge(level), SIZES[level]
    links, terms = list(mentions.editors_links()), list(mentions.glossary_terms("dev"))
    # Most links repeat their target's title, and teach little.
    plain = [case for case in links if ENGLISH.normal_form(case.term) == ENGLISH.normal_form(case.answer)]
    others = [case for case in links if ENGLISH.normal_form(case.term) != ENGLISH.normal_form(case.answer)]
    short = [case for case in others if case.term.count(" ") < 2]
    yield "wiki-fair", list(linked(mentions.wiki_fair("dev"), knowledge, level == "shared"))
    some = mentions.sample(plain, size.links) + mentions.sample(short, size.links)
    yield "links", list(linked(some, knowledge, False))
    yield "glossary", list(glossed(mentions.sample(terms, size.terms), knowledge))
    yield "nouns", list(borrowed(mentions.sample(mentions.common_nouns("dev", knowledge), 100), knowledge))
    words = [case for case in plain + terms if _is_ordinary(case.term)]
    yield (
        "misplaced",
        list(misplaced(mentions.sample(words, size.misplaced), mentions.sample(words, 2000), knowledge)),
    )
    if size.own_uses:
        yield "ambiguous", ambiguous(links, knowledge)
        parts = [case for case in short if case not in some and _is_part_of_title(case, knowledge)]
        renamed = mentions.renamed_links(mentions.sample(plain, 8000), knowledge)
        some = mentions.sample(parts, size.links) + mentions.sample(renamed, size.links // 2)
        yield "short names", list(linked(some, knowledge, False))
        uses = list(mentions.own_uses(knowledge))
        common = [case for case in uses if case.term.islower()]
        names = [case for case in uses if not case.term.islower()]
        some = mentions.sample(common, size.own_uses) + mentions.sample(names, size.own_uses * 2 // 3)
        yield "own uses", list(self_named(some, knowledge))


def ambiguous(links: list[Case], knowledge: KnowledgeBase) -> list[Choice]:
    """Links to one of several namesakes: all those to a qualified title, and a sample of the others."""
    named = [
        case
        for case in links
        if ENGLISH.normal_form(unqualified(case.answer)) == ENGLISH.normal_form(case.term)
        and knowledge.usage(np.array([ENGLISH.phrase_key(case.term)], np.uint64))["titles"][0]
        > (not qualifier(case.answer))
    ]
    qualified = [case for case in named if qualifier(case.answer) and knowledge.article(case.answer)]
    plain = mentions.sample([case for case in named if not qualifier(case.answer)], 400)
    return list(linked(qualified + plain, knowledge, False))


def without_index(choice: Choice) -> Choice | None:
    """The same choice as a live lookup with no index meets it: namesakes only, and just their leads."""
    kept = choice.options["goes_by_it"] > 0
    if not kept.any() or choice.labels[~kept].any():
        return None
    options = {name: values[kept] * (name not in FROM_INDEX) for name, values in choice.options.items()}
    options["length"] = np.minimum(
        options["length"], np.log(random.Random(choice.case.term).randint(60, 1500))
    )
    shared = {name: value * (name not in FROM_INDEX) for name, value in choice.shared.items()}
    return Choice(choice.case, options, shared | {"index_capitalises": 0.5}, choice.labels[kept])


def senses_network(sets: Iterable[tuple[str, list[Choice]]]) -> Network:
    choices = [choice for name, some in sets for choice in some * REPEATS.get(name, 1)]
    return fitted(
        [*choices, *filter(None, map(without_index, choices[::4]))], features.with_rivals, HIDDEN_WEIGHT
    )


def _is_part_of_title(case: Case, knowledge: KnowledgeBase) -> bool:
    return ENGLISH.normal_form(case.term) in ENGLISH.normal_form(case.answer) and bool(
        knowledge.article(case.answer)
    )


def _is_ordinary(term: str) -> bool:
    return term.islower() and ENGLISH.entry_of(term).zipf >= ORDINARY_ZIPF


def example_choices() -> Iterator[Choice]:
    """A glossary's terms are nouns, in the act of being defined. These are words in ordinary use."""
    path, draw = mentions.use_dictionary(), random.Random(0)
    settings = list(mentions.glossary_terms("dev"))
    for case in mentions.sample(mentions.dictionary_examples(), EXAMPLES):
        entries = entries_for(case.term, path)
        labels = np.array([entry.text[:40] == case.answer[:40] for entry in entries], bool)
        # Every sense has about one example, however rare it is. Text favours the common ones.
        shares = np.array([(entry.uses + 1) / (entry.rank + 1) for entry in entries])
        if labels.any() and draw.random() < (shares[labels][0] / shares.max()) ** 0.5:
            setting = draw.choice(settings)
            context = case.context if draw.random() < 0.5 else f"{case.context} {setting.context[:300]}"
            mention, _, _ = prepared(query_of(Case(case.term, context, "", setting.page)), KnowledgeBase())
            yield Choice(case, *meanings.evidence(mention, entries), labels)


def glossary_choices() -> Iterator[Choice]:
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


def save_namesakes(sets: Iterable[tuple[str, list[Choice]]]) -> None:
    """Logistic regression on the differences between the linked article and each of its namesakes."""
    differences, shares, is_qualified = [], [], []
    for choice in (choice for name, some in sets if name not in ("own uses", "glossary") for choice in some):
        right, wrong = (are_namesakes(choice.options) & side for side in (choice.labels, ~choice.labels))
        if choice.shared["has_context"] and right.any() and wrong.any():
            matrix = feature_matrix(choice.options, NAMESAKES, len(right))
            differences.extend(matrix[right.argmax()] - matrix[wrong])
            shares += [1 / wrong.sum()] * wrong.sum()
            is_qualified += [choice.options["by_qualified"][right.argmax()] > 0] * wrong.sum()
    rows, weights, qualified = map(np.array, (differences, shares, is_qualified))
    weights[qualified] *= weights[~qualified].sum() / weights[qualified].sum()
    scale = np.sqrt((rows**2).mean(axis=0)) + 1e-6
    model = LogisticRegression(C=0.2, fit_intercept=False)
    model.fit(np.vstack([rows, -rows]) / scale, np.repeat([1, 0], len(rows)), np.tile(weights, 2))
    np.savez(FOLDER / "namesakes.npz", names=NAMESAKES, weights=model.coef_[0] / scale)


def main() -> None:
    sets = [named for level in SIZES for named in article_choices(level)]
    save_network(senses_network(sets), "senses")
    save_namesakes(sets)
    save_network(
        fitted([*glossary_choices(), *example_choices()], meanings.with_rivals, HIDDEN_SENSE_WEIGHT),
        "meanings",
    )


if __name__ == "__main__":
    main()
