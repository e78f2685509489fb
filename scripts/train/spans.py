"""Train the span model (spans.npz): where authors introduce a term, and where they define it.

A model is also trained without each fold of textbooks. The rankers learn from those models' logits, since a
model is too sure on the books that it has seen.
"""

import random

import numpy as np
import torch
from torch import nn

from scripts.train.span_sentences import Sentence, all_sentences
from scripts.train.textbook_marks import BOOK_FOLDS, FOLD_MODELS
from skimlight.languages.english.language import ENGLISH
from skimlight.models.encoder import DIMENSIONS
from skimlight.models.weights import FOLDER
from skimlight.page.span_model import CUE_WORDS, DILATIONS, LONGEST_RUN, TOKEN_TABLES, Weights
from skimlight.text.language import Language
from skimlight.text.vectors import embed

WIDTH, HIDDEN, EPOCHS, SENTENCES_PER_STEP = 48, 48, 11, 96
RATE, DECAY, DROPOUT = 0.008, 0.3, 0.15
PLAIN_SHARE = 0.2
"""Of the sentences that mark nothing, the share that one epoch sees."""
VECTOR_SCALE, VECTOR_DROPOUT = 4, 0.3

# Dropout's mask is drawn once, and read from a random offset: drawing new ones would take most of the time.
_MASK = (torch.rand(1 << 22, generator=torch.Generator().manual_seed(0)) > DROPOUT) / (1 - DROPOUT)


def dropout(values: torch.Tensor) -> torch.Tensor:
    start = int(torch.randint(len(_MASK) - values.numel(), ()))
    return values * _MASK[start : start + values.numel()].view_as(values)


class SpanModel(nn.Module):
    """The trainable form of `skimlight.page.span_model.span_logits`."""

    def __init__(self, language: Language, cue_words: int, reads_vectors: bool) -> None:
        super().__init__()
        self.meanings = torch.tensor(language.tagger.meanings)
        rows = zip(TOKEN_TABLES, (cue_words, 64, 8, 12, 4), strict=True)
        shapes = {name: (count, WIDTH) for name, count in rows} | {
            "meaning": (self.meanings.shape[1], WIDTH),
            **({"vector": (DIMENSIONS, WIDTH)} if reads_vectors else {}),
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

    def forward(self, tokens: torch.Tensor, runs: torch.Tensor, vectors: torch.Tensor | None) -> torch.Tensor:
        weights, look_up = self.weights, nn.functional.embedding
        # Word dropout, mostly of rarer words, keeps it from memorising the textbooks' terms.
        tokens[torch.rand(len(tokens)) < torch.where(tokens[:, 3] < 7, 0.35, 0.03), 0] = 0
        states = dropout(self.meanings[tokens[:, -1]]) @ weights["meaning"]
        if vectors is not None:
            kept = (torch.rand(len(tokens), 1) > VECTOR_DROPOUT) / (1 - VECTOR_DROPOUT)
            states = states + VECTOR_SCALE * kept * (vectors @ weights["vector"])
        states = dropout(states + sum(look_up(tokens[:, n], weights[t]) for n, t in enumerate(TOKEN_TABLES)))
        for layer, bias, step in zip(weights["layers"], weights["biases"], DILATIONS, strict=True):
            padded = nn.functional.pad(states, (0, 0, step, step))
            around = torch.cat([padded[: -2 * step], states, padded[2 * step :]], -1)
            states = states + dropout(nn.functional.linear(around, layer.flatten(0, 1).T, bias).relu())
        first, length, form = runs.T
        hidden = look_up(first, states @ weights["first"])
        hidden = hidden + look_up(first + length - 1, states @ weights["last"])
        hidden = hidden + look_up(length, weights["length"]) + look_up(form, weights["form"])
        return hidden.relu() @ weights["output"] + weights["output_bias"]


class WordVectors:
    """The unit vector of each word of some sentences."""

    def __init__(self, sentences: list[Sentence]) -> None:
        rows: dict[str, int] = {}
        self._rows = {s: np.array([rows.setdefault(w, len(rows)) for w in s.spellings]) for s in sentences}
        self._table = torch.tensor(embed(list(rows), ENGLISH))

    def of(self, sentences: list[Sentence]) -> torch.Tensor:
        return self._table[np.concatenate([self._rows[sentence] for sentence in sentences])]


def fit(sentences: list[Sentence], language: Language, cue_words: int, words: WordVectors | None) -> Weights:
    torch.manual_seed(0)
    draw, model = random.Random(0), SpanModel(language, cue_words, words is not None)
    marked, plain = ([s for s in sentences if s.labels[:, :, 0].any() == marks] for marks in (True, False))
    steps = (len(marked) + int(PLAIN_SHARE * len(plain))) // SENTENCES_PER_STEP
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, EPOCHS * steps, pct_start=0.1)
    for _ in range(EPOCHS):
        drawn = [(s, 1.0) for s in marked]
        drawn += [(s, 1 / PLAIN_SHARE) for s in draw.sample(plain, int(PLAIN_SHARE * len(plain)))]
        draw.shuffle(drawn)
        for step in range(steps):
            optimiser.zero_grad()
            _loss(model, drawn[step::steps], words).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
    weights = {name: values.detach().numpy() for name, values in model.weights.items()}
    return {name: (w * (VECTOR_SCALE if name == "vector" else 1)).astype("f2") for name, w in weights.items()}


def _loss(model: SpanModel, batch: list[tuple[Sentence, float]], words: WordVectors | None) -> torch.Tensor:
    sentences, counts = [sentence for sentence, _ in batch], [len(sentence.runs) for sentence, _ in batch]
    tokens, runs, labels = (
        np.concatenate([getattr(s, name) for s in sentences]) for name in ("tokens", "runs", "labels")
    )
    runs[:, 0] += np.repeat(np.cumsum([0, *(len(s.tokens) for s in sentences[:-1])]), counts)
    labels[..., 1] *= np.repeat([weight for _, weight in batch], counts)[:, None]
    logits = model(torch.tensor(tokens).long(), torch.tensor(runs), words and words.of(sentences))
    truth, weight = torch.tensor(labels).unbind(-1)
    return nn.functional.binary_cross_entropy_with_logits(logits, truth, weight, reduction="sum") / len(batch)


def train() -> None:
    sentences = all_sentences()
    np.savez(FOLDER / "spans.npz", **fit(sentences, ENGLISH, CUE_WORDS, WordVectors(sentences)))


def train_folds() -> None:
    sentences = all_sentences()
    words = WordVectors(sentences)
    FOLD_MODELS.mkdir(parents=True, exist_ok=True)
    for fold in set(BOOK_FOLDS.values()):
        others = [sentence for sentence in sentences if sentence.fold != fold]
        np.savez(FOLD_MODELS / f"{fold}.npz", **fit(others, ENGLISH, CUE_WORDS, words))
