"""How the other languages' key terms and highlights score, with no index.

    python -m scripts.evaluate.languages [default] [left-out] [peers] [speed]

With no part named, it runs `default`. `left-out` refits the ranker without each language in turn, and needs
`python -m scripts.train` to have run.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from scripts.evaluate.peers import plain_text
from scripts.evaluate.tables import Table, print_header, print_row, run_parts
from scripts.harness.corpora import DATA
from scripts.harness.languages import (
    KEYPHRASE_SETS,
    foreign_articles,
    foreign_scores,
    foreign_set,
    foreign_textbook,
)
from skimlight import find_terms
from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.indexes.dumps.formats import open_dump
from skimlight.knowledge.base import KnowledgeBase
from skimlight.languages.multilingual.config import FOLDER, LanguageConfig, read_config
from skimlight.languages.multilingual.language import language_from
from skimlight.languages.registry import NAMES, language_of
from skimlight.models.scorer import Network
from skimlight.page.ranking import best_phrases
from skimlight.terms.default import rank_subjects
from skimlight.text.analysis import analyse
from skimlight.text.candidates import word_ngrams
from skimlight.text.language import Language

NO_INDEX = KnowledgeBase()
TEXTBOOKS = {"es": "Spanish", "pl": "Polish"}

TIME = "Time, share of YAKE's"
KEY_TERMS = Table(
    "languages", "Set", "Documents", "**Skimlight**", "TF-IDF", "YAKE", "Left out", "Bare", TIME
)
HIGHLIGHTS = Table(
    "language-highlights", "Textbook", "Highlights, P@5", "Highlights, F@10", "TF-IDF, P@5", "TF-IDF, F@10"
)


def yake_terms(text: str, code: str) -> list[str]:
    import yake

    return [term for term, _ in yake.KeywordExtractor(lan=code, n=3, top=20).extract_keywords(text)]


def spaced_text(record: Json) -> str:
    """YAKE does not segment, so it is given the words."""
    language, text = language_of(record["language"]), plain_text(record)
    return text if language.spaced else " ".join(language.token_texts(text))


def tfidf_terms(records: list[Json]) -> list[list[str]]:
    """Runs of up to three words with no stop word at either end, by count * log(N / df) over these pages."""
    pages = []
    for record in records:
        analysis = analyse(parse_document(record), language_of(record["language"]))
        grams = analysis.grouped(word_ngrams(analysis.tokens, analysis.allowed, analysis.opens, 3))
        order = np.argsort(grams.lowest(grams.uses.first), kind="stable") if len(grams) else np.zeros(0, int)
        texts = analysis.texts(grams.uses[grams.offsets[order]])
        pages.append(list(zip(grams.keys[order].tolist(), grams.counts[order], texts, strict=True)))
    spread = Counter(key for page in pages for key, _, _ in page)
    return [
        [text for *_, text in sorted(page, key=lambda g: -g[1] * math.log(len(pages) / spread[g[0]]))[:20]]
        for page in pages
    ]


def found_terms(record: Json, method: str = "default") -> list[str]:
    return [term.text for term in find_terms(record, method=method, top=20, knowledge=NO_INDEX).terms]


def timed(record: Json) -> tuple[list[str], float]:
    """Return YAKE's terms, and Skimlight's processor time as a share of YAKE's."""
    text, start = spaced_text(record), time.process_time()
    found_terms(record)
    middle = time.process_time()
    theirs = yake_terms(text, record["language"])
    return theirs, (middle - start) / (time.process_time() - middle)


def textbook_cells(modules: list[Json], terms: list[list[str]]) -> tuple[float, float]:
    return foreign_scores(modules, terms, 5)["P"], foreign_scores(modules, terms, 10)["F"]


