"""The sentences that the span model learns from: textbooks, articles' first sentences, and patterns."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

from scripts.harness.corpora import fitting_articles, paragraphs_of, textbooks
from scripts.train.patterns import patterned_uses
from scripts.train.textbook_marks import BOOK_FOLDS, explains_as_glossary, marked_uses, use_entries
from skimlight.document import Document, Json, Section
from skimlight.document.article import unqualified
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.page.span_model import run_inputs, token_inputs
from skimlight.text.analysis import Analysis, analyse
from skimlight.text.language import Language
from skimlight.text.phrases import Phrases

NO_TERM_WEIGHT = 0.1
"""A phrase that is no key term is seldom being defined, but nobody has said so."""
ARTICLES = 3000


@dataclass(frozen=True, eq=False)
class Sentence:
    tokens: np.ndarray
    """With a few tokens to each side."""
    spellings: list[str]
    runs: np.ndarray
    """Each run's first token, length and form."""
    labels: np.ndarray
    """For each run and question, the answer and its weight."""
    fold: int


def sentences_of(analysis: Analysis, phrases: Phrases, labels: np.ndarray, fold: int) -> Iterator[Sentence]:
    tokens, uses = np.column_stack(token_inputs(analysis)).astype(np.int32), phrases.uses
    runs = np.column_stack([uses.first, *run_inputs(uses)])
    order = np.flatnonzero(~analysis.in_heading[uses.first] & labels[:, :, 1].any(axis=1))
    order = order[np.argsort(uses.first[order], kind="stable")]
    cuts, offsets = np.searchsorted(uses.first[order], analysis.sentence_offsets), analysis.sentence_offsets
    for number in np.flatnonzero(np.diff(cuts)):
        rows, start = order[cuts[number] : cuts[number + 1]], max(offsets[number] - 4, 0)
        near = slice(start, offsets[number + 1] + 4)
        spellings = [analysis.tokens.spellings[word] for word in analysis.tokens.word[near]]
        yield Sentence(tokens[near], spellings, runs[rows] - (start, 0, 0), labels[rows], fold)


def textbook_sentences(record: Json, weight: float, language: Language) -> Iterator[Sentence]:
    analysis = analyse(parse_document(record), language)
    phrases = analysis.candidates()
    entry = use_entries(record, analysis, phrases)
    labels = np.zeros((len(entry), 2, 2), np.float32)
    labels[:, 0, 1], labels[:, 1, 1] = weight, weight * np.where(entry >= 0, 1, NO_TERM_WEIGHT)
    for definition, use in marked_uses(record, analysis, phrases, entry):
        # A marked sentence that says little of what the glossary says often only names the term.
        overlap = explains_as_glossary(record, definition)
        labels[use, 0, 0] = 1
        labels[use, 1] = (overlap >= 0.25, weight * (1 if overlap >= 0.25 else 0.4 * (overlap < 0.1)))
    return sentences_of(analysis, phrases, labels, BOOK_FOLDS[record["book"]])


def article_sentences(record: Json, draw: random.Random, language: Language) -> Iterator[Sentence]:
    """An article opens by defining its title. The opening is moved, or its place would give it away."""
    lead, *paragraphs = paragraphs_of(record)[:12]
    place = draw.randrange(len(paragraphs))
    before = draw.choice(("", paragraphs[place] + " "))
    paragraphs[place] = before + lead
    analysis = analyse(Document((Section(tuple(paragraphs)),)), language)
    phrases, tokens = analysis.candidates(), analysis.tokens
    first, opening = (
        phrases.uses.first,
        np.searchsorted(tokens.starts, tokens.block_starts[place + 2] + len(before)),
    )
    is_title = phrases.keys[phrases.phrase] == np.uint64(language.phrase_key(unqualified(record["title"])))
    is_headword = is_title & (first >= opening) & (first < opening + 6) & ~phrases.is_alias
    in_opening = np.isin(analysis.sentence[first], analysis.sentence[first[is_headword]])
    labels = np.zeros((len(first), 2, 2), np.float32)
    labels[:, 1, 0] = is_headword
    labels[:, 1, 1] = np.where(is_title, 0.5, NO_TERM_WEIGHT * in_opening) * is_headword.any()
    return sentences_of(analysis, phrases, labels, -1)


def patterned_sentences(record: Json, draw: random.Random, language: Language) -> Iterator[Sentence]:
    for analysis, pool, use, defines in patterned_uses(record, draw, language):
        labels = np.zeros((len(pool.uses), 2, 2), np.float32)
        labels[use, 1] = defines, 0.7
        yield from sentences_of(analysis, pool, labels, BOOK_FOLDS[record["book"]])


@cache
def all_sentences(language: Language = ENGLISH, without_books: tuple[str, ...] = ()) -> list[Sentence]:
    records, draw = [r for r in textbooks("dev") if r["book"] not in without_books], random.Random(0)
    marks = {book: sum(len(r["gold"]) for r in records if r["book"] == book) for book in BOOK_FOLDS}
    found = [s for r in records for s in textbook_sentences(r, (800 / marks[r["book"]]) ** 0.5, language)]
    found += [s for record in records for _ in range(2) for s in patterned_sentences(record, draw, language)]
    concepts = (r for r in fitting_articles() if len(paragraphs_of(r)) > 4 and r["title"][1:].islower())
    for record in islice(concepts, 0, 2 * ARTICLES, 2):
        found += article_sentences(record, draw, language)
    return found
