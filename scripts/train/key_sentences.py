"""Train the networks that choose sentences: key-sentences.npz, main-points.npz and their multilingual twins.

They read only a page's text, so they need no index and no other ranker.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from scripts.harness.corpora import DATA, keyphrase_set, records, textbooks
from scripts.harness.languages import TRANSLATED_BOOKS
from scripts.harness.summaries import articles_without_leads, gist, points, with_lead
from scripts.train.english_config import multilingual_language
from scripts.train.labels import label_rows
from scripts.train.network import Example, Recipe, fit_network, save_network
from skimlight.document import Json, Span
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import Network, feature_matrix
from skimlight.outline.view import SentenceView
from skimlight.text.analysis import analyse
from skimlight.text.language import Language

ARTICLES = 200
KEY_SENTENCES = Recipe(
    members=4, width=24, steps=1000, lists_per_step=48, noise=0.3, pointwise=1, listwise=0.5, decay=0.3
)
MAIN_POINTS = Recipe(members=2, width=24, steps=500, lists_per_step=24, noise=0.3, pointwise=0, decay=0.3)
PARTIAL = 0.25
# Pasted text and the parts of a long section have no headings, so some pages are read without theirs.
_UNHEADED_ONE_IN = 5
_NON_COMMERCIAL = ("whow", "essay")

Grades = dict[tuple[int, ...], float]


class Page:
    """A page's sentences, with their places and features."""

    def __init__(self, record: Json, language: Language) -> None:
        self.document = parse_document(record)
        view = SentenceView(analyse(self.document, language))
        self.sentences, self.names = view.sentences, tuple(view.sentences.features)
        self.spans: list[Span] = view.analysis.sentence_spans(self.sentences.numbers)
        self.matrix = feature_matrix(self.sentences.features, self.names, len(self.spans))


def chosen_sentences() -> dict[tuple[str, str], dict[int, Grades]]:
    """By source and page, then by section: the places of the labelled sentences, with their grades."""
    chosen = defaultdict(dict)
    for source, name, section, places in label_rows("key_sentences"):
        chosen[source, name][int(section)] = {
            tuple(map(int, place.lstrip("~").split("."))): PARTIAL if "~" in place else 1.0
            for place in places.split()
        }
    return chosen


def dev_textbooks(language: Language) -> list[Json]:
    return [r for r in textbooks("dev") if language is ENGLISH or r["book"] not in TRANSLATED_BOOKS]


def labelled_pages(language: Language) -> Iterator[tuple[Json, dict[int, Grades]]]:
    """With their leads, as a reader gets them."""
    sources = {
        "wikipedia": map(with_lead, articles_without_leads("dev")),
        "openstax": dev_textbooks(language),
        **{name: keyphrase_set(f"{name}.dev") for name in ("semeval2010", "duc2001")},
    }
    chosen = chosen_sentences()
    for source, own in sources.items():
        yield from (
            (record, chosen[source, record["id"]]) for record in own if (source, record["id"]) in chosen
        )


def unheaded(record: Json) -> Json:
    return record | {"title": "", "sections": [section | {"heading": ""} for section in record["sections"]]}


def fit_key_sentences(language: Language) -> Network:
    """Fit one list for each labelled section: its own sentences that may be shown."""
    examples = []
    for number, (record, sections) in enumerate(labelled_pages(language)):
        page = Page(record if number % _UNHEADED_ONE_IN else unheaded(record), language)
        starts = [(span.section, span.paragraph, span.start) for span in page.spans]
        for section, grades in sections.items():
            labels = np.zeros(len(starts), np.float32)
            np.maximum.at(
                labels, [bisect_right(starts, place) - 1 for place in grades], list(grades.values())
            )
            rows = (page.sentences.section == section) & page.sentences.is_eligible
            examples.append(Example(page.matrix[rows], labels[rows]))
    return fit_network(examples, page.names, KEY_SENTENCES)


def summarised_pages(language: Language) -> list[list[Json]]:
    """Three sets of pages, each page with a summary. An article's hidden lead stands for its summary."""
    gum = [
        record | {"summary": " ".join(summary["text"] for summary in record["summaries"])}
        for record in records(DATA / "salience" / "gum.dev.jsonl.xz")
        if record["genre"] not in _NON_COMMERCIAL
    ]
    return [
        articles_without_leads("dev")[:ARTICLES],
        [r for r in dev_textbooks(language) if r["summary"]],
        gum,
    ]


def fit_main_points(language: Language) -> Network:
    """Fit one list for each page. A sentence's label grows with its overlap with the page's summary."""
    examples = []
    for own in summarised_pages(language):
        for record in own:
            page, wanted = Page(record, language), points(record["summary"])
            rows = np.flatnonzero(page.sentences.is_eligible)
            overlaps = np.float32([gist(page.document.text_at(page.spans[row]), wanted) for row in rows])
            # The cube leaves little to the many sentences that share only the page's common words.
            examples.append(
                Example(page.matrix[rows], (overlaps / overlaps.max(initial=0.01)) ** 3, 1 / len(own))
            )
    return fit_network(examples, page.names, MAIN_POINTS)


def train(language: Language = ENGLISH) -> None:
    save_network(fit_key_sentences(language), language.weights("key-sentences"))
    save_network(fit_main_points(language), language.weights("main-points"))


def train_multilingual() -> None:
    train(multilingual_language("en"))
