"""Train core.npz, which finds the term that a snippet is about, on foldoc.dev."""

from functools import cache

from scripts.harness.corpora import keyphrase_set
from scripts.harness.indexes import knowledge
from scripts.harness.scores import gold_labels
from scripts.train.network import Recipe, save_network
from scripts.train.pages import LEVELS, Seen, example_of
from scripts.train.rankers import Dataset, fit_ranker
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import Network
from skimlight.terms.core import core_evidence
from skimlight.text.analysis import analyse

RECIPE = Recipe(members=6, width=24, steps=350, noise=0.5)


def snippet(record: Json, level: str) -> Seen | None:
    analysis = analyse(parse_document(record), ENGLISH)
    evidence = core_evidence(analysis, knowledge(level))
    return evidence and Seen(record, level, analysis, evidence, analysis.texts(evidence.usual))


@cache
def _examples() -> Dataset:
    pages = list(filter(None, (snippet(r, level) for r in keyphrase_set("foldoc.dev") for level in LEVELS)))
    examples = [example_of(page, gold_labels(page.record, page.texts), 1) for page in pages]
    return Dataset(tuple(pages[0].evidence.features), examples)


@cache
def fit(held_out_fold: int | None = None, without: tuple[str, ...] = ()) -> Network:
    return fit_ranker([_examples().without_fold(held_out_fold).without_features(without)], RECIPE)


def train() -> None:
    save_network(fit(), "core")
