"""Print the first paper's Table 6 for gutenberg.test: mean recall at 1 to 5 times the index's size."""

from collections.abc import Callable
from functools import partial
from statistics import mean

from scripts.evaluate.peers import plain_text, tfidf_phrases, yake_terms
from scripts.evaluate.tables import print_header, print_row
from scripts.harness.corpora import keyphrase_set
from scripts.harness.indexes import knowledge
from scripts.harness.scores import gold_entries, scores
from skimlight import make_index
from skimlight.book.candidates import index_candidates
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.document.options import TermOptions
from skimlight.languages.english.language import ENGLISH
from skimlight.page.ranking import in_order
from skimlight.papers.baselines import BASELINES, rank_by_baseline
from skimlight.papers.cti import rank_keywords
from skimlight.papers.informativeness import measure_cti
from skimlight.text.analysis import analyse

TIMES = (1, 2, 3, 4, 5)
ENOUGH = 6000
PUBLISHED = {
    "variance": "1.1 to 11.0",
    "gain": "4.9 to 23.0",
    "burstiness": "10.0 to 26.2",
    "ridf": "10.4 to 26.3",
    "tf": "10.4 to 30.7",
    "tfidf": "11.8 to 32.9",
    "cti": "14.9 to 34.5",
}


def recalls(record: Json, terms: list[str]) -> list[float]:
    cuts = tuple(times * len(set(gold_entries(record).values())) for times in TIMES)
    result = scores([record], [terms], cuts)
    return [result[f"R@{cut}"] for cut in cuts]


def by_index(record: Json, level: str = "shared", method: str = "default") -> list[str]:
    return [
        entry.text
        for entry in make_index(record, entries=ENOUGH, method=method, knowledge=knowledge(level)).entries
    ]


def by_measure(record: Json, name: str) -> list[str]:
    """Table 6 ranks the same candidates by each measure; its CTI is the sum of section 4.2."""
    analysis, index = analyse(parse_document(record), ENGLISH), knowledge("shared").without(record["title"])
    phrases = index_candidates(analysis, index).phrases
    if name == "cti":
        measured = measure_cti(analysis, phrases, index, TermOptions(relatedness="esa", literal=True))
        ranking = rank_keywords(analysis, measured, literal=True)
    else:
        ranking = rank_by_baseline(analysis, phrases, index, name)
    return analysis.texts(ranking.usual[in_order(phrases, ranking.scores)[:ENOUGH]])


def main() -> None:
    books = keyphrase_set("gutenberg.test")
    against_each_other = tfidf_phrases([plain_text(book) for book in books], ENOUGH)
    rows: dict[str, Callable[[Json], list[str]]] = {
        "**default**": by_index,
        "default, Simple English index": partial(by_index, level="simple"),
        "default, no index": partial(by_index, level="none"),
        "paper (best pair by w × CTI)": partial(by_index, method="paper"),
        **{name: partial(by_measure, name=name) for name in ("cti", *BASELINES)},
        "TF-IDF of noun phrases, among these books": lambda book: against_each_other[books.index(book)],
        "YAKE": lambda book: yake_terms(plain_text(book), ENOUGH, deduplicate=False),
    }
    print_header("", *(f"{times}×" for times in TIMES), "published, 1× to 5×")
    for label, extract in rows.items():
        by_book = [recalls(book, extract(book)) for book in books]
        print_row(label, *map(mean, zip(*by_book, strict=True)), PUBLISHED.get(label, ""))


if __name__ == "__main__":
    main()
