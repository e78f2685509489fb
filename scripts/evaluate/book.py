"""The first paper's Table 6 on gutenberg.test: mean recall at 1 to 5 times the printed index's size.

    python -m scripts.evaluate.book [default] [unfitted] [peers]

With no part named, it runs `default`.
"""

from statistics import mean

from scripts.evaluate.peers import plain_text, tfidf_phrases, yake_terms
from scripts.evaluate.tables import Table, run_parts
from scripts.harness.corpora import keyphrase_set
from scripts.harness.indexes import knowledge
from scripts.harness.scores import gold_entries, scores
from skimlight import make_index
from skimlight.book.evidence import index_candidates
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.document.options import TermOptions
from skimlight.languages.english.language import ENGLISH
from skimlight.page.ranking import in_order
from skimlight.papers.baselines import BASELINES, rank_by_baseline
from skimlight.papers.cti import measure_cti, rank_keywords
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
BOOK_INDEX = Table("book-index", "", *(f"{times}×" for times in TIMES), "Published, 1× to 5×")


def recalls(record: Json, terms: list[str]) -> list[float]:
    cuts = tuple(times * len(set(gold_entries(record).values())) for times in TIMES)
    result = scores([record], [terms], cuts)
    return [result[f"R@{cut}"] for cut in cuts]


def by_index(record: Json, level: str = "shared", method: str = "default") -> list[str]:
    return [
        entry.text
        for entry in make_index(record, entries=ENOUGH, method=method, knowledge=knowledge(level)).entries
    ]


def by_measures(record: Json) -> dict[str, list[str]]:
    """Rank the same candidates by each measure, as Table 6 does. Its CTI is the sum of section 4.2."""
    analysis, index = analyse(parse_document(record), ENGLISH), knowledge("shared").without(record["title"])
    phrases = index_candidates(analysis, index).phrases
    measured = measure_cti(analysis, phrases, index, TermOptions(relatedness="esa", literal=True))
    rankings = {"cti": rank_keywords(analysis, measured, literal=True)}
    rankings |= {name: rank_by_baseline(analysis, phrases, index, name) for name in BASELINES}
    return {
        name: analysis.texts(ranking.usual[in_order(phrases, ranking.scores)[:ENOUGH]])
        for name, ranking in rankings.items()
    }


def report(label: str, books: list[Json], lists: list[list[str]]) -> None:
    by_book = map(recalls, books, lists)
    BOOK_INDEX.row(label, *map(mean, zip(*by_book, strict=True)), PUBLISHED.get(label, ""))


def report_default() -> None:
    books = keyphrase_set("gutenberg.test")
    labels = {"shared": "**default**", "simple": "default, Simple English index", "none": "default, no index"}
    for level, label in labels.items():
        report(label, books, [by_index(book, level) for book in books])


def report_unfitted() -> None:
    books = keyphrase_set("gutenberg.test")
    report("paper (best pair by w × CTI)", books, [by_index(book, method="paper") for book in books])
    ranked = list(map(by_measures, books))
    for name in ranked[0]:
        report(name, books, [own[name] for own in ranked])


def report_peers() -> None:
    books = keyphrase_set("gutenberg.test")
    texts = list(map(plain_text, books))
    report("TF-IDF of noun phrases, among these books", books, tfidf_phrases(texts, ENOUGH))
    report("YAKE", books, [yake_terms(text, ENOUGH, deduplicate=False) for text in texts])


if __name__ == "__main__":
    run_parts(__doc__, {"default": report_default}, {"unfitted": report_unfitted, "peers": report_peers})
