"""Refit wording.npz: where authors introduce a term, and where they define it.

Both are learnt from the dev textbooks, and from Wikipedia as `scripts.train.wording_teacher` read it.
Definitions are also learnt from the first sentences of articles, and from the textbooks' glossaries set into
patterns. With --folds, it also fits networks that have not seen some books, under build/, so that the
rankers are fitted on honest scores. --untaught-folds fits only those, with no teacher, in five minutes.
That is enough for the evaluations that refit a ranker, but not for refitting one that ships.
"""

import random
import sys
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from scripts.harness.corpora import BUILD
from scripts.train.textbook_marks import BOOK_FOLDS
from scripts.train.wording_sentences import Sentence, all_sentences, taught_sentences
from skimlight.languages.english.language import ENGLISH
from skimlight.models.weights import FOLDER
from skimlight.page.span_model import CUE_WORDS, DILATIONS, LONGEST_RUN, TOKEN_TABLES, Weights
from skimlight.text.language import Language

WIDTH, HIDDEN, EPOCHS, SENTENCES_PER_STEP = 48, 48, 11, 192
PLAIN_SHARE = 0.2
"""Of the sentences that mark nothing, the share that one epoch sees."""
TAUGHT_AN_EPOCH = 80_000
FOLDS = sorted(set(BOOK_FOLDS.values()))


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
            states = states + thinned(convolved(states, layer, bias, step))
        first, length, form = runs.T
        hidden = look_up(first, states @ weights["first"]) + look_up(
            first + length - 1, states @ weights["last"]
        )
        hidden = hidden + look_up(length, weights["length"]) + look_up(form, weights["form"])
        return hidden.relu() @ weights["output"] + weights["output_bias"]


def convolved(states: torch.Tensor, layer: torch.Tensor, bias: torch.Tensor, step: int) -> torch.Tensor:
    """One layer of `skimlight.page.span_model.in_context`."""
    padded = nn.functional.pad(states, (0, 0, step, step))
    around = torch.cat([padded[..., : -2 * step, :], states, padded[..., 2 * step :, :]], -1)
    return nn.functional.linear(around, layer.flatten(0, 1).T, bias).relu()


_DROPOUT = (torch.rand(1 << 22, generator=torch.Generator().manual_seed(0)) > 0.15) / 0.85


def thinned(values: torch.Tensor) -> torch.Tensor:
    """Dropout from a stored mask: drawing new ones would take most of the time."""
    start = int(torch.randint(len(_DROPOUT) - values.numel(), ()))
    return values * _DROPOUT[start : start + values.numel()].view_as(values)


def fit(held_out_fold: int | None = None, is_taught: bool = True) -> Weights:
    teachers = [fold for fold in FOLDS if is_taught and held_out_fold in (None, fold)]
    taught = [sentence for fold in teachers for sentence in taught_sentences(fold)]
    return fit_reader([s for s in all_sentences() if s.fold != held_out_fold], ENGLISH, CUE_WORDS, taught)


def fit_reader(
    sentences: list[Sentence], language: Language, cue_words: int, taught: Sequence[Sentence] = ()
) -> Weights:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    draw, reader = random.Random(0), Reader(language, cue_words)
    marked, plain = ([s for s in sentences if s.labels[:, :, 0].any() == marks] for marks in (True, False))
    taught_count = min(TAUGHT_AN_EPOCH, len(taught))
    per_epoch = (len(marked) + int(PLAIN_SHARE * len(plain)) + taught_count) // SENTENCES_PER_STEP
    optimiser = torch.optim.AdamW(reader.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.008, total_steps=EPOCHS * per_epoch, pct_start=0.1
    )
    for _ in range(EPOCHS):
        drawn = [(s, 1.0) for s in marked + draw.sample(taught, taught_count)]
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
    return weighted_loss(reader(torch.tensor(tokens).long(), torch.tensor(runs)), batch)


def weighted_loss(logits: torch.Tensor, batch: list[tuple[Sentence, float]]) -> torch.Tensor:
    labels = torch.tensor(np.concatenate([s.labels * np.float32((1, weight)) for s, weight in batch]))
    loss = nn.functional.binary_cross_entropy_with_logits(
        logits, labels[..., 0], labels[..., 1], reduction="sum"
    )
    return loss / len(batch)


def store_folds(is_taught: bool) -> None:
    for fold in FOLDS:
        np.savez(BUILD / f"wording-{fold}.npz", **fit(fold, is_taught))


if __name__ == "__main__":
    if "--untaught-folds" in sys.argv:
        store_folds(is_taught=False)
    else:
        np.savez(FOLDER / "wording.npz", **fit())
        if "--folds" in sys.argv:
            store_folds(is_taught=True)
