"""Where the textbooks' authors marked their terms, as uses of a page's phrases."""

from collections.abc import Iterator

import numpy as np

from scripts.harness.corpora import BUILD
from scripts.harness.scores import entry_of, gold_entries, stem, words
from skimlight.document import Json
from skimlight.languages.english.language import ENGLISH
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases

# Books are held out in pairs: one of the harder sciences with one of the softer.
BOOK_FOLDS = {"anatomy": 0, "us-history": 0, "chemistry": 1, "sociology": 1, "economics": 2, "psychology": 2}
FOLD_MODELS = BUILD / "spans"
"""The span models that were each trained without one fold."""


def use_entries(record: Json, analysis: Analysis, phrases: Phrases) -> np.ndarray:
    """For each use, the gold entry that its phrase is, or -1."""
    entries = gold_entries(record)
    found = (entry_of(text, record, entries) for text in analysis.texts(analysis.usual_runs(phrases)))
    return np.array([-1 if entry is None else entry for entry in found], np.int64)[phrases.phrase]


def marked_uses(
    record: Json, analysis: Analysis, phrases: Phrases, entries: np.ndarray
) -> Iterator[tuple[Json, int]]:
    layout, tokens = analysis.layout, analysis.tokens
    starts = tokens.starts[phrases.uses.first]
    for definition in record["definitions"]:
        [block] = np.flatnonzero(
            (layout.section == definition["section"]) & (layout.paragraph == definition["paragraph"])
        )
        into_mark = starts - tokens.block_starts[block] - definition["term_start"]
        uses = np.flatnonzero(
            (entries == definition["gold"]) & (into_mark >= 0) & (into_mark < len(definition["term"]))
        )
        if len(uses):
            yield definition, int(uses[into_mark[uses].argmin()])


def content_stems(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word not in ENGLISH.stop_words}


def glossary_meaning(record: Json, entry: int) -> set[str]:
    """The stems of what the glossary says of a gold entry, less the term's own."""
    entries = gold_entries(record)
    for item in record["glossary"]:
        if entry in (
            entry_of(name, record, entries) for name in (item["term"], item["term"].partition(" (")[0])
        ):
            return content_stems(item["meaning"]) - content_stems(item["term"])
    return set()


def explains_as_glossary(record: Json, definition: Json) -> float:
    """The share of the glossary's meaning that the marked sentence has. With no meaning, an uncertain 0.2."""
    meaning = glossary_meaning(record, definition["gold"])
    return len(meaning & content_stems(definition["sentence"])) / len(meaning) if meaning else 0.2
