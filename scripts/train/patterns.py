"""Sentences made from patterns: ways to define that the textbooks seldom use, and ways to merely judge."""

import random
from collections.abc import Iterator

import numpy as np

from skimlight.document import Document, Json, Section
from skimlight.text.analysis import Analysis, analyse
from skimlight.text.language import Language
from skimlight.text.phrases import Phrases

_DEFINING = (
    "{other} We call this {term}.",
    "{other} We call this process {term}.",
    "{other} Experts call it {term}.",
    "{other} People often call these {term}.",
    "{other} I will refer to this as {term}.",
    "{other} This is what is meant by {term}.",
    "{Term}, also known as {name}, is {meaning}.",
    "{Term}, sometimes called {name}, is {meaning}.",
    "{Term} (or {name}) means {meaning}.",
    "By {term} we mean {meaning}.",
    "The term {term} describes {meaning}.",
    "We define {term} as {meaning}.",
    "Experts call {meaning} {term}.",
    "We call {meaning} a {term}.",
    "{Term} – {meaning}",
    "{Term}: {meaning}",
)
_JUDGING = (
    "{Term} is a {good} {thing}.",
    "{Term} is a {good} {thing}, but it takes practice.",
    "{Term} is a {good} {thing} for many people.",
    "{Term} is a very {good} {thing} in most countries.",
    "{Term} was the most {good} {thing} of its time.",
    "{Term} is one of the most {good} {thing}s today.",
    "{Term} is not a {good} {thing}.",
    "{Term} is still a {good} {thing}.",
    "{Term} is {good} in many ways.",
)
_GOOD = "powerful important serious useful major popular common difficult valuable growing great dangerous"
_THINGS = "tool problem issue topic idea concern challenge choice thing factor threat subject"


def _patterned(module: Json, draw: random.Random) -> Iterator[tuple[str, str, bool]]:
    """A term of the glossary, a paragraph, and whether that defines the term."""
    entries = [(entry["term"].partition(" (")[0], entry["meaning"]) for entry in module["glossary"]]
    sentences = [definition["sentence"] for definition in module["definitions"]]
    for patterns in (_DEFINING, _JUDGING) if entries and sentences else ():
        term, meaning = draw.choice(entries)
        words = {"term": term, "Term": term[:1].upper() + term[1:], "name": draw.choice(entries)[0]}
        words |= {"good": draw.choice(_GOOD.split()), "thing": draw.choice(_THINGS.split())}
        meaning = meaning if meaning.startswith(("a ", "an ", "the ")) else f"the {meaning}"
        text = draw.choice(patterns).format(**words, meaning=meaning, other=draw.choice(sentences))
        yield term, text.replace(" a important", " an important"), patterns is _DEFINING


def patterned_uses(
    module: Json, draw: random.Random, language: Language
) -> Iterator[tuple[Analysis, Phrases, int, bool]]:
    """Each made-up sentence in a small page: its candidates, the term's use, and whether it is defined."""
    for term, text, defines in _patterned(module, draw):
        around = [definition["sentence"] for definition in draw.choices(module["definitions"], k=2)]
        paragraphs = (*around[: draw.randrange(2)], text, around[1])
        analysis = analyse(Document((Section(paragraphs),)), language)
        pool = analysis.candidates()
        own = analysis.layout.paragraph[analysis.tokens.block[pool.uses.first]] == len(paragraphs) - 2
        uses = np.flatnonzero(own & (pool.keys[pool.phrase] == np.uint64(language.phrase_key(term))))
        if len(uses):
            yield analysis, pool, int(uses[0 if text.lower().startswith(term.lower()) else -1]), defines
