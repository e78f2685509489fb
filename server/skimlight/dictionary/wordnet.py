"""Read WordNet with nltk. This is too slow for a lookup, so it is done once, to build the dictionary."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from skimlight.dictionary.store import Contents, Entry, PartOfSpeech, headword

PACKAGE = "corpora/wordnet.zip"
_PARTS: dict[str, PartOfSpeech] = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
# What is left of a gloss's examples and their authors.
_AFTER_MEANING = re.compile(r"(?:[;:] *){2,}.*|; *-.*|[;: ]+$")


class _EnglishReader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the mapping to other languages' wordnets, which needs a second copy of this one."""


def nltk_copy(folder: Path) -> Any:
    """Where nltk finds WordNet, in this folder or else among its own data. None if it does not."""
    if str(folder) not in nltk.data.path:
        nltk.data.path.insert(0, str(folder))
    for resource in (f"{PACKAGE}/wordnet/", "corpora/wordnet/"):
        try:
            return nltk.data.find(resource)
        except LookupError:
            continue
    return None


def reader_of(copy: Any) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return _EnglishReader(copy, None)


def contents_of(copy: Any) -> Contents:
    reader = reader_of(copy)
    with reader.open("data.adv") as data:
        licence = "\n".join(re.findall(r"^  \d+ (.*?) *$", data.read(4000), re.MULTILINE))
    endings = [
        (ending, part, replacement)
        for letter, part in _PARTS.items()
        for ending, replacement in reader.MORPHOLOGICAL_SUBSTITUTIONS[letter]
    ]
    return Contents(licence, _entries(reader), _irregulars(reader), endings)


def _entries(reader: Any) -> Iterator[Entry]:
    uses = {key: int(count) for key, _, count in _rows(reader, "cntlist.rev")}
    for letter, part in _PARTS.items():
        for name in reader.all_lemma_names(letter):
            for rank, lemma in enumerate(reader.lemmas(name, letter)):
                meaning = lemma.synset()
                text = _AFTER_MEANING.sub("", meaning.definition()).replace("`", "'")
                is_name = bool(meaning.instance_hypernyms())
                word = _spaced(lemma.name())
                yield Entry(word, part, rank, uses.get(lemma.key(), 0), text, _related(meaning), is_name)


def _related(meaning: Any) -> str:
    """A synset's synonyms, hypernyms, domains and the like, as one text."""
    kinds = sorted([*meaning.hypernyms(), *meaning.instance_hypernyms()])
    others = [*meaning.topic_domains(), *meaning.part_holonyms(), *meaning.similar_tos()]
    names = (name for one in (meaning, *kinds, *sorted(others)[:4]) for name in one.lemma_names())
    return _spaced(", ".join([*names, *(kind.definition() for kind in kinds)]))


def _irregulars(reader: Any) -> Iterator[tuple[str, str, str]]:
    for file, part in zip(("noun", "verb", "adj", "adv"), _PARTS.values(), strict=True):
        for form, *bases in _rows(reader, f"{file}.exc"):
            yield from ((headword(_spaced(form)), part, headword(_spaced(base))) for base in bases)


def _rows(reader: Any, file: str) -> list[list[str]]:
    with reader.open(file) as lines:
        return [line.split() for line in lines.read().splitlines()]


def _spaced(name: str) -> str:
    return name.replace("_", " ")
