"""How well highlights, and the sentences that cards quote, agree with textbook authors and other labellers.

    python -m scripts.evaluate.highlights [default] [salience] [deft] [peers]

With no part named, it runs all but `peers`.
"""

from itertools import pairwise

import numpy as np

from scripts.evaluate.peers import keybert_terms, plain_text, whole_noun_phrases, yake_terms
from scripts.evaluate.tables import Table, run_parts
from scripts.harness.corpora import DATA, records, textbooks
from scripts.harness.indexes import knowledge
from scripts.harness.salience import salience_set, salient_recall
from scripts.harness.scores import entry_of, gold_entries, scores, stemmed
from skimlight import find_terms
from skimlight.document import Json, Span
from skimlight.document.json_form import parse_document
from skimlight.terms.key_terms import Highlight, KeyTerms
from skimlight.terms.page_cache import page_of

SMALLER = {"simple": "Highlights, Simple English index", "none": "Highlights, no index"}
CHANCES = (0.03, 0.07, 0.11, 0.25, 0.4, 0.6, 1.0)
MOST_EXTRA_CHARACTERS = 300
KEYBERT_EVERY = 5

HIGHLIGHTS = Table("highlights", "", "P@5", "F@10")
CALIBRATION = Table("calibration", "Score", "Highlights", "Mean score, %", "Marked by the authors, %")
SALIENCE = Table("salience", "Salient entities among ten highlights, %", "GUM", "SEL")
QUOTATIONS = Table("quotations", "Measure", "%", "Cases")


def best_marks(found: KeyTerms) -> list[Highlight]:
    return sorted(found.highlights, key=lambda mark: -mark.score)


def marked_terms(found: KeyTerms) -> list[str]:
    return [mark.term for mark in best_marks(found)]


def report(label: str, modules: list[Json], lists: list[list[str]]) -> None:
    result = scores(modules, lists)
    HIGHLIGHTS.row(label, result["P@5"], result["F@10"])


def report_share(label: str, part: int, whole: int) -> None:
    QUOTATIONS.row(label, 100 * part / whole, f"{part:,} of {whole:,}")


def quotes_authors(span: Span | None, marked: Json) -> bool:
    return bool(
        span
        and (span.section, span.paragraph) == (marked["section"], marked["paragraph"])
        and span.start <= marked["term_start"] < span.end
        and span.end - span.start <= len(marked["sentence"]) + MOST_EXTRA_CHARACTERS
    )


def gold_candidates(module: Json) -> int:
    """Count the authors' terms that are among a page's candidates."""
    page, entries = page_of(parse_document(module), knowledge("shared")), gold_entries(module)
    return len({entry_of(t, module, entries) for t in page.analysis.texts(page.evidence.usual)} - {None})


def report_details(modules: list[Json], marks: list[list[Highlight]]) -> None:
    chances, is_gold, quoted = [], [], []
    for module, own in zip(modules, marks, strict=True):
        entries, marked = gold_entries(module), {d["gold"]: d for d in module["definitions"]}
        for mark in own:
            entry = entry_of(mark.term, module, entries)
            chances.append(mark.score)
            is_gold.append(entry is not None)
            if authors := marked.pop(entry, None):
                quoted.append([quotes_authors(span, authors) for span in (mark.sentence, mark.definition)])
    for low, high in pairwise(CHANCES):
        band = (np.array(chances) > low) & (np.array(chances) <= high)
        means = (100 * np.array(values)[band].mean() for values in (chances, is_gold))
        CALIBRATION.row(f"{low} to {high}", int(band.sum()), *means)
    as_sentence, as_definition = np.sum(quoted, axis=0).tolist()
    report_share(
        "Highlighted terms of the authors whose card quotes their sentence", as_sentence, len(quoted)
    )
    report_share("The same, where the card also calls it a definition", as_definition, len(quoted))


def report_default() -> None:
    modules, answers, candidates = textbooks("test"), [], 0
    for module in modules:
        answers.append(find_terms(module, knowledge=knowledge("shared")))
        candidates += gold_candidates(module)  # While its page is still cached.
    lists = list(map(marked_terms, answers))
    report("**Highlights**", modules, lists)
    report("Key terms (`default`)", modules, [[term.text for term in found.terms] for found in answers])
    report("On every fifth section: highlights", modules[::KEYBERT_EVERY], lists[::KEYBERT_EVERY])
    gold = sum(len(set(gold_entries(module).values())) for module in modules)
    report_share("Authors' terms that are candidates", candidates, gold)
    report_details(modules, list(map(best_marks, answers)))
    for level, label in SMALLER.items():
        report(label, modules, [marked_terms(find_terms(m, knowledge=knowledge(level))) for m in modules])


def report_salience() -> None:
    sets = [salience_set(f"{name}.test") for name in ("gum", "sel")]
    for level, label in ({"shared": "**Highlights**"} | SMALLER).items():
        found = ([marked_terms(find_terms(page, knowledge=knowledge(level))) for page in own] for own in sets)
        SALIENCE.row(label, *map(salient_recall, sets, found))


def report_deft() -> None:
    """Each sentence is a page by itself."""
    shown = right = wanted = 0
    by_sentence: dict[str, set[str]] = {}
    for row in records(DATA / "definitions" / "deft.test.jsonl.xz"):
        by_sentence.setdefault(row["sentence"], set()).update([stemmed(row["term"])] if row["term"] else [])
    for sentence, terms in by_sentence.items():
        found = find_terms(sentence, method="study", knowledge=knowledge("shared")).terms
        defines = any(term.definition for term in found)
        shown, right, wanted = shown + defines, right + (defines and bool(terms)), wanted + bool(terms)
    report_share("DEFT: sentences called a definition that are one", right, shown)
    report_share("DEFT: definitions that are found", right, wanted)


def report_peers() -> None:
    modules = textbooks("test")
    answers = (find_terms(module, method="tfidf", knowledge=knowledge("shared")) for module in modules)
    report("TF-IDF", modules, [[term.text for term in found.terms] for found in answers])
    report("YAKE", modules, [yake_terms(plain_text(module)) for module in modules])
    sample = modules[::KEYBERT_EVERY]
    lists = [keybert_terms(text, sorted(set(whole_noun_phrases(text)))) for text in map(plain_text, sample)]
    report("On every fifth section: KeyBERT over noun phrases", sample, lists)


if __name__ == "__main__":
    usual = {"default": report_default, "salience": report_salience, "deft": report_deft}
    run_parts(__doc__, usual, {"peers": report_peers})
