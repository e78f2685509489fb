"""Print how the other languages' terms and highlights score, with no index.

python -m scripts.evaluate.languages [--leave-out]
"""

import math
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from scripts.evaluate.peers import plain_text
from scripts.evaluate.tables import print_header, print_row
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
from skimlight.languages.multilingual.config import FOLDER, Row, read_config
from skimlight.languages.multilingual.language import language_from
from skimlight.languages.registry import NAMES, language_of
from skimlight.models.scorer import Network
from skimlight.page.ranking import best_phrases
from skimlight.terms.default import rank_subjects
from skimlight.text.analysis import analyse
from skimlight.text.candidates import word_ngrams
from skimlight.text.language import Language

NO_INDEX = KnowledgeBase()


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


def timed(record: Json) -> tuple[list[str], list[str], float]:
    """Skimlight's terms, YAKE's, and the ratio of their processor times."""
    text, start = spaced_text(record), time.process_time()
    ours = [term.text for term in find_terms(record, top=20, knowledge=NO_INDEX).terms]
    middle = time.process_time()
    theirs = yake_terms(text, record["language"])
    return ours, theirs, (middle - start) / (time.process_time() - middle)


def print_key_terms() -> None:
    print_header("Set", "Documents", "**Skimlight**", "TF-IDF", "YAKE", "Time, share of YAKE's")
    rows = []
    for name in KEYPHRASE_SETS:
        records = foreign_set(name, "test")
        find_terms(foreign_set(name, "dev")[0], knowledge=NO_INDEX)
        ours, theirs, shares = map(list, zip(*map(timed, records), strict=True))
        rows.append([foreign_scores(records, terms)["F"] for terms in (ours, tfidf_terms(records), theirs)])
        print_row(name, len(records), *rows[-1], f"{np.median(shares):.2f}")
    print_row("Mean", "", *np.mean(rows, axis=0).tolist(), "")


def print_article_speed() -> None:
    """The key-phrase sets are mostly short, and there a page's fixed cost decides."""
    print_header("Language", "Articles", "Median words", "Time, share of YAKE's")
    for code in list(NAMES)[1:]:
        long = (r for r in articles_in(code) if 1500 < len(spaced_text(r).split()) < 12_000)
        first, *articles = islice(long, 13)
        find_terms(first, knowledge=NO_INDEX)
        shares = [timed(article)[2] for article in articles]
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


def print_highlights() -> None:
    print_header("Textbook", "Highlights, P@5", "F@10", "TF-IDF, P@5", "F@10")
    for code in ("es", "pl"):
        modules = foreign_textbook(code)
        marks = [
            [term.text for term in find_terms(module, method="study", top=20, knowledge=NO_INDEX).terms]
            for module in modules
        ]
        cells = [
            foreign_scores(modules, terms, cut)[measure]
            for terms in (marks, tfidf_terms(modules))
            for measure, cut in (("P", 5), ("F", 10))
        ]
        print_row(code, *cells)


def bare_language(code: str) -> Language:
    """Only a stemmer's name, an unsorted stop list and the script: no endings, classes or frequencies."""
    full, row = language_of(code), read_config(FOLDER / f"{code}.toml")
    bare = Row(row.stemmer, {"other": " ".join(row.words.values())}, row.script, elisions=row.elisions)
    return language_from(code, full.name, bare, Path("none"), full.wiki)


def ranked_by(network: Network, language: Language, record: Json) -> list[str]:
    from scripts.train.neutral import seen_in

    for page in seen_in(language, record, with_index=False):
        best = best_phrases(page.analysis, rank_subjects(page.evidence, network, with_prior=False), 20)
        return [page.texts[phrase] for phrase in best]
    return []


def print_left_out() -> None:
    from scripts.train.neutral import fit_terms

    print_header("Set", "Its language left out of the fit", "And with a bare row")
    networks: dict[str, Network] = {}
    for name in KEYPHRASE_SETS:
        code, records = name[:2], foreign_set(name, "test")
        networks[code] = networks.get(code) or fit_terms(without=code)
        languages = [language_of(code), *([bare_language(code)] if language_of(code).spaced else [])]
        terms = ([ranked_by(networks[code], language, r) for r in records] for language in languages)
        print_row(name, *(foreign_scores(records, own)["F"] for own in terms))


if __name__ == "__main__":
    if "--leave-out" in sys.argv:
        print_left_out()
    else:
        print_key_terms()
        print_highlights()
        print_article_speed()
