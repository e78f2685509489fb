"""Refit neutral-terms.npz and neutral-study.npz, the rankers of every language but English.

They learn from those languages' dev sets, and from the English pages read as if English were one of them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice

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
from scripts.train.english_row import multilingual_language
from scripts.train.network import Example, Recipe, fit_network, save_network, with_constants
from scripts.train.pages import FOR_STUDY_ONLY, Seen, ablated, fold_of, thinned_example
from scripts.train.sources import SOURCES as ENGLISH_SOURCES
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
SAME_QUESTION = {"textbooks": 1.0, "model-labelled": 0.5}
OTHER_QUESTIONS = {"links": 0.07, "pt links": 0.1, **dict.fromkeys(FOREIGN, 0.04)}
TERMS_RECIPE = Recipe(members=3, width=32, steps=900, noise=0.3)
STUDY_RECIPE = Recipe(members=4, width=32, steps=700, noise=0.4, pointwise=1)

# Only English has an index here as large as a starter index.
_DUMPS = {
    "en": "wikipedia/dumps/simplewiki-2018.jsonl.xz",
    "it": "languages/wikipedia/dumps/itwiki-excerpt.xml.bz2",
    "ja": "languages/wikipedia/dumps/jawiki-excerpt.xml.bz2",
    **{code: f"languages/wikipedia/articles.{code}.jsonl.xz" for code in ("de", "pl", "pt", "zh")},
}
_MOST_ARTICLES, _MOST_PAGES = 50_000, 250


@dataclass(frozen=True)
class Source:
    code: str
    records: Callable[[], list[Json]]
    labels: Callable[[Seen], np.ndarray]


@cache
def index_of(code: str) -> KnowledgeBase:
    folder, language, path = (
        BUILD / "neutral-indexes" / code,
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


SOURCES = {
    **{name: Source(name[:2], partial(foreign_set, name, "dev"), _key_phrases) for name in FOREIGN},
    "pt links": Source("pt", lambda: foreign_articles("pt")[::5], _linked),
    **{name: Source("en", partial(_english, name), own.labels) for name, own in ENGLISH_SOURCES.items()},
}


@cache
def examples_of(name: str) -> tuple[tuple[str, ...], list[tuple[int, Example]]]:
    """The features' names, and each example with its fold. The weights add up to 1, alike for each book."""
    source, examples = SOURCES[name], []
    own = source.records()
    books = [record.get("book") for record in own]
    for record in own:
        for page in seen_in(multilingual_language(source.code), record):
            example = thinned_example(page, source.labels(page), 1 / books.count(record.get("book")))
            examples.append((fold_of(record | {"id": str(record.get("id", record["title"]))}), example))
    total = sum(example.weight for _, example in examples)
    return tuple(page.evidence.features), [(f, replace(e, weight=e.weight / total)) for f, e in examples]


def _examples(name: str, share: float, fold: int | None, without: str) -> list[Example]:
    if SOURCES[name].code == without:
        return []
    return [replace(e, weight=share * e.weight) for own, e in examples_of(name)[1] if own != fold]


def fit_terms(fold: int | None = None, without: str = "") -> Network:
    """`without` is a language to leave out."""
    examples = [e for name, share in TERMS.items() for e in _examples(name, share, fold, without)]
    names, examples = ablated(examples_of(FOREIGN[0])[0], examples, FOR_STUDY_ONLY)
    return fit_network(examples, names, TERMS_RECIPE)


def fit_study(fold: int | None = None) -> Network:
    """As in `study.py`, each source that answers another question has an input of its own."""
    examples, questions = [], tuple(OTHER_QUESTIONS)
    for name, share in (SAME_QUESTION | OTHER_QUESTIONS).items():
        flags = np.float32([name == question for question in questions])
        examples += [
            replace(e, matrix=np.hstack([e.matrix, np.tile(flags, (len(e.matrix), 1))]))
            for e in _examples(name, share, fold, "")
        ]
    return with_constants(
        fit_network(examples, examples_of(FOREIGN[0])[0] + questions, STUDY_RECIPE), questions
    )


if __name__ == "__main__":
    save_network(fit_terms(), "neutral-terms")
    save_network(fit_study(), "neutral-study")
