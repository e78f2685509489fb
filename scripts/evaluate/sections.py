"""How well outlines agree with the summaries, terms and headings that people wrote.

    python -m scripts.evaluate.sections [default] [brief] [headings] [parts] [peers] [--dev]

With no part named, it runs `default`, `brief` and `headings`, which are the fitted rows. `--dev` uses pages
that are safe to tune on, skips the heading match, and only prints.
"""

import sys
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from scripts.evaluate.heading_match import Quiz, matches, quiz_of, with_interval
from scripts.evaluate.peers import lexrank_sentence, texttiling_starts, tfidf_phrases
from scripts.evaluate.tables import Table, run_parts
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
from scripts.train.roles import aclsum_papers, fit_roles, model_labelled_papers
from scripts.train.section_phrases import PHRASE_ARTICLES
from scripts.train.sources import model_labelled
from skimlight import summarise_sections
from skimlight.document import Document, Json, Section
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import chance
from skimlight.outline.brief import paper_brief
from skimlight.outline.parts import part_starts
from skimlight.outline.roles import ROLES
from skimlight.text.analysis import analyse

TEST_ARTICLES, DIVIDED_ARTICLES, FOLDS = 150, 20, 10

GIST = Table("gist", "Gist, %", "Sections with one", "Key sentence", "First sentence", "Ratio", "LexRank")
POINTS = Table("main-points", "Gist, %", "The brief", "The first five sentences")
PAPER_ROLES = Table("roles", "Chosen by ACLSum's labellers, %", "Problem", "Approach", "Result")
PHRASES = Table("section-phrases", "A section's five phrases", "%")
HEADING_MATCH = Table("heading-match", "", "Heading match, % (95% interval)")
PARTS = Table("parts", "Breaks at a hidden heading", "Precision, %", "Recall, %")


def sentences_in(document: Document, tree: range) -> list[str]:
    part = Document(tuple(Section(document.sections[number].paragraphs) for number in tree))
    analysis = analyse(part, ENGLISH)
    numbers = np.setdiff1d(analysis.sentence, analysis.sentence[analysis.tokens.block_offsets[:-1]])
    return [part.text_at(span) for span in analysis.sentence_spans(numbers)]


def measured(records: list[Json]) -> dict[str, float]:
    found: dict[str, list[float]] = defaultdict(list)
    for record in records:
        document, summary = parse_document(record), record["summary"] or ""
        answer = summarise_sections(document, measures=False, knowledge=knowledge("shared"))
        wanted, stems = points(summary), stemmed(summary)
        if summary:
            found["brief"] += [gist(document.text_at(line.span), wanted) for line in answer.brief]
            opening = sentences_in(document, range(min(len(document.sections), 3)))[:5]
            found["opening"] += [gist(text, wanted) for text in opening]
        for tree in main_sections(document):
            own = answer.sections[tree.start]
            phrases = [phrase.text for phrase in own.phrases]
            if summary:
                found["used"].append(sum(is_used_by(text, stems) for text in phrases) / 5)
            if summary and document.sections[tree.start].paragraphs:
                found["shown"].append(own.sentence is not None)
            if summary and own.sentence:
                found["key"].append(gist(document.text_at(own.sentence), wanted))
                found["first"].append(gist(sentences_in(document, tree)[0], wanted))
            if "book" in record:
                terms = authors_terms(record, tree)
                found["hits"].append(sum(not forms.isdisjoint(map(stemmed, phrases)) for forms in terms))
                found["possible"].append(min(len(terms), 5))
    return {name: 100 * float(np.mean(values)) for name, values in found.items()}


def report_default(articles: list[Json], modules: list[Json]) -> None:
    wikipedia, books = measured(articles), measured(modules)
    for label, row in (("Wikipedia", wikipedia), ("Textbooks", books)):
        GIST.row(label, row["shown"], row["key"], row["first"], f"{row['key'] / row['first']:.2f}")
    for label, row in (("Wikipedia", wikipedia), ("Textbooks", books)):
        POINTS.row(label, row["brief"], row["opening"])
    PHRASES.row("Used by the hidden lead", wikipedia["used"])
    PHRASES.row("Authors' terms that are among them, of up to five", 100 * books["hits"] / books["possible"])


