"""What CTI and the index are worth to each default, by refitting it without them.

    python -m scripts.evaluate.knowledge [highlights] [terms] [core] [book]

With no part named, it runs all. Run `python -m scripts.train` first.
"""

from collections.abc import Callable
from statistics import mean

from scripts.evaluate.book import ENOUGH, recalls
from scripts.evaluate.tables import Table, run_parts
from scripts.evaluate.terms import SETS, best_terms
from scripts.harness.corpora import keyphrase_set, textbooks
from scripts.harness.indexes import knowledge
from scripts.harness.scores import scores
from scripts.train import book, core, highlights, terms
from scripts.train.pages import Seen, fold_of, seen
from skimlight.book.evidence import book_evidence
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.highlights.duplicates import in_best_forms
from skimlight.highlights.placement import marked_uses
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import Network, chance, load_network
from skimlight.page.evidence import rank_by_network
from skimlight.page.ranking import best_phrases, in_order
from skimlight.text.analysis import analyse

Without = tuple[str, ...]

ABLATIONS: dict[str, Without] = {
    "With both": (),
    "Without CTI": ("cti_",),
    "Without the index": ("index_",),
    "With neither": ("cti_", "index_"),
}
LEVELS = ["none" if "index_" in without else "shared" for without in ABLATIONS.values()]
KNOWLEDGE = Table("knowledge", "", *ABLATIONS)


def networks(name: str, fit: Callable[..., Network]) -> list[Network]:
    return [fit(without=without) if without else load_network(name) for without in ABLATIONS.values()]


def each_way(
    records: list[Json], fitted: list[Network], rank: Callable[[Seen, Network], list[str]]
) -> list[Json]:
    lists = []
    for record in records:
        pages = {page.level: page for page in seen(record, ("shared", "none"))}
        ways = zip(LEVELS, fitted, strict=True)
        lists.append([rank(pages[level], network) if level in pages else [] for level, network in ways])
    return [scores(records, list(own)) for own in zip(*lists, strict=True)]


def report_highlights() -> None:
    def marked(page: Seen, network: Network) -> list[str]:
        chances = chance(network.logits(page.evidence.features, len(page.texts)))
        uses = marked_uses(page.analysis, page.evidence, in_best_forms(page.analysis, page.evidence, chances))
        return [page.texts[row] for row in page.evidence.phrases.phrase[uses]]

    results = each_way(textbooks("test"), networks("highlights", highlights.fit), marked)
    for measure in ("P@5", "F@10"):
        KNOWLEDGE.row(f"Highlights, {measure}", *(result[measure] for result in results))


def report_terms() -> None:
    fitted = networks("terms", terms.fit)
    for name, (title, measure) in SETS.items():
        if name.endswith(".test"):
            results = each_way(keyphrase_set(name), fitted, best_terms)
            KNOWLEDGE.row(f"Key terms, {title}, {measure}", *(result[measure] for result in results))


def report_core() -> None:
    def best(page: Seen | None, without: Without) -> list[str]:
        if page is None:
            return []
        ranking = rank_by_network(page.evidence, core.fit(fold_of(page.record), without))
        return [page.texts[row] for row in best_phrases(page.analysis, ranking, 1)]

    records = keyphrase_set("foldoc.dev")
    pages = {level: [core.snippet(record, level) for record in records] for level in set(LEVELS)}
    ways = zip(LEVELS, ABLATIONS.values(), strict=True)
    results = (scores(records, [best(page, without) for page in pages[level]]) for level, without in ways)
    KNOWLEDGE.row("Core terms, right at 1, %", *(result["R@1"] for result in results))


def report_book() -> None:
    fitted, by_book = networks("book", book.fit), list[list[float]]()
    for record in keyphrase_set("gutenberg.test"):
        analysis = analyse(parse_document(record), ENGLISH)
        found = {
            own: book_evidence(analysis, knowledge(own).without(record["title"])).terms for own in set(LEVELS)
        }
        by_book.append([])
        for evidence, network in zip(map(found.get, LEVELS), fitted, strict=True):
            order = in_order(evidence.phrases, network.logits(evidence.features, len(evidence.phrases)))
            by_book[-1].append(recalls(record, analysis.texts(evidence.usual[order[:ENOUGH]]))[0])
    KNOWLEDGE.row("Book index, recall at 1×, %", *map(mean, zip(*by_book, strict=True)))


if __name__ == "__main__":
    parts = {"highlights": report_highlights, "terms": report_terms, "core": report_core, "book": report_book}
    run_parts(__doc__, parts, {})