def report_default() -> None:
    results = []
    for name in KEYPHRASE_SETS:
        records = foreign_set(name, "test")
        results.append(foreign_scores(records, list(map(found_terms, records)))["F"])
        KEY_TERMS.row(name, len(records), results[-1])
    KEY_TERMS.row("Mean", "", np.mean(results))
    for code, language in TEXTBOOKS.items():
        modules = foreign_textbook(code)
        HIGHLIGHTS.row(language, *textbook_cells(modules, [found_terms(m, "study") for m in modules]))


def report_peers() -> None:
    results = []
    for name in KEYPHRASE_SETS:
        records = foreign_set(name, "test")
        find_terms(foreign_set(name, "dev")[0], knowledge=NO_INDEX)
        theirs, shares = map(list, zip(*map(timed, records), strict=True))
        results.append([foreign_scores(records, terms)["F"] for terms in (tfidf_terms(records), theirs)])
        KEY_TERMS.row(name, *results[-1], start="TF-IDF")
        KEY_TERMS.row(name, f"{np.median(shares):.2f}", start=TIME)
    KEY_TERMS.row("Mean", *np.mean(results, axis=0), start="TF-IDF")
    for code, language in TEXTBOOKS.items():
        modules = foreign_textbook(code)
        HIGHLIGHTS.row(language, *textbook_cells(modules, tfidf_terms(modules)), start="TF-IDF, P@5")


def print_article_speed() -> None:
    """The key-phrase sets are mostly short, and there a page's fixed cost decides."""
    print_header("Language", "Articles", "Median words", TIME)
    for code in list(NAMES)[1:]:
        long = (r for r in articles_in(code) if 1500 < len(spaced_text(r).split()) < 12_000)
        first, *articles = islice(long, 13)
        find_terms(first, knowledge=NO_INDEX)
        shares = [timed(article)[1] for article in articles]
        words = [len(spaced_text(article).split()) for article in articles]
        print_row(code, len(articles), int(np.median(words)), f"{np.median(shares):.2f}")


def articles_in(code: str) -> Iterator[Json]:
    """Spanish and Polish have too few whole articles here, so their textbooks stand in."""
    if code in ("es", "pl"):
        yield from foreign_textbook(code)
    elif code in ("de", "fr", "nl", "pt", "zh"):
        yield from foreign_articles(code)
    else:
        path = DATA / "languages" / "wikipedia" / "dumps" / f"{code}wiki-excerpt.xml.bz2"
        dump = open_dump(path, path.name)
        dump.language = language_of(code)
        for article in dump.articles():
            sections = [{"paragraphs": list(article.paragraphs)}]
            yield {"title": article.title, "language": code, "sections": sections}


def bare_language(code: str) -> Language:
    """Only a stemmer's name, an unsorted stop list and the script: no endings, classes or frequencies."""
    full, config = language_of(code), read_config(FOLDER / f"{code}.toml")
    stop_list = " ".join(config.words.values())
    bare = LanguageConfig(config.stemmer, {"other": stop_list}, config.script, elisions=config.elisions)
    return language_from(code, full.name, bare, Path("none"), full.wiki)


def ranked_by(network: Network, language: Language, record: Json) -> list[str]:
    from scripts.train.multilingual_rankers import seen_in

    for page in seen_in(language, record, with_index=False):
        best = best_phrases(page.analysis, rank_subjects(page.evidence, network, with_prior=False), 20)
        return [page.texts[phrase] for phrase in best]
    return []


def report_left_out() -> None:
    from scripts.train.multilingual_rankers import fit_terms

    networks: dict[str, Network] = {}
    for name in KEYPHRASE_SETS:
        code, records = name[:2], foreign_set(name, "test")
        networks[code] = networks.get(code) or fit_terms(without=code)
        languages = [language_of(code), *([bare_language(code)] if language_of(code).spaced else [])]
        terms = ([ranked_by(networks[code], language, r) for r in records] for language in languages)
        KEY_TERMS.row(name, *(foreign_scores(records, own)["F"] for own in terms), start="Left out")


if __name__ == "__main__":
    others = {"left-out": report_left_out, "peers": report_peers, "speed": print_article_speed}
    run_parts(__doc__, {"default": report_default}, others)
