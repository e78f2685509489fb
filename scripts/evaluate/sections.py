"""Print how well outlines agree with the summaries and terms that people wrote.

python -m scripts.evaluate.sections [--dev] [--peers]      (--dev uses pages that are safe to tune on)
"""

import sys
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from scripts.evaluate.heading_match import matches, quiz_of, with_interval
from scripts.evaluate.peers import lexrank_sentence, texttiling_starts, tfidf_phrases
from scripts.evaluate.tables import print_header, print_row
from scripts.harness.corpora import paragraphs_of, section_set, textbooks
from scripts.harness.indexes import knowledge
from scripts.harness.scores import stemmed
from scripts.harness.summaries import (
    articles_without_leads,
    authors_terms,
    gist,
    is_used_by,
    main_sections,
    points,
)
from scripts.train.sections import ARTICLES
from scripts.train.sources import model_labelled
from skimlight import summarise_sections
from skimlight.document import Document, Json, Section
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.outline.parts import part_starts
from skimlight.text.analysis import analyse

TEST_ARTICLES, DIVIDED_ARTICLES = 150, 20


def sentences_in(document: Document, tree: range) -> list[str]:
    part = Document(tuple(Section(document.sections[number].paragraphs) for number in tree))
    analysis = analyse(part, ENGLISH)
    numbers = np.setdiff1d(analysis.sentence, analysis.sentence[analysis.tokens.block_offsets[:-1]])
    return [part.text_at(span) for span in analysis.sentence_spans(numbers)]


def measured(records: list[Json], with_peers: bool) -> dict[str, float]:
    found: dict[str, list[float]] = defaultdict(list)
    for record in records:
        document, summary = parse_document(record), record["summary"] or ""
        answer = summarise_sections(document, measures=False, knowledge=knowledge("shared")).sections
        wanted, stems = points(summary), stemmed(summary)
        for tree in main_sections(document):
            own, sentences = answer[tree.start], sentences_in(document, tree)
            phrases = [phrase.text for phrase in own.phrases]
            if summary:
                found["key"].append(gist(document.text_at(own.sentence), wanted) if own.sentence else 0)
                found["first"].append(gist(sentences[0], wanted))
                found["lexrank"].append(gist(lexrank_sentence(sentences), wanted) if with_peers else np.nan)
                found["used"].append(sum(is_used_by(text, stems) for text in phrases) / 5)
            if "book" in record:
                terms = authors_terms(record, tree)
                found["hits"].append(sum(not forms.isdisjoint(map(stemmed, phrases)) for forms in terms))
                found["possible"].append(min(len(terms), 5))
    return {name: 100 * float(np.mean(values)) for name, values in found.items()}


def print_summaries(articles: list[Json], modules: list[Json], with_peers: bool) -> None:
    wikipedia, books = measured(articles, with_peers), measured(modules, with_peers)
    print_header("Gist, %", "Key sentence", "First sentence", "Ratio", "LexRank")
    for label, row in (("Wikipedia", wikipedia), ("Textbooks", books)):
        print_row(label, row["key"], row["first"], f"{row['key'] / row['first']:.2f}", row["lexrank"])
    print_header("A section's five phrases", "%")
    print_row("Used by the hidden lead", wikipedia["used"])
    print_row("Authors' terms among them", 100 * books["hits"] / books["possible"])


def print_heading_match() -> None:
    quizzes = [quiz for quiz in map(quiz_of, section_set("paper12")) if len(quiz.sections) > 1]

    def by(method: str) -> list[list[list[str]]]:
        answers = (
            summarise_sections(
                q.blanked, method=method, only=q.sections, measures=False, knowledge=knowledge("shared")
            )
            for q in quizzes
        )
        return [
            [[p.text for p in a.sections[n].phrases] for n in q.sections]
            for q, a in zip(quizzes, answers, strict=True)
        ]

    print_header("sections.paper12", "Heading match, %")
    rows = {
        "**default**": by("default"),
        "TF-IDF": [tfidf_phrases(q.texts) for q in quizzes],
        "paper": by("paper"),
    }
    for label, phrases in rows.items():
        print_row(label, with_interval(matches(quizzes, phrases)))


def print_parts(articles: list[Json], with_peers: bool) -> None:
    """With the headings removed: how well the first paragraphs of parts match those of sections."""

    def own(paragraphs: list[str]) -> list[int]:
        analysis = analyse(Document((Section(tuple(paragraphs)),)), ENGLISH)
        return part_starts(analysis.block_sums[2:], analysis.block_words[2:])

    def even(paragraphs: list[str]) -> list[int]:
        return np.linspace(0, len(paragraphs), len(own(paragraphs)), endpoint=False).astype(int).tolist()

    methods: dict[str, Callable[[list[str]], list[int]]] = {"**parts**": own, "As many even parts": even}
    print_header("Breaks at a hidden heading", "Precision, %", "Recall, %")
    for label, split in (methods | ({"TextTiling": texttiling_starts} if with_peers else {})).items():
        counts = np.zeros(3)
        for record in articles[:DIVIDED_ARTICLES]:
            paragraphs = paragraphs_of(record)
            true = set(np.cumsum([len(s["paragraphs"]) for s in record["sections"]]).tolist()) - {
                0,
                len(paragraphs),
            }
            found = set(split(paragraphs)) - {0}
            counts += len(found & true), len(found), len(true)
        print_row(label, *(100 * counts[0] / counts[1:]).tolist())


def main() -> None:
    is_dev, with_peers = "--dev" in sys.argv, "--peers" in sys.argv
    labelled = {record["id"] for record in model_labelled()}
    articles = articles_without_leads("dev")[ARTICLES:] if is_dev else articles_without_leads("test")
    articles = [record for record in articles if record["id"] not in labelled][
        : TEST_ARTICLES // (1 + is_dev)
    ]
    print_summaries(articles, textbooks("dev")[::3] if is_dev else textbooks("test"), with_peers)
    print_parts(articles, with_peers)
    if not is_dev:
        print_heading_match()


if __name__ == "__main__":
    main()
