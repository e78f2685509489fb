"""Print how well highlights, and the sentences that cards quote, agree with textbook authors.

python -m scripts.evaluate.highlights [--peers]
"""

import sys
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from scripts.evaluate.peers import keybert_terms, plain_text, whole_noun_phrases, yake_terms
from scripts.evaluate.tables import print_header, print_row
from scripts.harness.corpora import DATA, records, textbooks
from scripts.harness.indexes import knowledge
from scripts.harness.scores import entry_of, gold_entries, scores, stemmed
from skimlight import find_terms
from skimlight.document import Json, Span
from skimlight.document.json_form import parse_document
from skimlight.terms.key_terms import Highlight
from skimlight.terms.page_cache import page_of

LEVELS = {
    "shared": "**highlights**",
    "simple": "highlights, Simple English index",
    "none": "highlights, no index",
}
CHANCES = (0.03, 0.07, 0.11, 0.25, 0.4, 0.6, 1.0)
MOST_EXTRA_CHARACTERS = 300
KEYBERT_EVERY = 5


def highlights(module: Json, level: str) -> list[Highlight]:
    return sorted(find_terms(module, knowledge=knowledge(level)).highlights, key=lambda mark: -mark.score)


def quotes_authors(span: Span | None, marked: Json) -> bool:
    return bool(
        span
        and (span.section, span.paragraph) == (marked["section"], marked["paragraph"])
        and span.start <= marked["term_start"] < span.end
        and span.end - span.start <= len(marked["sentence"]) + MOST_EXTRA_CHARACTERS
    )


def candidate_share(modules: list[Json]) -> float:
    found = total = 0
    for module in modules:
        page, entries = page_of(parse_document(module), knowledge("shared")), gold_entries(module)
        found += len(
            {entry_of(t, module, entries) for t in page.analysis.texts(page.evidence.usual)} - {None}
        )
        total += len(set(entries.values()))
    return 100 * found / total


def print_details(modules: list[Json], marks: list[list[Highlight]]) -> None:
    chances, is_gold, quoted = [], [], []
    for module, own in zip(modules, marks, strict=True):
        entries, marked = gold_entries(module), {d["gold"]: d for d in module["definitions"]}
        for mark in own:
            entry = entry_of(mark.term, module, entries)
            chances.append(mark.score)
            is_gold.append(entry is not None)
            if authors := marked.pop(entry, None):
                quoted.append([quotes_authors(span, authors) for span in (mark.sentence, mark.definition)])
    print_header("Score", "Highlights", "Mean score, %", "Marked by the authors, %")
    for low, high in pairwise(CHANCES):
        band = (np.array(chances) > low) & (np.array(chances) <= high)
        print_row(
            f"{low} to {high}", band.sum(), *(100 * np.array(v)[band].mean() for v in (chances, is_gold))
        )
    print_header("Highlighted terms of the authors", "Their sentence is quoted, %", "As a definition, %")
    print_row(len(quoted), *(100 * np.mean(quoted, axis=0)).tolist())


def print_deft() -> None:
    """Each sentence is a page by itself."""
    shown = right = wanted = 0
    by_sentence: dict[str, set[str]] = {}
    for row in records(DATA / "definitions" / "deft.test.jsonl.xz"):
        by_sentence.setdefault(row["sentence"], set()).update([stemmed(row["term"])] if row["term"] else [])
    for sentence, terms in by_sentence.items():
        found = find_terms(sentence, method="study", knowledge=knowledge("shared")).terms
        defines = any(term.definition for term in found)
        shown, right, wanted = shown + defines, right + (defines and bool(terms)), wanted + bool(terms)
    print_header("deft.test", "Precision, %", "Recall, %")
    print_row("Sentences called a definition", 100 * right / shown, 100 * right / wanted)


def print_keybert(sample: list[Json]) -> None:
    texts = map(plain_text, sample)
    rows = {
        "**highlights**": [[mark.term for mark in highlights(module, "shared")] for module in sample],
        "KeyBERT over noun phrases": [keybert_terms(t, sorted(set(whole_noun_phrases(t)))) for t in texts],
    }
    print_header(f"{len(sample)} modules", "P@5", "F@10")
    for label, lists in rows.items():
        result = scores(sample, lists)
        print_row(label, result["P@5"], result["F@10"])


def main() -> None:
    modules = textbooks("test")

    def report(label: str, lists: list[list[str]]) -> None:
        result = scores(modules, lists)
        print_row(label, result["P@5"], result["F@10"])

    def by_method(method: str) -> Callable[[Json], list[str]]:
        return lambda m: [t.text for t in find_terms(m, method=method, knowledge=knowledge("shared")).terms]

    marks = {level: [highlights(module, level) for module in modules] for level in LEVELS}
    print_header("openstax.test", "P@5", "F@10")
    for level, label in LEVELS.items():
        report(label, [[mark.term for mark in own] for own in marks[level]])
    peers = {
        "key terms (`default`)": by_method("default"),
        "TF-IDF": by_method("tfidf"),
        "YAKE": lambda m: yake_terms(plain_text(m)),
    }
    for label, extract in peers.items() if "--peers" in sys.argv else ():
        report(label, list(map(extract, modules)))
    if "--peers" in sys.argv:
        print_keybert(modules[::KEYBERT_EVERY])
    print_details(modules, marks["shared"])
    print(f"\nAuthors' terms that are candidates: {candidate_share(modules):.1f}%")
    print_deft()


if __name__ == "__main__":
    main()
