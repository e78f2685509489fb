"""Train senses.npz, namesakes.npz and multilingual-senses.npz: which article a term means."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from scripts.harness import indexes, likeness, mentions
from scripts.harness.mentions import Case
from scripts.train.choices import (
    AS_GOOD,
    RECIPE,
    RIGHT,
    RIGHT_BY_ANOTHER_NAME,
    WRONG,
    Choice,
    fitted,
    jargon,
    query_of,
    views,
)
from scripts.train.network import save_network
from skimlight.dictionary.store import dictionary_path, entries_for
from skimlight.document.article import qualifier, unqualified
from skimlight.knowledge.base import KnowledgeBase
from skimlight.languages.english.language import ENGLISH
from skimlight.lookup import features
from skimlight.lookup.choice import Columns
from skimlight.lookup.leads import lead_names
from skimlight.lookup.meanings import reading_of
from skimlight.lookup.names import Candidate, Way, candidates
from skimlight.lookup.query import prepared
from skimlight.lookup.senses import are_namesakes
from skimlight.lookup.summary import summary_of
from skimlight.models.scorer import Network, feature_matrix
from skimlight.models.weights import FOLDER
from skimlight.text.vectors import embed

HIDDEN_WEIGHT = 0.12
"""Of a copy of an example with its right article hidden."""
# Only Wiki-Fair labels every name in a text. The links that are sampled favour long titles.
REPEATS = {"wiki-fair": 2, "ambiguous": 3, "jargon": 2}
FROM_INDEX = {
    "fame",
    "like_usual_use",
    "like_nearest_uses",
    "has_uses",
    "uses_agree",
    "usual_use_like_context",
    "nearest_use_like_context",
    "usual_use_on_topic",
    "nearest_use_on_topic",
}
FROM_DICTIONARY = {
    *("has_senses", "senses", "some_sense_chance", "best_sense_chance"),
    *("like_a_sense", "sense_chance", "sense_share"),
}
# Vectors of meanings, the dictionary, and signs that inflection would upset.
NEEDS_ENGLISH = re.compile(
    "like_|topic|concrete|uses_agree|sense|usually_lower|plural|same_letters$|same_capitals|other_(letters|accents)"
)
NAMESAKES = (
    *("by_title", "same_letters", "same_capitals", "case_agrees", "length", "years_apart", "shared_words"),
    *("lead_like_context", "body_like_context", "lead_like_nearby", "body_like_nearby"),
    *("label_like_context", "label_in_context", "body_like_terms", "body_like_subject"),
    *("on_topic", "on_nearby_topic", "hints_in_text", "region_unnamed"),
)
SAME_SUBJECT = 0.35
ORDINARY_ZIPF = 3.3


@dataclass(frozen=True)
class Sizes:
    links: int
    terms: int
    misplaced: int
    own_uses: int


SIZES = {"shared": Sizes(1200, 1000, 250, 800), "simple": Sizes(600, 2000, 200, 0)}


@dataclass(frozen=True, eq=False)
class Seen:
    case: Case
    found: list[Candidate]
    options: Columns
    shared: dict[str, float]


def seen(cases: Iterable[Case], knowledge: KnowledgeBase) -> Iterator[Seen]:
    for case, elsewhere in views(cases, knowledge):
        mention, _, _ = prepared(query_of(case), elsewhere)
        if found := candidates(mention.name, mention.hints, elsewhere):
            reading = reading_of(mention, entries_for(mention.name, dictionary_path()))
            yield Seen(case, found, *features.evidence(mention, reading, found, elsewhere))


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


def judged(knowledge: KnowledgeBase) -> Iterator[Choice]:
    titles = {one.case: one.titles for one in jargon()}
    for one in seen(titles, knowledge):
        labels = np.array([each.article.title in titles[one.case] for each in one.found])
        yield Choice(one.case, one.options, one.shared, labels)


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
    yield "jargon", list(judged(knowledge))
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


def without_dictionary(choice: Choice) -> Choice:
    options = {name: values * (name not in FROM_DICTIONARY) for name, values in choice.options.items()}
    shared = {name: value * (name not in FROM_DICTIONARY) for name, value in choice.shared.items()}
    return replace(choice, options=options, shared=shared)


def _repeated(sets: Iterable[tuple[str, list[Choice]]]) -> list[Choice]:
    return [choice for name, some in sets for choice in some * REPEATS.get(name, 1)]


def senses_network(sets: Iterable[tuple[str, list[Choice]]]) -> Network:
    choices = _repeated(sets)
    poorer = [*map(without_dictionary, choices[::3]), *filter(None, map(without_index, choices[::4]))]
    poorer += map(without_dictionary, poorer[::-5])
    return fitted([*choices, *poorer], features.with_rivals, HIDDEN_WEIGHT)


def multilingual_network(sets: Iterable[tuple[str, list[Choice]]]) -> Network:
    """The same examples, less all that needs English. Some lose their case too, as Chinese has none."""

    def with_rivals(options: Columns, shared: dict[str, float]) -> Columns:
        columns = features.with_rivals(options, shared)
        return {name: values for name, values in columns.items() if not NEEDS_ENGLISH.search(name)}

    choices = _repeated(sets)
    choices += filter(None, map(without_index, choices[::4]))
    caseless = [replace(choice, shared=choice.shared | {"case_tells": 0.0}) for choice in choices[::2]]
    return fitted([*choices, *caseless], with_rivals, HIDDEN_WEIGHT, replace(RECIPE, members=3, steps=1000))


def _is_part_of_title(case: Case, knowledge: KnowledgeBase) -> bool:
    return ENGLISH.normal_form(case.term) in ENGLISH.normal_form(case.answer) and bool(
        knowledge.article(case.answer)
    )


def _is_ordinary(term: str) -> bool:
    return term.islower() and ENGLISH.entry_of(term).zipf >= ORDINARY_ZIPF


def save_namesakes(sets: Iterable[tuple[str, list[Choice]]]) -> None:
    """Logistic regression on the differences between the linked article and each of its namesakes."""
    differences, shares, is_qualified = [], [], []
    for choice in (
        choice for name, some in sets if name not in ("own uses", "glossary", "jargon") for choice in some
    ):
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


def train() -> None:
    mentions.use_dictionary()
    sets = [named for level in SIZES for named in article_choices(level)]
    save_network(senses_network(sets), "senses")
    save_network(multilingual_network(sets), "multilingual-senses")
    save_namesakes(sets)
