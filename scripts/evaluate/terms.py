"""How well key terms and core terms agree with those that people chose.

    python -m scripts.evaluate.terms [default] [folds] [core] [unseen] [unfitted] [literal] [peers]

With no part named, it runs the first four, which are the fitted rows. `default` scores the test splits with
the weights that ship. `folds` cross-validates the sets that have only a dev split, and `unseen` leaves each
of them out of the fit. Those two need `python -m scripts.train` to have run.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from scripts.evaluate.peers import keybert_terms, plain_text, whole_noun_phrases, yake_terms
from scripts.evaluate.tables import Table, run_parts
from scripts.harness.corpora import keyphrase_set
from scripts.harness.indexes import knowledge
from scripts.harness.scores import scores
from scripts.train import core, terms
from scripts.train.pages import Seen, fold_of, seen
from skimlight import find_terms
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.models.scorer import Network, load_network
from skimlight.page.evidence import rank_by_network
from skimlight.page.page import Page
from skimlight.page.ranking import Ranking, best_phrases, pair_up
from skimlight.papers.baselines import BASELINES
from skimlight.papers.cti import PaperCti, core_weights, rank_keywords
from skimlight.papers.termhood import use_weights, word_weights
from skimlight.terms.default import rank_subjects
from skimlight.terms.page_cache import page_of
from skimlight.text.phrases import Phrases

SETS = {
    "semeval2010.test": ("SemEval-2010", "F@15"),
    "inspec.dev": ("Inspec", "F@10"),
    "duc2001.dev": ("DUC-2001", "F@10"),
    "citeulike180.test": ("citeulike180", "F@10"),
    "wiki20.test": ("Wiki20", "F@10"),
}
DEV_SETS = [name for name in SETS if name.endswith(".dev")]
TEST_SETS = [name for name in SETS if name.endswith(".test")]
TOP = 25
SMALLER = (("simple", "Simple English index"), ("none", "no index"))
# KeyBERT reads only a text's first 256 word pieces, and takes minutes on a long one.
KEYBERT_WORDS = 5000

KEY_TERMS = Table("key-terms", "", *map(", ".join, SETS.values()))
CORE_TERMS = Table("core-terms", "", "At 1, %", "At 5, %")

Lists = dict[str, list[str]]
"""One document's ranked terms, by the label of the row that they count for."""


def best_terms(page: Seen, network: Network) -> list[str]:
    return [
        page.texts[row] for row in best_phrases(page.analysis, rank_subjects(page.evidence, network), TOP)
    ]


def level_labels(method: str) -> dict[str, str]:
    return {"shared": f"**{method}**", **{level: f"{method}, {name}" for level, name in SMALLER}}


def by_default(record: Json, network: Network) -> Lists:
    found = {page.level: best_terms(page, network) for page in seen(record)}
    return {label: found.get(level, []) for level, label in level_labels("default").items()}


def by_unseen(record: Json, source: str) -> Lists:
    page = next(seen(record, ("shared",)), None)
    return {"default, fitted without that set": best_terms(page, terms.fit(None, source)) if page else []}


def by_core(record: Json) -> Lists:
    def best(level: str) -> list[str]:
        if not (page := core.snippet(record, level)):
            return []
        ranking = rank_by_network(page.evidence, core.fit(fold_of(record)))
        return [page.texts[row] for row in best_phrases(page.analysis, ranking, TOP)]

    return {label: best(level) for level, label in level_labels("core").items()}


def unfitted(record: Json, method: str, level: str = "shared", **options: Any) -> list[str]:
    found = find_terms(record, top=TOP, method=method, knowledge=knowledge(level), **options)
    return [term.text for term in found.terms]


def _controlled(rank: Callable[[Page, Phrases], Ranking], record: Json) -> list[str]:
    """The candidates of `cti`, ranked without CTI."""
    page = page_of(parse_document(record), knowledge("shared"))
    if not (phrases := page.candidates(ngrams=False)):
        return []
    ranking = rank(page, phrases)
    return page.analysis.texts(ranking.usual[best_phrases(page.analysis, ranking, TOP)])


