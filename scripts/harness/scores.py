"""The rule that key phrases are scored by: stemmed exact match, micro-averaged.

Duplicates are dropped before the cut, each gold entry counts once, and gold that the text lacks is a miss.
"""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from nltk.stem import PorterStemmer

from skimlight.document import Json

_WORD = re.compile(r"[^\W_]+[+#]*")
stem = cache(PorterStemmer().stem)


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def stemmed(text: str) -> str:
    return " ".join(map(stem, words(text)))


def gold_entries(record: Json) -> dict[str, int]:
    """Each gold form's entry. A form that two entries share belongs to the first."""
    entries: dict[str, int] = {}
    for number, variants in enumerate(record["gold"]):
        for variant in variants:
            if form := " ".join(words(variant)) if record.get("gold_stemmed") else stemmed(variant):
                entries.setdefault(form, number)
    return entries


def entry_of(text: str, record: Json, entries: dict[str, int]) -> int | None:
    """Gold that comes stemmed may have had a hyphenated word stemmed whole."""
    entry = entries.get(stemmed(text))
    if entry is None and record.get("gold_stemmed"):
        return entries.get(" ".join(words(" ".join(map(stem, text.lower().split())))))
    return entry


def scores(records: list[Json], predictions: list[list[str]], cuts: Sequence[int] = (1, 5, 10, 15)) -> Json:
    """Precision, recall and F in percent, as "P@5" and so on."""
    counts = np.zeros((len(cuts), 3))
    for record, terms in zip(records, predictions, strict=True):
        entries, distinct = gold_entries(record), dict[str, str]()
        for term in filter(stemmed, terms):
            distinct.setdefault(stemmed(term), term)
        found = [entry_of(term, record, entries) for term in distinct.values()]
        counts += [(len(set(found[:k]) - {None}), len(found[:k]), len(set(entries.values()))) for k in cuts]
    return {
        f"{name}@{k}": round(100 * hits / max(whole, 1), 1)
        for k, (hits, shown, gold) in zip(cuts, counts.tolist(), strict=True)
        for name, whole in (("P", shown), ("R", gold), ("F", (shown + gold) / 2))
    }


def gold_labels(record: Json, texts: list[str]) -> np.ndarray:
    """1 for each text that the rule would count as a hit."""
    entries = gold_entries(record)
    return np.array([entry_of(text, record, entries) is not None for text in texts], np.float32)
