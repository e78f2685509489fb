"""Print the quality tables of key terms and core terms.

    python -m scripts.evaluate.terms [default] [unseen] [core] [baselines] [paper] [literal] [peers]

With none named, it prints all. Sets with only a dev split are cross-validated;
test splits are scored with the weights that ship.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from scripts.evaluate.peers import keybert_terms, plain_text, whole_noun_phrases, yake_terms
from scripts.evaluate.tables import print_header, print_row
from scripts.harness.corpora import keyphrase_set
from scripts.harness.indexes import knowledge
from scripts.harness.scores import scores
from scripts.train import core, terms
from scripts.train.pages import fold_of, seen
from skimlight import find_terms
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.models.scorer import load_network
from skimlight.page.evidence import rank_by_network
from skimlight.page.page import Page
from skimlight.page.ranking import Ranking, best_phrases, pair_up
from skimlight.papers.baselines import BASELINES
from skimlight.papers.cti import core_weights, rank_keywords
from skimlight.papers.informativeness import PaperCti
from skimlight.papers.termhood import use_weights, word_weights
from skimlight.terms.default import rank_subjects
from skimlight.terms.page_cache import page_of
from skimlight.text.phrases import Phrases

SETS = {
    "semeval2010.test": "F@15",
    "inspec.dev": "F@10",
    "duc2001.dev": "F@10",
    "citeulike180.test": "F@10",
    "wiki20.test": "F@10",
}
TOP = 25
SMALLER = (("simple", "Simple English index"), ("none", "no index"))
# KeyBERT reads only a text's first 256 word pieces, and takes minutes on a long one.
KEYBERT_WORDS = 5000

Extractor = Callable[[Json, bool], list[str]]
"""From a record, and whether its set was fitted on, to ranked terms."""


def by_default(record: Json, is_dev: bool, level: str = "shared", left_out: str = "") -> list[str]:
    network = (
        terms.fit(None, left_out)
        if left_out
        else terms.fit(fold_of(record))
        if is_dev
        else load_network("terms")
    )
    for page in seen(record, (level,)):
        return [
            page.texts[row] for row in best_phrases(page.analysis, rank_subjects(page.evidence, network), TOP)
        ]
    return []


def by_core(record: Json, _is_dev: bool, level: str = "shared") -> list[str]:
    if not (page := core.snippet(record, level)):
        return []
    ranking = rank_by_network(page.evidence, core.fit(fold_of(record)))
    return [page.texts[row] for row in best_phrases(page.analysis, ranking, TOP)]


def fitted_rows(extract: Callable[..., list[str]], label: str) -> Iterator[tuple[str, Extractor]]:
    yield f"**{label}**", extract
    yield from ((f"{label}, {name}", partial(extract, level=level)) for level, name in SMALLER)


def print_unseen_kinds() -> None:
    print_header("Left out of fitting", "F@10")
    for name in ("inspec", "duc2001"):
        records = keyphrase_set(f"{name}.dev")
        print_row(name, scores(records, [by_default(r, True, left_out=name) for r in records])["F@10"])


def unfitted(record: Json, _is_dev: bool, level: str = "shared", **options: object) -> list[str]:
    return [term.text for term in find_terms(record, top=TOP, knowledge=knowledge(level), **options).terms]


def _controlled(rank: Callable[[Page, Phrases], Ranking], record: Json, _is_dev: bool) -> list[str]:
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


def keybert(record: Json, _is_dev: bool) -> list[str]:
    text = plain_text(record)
    return keybert_terms(text, sorted(set(whole_noun_phrases(text))), TOP)


def term_rows(parts: set[str]) -> Iterator[tuple[str, Extractor]]:
    if "default" in parts:
        yield from fitted_rows(by_default, "default")
    if "baselines" in parts:
        yield from ((name, partial(unfitted, method=name)) for name in BASELINES)
    if "paper" in parts:
        yield from ((name, partial(unfitted, method=name)) for name in ("cti", "cti+"))
        yield from (
            (f"cti, {label}", partial(unfitted, method="cti", level=level)) for level, label in SMALLER
        )
        yield "tf with the weights of cti", partial(_controlled, _by_frequency)
        yield "cti with I and s held at 1", partial(_controlled, _without_relatedness)
    if "literal" in parts:
        published = partial(unfitted, literal=True, relatedness="esa")
        yield from (
            (f"{name} as published (ESA)", partial(published, method=name)) for name in ("cti", "cti+")
        )
    if "peers" in parts:
        yield "YAKE", lambda record, _: yake_terms(plain_text(record))
        yield "KeyBERT over noun phrases", keybert


def print_terms(parts: set[str]) -> None:
    sets = {name: keyphrase_set(name) for name in SETS}
    print_header("", *(f"{name} {measure}" for name, measure in SETS.items()))
    for label, extract in term_rows(parts):
        cells = []
        for name, records in sets.items():
            too_long = extract is keybert and max(len(plain_text(r).split()) for r in records) > KEYBERT_WORDS
            found = None if too_long else [extract(record, name.endswith(".dev")) for record in records]
            cells.append("-" if too_long else scores(records, found)[SETS[name]])
        print_row(label, *cells)


def print_core() -> None:
    records = keyphrase_set("foldoc.dev")
    print_header("foldoc.dev", "right at 1", "right at 5")
    rows = [
        *fitted_rows(by_core, "core"),
        ("cti", partial(unfitted, method="cti")),
        *((f"cti, {label}", partial(unfitted, method="cti", level=level)) for level, label in SMALLER),
        ("cti with I held at 1", partial(_controlled, _by_core_weights)),
        ("cti as published", partial(unfitted, method="cti", literal=True, relatedness="tfidf", ngrams=True)),
        ("tfidf", partial(unfitted, method="tfidf")),
        ("YAKE", lambda record, _: yake_terms(plain_text(record))),
    ]
    for label, extract in rows:
        result = scores(records, [extract(record, True) for record in records])
        print_row(label, result["R@1"], result["R@5"])


def main() -> None:
    parts = set(sys.argv[1:]) or {"default", "unseen", "core", "baselines", "paper", "literal", "peers"}
    if parts - {"core", "unseen"}:
        print_terms(parts)
    if "unseen" in parts:
        print_unseen_kinds()
    if "core" in parts:
        print_core()


if __name__ == "__main__":
    main()