def _without_relatedness(page: Page, phrases: Phrases) -> Ranking:
    pairs = pair_up(page.analysis, phrases)
    ones = (np.ones(size) for size in (len(pairs.phrase), len(phrases), len(page.analysis.layout.texts)))
    return rank_keywords(page.analysis, PaperCti(phrases, pairs, *ones), literal=False)


def _by_frequency(page: Page, phrases: Phrases) -> Ranking:
    weighted = phrases.total(use_weights(phrases)) * word_weights(page.analysis, phrases)
    return replace(_without_relatedness(page, phrases), scores=weighted)


def _by_core_weights(page: Page, phrases: Phrases) -> Ranking:
    weights = core_weights(page.analysis, phrases, page.knowledge)
    return replace(_without_relatedness(page, phrases), scores=weights, distinct=False)


def by_unfitted(record: Json) -> Lists:
    return {
        **{name: unfitted(record, name) for name in (*BASELINES, "cti", "cti+")},
        "tf with the weights of cti": _controlled(_by_frequency, record),
        "cti with I and s held at 1": _controlled(_without_relatedness, record),
        **{f"cti, {name}": unfitted(record, "cti", level) for level, name in SMALLER},
    }


def by_unfitted_core(record: Json) -> Lists:
    return {
        **{name: unfitted(record, name) for name in ("cti", "tfidf")},
        "cti with I held at 1": _controlled(_by_core_weights, record),
        **{f"cti, {name}": unfitted(record, "cti", level) for level, name in SMALLER},
    }


def by_published(record: Json) -> Lists:
    published = partial(unfitted, record, literal=True, relatedness="esa")
    return {f"{name} as published (ESA)": published(name) for name in ("cti", "cti+")}


def by_published_core(record: Json) -> Lists:
    return {"cti as published": unfitted(record, "cti", literal=True, relatedness="tfidf", ngrams=True)}


def by_yake(record: Json) -> Lists:
    return {"YAKE": yake_terms(plain_text(record))}


def by_keybert(record: Json) -> Lists:
    text = plain_text(record)
    return {"KeyBERT over noun phrases": keybert_terms(text, sorted(set(whole_noun_phrases(text))), TOP)}


def scored(name: str, extract: Callable[[Json], Lists]) -> dict[str, Json]:
    """Score a set for several rows in one pass, so that the rows share each document's analysis."""
    records = keyphrase_set(name)
    found = list(map(extract, records))
    return {label: scores(records, [own[label] for own in found]) for label in found[0]}


def report_sets(names: list[str], extract: Callable[[Json], Lists]) -> None:
    for name in names:
        title, measure = SETS[name]
        for label, result in scored(name, extract).items():
            KEY_TERMS.row(label, result[measure], start=f"{title}, {measure}")


def report_core(extract: Callable[[Json], Lists]) -> None:
    for label, result in scored("foldoc.dev", extract).items():
        CORE_TERMS.row(label, result["R@1"], result["R@5"])


def report_unseen() -> None:
    for name in DEV_SETS:
        report_sets([name], partial(by_unseen, source=name.removesuffix(".dev")))


def report_both(extract: Callable[[Json], Lists], extract_core: Callable[[Json], Lists]) -> None:
    report_sets(list(SETS), extract)
    report_core(extract_core)


def report_peers() -> None:
    report_both(by_yake, by_yake)
    longest = {name: max(len(plain_text(record).split()) for record in keyphrase_set(name)) for name in SETS}
    report_sets([name for name in SETS if longest[name] <= KEYBERT_WORDS], by_keybert)


FITTED = {
    "default": lambda: report_sets(TEST_SETS, lambda record: by_default(record, load_network("terms"))),
    "folds": lambda: report_sets(DEV_SETS, lambda record: by_default(record, terms.fit(fold_of(record)))),
    "core": lambda: report_core(by_core),
    "unseen": report_unseen,
}
OTHERS = {
    "unfitted": lambda: report_both(by_unfitted, by_unfitted_core),
    "literal": lambda: report_both(by_published, by_published_core),
    "peers": report_peers,
}

if __name__ == "__main__":
    run_parts(__doc__, FITTED, OTHERS)
