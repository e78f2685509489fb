"""Refit wording.npz: where authors introduce a term, and where they define it.

Both are learnt from the dev textbooks. Definitions are also learnt from the first sentences of Wikipedia
articles, and from the textbooks' glossaries set into patterns. With --folds, it also fits networks that
have not seen some books, under build/, so that the rankers are fitted on honest scores.
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
import torch
from torch import nn

from harness.corpora import BUILD, fitting_articles, paragraphs_of, textbooks
from scripts.fit.patterns import patterned_uses
from scripts.fit.textbook_marks import BOOK_FOLDS, explains_as_glossary, marked_uses, use_entries
from skimlight.document import Document, Json, Section
from skimlight.document.article import unqualified
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.models.weights import FOLDER
from skimlight.text.analysis import Analysis, analyse
from skimlight.text.language import Language
from skimlight.text.phrases import Phrases
from skimlight.text.wording import (
    CUE_WORDS,
    DILATIONS,
    LONGEST_RUN,
    TOKEN_TABLES,
    Weights,
    run_inputs,
    token_inputs,
)

WIDTH, HIDDEN, EPOCHS, SENTENCES_PER_STEP = 48, 48, 11, 192
PLAIN_SHARE = 0.2
"""Of the sentences that mark nothing, the share that one epoch sees."""
NO_TERM_WEIGHT = 0.1
"""A phrase that is no key term is seldom being defined, but nobody has said so."""
ARTICLES = 3000


@dataclass(frozen=True, eq=False)
class Sentence:
    tokens: np.ndarray
    """With a few tokens to each side."""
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
        yield Sentence(
            tokens[start : offsets[number + 1] + 4], runs[rows] - (start, 0, 0), labels[rows], fold
        )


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


def table_rows(cue_words: int) -> dict[str, int]:
    return dict(zip(TOKEN_TABLES, (cue_words, 64, 8, 12, 4), strict=True))


class Reader(nn.Module):
    def __init__(self, language: Language, cue_words: int) -> None:
        super().__init__()
        self.meanings = torch.tensor(language.tagger.meanings)
        rows = table_rows(cue_words)
        shapes = {name: (count, WIDTH) for name, count in rows.items()} | {
            "meaning": (self.meanings.shape[1], WIDTH),
            "layers": (len(DILATIONS), 3, WIDTH, WIDTH),
            "biases": (len(DILATIONS), WIDTH),
            "first": (WIDTH, HIDDEN),
            "last": (WIDTH, HIDDEN),
            "length": (LONGEST_RUN + 1, HIDDEN),
            "form": (32, HIDDEN),
            "output": (HIDDEN, 2),
        }
        self.weights = nn.ParameterDict({name: 0.05 * torch.randn(shape) for name, shape in shapes.items()})
        self.weights["output_bias"] = torch.full((2,), -5.0)

    def forward(self, tokens: torch.Tensor, runs: torch.Tensor) -> torch.Tensor:
        weights, look_up = self.weights, nn.functional.embedding
        # Forgetting words keeps it from learning which terms the dev books have.
        tokens[torch.rand(len(tokens)) < torch.where(tokens[:, 3] < 7, 0.35, 0.03), 0] = 0
        states = thinned(self.meanings[tokens[:, -1]]) @ weights["meaning"]
        states = thinned(states + sum(look_up(tokens[:, n], weights[t]) for n, t in enumerate(TOKEN_TABLES)))
        for layer, bias, step in zip(weights["layers"], weights["biases"], DILATIONS, strict=True):
            padded = nn.functional.pad(states, (0, 0, step, step))
            window = torch.cat([padded[: -2 * step], states, padded[2 * step :]], 1)
            states = states + thinned(torch.addmm(bias, window, layer.flatten(0, 1)).relu())
        first, length, form = runs.T
        hidden = look_up(first, states @ weights["first"]) + look_up(
            first + length - 1, states @ weights["last"]
        )
        hidden = hidden + look_up(length, weights["length"]) + look_up(form, weights["form"])
        return hidden.relu() @ weights["output"] + weights["output_bias"]


_DROPOUT = (torch.rand(1 << 22, generator=torch.Generator().manual_seed(0)) > 0.15) / 0.85


def thinned(values: torch.Tensor) -> torch.Tensor:
    """Dropout from a stored mask: drawing new ones would take most of the time."""
    start = int(torch.randint(len(_DROPOUT) - values.numel(), ()))
    return values * _DROPOUT[start : start + values.numel()].view_as(values)


def fit(held_out_fold: int | None = None) -> Weights:
    return fit_reader([s for s in all_sentences() if s.fold != held_out_fold], ENGLISH, CUE_WORDS)


def fit_reader(sentences: list[Sentence], language: Language, cue_words: int) -> Weights:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    draw, reader = random.Random(0), Reader(language, cue_words)
    marked, plain = ([s for s in sentences if s.labels[:, :, 0].any() == marks] for marks in (True, False))
    per_epoch = (len(marked) + int(PLAIN_SHARE * len(plain))) // SENTENCES_PER_STEP
    optimiser = torch.optim.AdamW(reader.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.008, total_steps=EPOCHS * per_epoch, pct_start=0.1
    )
    for _ in range(EPOCHS):
        drawn = [(s, 1.0) for s in marked]
        drawn += [(s, 1 / PLAIN_SHARE) for s in draw.sample(plain, int(PLAIN_SHARE * len(plain)))]
        draw.shuffle(drawn)
        for step in range(per_epoch):
            optimiser.zero_grad()
            _loss(reader, drawn[step::per_epoch]).backward()
            nn.utils.clip_grad_norm_(reader.parameters(), 1.0)
            optimiser.step()
            schedule.step()
    return {name: values.detach().numpy().astype(np.float16) for name, values in reader.weights.items()}


def _loss(reader: Reader, batch: list[tuple[Sentence, float]]) -> torch.Tensor:
    starts = np.cumsum([0, *(len(sentence.tokens) for sentence, _ in batch)])
    tokens = np.concatenate([sentence.tokens for sentence, _ in batch])
    runs = np.concatenate(
        [s.runs + np.array((start, 0, 0)) for (s, _), start in zip(batch, starts, strict=False)]
    )
    labels = torch.tensor(np.concatenate([s.labels * np.float32((1, weight)) for s, weight in batch]))
    logits = reader(torch.tensor(tokens).long(), torch.tensor(runs))
    loss = nn.functional.binary_cross_entropy_with_logits(
        logits, labels[..., 0], labels[..., 1], reduction="sum"
    )
    return loss / len(batch)


if __name__ == "__main__":
    np.savez(FOLDER / "wording.npz", **fit())
    for fold in sorted(set(BOOK_FOLDS.values())) if "--folds" in sys.argv else ():
        np.savez(BUILD / f"wording-{fold}.npz", **fit(fold))
