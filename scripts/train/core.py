"""Refit core.npz, which finds the term that a snippet is about, on foldoc.dev."""

from functools import cache

from scripts.harness.corpora import keyphrase_set
from scripts.harness.indexes import knowledge
from scripts.harness.scores import gold_labels
from scripts.train.network import Example, Recipe, fit_network, save_network
from scripts.train.pages import FOR_STUDY_ONLY, LEVELS, Seen, ablated, fold_of, thinned_example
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
def _examples() -> tuple[tuple[str, ...], list[tuple[int, Example]]]:
    pages = list(filter(None, (snippet(r, level) for r in keyphrase_set("foldoc.dev") for level in LEVELS)))
    examples = [(fold_of(p.record), thinned_example(p, gold_labels(p.record, p.texts), 1)) for p in pages]
    return tuple(pages[0].evidence.features), examples


@cache
def fit(held_out_fold: int | None = None, without: tuple[str, ...] = ()) -> Network:
    names, examples = _examples()
    names, kept = ablated(
        names, [example for fold, example in examples if fold != held_out_fold], without + FOR_STUDY_ONLY
    )
    return fit_network(kept, names, RECIPE)


if __name__ == "__main__":
    save_network(fit(), "core")
