"""Train the rankers of key terms and highlights for every language but English.

They learn from those languages' dev sets, and from the English pages read as if English were one of them.
"""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path

import numpy as np

from scripts.harness.corpora import BUILD, DATA
from scripts.harness.languages import (
    KEYPHRASE_SETS,
    NON_COMMERCIAL,
    TRANSLATED_BOOKS,
    foreign_articles,
    foreign_labels,
    foreign_set,
)
from scripts.train.english_config import multilingual_language
from scripts.train.network import Recipe, save_network
from scripts.train.pages import Seen
from scripts.train.rankers import Dataset, fit_ranker
from scripts.train.sources import SOURCES as ENGLISH_SOURCES
from scripts.train.sources import Source, dataset_of
from skimlight.document import Json
from skimlight.document.article import unqualified
from skimlight.document.json_form import parse_document
from skimlight.indexes.dumps.formats import open_dump
from skimlight.indexes.manifest import MANIFEST
from skimlight.indexes.writer import write_index
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.local import LocalIndex
from skimlight.models.scorer import Network
from skimlight.page.candidates import as_candidates, whole_terms
from skimlight.page.evidence import gather_evidence
from skimlight.text.analysis import analyse
from skimlight.text.language import Language

FOREIGN = tuple(name for name in KEYPHRASE_SETS if name not in NON_COMMERCIAL)
TERMS = {
    **dict.fromkeys(FOREIGN, 1.0),
    **{"it-ateit": 0.6, "pl-pak2018": 0.4, "pt links": 0.5},
    **{
        "inspec": 0.3,
        "duc2001": 0.2,
        "abstracts": 0.2,
        "links": 0.3,
        "model-labelled": 0.2,
        "textbooks": 0.1,
    },
}
HIGHLIGHTS = {
    **{"textbooks": 1.8, "short textbook pages": 0.06, "gum": 0.3, "sel": 0.07},
    **{"model-labelled with junk": 0.3, "model-labelled news": 0.1, "model-labelled biographies": 0.1},
}
AUXILIARY = {"links": 0.07, "pt links": 0.1, **dict.fromkeys(FOREIGN, 0.04)}
TERMS_RECIPE = Recipe(members=3, width=32, steps=900, noise=0.3)
HIGHLIGHTS_RECIPE = Recipe(members=6, width=32, steps=1000, rate=0.01, noise=0.2, pointwise=1, listwise=0)

# Only English has an index here as large as a starter index.
_DUMPS = {
    "en": "wikipedia/dumps/simplewiki-2018.jsonl.xz",
    "it": "languages/wikipedia/dumps/itwiki-excerpt.xml.bz2",
    "ja": "languages/wikipedia/dumps/jawiki-excerpt.xml.bz2",
    **{code: f"languages/wikipedia/articles.{code}.jsonl.xz" for code in ("de", "pl", "pt", "zh")},
}
_INDEXES = BUILD / "multilingual-indexes"
_MOST_ARTICLES, _MOST_PAGES = 50_000, 250


@cache
def index_of(code: str) -> KnowledgeBase:
    folder, language, path = (
        _INDEXES / code,
        multilingual_language(code),
        DATA / _DUMPS[code],
    )
    if not (folder / MANIFEST).exists():
        folder.mkdir(parents=True)
        dump = open_dump(path, path.name)
        dump.language = language
        write_index(islice(dump.articles(), _MOST_ARTICLES), folder, code, language)
    return LocalIndex(folder, language)


def seen_in(language: Language, record: Json, with_index: bool = True) -> Iterator[Seen]:
    analysis = analyse(parse_document(record), language)
    pool, levels = as_candidates(analysis, analysis.candidates()), {"none": KnowledgeBase()}
    if with_index and language.code in _DUMPS:
        levels["simple"] = index_of(language.code).without(record["title"])
    for level, index in levels.items():
        if evidence := gather_evidence(analysis, index, whole_terms(analysis, index, pool)):
            yield Seen(record, level, analysis, evidence, analysis.texts(evidence.usual))


def _key_phrases(page: Seen) -> np.ndarray:
    return foreign_labels(page.record["gold"], page.texts, page.record["language"])


def _linked(page: Seen) -> np.ndarray:
    """A link marks a key term as far as the article uses it again."""
    record, counts = page.record, page.evidence.phrases.counts
    title, links = (
        foreign_labels([[name] for name in names], page.texts, record["language"])
        for names in ([unqualified(record["title"])], [anchor for anchor, _ in record["links"]])
    )
    return np.maximum(title, 0.5 * links * np.minimum(counts / 10, 1)).astype(np.float32)


def _english(name: str) -> list[Json]:
    own = [r for r in ENGLISH_SOURCES[name].records() if r.get("book") not in TRANSLATED_BOOKS]
    return own if name == "textbooks" else own[:_MOST_PAGES]


# Each source, with its language.
SOURCES = {
    **{name: (name[:2], Source(partial(foreign_set, name, "dev"), _key_phrases)) for name in FOREIGN},
    "pt links": ("pt", Source(lambda: foreign_articles("pt")[::5], _linked)),
    **{name: ("en", replace(own, records=partial(_english, name))) for name, own in ENGLISH_SOURCES.items()},
}


def _path(name: str) -> Path:
    return BUILD / "multilingual-examples" / f"{name}.npz"


def store_examples() -> None:
    shutil.rmtree(_INDEXES, ignore_errors=True)
    for name in TERMS | HIGHLIGHTS | AUXILIARY:
        code, source = SOURCES[name]
        dataset_of(source, partial(seen_in, multilingual_language(code))).save(_path(name))


def fit_terms(without: str = "") -> Network:
    """`without` is a language to leave out."""
    names = [name for name in TERMS if SOURCES[name][0] != without]
    return fit_ranker([Dataset.load(_path(name)).weighted(TERMS[name]) for name in names], TERMS_RECIPE)


def train() -> None:
    save_network(fit_terms(), "multilingual-terms")
    main, auxiliary = (
        [Dataset.load(_path(name)).weighted_by_positives().weighted(share) for name, share in shares.items()]
        for shares in (HIGHLIGHTS, AUXILIARY)
    )
    save_network(fit_ranker(main, HIGHLIGHTS_RECIPE, tuple(auxiliary)), "multilingual-highlights")
