"""Train sentence.npz (which use of a term explains it) and definition.npz (whether that use defines it)."""

import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from scripts.harness.corpora import keyphrase_set, named_pages, textbooks
from scripts.train.english_config import multilingual_language
from scripts.train.labels import label_rows
from scripts.train.network import Example, Recipe, fit_network, save_network
from scripts.train.pages import fold_of, pool_of
from scripts.train.patterns import patterned_uses
from scripts.train.sources import model_labelled
from scripts.train.textbook_marks import BOOK_FOLDS, content_stems, glossary_meaning, marked_uses, use_entries
from skimlight.definitions.features import use_features
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import Network, feature_matrix
from skimlight.page.candidates import Candidates, as_candidates
from skimlight.text.analysis import Analysis, analyse
from skimlight.text.language import Language
from skimlight.text.tokens import BLOCK_BREAK

_UNLIKE_THE_GLOSSARY, _PASSING = 0.25, 800
# In logits. Trained on English, the multilingual network is too sure in other languages: up to a chance of
# 0.85, only about half of what it finds there really defines.
_DOUBT = 1.7
_VERDICTS = {"+": 1.0, "~": 0.5, "-": 0.0}
RECIPE = Recipe(members=3, width=16, steps=500, lists_per_step=96, noise=0.3)


@dataclass(frozen=True, eq=False)
class MarkedTerm:
    book: str
    names: tuple[str, ...]
    uses: np.ndarray
    """The features of each use in a paragraph."""
    marked: np.ndarray
    """The use is in the sentence where the authors marked the term."""
    overlaps: np.ndarray
    """The share of the glossary's meaning that each use's sentence has."""


def _pool(record: Json, language: Language) -> tuple[Analysis, Candidates]:
    if language is ENGLISH:
        return pool_of(record)
    analysis = analyse(parse_document(record), language)
    return analysis, as_candidates(analysis, analysis.candidates())


def _marked_terms(record: Json, language: Language) -> Iterator[MarkedTerm]:
    analysis, pool = _pool(record, language)
    pool = pool.with_uses(use_entries(record, analysis, pool.phrases) >= 0)
    if not len(pool.phrases):
        return
    features, first = use_features(analysis, pool), pool.phrases.uses.first
    matrix = feature_matrix(features, tuple(features), len(first))
    for definition, use in marked_uses(
        record, analysis, pool.phrases, use_entries(record, analysis, pool.phrases)
    ):
        own = (pool.phrases.phrase == pool.phrases.phrase[use]) & ~analysis.in_heading[first]
        marked = analysis.sentence[first[own]] == analysis.sentence[first[use]]
        if meaning := glossary_meaning(record, definition["gold"]):
            spans = analysis.sentence_spans(analysis.sentence[first[own]])
            overlaps = [
                len(meaning & content_stems(analysis.document.text_at(s))) / len(meaning) for s in spans
            ]
            yield MarkedTerm(record["book"], tuple(features), matrix[own], marked, np.array(overlaps))


@cache
def marked_terms(language: Language = ENGLISH) -> list[MarkedTerm]:
    return [term for record in textbooks("dev") for term in _marked_terms(record, language)]


def fit_sentence(held_out_fold: int | None = None, language: Language = ENGLISH) -> Network:
    terms = [t for t in marked_terms(language) if BOOK_FOLDS[t.book] != held_out_fold and not t.marked.all()]
    sizes = {book: sum(t.book == book for t in terms) for book in BOOK_FOLDS}
    examples = [Example(t.uses, t.marked.astype(np.float32), sizes[t.book] ** -0.5) for t in terms]
    return fit_network(examples, terms[0].names, RECIPE)


@cache
def verdicts() -> dict[str, dict[str, float]]:
    """By page and then by use, as labels/definitions.txt names them."""
    found: dict[str, dict[str, float]] = {}
    for name, uses in label_rows("definitions"):
        found.setdefault(name, {}).update({use[1:]: _VERDICTS[use[0]] for use in uses.split()})
    return found


