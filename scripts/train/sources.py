"""The dev pages that the rankers learn from, each with graded labels for its candidates."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

import numpy as np

from scripts.harness.corpora import (
    BUILD,
    DATA,
    fitting_articles,
    keyphrase_set,
    paragraphs_of,
    records,
    textbooks,
)
from scripts.harness.indexes import knowledge
from scripts.harness.salience import plain, salience_set, salient_entities
from scripts.harness.scores import gold_labels
from scripts.train.editors_links import linked_articles
from scripts.train.labels import label_rows
from scripts.train.pages import Seen, example_of, seen
from scripts.train.rankers import Dataset
from scripts.train.textbook_marks import BOOK_FOLDS
from skimlight import read_file
from skimlight.document import Json
from skimlight.document.json_form import document_json

_LONG_TEXT = 2500
_OTHER_NAMES = 0.25
_LEAD_ARTICLES = 180
_COMMON_ZIPF, _EVERYDAY_ZIPF = 4.0, 4.4
_NON_COMMERCIAL_GENRES = ("whow", "essay")


@dataclass(frozen=True)
class Source:
    records: Callable[[], list[Json]]
    labels: Callable[[Seen], np.ndarray] = lambda page: gold_labels(page.record, page.texts)
    minds_junk: bool = False


@cache
def model_labelled(file: str = "highlights") -> list[Json]:
    rows = label_rows(file)
    wanted = {name for _, name, _ in rows}
    shards = (DATA / "wikipedia" / f"articles-0{number}.jsonl.xz" for number in (0, 1))
    pages = {r["title"]: r for shard in shards for r in records(shard) if r["title"] in wanted}
    pages |= {
        record["id"]: record for name in ("duc2001", "kpcrowd") for record in keyphrase_set(f"{name}.dev")
    }
    pages |= {
        n: document_json(read_file(DATA / "pages" / "web" / f"{n}.html")) for s, n, _ in rows if s == "web"
    }
    return [
        pages[name]
        | {
            "id": name,
            "gold": [[term.lstrip("~")] for term in terms.split("; ") if term[0] != "!"],
            "sure": [[term] for term in terms.split("; ") if term[0] not in "~!"],
            "junk": [[term[1:]] for term in terms.split("; ") if term[0] == "!"],
        }
        for _, name, terms in rows
    ]


def _worth_marking(page: Seen) -> np.ndarray:
    return 0.5 * (page.labels(page.record["gold"]) + page.labels(page.record["sure"]))


def _key_phrases(page: Seen) -> np.ndarray:
    """A long text has many fair key terms. Those that a reader can look up count for more."""
    is_title = knowledge("shared").usage(page.evidence.phrases.keys)["titles"] > 0
    grades = np.where(is_title | (len(page.analysis.tokens) < _LONG_TEXT), 1, 0.5).astype(np.float32)
    return gold_labels(page.record, page.texts) * grades


def _linked(page: Seen, in_lead: tuple[float, int], in_body: tuple[float, int]) -> np.ndarray:
    """Editors link almost every name once, so a link counts as far as the article uses its words again.

    Each pair is the grade of a link there, and the number of uses that earns it in full.
    """
    counts, record = page.evidence.phrases.counts, page.record
    grades = (
        grade * page.labels(record[links]) * np.minimum(counts / uses, 1)
        for links, (grade, uses) in (("gold", in_lead), ("links", in_body))
    )
    return np.maximum.reduce([page.labels(record["gold"][:1]), *grades]).astype(np.float32)


def _salient(page: Seen) -> np.ndarray:
    """Of a salient entity's names, the one that covers most of the text counts in full."""
    texts, usual = list(map(plain, page.texts)), page.evidence.usual
    covered = page.evidence.phrases.counts * (usual.stop - usual.first) * ~page.evidence.vague
    labels = np.zeros(len(texts), np.float32)
    for entity in salient_entities(page.record):
        if (own := covered * [text in entity for text in texts]).any():
            shares = np.where(np.arange(len(own)) == own.argmax(), 1, _OTHER_NAMES * (own > 0))
            np.maximum(labels, shares, out=labels)
    # A story may be about "the document" or "the street", but marking such a word tells a reader little.
    features = page.evidence.features
    is_common = (
        (features["length"] == 1) & (features["lower_head"] > 0.25) & (features["zipf_head"] > _EVERYDAY_ZIPF)
    )
    return np.where(is_common, _OTHER_NAMES * labels, labels)


def _sel_with_junk() -> list[Json]:
    junk = {
        name: [[term[1:]] for term in terms.split("; ")] for _, name, terms in label_rows("highlights_sel")
    }
    return [record | {"junk": junk.get(record["id"], [])} for record in salience_set("sel.dev")]


def _salient_but_not_junk(page: Seen) -> np.ndarray:
    """A fragment or an everyday word may name a salient entity, and is still not worth a mark."""
    return _salient(page) * (1 - page.labels(page.record["junk"]))


def _articles_with_leads() -> Iterator[Json]:
    """Long articles, each with its lead as its summary. Every other one loses the lead, as news has none."""
    files = ("highlights", "highlights_articles", "highlights_biographies")
    others = {record["title"] for file in files for record in model_labelled(file)}
    long = (
        article
        for article in fitting_articles()
        if article["title"] not in others
        and len(" ".join(article["sections"][0]["paragraphs"])) > 1000
        and 10_000 < sum(map(len, paragraphs_of(article))) < 45_000
    )
    for number, article in enumerate(islice(long, 0, 3 * _LEAD_ARTICLES, 3)):
        lead = " ".join(article["sections"][0]["paragraphs"])
        yield article | {
            "summary": lead,
            "sections": article["sections"][number % 2 :],
            "has_lead": not number % 2,
        }


