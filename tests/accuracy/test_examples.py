"""Score the single examples whose outcome depends on fitted weights, with a floor for each kind.

The examples in examples.jsonl were written for this project and are model-labelled. Each line has a `kind`
from FLOORS, a question to `ask` from QUESTIONS, that question's `input`, and the CHECKS that are `expected`
of the answer. An answer is a list of texts, compared without case. An empty one reads ["nothing"].
"""

import json
from pathlib import Path

import numpy as np
import pytest

from scripts.harness.wiki import paragraphs
from scripts.harness.wordnet import SENSES, store_dictionary
from skimlight import find_terms, look_up, summarise_sections
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.outline.view import SentenceView
from skimlight.text.analysis import analyse
from tests.accuracy.encyclopedias import BUILDER, encyclopedia

# The share of each kind that must be right, rounded down to whole examples, so one miss is always allowed.
FLOORS = {
    "terms": 0.85,
    "highlights": 0.85,
    "definitions": 0.85,
    "non-definitions": 0.85,
    "outline": 0.85,
    "dangling sentences": 0.85,
    "other languages": 0.85,
    "articles": 0.85,
    "namesakes": 0.85,
    "dictionary senses": 0.85,
    "articles in other languages": 0.85,
}
# Silence is a lesser miss than a wrong statement. Of those, a kind is allowed only this many.
MOST_MISSTATED = 1


def terms(knowledge, page, top):
    return [term.text for term in find_terms(page, top=top, knowledge=knowledge).terms]


def highlights(knowledge, page, top=None, above=0):
    marks = sorted(find_terms(page, knowledge=knowledge).highlights, key=lambda mark: -mark.score)
    return [mark.term for mark in marks[:top] if mark.score >= above]


def definition(knowledge, page, term):
    spans = {one.key: one.definition for one in find_terms(page, top=100, knowledge=knowledge).terms}
    return quoted(page, spans[term]) if term in spans else ["no such term"]


def key_sentence(knowledge, page, section):
    found = summarise_sections(page, measures=False, knowledge=knowledge)
    return quoted(page, found.sections[section].sentence)


def likeliest_sentence(_knowledge, page, section):
    """The section's best sentence, shown or not. On so short a page it may fall below the line."""
    view = SentenceView(analyse(parse_document(page), ENGLISH))
    rows = np.flatnonzero((view.sentences.section == section) & view.sentences.is_eligible)
    best = view.sentences.numbers[rows[[view.gist[rows].argmax()]]]
    return quoted(page, *view.analysis.sentence_spans(best))


def phrases(knowledge, page, section):
    found = summarise_sections(page, measures=False, knowledge=knowledge)
    return [phrase.text for phrase in found.sections[section].phrases]


def dangles(_knowledge, sentence):
    analysis = analyse(paragraphs(sentence), ENGLISH)
    cues = ENGLISH.sentence_cues(analysis, analysis.sentence_offsets)
    return ["dangles" if cues["dangles"][-1] else "stands alone"]


def article(knowledge, **query):
    return [result.title for result in look_up(**query, knowledge=knowledge).results if result.fits]


def offered(knowledge, **query):
    return [result.title for result in look_up(**query, knowledge=knowledge).results]


def sense(knowledge, **query):
    return [meaning.text for meaning in look_up(**query, knowledge=knowledge).dictionary if meaning.fits]


def quoted(page, span):
    return [parse_document(page).text_at(span)] if span else []


QUESTIONS = {
    question.__name__: question
    for question in (
        terms,
        highlights,
        definition,
        key_sentence,
        likeliest_sentence,
        phrases,
        dangles,
        article,
        offered,
        sense,
    )
}
CHECKS = {
    "equals": lambda texts, answer: texts == answer,
    "has": lambda texts, answer: set(texts) <= set(answer),
    "lacks": lambda texts, answer: set(texts).isdisjoint(answer),
    "in_order": lambda texts, answer: texts == [text for text in answer if text in texts],
    "mentions": lambda texts, answer: all(text in " ".join(answer) for text in texts),
}


def parse_example(line):
    """Read one example, and refuse it if it would go unscored or has a check that cannot fail."""
    example = json.loads(line)
    expected, source = example["expected"], json.dumps(example["input"], ensure_ascii=False).lower()
    if example["kind"] not in FLOORS or example["ask"] not in QUESTIONS or set(expected) - set(CHECKS):
        raise ValueError(f"Unknown kind, question or check: {line}")
    if not set(expected) - {"lacks"}:
        raise ValueError(f"An example must expect something to be there: {line}")
    if not all(
        isinstance(texts, list) and texts and all(map(str.strip, texts)) for texts in expected.values()
    ):
        raise ValueError(f"Each check needs a list of texts, none empty: {line}")
    if not all(text.lower() in source for text in expected.get("lacks", ())):
        raise ValueError(f"An unwanted text must occur in the input: {line}")
    return example


def lowered(texts):
    return [text.lower() for text in texts]


@pytest.mark.parametrize("kind", FLOORS)
def test_enough_examples_are_right(kind, knowledge, tmp_path_factory):
    lines = Path(__file__).with_name("examples.jsonl").read_text("utf-8").splitlines()
    examples = [example for example in map(parse_example, lines) if example["kind"] == kind]
    assert len(examples) >= 10
    if kind == "dictionary senses":
        store_dictionary([*SENSES, ("constructor", "noun", BUILDER), ("do", "noun", "a noisy party")])
    misses, misstated = [], 0
    for example in examples:
        question, given, expected = QUESTIONS[example["ask"]], example["input"], example["expected"]
        language, reads_articles = given.get("language", "en"), question in (article, offered)
        source = encyclopedia(language, tmp_path_factory) if reads_articles else knowledge
        answer = question(source, **given) or ["nothing"]
        if not all(CHECKS[check](lowered(texts), lowered(answer)) for check, texts in expected.items()):
            misses.append(f"{given}\n  expected {expected}\n  got {answer}")
            misstated += question in (article, sense) and answer != ["nothing"]
    right = len(examples) - len(misses)
    report = "\n".join([f"{kind}: {right} of {len(examples)} right", *misses])
    print(report)
    assert right >= int(FLOORS[kind] * len(examples)), report
    assert misstated <= MOST_MISSTATED, report


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"kind": "tems"}, "Unknown"),
        ({"expected": {"hsa": ["ice"]}}, "Unknown"),
        ({"expected": {}}, "must expect"),
        ({"expected": {"lacks": ["melts"]}}, "must expect"),
        ({"expected": {"has": []}}, "none empty"),
        ({"expected": {"has": "ice"}}, "list of texts"),
        ({"expected": {"has": ["ice"], "lacks": [""]}}, "none empty"),
        ({"expected": {"has": ["ice"], "lacks": ["lava"]}}, "must occur"),
    ],
)
def test_an_example_that_cannot_fail_is_refused(change, complaint):
    example = {"kind": "terms", "ask": "terms", "input": {"page": "Ice melts."}, "expected": {"has": ["ice"]}}
    with pytest.raises(ValueError, match=complaint):
        parse_example(json.dumps(example | change))
