"""Print what CTI and the index are worth to each default, by refitting it without them.

    python -m scripts.evaluate.knowledge [highlights] [terms] [core] [book]

With none named, it prints all. Run `python -m scripts.train.wording --untaught-folds` first.
"""

import sys
from collections.abc import Callable, Iterator
from statistics import mean

from scripts.evaluate.book import ENOUGH, recalls
from scripts.evaluate.tables import print_header, print_row
from scripts.evaluate.terms import SETS, TOP
from scripts.harness.corpora import keyphrase_set, textbooks
from scripts.harness.indexes import knowledge
from scripts.harness.scores import scores
from scripts.train import book, core, study, terms
from scripts.train.pages import Seen, fold_of, seen
from skimlight.book.evidence import book_evidence
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.highlights.forms import in_best_forms
from skimlight.highlights.placement import marked_uses
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import Network, chance, load_network
from skimlight.page.evidence import rank_by_network
from skimlight.page.ranking import best_phrases, in_order
from skimlight.terms.default import rank_subjects
from skimlight.text.analysis import analyse

Without = tuple[str, ...]
Rows = Iterator[tuple[str, list[float]]]

ABLATIONS: dict[str, Without] = {
    "With both": (),
    "Without CTI": ("cti_",),
    "Without the index": ("index_",),
    "With neither": ("cti_", "index_"),
}
LEVELS = ["none" if "index_" in without else "shared" for without in ABLATIONS.values()]


def networks(name: str, fit: Callable[..., Network]) -> list[Network]:
    return [fit(without=without) if without else load_network(name) for without in ABLATIONS.values()]


def each_way(
    records: list[Json], fitted: list[Network], rank: Callable[[Seen, Network], list[str]]
) -> list[Json]:
    lists = []
    for record in records:
        pages = {page.level: page for page in seen(record, ("shared", "none"))}
        lists.append([rank(pages[level], network) for level, network in zip(LEVELS, fitted, strict=True)])
    return [scores(records, list(own)) for own in zip(*lists, strict=True)]


def highlight_rows() -> Rows:
    def marked(page: Seen, network: Network) -> list[str]:
        chances = chance(network.logits(page.evidence.features, len(page.texts)))
        uses = marked_uses(page.analysis, page.evidence, in_best_forms(page.analysis, page.evidence, chances))
        return [page.texts[row] for row in page.evidence.phrases.phrase[uses]]

    results = each_way(textbooks("test"), networks("study", study.fit), marked)
    for measure in ("P@5", "F@10"):
        yield f"Highlights, openstax.test {measure}", [result[measure] for result in results]


def term_rows() -> Rows:
    def best(page: Seen, network: Network) -> list[str]:
        return [
            page.texts[row] for row in best_phrases(page.analysis, rank_subjects(page.evidence, network), TOP)
        ]

    fitted = networks("terms", terms.fit)
    for name, measure in SETS.items():
        if name.endswith(".test"):
            yield (
                f"Key terms, {name} {measure}",
                [r[measure] for r in each_way(keyphrase_set(name), fitted, best)],
            )


def core_rows() -> Rows:
    def best(page: Seen | None, without: Without) -> list[str]:
        if page is None:
            return []
        ranking = rank_by_network(page.evidence, core.fit(fold_of(page.record), without))
        return [page.texts[row] for row in best_phrases(page.analysis, ranking, 1)]

    records = keyphrase_set("foldoc.dev")
    pages = {level: [core.snippet(record, level) for record in records] for level in set(LEVELS)}
    yield (
        "Core terms, foldoc.dev at 1",
        [
            scores(records, [best(page, without) for page in pages[level]])["R@1"]
            for level, without in zip(LEVELS, ABLATIONS.values(), strict=True)
        ],
    )


def book_rows() -> Rows:
    fitted, by_book = networks("book", book.fit), []
    for record in keyphrase_set("gutenberg.test"):
        analysis = analyse(parse_document(record), ENGLISH)
        found = {
            own: book_evidence(analysis, knowledge(own).without(record["title"])).terms for own in set(LEVELS)
        }
        by_book.append([])
        for evidence, network in zip(map(found.get, LEVELS), fitted, strict=True):
            order = in_order(evidence.phrases, network.logits(evidence.features, len(evidence.phrases)))
            by_book[-1].append(recalls(record, analysis.texts(evidence.usual[order[:ENOUGH]]))[0])
    yield "Book index, gutenberg.test recall at 1×", list(map(mean, zip(*by_book, strict=True)))


def main() -> None:
    jobs = {"highlights": highlight_rows, "terms": term_rows, "core": core_rows, "book": book_rows}
    print_header("", *ABLATIONS)
    for name in sys.argv[1:] or jobs:
        for label, cells in jobs[name]():
            print_row(label, *cells)


if __name__ == "__main__":
    main()
