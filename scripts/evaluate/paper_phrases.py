"""Score the second paper's method, its measures and its 15 variants as the default's phrases are scored.

    python -m scripts.evaluate.paper_phrases [methods] [readability] [variants] [--dev]

With no part named, it runs all. `--dev` uses pages that are safe to tune on, and only prints.
"""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from scripts.evaluate.paper_sections import OUTLINE_MEASURES, VARIANT_TABLE, VARIANTS, weights_of
from scripts.evaluate.tables import Table, run_parts
from scripts.harness.corpora import section_set, textbooks
from scripts.harness.indexes import knowledge
from scripts.harness.scores import stemmed
from scripts.harness.summaries import articles_without_leads, authors_terms, is_used_by, main_sections
from skimlight import summarise_sections
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.papers.phrases.written import Candidates, PaperMethod
from skimlight.terms.page_cache import page_of

ARTICLES, SHOWN = 60, 5
RECURRING = "Shown by another main section too, %"
METHODS = Table("paper-methods", "", *OUTLINE_MEASURES, RECURRING, "Written in the section, %")


def tally(record: Json, tree: range, phrases: list[str]) -> Counter[str]:
    if "book" not in record:
        summary = stemmed(record["summary"])
        return Counter(used=sum(is_used_by(text, summary) for text in phrases), slots=SHOWN)
    terms = authors_terms(record, tree)
    hits = sum(not forms.isdisjoint(map(stemmed, phrases)) for forms in terms)
    return Counter(hits=hits, possible=min(len(terms), SHOWN))


def shares(total: Counter[str]) -> tuple[float, float]:
    return 100 * total["used"] / total["slots"], 100 * total["hits"] / total["possible"]


def recurring(lists: list[list[str]]) -> int:
    sections_with = Counter(form for own in lists for form in set(map(stemmed, own)))
    return sum(sections_with[stemmed(text)] > 1 for own in lists for text in own)


def report_readability() -> None:
    for method in ("paper", "word-sets"):
        total = Counter[str]()
        for document in map(parse_document, section_set("paper12")):
            found = summarise_sections(document, method=method, knowledge=knowledge("shared")).sections
            every = [[phrase.text for phrase in section.phrases] for section in found]
            main = [every[tree.start] for tree in main_sections(document)]
            total.update(main=sum(map(len, main)), main_again=recurring(main))
            total.update(every=sum(map(len, every)))
            total.update(written=sum(bool(phrase.spans) for section in found for phrase in section.phrases))
        again, written = total["main_again"] / total["main"], total["written"] / total["every"]
        METHODS.row(f"`{method}`", 100 * again, 100 * written, start=RECURRING)


def report_methods(records: list[Json]) -> None:
    for method in ("paper", "word-sets"):
        total = Counter[str]()
        for record in records:
            document = parse_document(record)
            trees = main_sections(document)
            only = [tree.start for tree in trees]
            found = summarise_sections(document, method=method, only=only, knowledge=knowledge("shared"))
            for tree in trees:
                total += tally(record, tree, [phrase.text for phrase in found.sections[tree.start].phrases])
        METHODS.row(f"`{method}`", *shares(total))


def orders() -> dict[str, Callable[[Candidates], list[tuple[int, float]]]]:
    draw = np.random.default_rng(0)

    def with_uses(found: Candidates, uses: np.ndarray) -> Candidates:
        return replace(
            found, written=[replace(w, weight=u) for w, u in zip(found.written, uses, strict=True)]
        )

    def unmeasured(found: Candidates) -> list[tuple[int, float]]:
        return found.by_score(np.array([one.weight for one in found.written]))

    return {
        **{label: lambda found, label=label: found.ranked(weights_of(label)) for label in VARIANTS},
        "Combined, not times the uses": lambda found: with_uses(found, np.ones(len(found.written))).ranked(),
        "Uses alone": unmeasured,
        "Random order": lambda found: found.by_score(draw.random(len(found.written))),
    }


def report_variants(records: list[Json]) -> None:
    ways = orders()
    totals = {label: Counter[str]() for label in ways}
    for record in records:
        page = page_of(parse_document(record), knowledge("shared"))
        method, texts = PaperMethod(page), page.analysis.texts(page.evidence.usual)
        for tree in main_sections(page.analysis.document):
            found = method.candidates(tree.start)
            for label, order in ways.items():
                phrases = [texts[found.written[row].phrase] for row, _ in order(found)[:SHOWN]]
                totals[label] += tally(record, tree, phrases)
    for label, total in totals.items():
        VARIANT_TABLE.row(label, *shares(total))


def main() -> None:
    split = "dev" if "--dev" in sys.argv else "test"
    Table.saving = split == "test"
    modules = textbooks(split)
    records = articles_without_leads(split)[:ARTICLES] + modules[:: len(modules) // 120]
    parts = {
        "methods": lambda: report_methods(records),
        "readability": report_readability,
        "variants": lambda: report_variants(records),
    }
    run_parts(__doc__, parts, {}, [name for name in sys.argv[1:] if name != "--dev"])


if __name__ == "__main__":
    main()
