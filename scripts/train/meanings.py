"""Train meanings.npz: which of a word's dictionary senses is meant."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from scripts.harness import indexes, likeness, mentions
from scripts.harness.mentions import Case
from scripts.train.choices import AS_GOOD, RIGHT, WRONG, Choice, fitted, jargon, query_of
from scripts.train.network import save_network
from skimlight.dictionary.store import Entry, entries_for
from skimlight.languages.english.language import ENGLISH
from skimlight.lookup import meanings
from skimlight.lookup.leads import subject_and_description
from skimlight.lookup.query import prepared
from skimlight.models.scorer import Network

HIDDEN_WEIGHT = 0.1
"""Of a copy of an example with its right senses hidden."""
EXAMPLES, LINKS = 7000, 1200
LEVELS = ("simple", "simple", "shared", "none")
REPEATS = {"jargon": 2}


def choice_of(case: Case, entries: list[Entry], labels: np.ndarray, level: str = "") -> Choice:
    index = indexes.knowledge(level or random.Random(case.context).choice(LEVELS))
    # Leaving an article out is slow, and matters only if it is about the word.
    own = case.page.get("id", "")
    elsewhere = index.without(own) if case.term[:-1].lower() in own.lower() else index
    mention, _, _ = prepared(query_of(case), elsewhere)
    return Choice(case, *meanings.evidence(mention, entries), labels)


def examples(entries_of: Callable[[str], list[Entry]]) -> Iterator[Choice]:
    """A glossary's terms are nouns, in the act of being defined. These are words in ordinary use."""
    draw, settings = random.Random(0), list(mentions.glossary_terms("dev"))
    for case in mentions.sample(mentions.dictionary_examples(), EXAMPLES):
        entries = entries_of(case.term)
        labels = np.array([entry.text[:40] == case.answer[:40] for entry in entries], bool)
        # Every sense has about one example, however rare it is. Text favours the common ones.
        shares = np.array([(entry.uses + 1) / (entry.rank + 1) for entry in entries])
        if labels.any() and draw.random() < (shares[labels][0] / shares.max()) ** 0.5:
            setting = draw.choice(settings)
            context = case.context if draw.random() < 0.5 else f"{case.context} {setting.context[:300]}"
            yield choice_of(Case(case.term, context, "", setting.page), entries, labels)


def glossed(cases: Iterable[Case], entries_of: Callable[[str], list[Entry]]) -> Iterator[Choice]:
    """The right senses are those most like the case's meaning, if any is like it."""
    every = [(case, entries) for case in cases if (entries := entries_of(case.term))]
    cosines = iter(likeness.cosines([(entry.text, case.answer) for case, some in every for entry in some]))
    for case, entries in every:
        alike = np.array([next(cosines) for _ in entries])
        if not WRONG <= alike.max() < RIGHT:
            yield choice_of(case, entries, alike >= max(alike.max() - AS_GOOD, RIGHT))


def described(cases: Iterable[Case]) -> Iterator[Case]:
    """Words that stand for an article, with what its first sentence says that they are."""
    for case in cases:
        article = indexes.knowledge("shared").article(case.answer) if case.term.islower() else None
        if article and (description := subject_and_description(article, ENGLISH)[1].partition(". ")[0]):
            yield replace(case, answer=description[:200])


def judged(entries_of: Callable[[str], list[Entry]]) -> Iterator[Choice]:
    for one in jargon():
        entries = entries_of(one.case.term)
        labels = np.array([one.has_sense(entry.text) for entry in entries])
        yield from (choice_of(one.case, entries, labels, level) for level in ("simple", "shared", "none"))


def word_choices() -> Iterator[tuple[str, list[Choice]]]:
    path = mentions.use_dictionary()

    def entries_of(term: str) -> list[Entry]:
        return entries_for(term, path)

    links = [case for case in mentions.editors_links() if case.term.isalpha() and case.term.islower()]
    yield "examples", list(examples(entries_of))
    yield "glossary", list(glossed(mentions.glossary_terms("dev"), entries_of))
    yield "links", list(glossed(described(mentions.sample(links, LINKS)), entries_of))
    yield "jargon", list(judged(entries_of))


def meanings_network(sets: Iterable[tuple[str, list[Choice]]]) -> Network:
    choices = [choice for name, some in sets for choice in some * REPEATS.get(name, 1)]
    return fitted(choices, meanings.with_rivals, HIDDEN_WEIGHT)


def train() -> None:
    save_network(meanings_network(word_choices()), "meanings")
