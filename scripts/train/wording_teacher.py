"""Fine-tune MiniLM on the textbooks' marks, and store under build/ how it reads Wikipedia's sentences.

There is one teacher for each fold of books, which never sees them. Each takes 40 minutes on one core,
and many hours on a processor that has no bfloat16 instructions.
Name folds to run only those, as in `python -m scripts.train.wording_teacher 0 2`.
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice

import numpy as np
import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from scripts.harness.corpora import fitting_articles, paragraphs_of
from scripts.train.definition_teacher import of_like_length
from scripts.train.wording import FOLDS, TAUGHT_AN_EPOCH, fit_reader, weighted_loss
from scripts.train.wording_sentences import (
    NO_TERM_WEIGHT,
    Sentence,
    all_sentences,
    sentences_of,
    store_taught,
)
from skimlight.document import Document, Section
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import chance
from skimlight.page.span_model import CUE_WORDS, LONGEST_RUN, Weights, span_logits
from skimlight.text.analysis import analyse

MODEL, EPOCHS, RATE, HEAD_RATE, HIDDEN = "sentence-transformers/all-MiniLM-L6-v2", 3, 2e-4, 2e-3, 128
PLAIN_SHARE, LONGEST, LONGEST_TAUGHT, PIECES_A_WORD = 0.25, 100, 64, 4
# It and an untaught network err in different places, and together they beat either.
TEACHERS_SAY = 0.65
# Most sentences plainly introduce nothing, and a share of those is enough. The first is a logit.
_MAY_INTRODUCE, _SHARE_OF_THE_REST = -3.5, 0.2
_FEWEST_PARAGRAPHS, _MOST_PARAGRAPHS, _ONE_NAME_IN = 8, 40, 4


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # The encoder stays in evaluation mode, since drawing dropout's masks is slow on a processor.
        self.tokenizer, self.encoder = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
        self.encoder.embeddings.requires_grad_(False)
        self.pieces, width = cache(self._pieces), self.encoder.config.hidden_size
        # The encoder reads lower case, so it is told each word's shape.
        self.shape = nn.Embedding.from_pretrained(torch.zeros(64, width), freeze=False)
        self.first, self.last = nn.Linear(width, HIDDEN), nn.Linear(width, HIDDEN)
        self.length, self.form = (
            nn.Embedding.from_pretrained(0.1 * torch.randn(rows, HIDDEN), freeze=False)
            for rows in (LONGEST_RUN + 1, 32)
        )
        self.output = nn.Linear(HIDDEN, 2)
        nn.init.constant_(self.output.bias, -4.0)

    def _pieces(self, word: str) -> list[int]:
        return self.tokenizer.encode(word, add_special_tokens=False)[:PIECES_A_WORD] or [
            self.tokenizer.unk_token_id
        ]

    def _inputs(self, batch: list[Sentence]) -> list[torch.Tensor]:
        """Pieces and shapes, a row a sentence; then each run's first and last piece, counted across rows."""
        pieces = [[*map(self.pieces, sentence.spellings)] for sentence in batch]
        # Each new width makes torch prepare its kernels again.
        width = 8 * (max(sum(map(len, words)) + 9 for words in pieces) // 8)
        ids, shapes, firsts, lasts = *np.zeros((2, len(batch), width), np.int64), [], []
        for row, (words, sentence) in enumerate(zip(pieces, batch, strict=True)):
            counts, (first, length, _) = np.array([*map(len, words)]), sentence.runs.T
            own = [self.tokenizer.cls_token_id, *chain(*words), self.tokenizer.sep_token_id]
            ids[row, : len(own)] = own
            shapes[row, 1 : len(own) - 1] = np.repeat(sentence.tokens[:, 1], counts)
            ends = row * width + np.cumsum(counts)
            firsts.append((ends - counts + 1)[first])
            lasts.append(ends[first + length - 1])
        return [*map(torch.tensor, (ids, shapes, np.concatenate(firsts), np.concatenate(lasts)))]

    def forward(self, batch: list[Sentence]) -> torch.Tensor:
        ids, shapes, firsts, lasts = self._inputs(batch)
        _, length, form = torch.tensor(np.concatenate([sentence.runs for sentence in batch])).T
        with torch.autocast("cpu", torch.bfloat16):
            inputs = self.encoder.get_input_embeddings()(ids) + self.shape(shapes)
            states = self.encoder(inputs_embeds=inputs, attention_mask=ids > 0)[0].flatten(0, 1)
            opening, closing = self.first(states).float(), self.last(states).float()
        hidden = nn.functional.embedding(firsts, opening) + nn.functional.embedding(lasts, closing)
        return self.output((hidden + self.length(length) + self.form(form)).relu())


def fit_teacher(sentences: list[Sentence]) -> Teacher:
    torch.manual_seed(0)
    draw, teacher, steps = random.Random(0), Teacher(), []
    usable = [s for s in sentences if s.labels[:, 0, 1].any() and len(s.tokens) < LONGEST]
    marked, plain = ([s for s in usable if s.labels[:, 0, 0].any() == marks] for marks in (True, False))
    for _ in range(EPOCHS):
        drawn = [(s, 1.0) for s in marked]
        drawn += [(s, 1 / PLAIN_SHARE) for s in draw.sample(plain, int(PLAIN_SHARE * len(plain)))]
        groups = of_like_length([len(s.tokens) for s, _ in drawn])
        steps += [[drawn[row] for row in rows] for rows in draw.sample(groups, len(groups))]
    head = [weights for name, weights in teacher.named_parameters() if not name.startswith("encoder")]
    tuned = [weights for weights in teacher.encoder.parameters() if weights.requires_grad]
    optimiser = torch.optim.AdamW([{"params": tuned}, {"params": head}], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [RATE, HEAD_RATE], total_steps=len(steps), pct_start=0.08, anneal_strategy="linear"
    )
    for batch in steps:
        optimiser.zero_grad()
        weighted_loss(teacher([sentence for sentence, _ in batch]), batch).backward()
        nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    return teacher


def unmarked_sentences(fold: int, untaught: Weights) -> Iterator[Sentence]:
    """Mostly from articles on concepts, and other ones for each fold. The labels are `untaught`'s logits."""
    draw = random.Random(0)
    for number, record in islice(enumerate(fitting_articles()), fold, None, len(FOLDS)):
        paragraphs = paragraphs_of(record)[:_MOST_PARAGRAPHS]
        if len(paragraphs) < _FEWEST_PARAGRAPHS or (
            number % _ONE_NAME_IN and not record["title"][1:].islower()
        ):
            continue
        analysis = analyse(Document((Section(tuple(paragraphs)),)), ENGLISH)
        wording = span_logits(analysis, (phrases := analysis.candidates()).uses, untaught)
        labels = np.ones((len(phrases.uses), 2, 2), np.float32)
        labels[:, 0, 0], labels[:, 1, 0] = wording.introduces, wording.defines
        for sentence in sentences_of(analysis, phrases, labels, fold):
            is_telling = sentence.labels[:, 0, 0].max() > _MAY_INTRODUCE
            if len(sentence.tokens) < LONGEST_TAUGHT and (is_telling or draw.random() < _SHARE_OF_THE_REST):
                yield sentence


@torch.inference_mode()
def as_taught(teacher: Teacher, sentences: list[Sentence]) -> Iterator[Sentence]:
    teacher.encoder.bfloat16()
    teacher.shape.bfloat16()
    for rows in of_like_length([len(sentence.tokens) for sentence in sentences]):
        batch = [sentences[row] for row in rows]
        logits = np.split(teacher(batch).numpy(), np.cumsum([len(s.runs) for s in batch[:-1]], dtype=int))
        for sentence, own in zip(batch, logits, strict=True):
            labels = sentence.labels.copy()
            labels[:, :, 0] = chance(TEACHERS_SAY * own + (1 - TEACHERS_SAY) * labels[:, :, 0])
            labels[:, 1, 1] = NO_TERM_WEIGHT + (1 - NO_TERM_WEIGHT) * labels[:, 0, 0]
            yield replace(sentence, labels=labels)


def teach(fold: int) -> None:
    sentences = [sentence for sentence in all_sentences() if sentence.fold != fold]
    untaught = {name: w.astype(np.float32) for name, w in fit_reader(sentences, ENGLISH, CUE_WORDS).items()}
    unmarked = list(islice(unmarked_sentences(fold, untaught), TAUGHT_AN_EPOCH))
    store_taught(list(as_taught(fit_teacher(sentences), unmarked)), fold)


if __name__ == "__main__":
    for named in map(int, sys.argv[1:] or FOLDS):
        teach(named)
