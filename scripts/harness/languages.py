"""Evaluation data in the other languages, and the rule that scores it: as `scores`, with Snowball's stems."""

import re
import unicodedata
from functools import cache

import numpy as np
import Stemmer

from scripts.harness.corpora import DATA, records
from skimlight.document import Json

KEYPHRASE_SETS = (
    *("de-dhd", "es-cacic-wicc", "fr-taln", "fr-wikinews", "it-ateit", "ja-web"),
    *("nl-acter", "pl-pak2018", "pt-bnkp", "ru-ng", "zh-csl"),
)
NON_COMMERCIAL = ("fr-taln", "nl-acter")
"""Their licences let them be scored, but nothing is fitted to them."""
TRANSLATED_BOOKS = ("chemistry", "psychology")
"""The Spanish and Polish textbooks translate these, so the multilingual weights are fitted without them."""

_WORD = re.compile(r"[^\W_]+[+#]*")
_ENGLISH_NAME = re.compile(r"\s*\(ang\.(?:[^()]|\([^()]*\))*\)")
_stemmer = cache(Stemmer.Stemmer)


def foreign_set(name: str, split: str) -> list[Json]:
    return list(records(DATA / "languages" / "keyphrases" / f"{name}.{split}.jsonl.xz"))


def foreign_articles(code: str) -> list[Json]:
    return list(records(DATA / "languages" / "wikipedia" / f"articles.{code}.jsonl.xz"))


def foreign_textbook(code: str) -> list[Json]:
    """Without the "(ang. ...)" that gives a Polish key term away."""
    modules = list(records(DATA / "textbooks" / f"openstax-{code}.test.jsonl.xz"))
    for section in (section for module in modules for section in module["sections"]):
        section["paragraphs"] = [_ENGLISH_NAME.sub("", text) for text in section["paragraphs"]]
    return modules


def matched_form(text: str, code: str) -> str:
    words = _WORD.findall(unicodedata.normalize("NFKC", text).lower())
    return "".join(words) if code in ("zh", "ja") else " ".join(_stemmer(code).stemWords(words))


def _entries(gold: list[list[str]], code: str) -> dict[str, int]:
    entries: dict[str, int] = {}
    for number, variants in enumerate(gold):
        for form in filter(None, (matched_form(variant, code) for variant in variants)):
            entries.setdefault(form, number)
    return entries


def foreign_labels(gold: list[list[str]], texts: list[str], code: str) -> np.ndarray:
    entries = _entries(gold, code)
    return np.array([matched_form(text, code) in entries for text in texts], np.float32)


def foreign_scores(documents: list[Json], predictions: list[list[str]], cut: int = 10) -> dict[str, float]:
    """Precision and F in percent."""
    hits = shown = gold = 0
    for document, terms in zip(documents, predictions, strict=True):
        entries = _entries(document["gold"], document["language"])
        forms = dict.fromkeys(matched_form(term, document["language"]) for term in terms)
        top = [form for form in forms if form][:cut]
        hits += len({entries[form] for form in top if form in entries})
        shown, gold = shown + len(top), gold + len(set(entries.values()))
    return {"P": 100 * hits / max(shown, 1), "F": 200 * hits / (shown + gold)}