def judged_pages(
    language: Language = ENGLISH,
) -> Iterator[tuple[Json, Analysis, Candidates, dict[int, float]]]:
    """Each page with model-labelled uses, and by the row of each such use, whether it is defined there."""
    known = {r["id"]: r for r in (*keyphrase_set("semeval2010.dev"), *model_labelled(), *textbooks("dev"))}
    pages = known | named_pages(verdicts().keys() - known.keys())
    for record in map(pages.get, verdicts()):
        analysis, pool = _pool(record, language)
        tokens, uses, left, labels = analysis.tokens, pool.phrases.uses, dict(verdicts()[record["id"]]), {}
        block_ends = tokens.block_starts[tokens.block[uses.first] + 1] - len(BLOCK_BREAK)
        for row, (start, end, term) in enumerate(
            zip(tokens.starts[uses.first], block_ends, analysis.slices(uses), strict=True)
        ):
            name = f"{zlib.crc32(tokens.text[start : min(start + 60, end)].encode()):08x}:{len(term)}"
            if name in left:
                labels[row] = left.pop(name)
        yield record, analysis, pool, labels


@cache
def judged_uses(language: Language = ENGLISH) -> list[tuple[int, np.ndarray, float]]:
    """The model-labelled uses: each one's fold, its features, and whether it is defined there."""
    found = []
    for record, analysis, pool, labels in judged_pages(language):
        if not labels:
            continue
        features = use_features(analysis, pool)
        matrix = feature_matrix(features, tuple(features), len(pool.phrases.uses))
        found += [(fold_of(record), matrix[row].copy(), label) for row, label in labels.items()]
    print(f"{len(found)} of {sum(map(len, verdicts().values()))} labelled uses are candidates.")
    return found


@cache
def patterned_rows(language: Language = ENGLISH) -> list[tuple[np.ndarray, bool]]:
    draw, found = random.Random(1), []
    for analysis, pool, use, defines in (
        made for m in textbooks("dev") for made in patterned_uses(m, draw, language)
    ):
        features = use_features(analysis, as_candidates(analysis, pool))
        found.append((feature_matrix(features, tuple(features), len(pool.uses))[use], defines))
    return found


def fit_definition(held_out_fold: int | None = None, language: Language = ENGLISH) -> Network:
    """The labelled uses are all doubtful, so easy negatives are added: uses unlike the glossary's meaning."""
    draw, terms = random.Random(0), [t for t in marked_terms(language) if BOOK_FOLDS[t.book] != held_out_fold]
    passing = [(row, 0.0) for t in terms for row in t.uses[~t.marked & (t.overlaps < _UNLIKE_THE_GLOSSARY)]]
    judged = [(row, label) for fold, row, label in judged_uses(language) if fold != held_out_fold]
    rows, labels = zip(*judged, *draw.sample(passing, _PASSING), *patterned_rows(language)[::3], strict=True)
    network = _fit_pointwise(np.array(rows), np.array(labels), marked_terms(language)[0].names)
    return network if language is ENGLISH else replace(network, output_bias=network.output_bias - _DOUBT)


def _fit_pointwise(rows: np.ndarray, labels: np.ndarray, names: tuple[str, ...]) -> Network:
    parts = np.array_split(np.random.default_rng(0).permutation(len(rows)), len(rows) // 40)
    examples = [Example(rows[part], labels[part].astype(np.float32)) for part in parts]
    return fit_network(
        examples, names, Recipe(members=4, width=32, steps=1500, noise=0.3, listwise=0, pointwise=1)
    )


def train(language: Language = ENGLISH) -> None:
    save_network(fit_sentence(None, language), language.weights("sentence"))
    save_network(fit_definition(None, language), language.weights("definition"))


def train_multilingual() -> None:
    train(multilingual_language("en"))