def _named_in_summary(page: Seen) -> np.ndarray:
    """A name or a concept that the lead mentions is salient as far as the body returns to it."""
    features, summary = page.evidence.features, f" {plain(page.record['summary'])} "
    in_summary = np.array([summary.count(f" {plain(text)} ") for text in page.texts])
    in_body = page.evidence.phrases.counts - in_summary * page.record["has_lead"]
    is_title = knowledge("shared").usage(page.evidence.phrases.keys)["titles"] > 0
    is_concept = is_title & ((features["length"] > 1) | (features["zipf_head"] < _COMMON_ZIPF))
    is_term = ((features["name"] > 0.5) | is_concept) & (features["whole"] > 0.3) & ~page.evidence.vague
    return ((in_summary > 0) * is_term * np.clip(0.3 + 0.25 * in_body, 0, 1)).astype(np.float32)


def _abstracts() -> Iterator[Json]:
    for paper in keyphrase_set("semeval2010.dev"):
        texts = [text for s in paper["sections"] if s.get("kind") == "abstract" for text in s["paragraphs"]]
        yield paper | {"sections": [{"paragraphs": texts}]}


def _linked_paragraphs() -> Iterator[Json]:
    """A paragraph alone has few repeats to go by. What editors link in it is whole, and worth naming."""
    for article in linked_articles():
        paragraphs = [text for text in paragraphs_of(article) if 500 < len(text) < 1500]
        for text in paragraphs[:: 1 + len(paragraphs) // 5]:
            gold = [names for names in article["links"] if not names[0].istitle()] + article["gold"][:1]
            yield {"id": article["id"], "title": "", "sections": [{"paragraphs": [text]}], "gold": gold}


def _textbook_paragraphs() -> Iterator[Json]:
    """Labelled with the terms of their whole book."""
    modules = textbooks("dev")
    gold = {book: [g for m in modules if m["book"] == book for g in m["gold"]] for book in BOOK_FOLDS}
    for module in modules[::2]:
        text = max(paragraphs_of(module)[:8], key=len).lower()
        own = [names for names in gold[module["book"]] if names[0].lower() in text]
        sections = [{"paragraphs": [max(paragraphs_of(module)[:8], key=len)]}]
        yield {"id": module["id"], "book": module["book"], "title": "", "sections": sections, "gold": own}


def _short_textbook_pages() -> Iterator[Json]:
    """One paragraph and its own bold terms, to teach that being the best of a few terms says little."""
    for module in textbooks("dev")[1::2]:
        yield module | {"title": "", "sections": [{"paragraphs": [max(paragraphs_of(module)[:8], key=len)]}]}


SOURCES = {
    "gum": Source(
        lambda: [r for r in salience_set("gum.dev") if r["genre"] not in _NON_COMMERCIAL_GENRES], _salient
    ),
    "sel": Source(_sel_with_junk, _salient_but_not_junk, minds_junk=True),
    "leads": Source(lambda: list(_articles_with_leads()), _named_in_summary),
    "salient links": Source(
        lambda: list(linked_articles()), partial(_linked, in_lead=(1, 4), in_body=(0.6, 5))
    ),
    "short textbook pages": Source(lambda: list(_short_textbook_pages())),
    "abstracts": Source(lambda: list(_abstracts())),
    "linked paragraphs": Source(lambda: list(_linked_paragraphs())),
    "textbook paragraphs": Source(lambda: list(_textbook_paragraphs())),
    "kpcrowd": Source(lambda: keyphrase_set("kpcrowd.dev")[::3]),
    "textbooks": Source(lambda: textbooks("dev")),
    "model-labelled": Source(model_labelled, _worth_marking),
    # For highlights alone. A name that is junk to a student may still be what a news story is about.
    "model-labelled with junk": Source(model_labelled, _worth_marking, minds_junk=True),
    "model-labelled articles": Source(
        lambda: model_labelled("highlights_articles"), _worth_marking, minds_junk=True
    ),
    "model-labelled news": Source(lambda: model_labelled("highlights_news"), _worth_marking, minds_junk=True),
    "model-labelled biographies": Source(
        lambda: model_labelled("highlights_biographies"), _worth_marking, minds_junk=True
    ),
    "links": Source(lambda: list(linked_articles()), partial(_linked, in_lead=(0.5, 8), in_body=(0.35, 12))),
    **{
        name: Source(lambda name=name: keyphrase_set(f"{name}.dev"), _key_phrases)
        for name in ("inspec", "duc2001", "semeval2010", "citeulike180")
    },
}


def dataset_of(source: Source, see: Callable[[Json], Iterator[Seen]]) -> Dataset:
    """Analyse and label a source's pages. Each book counts the same, however long."""
    own = source.records()
    sizes, examples = Counter(record.get("book") for record in own), []
    for record in own:
        for page in see(record):
            examples.append(
                example_of(page, source.labels(page), 1 / sizes[record.get("book")], source.minds_junk)
            )
    return Dataset(tuple(page.evidence.features), examples)


def store_examples() -> None:
    for name, source in SOURCES.items():
        dataset_of(source, seen).save(BUILD / "examples" / f"{name}.npz")


@cache
def examples_of(name: str) -> Dataset:
    return Dataset.load(BUILD / "examples" / f"{name}.npz")