def report_brief() -> None:
    """Cross-validate a paper's brief on ACLSum. A role that the brief leaves out counts as wrong."""
    papers, others, right = aclsum_papers(), model_labelled_papers(), np.zeros(len(ROLES))
    for fold in range(FOLDS):
        model = fit_roles([paper for n, paper in enumerate(papers) if n % FOLDS != fold] + others)
        for paper in papers[fold::FOLDS]:
            chances = chance(model.logits(paper.view.analysis, paper.view.sentences))
            for row, role in paper_brief(paper.view.sentences, chances).items():
                right[ROLES.index(role)] += paper.labels[row, ROLES.index(role)]
    PAPER_ROLES.row("The brief's sentence", *(100 * right / len(papers)).tolist())


def lexrank_gist(records: list[Json]) -> float:
    found = []
    for record in (record for record in records if record["summary"]):
        document, wanted = parse_document(record), points(record["summary"])
        found += [gist(lexrank_sentence(sentences_in(document, t)), wanted) for t in main_sections(document)]
    return 100 * float(np.mean(found))


def quiz_phrases(quiz: Quiz, method: str = "default") -> list[list[str]]:
    found = summarise_sections(
        quiz.blanked, method=method, only=quiz.sections, measures=False, knowledge=knowledge("shared")
    )
    return [[phrase.text for phrase in found.sections[number].phrases] for number in quiz.sections]


def report_heading_match(methods: dict[str, Callable[[Quiz], list[list[str]]]]) -> None:
    quizzes = [quiz for quiz in map(quiz_of, section_set("paper12")) if len(quiz.sections) > 1]
    for label, phrases in methods.items():
        HEADING_MATCH.row(label, with_interval(matches(quizzes, list(map(phrases, quizzes)))))


def own_starts(paragraphs: list[str]) -> list[int]:
    analysis = analyse(Document((Section(tuple(paragraphs)),)), ENGLISH)
    return part_starts(analysis.block_sums[2:], analysis.block_words[2:])


def even_starts(paragraphs: list[str]) -> list[int]:
    return np.linspace(0, len(paragraphs), len(own_starts(paragraphs)), endpoint=False).astype(int).tolist()


def report_parts(articles: list[Json], methods: dict[str, Callable[[list[str]], list[int]]]) -> None:
    """With the headings removed: how well the first paragraphs of parts match those of sections."""
    for label, split in methods.items():
        counts = np.zeros(3)
        for record in articles[:DIVIDED_ARTICLES]:
            paragraphs, ends = (
                paragraphs_of(record),
                np.cumsum([len(s["paragraphs"]) for s in record["sections"]]),
            )
            true, found = set(ends.tolist()) - {0, len(paragraphs)}, set(split(paragraphs)) - {0}
            counts += len(found & true), len(found), len(true)
        PARTS.row(label, *(100 * counts[0] / counts[1:]).tolist())


def main() -> None:
    is_dev = "--dev" in sys.argv
    Table.saving = not is_dev
    labelled = {record["id"] for record in model_labelled()}
    articles = articles_without_leads("dev")[PHRASE_ARTICLES:] if is_dev else articles_without_leads("test")
    articles = [r for r in articles if r["id"] not in labelled][: TEST_ARTICLES // (1 + is_dev)]
    modules = textbooks("dev")[::3] if is_dev else textbooks("test")

    def headings() -> None:
        if not is_dev:
            report_heading_match({"**default**": quiz_phrases})

    def parts() -> None:
        report_parts(articles, {"**Parts**": own_starts, "As many even parts": even_starts})

    def peers() -> None:
        for label, records in (("Wikipedia", articles), ("Textbooks", modules)):
            GIST.row(label, lexrank_gist(records), start="LexRank")
        report_parts(articles, {"TextTiling": texttiling_starts})
        if not is_dev:
            report_heading_match({"TF-IDF over noun phrases": lambda quiz: tfidf_phrases(quiz.texts)})
            report_heading_match({"paper": lambda quiz: quiz_phrases(quiz, "paper")})

    usual = {
        "default": lambda: report_default(articles, modules),
        "brief": report_brief,
        "headings": headings,
    }
    run_parts(__doc__, usual, {"parts": parts, "peers": peers}, [n for n in sys.argv[1:] if n != "--dev"])


if __name__ == "__main__":
    main()
