"""Refit defining.npz, the second reading of definitions. Run `scripts.train.definition_teacher` first.

It learns from the teacher's verdicts, from the model-labelled sentences that the teacher learnt from, and
from the textbooks' glossaries set into patterns.
"""

import numpy as np
import torch
from torch import nn

from scripts.train.definition_teacher import TAUGHT, judged_cases, patterned_cases, report
from scripts.train.wording import convolved, table_rows, thinned
from skimlight.definitions.classifier import IN_TERM, OUTSIDE, TABLES, USUAL_LENGTH, WINDOW
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import chance, load_network
from skimlight.models.weights import FOLDER
from skimlight.page.span_model import CUE_WORDS, DILATIONS

WIDTH, HIDDEN, EPOCHS, SENTENCES_PER_STEP = 48, 64, 5, 128
# The teacher's doubts say more than its verdicts alone.
TEMPERATURE = 1.5


class Rereader(nn.Module):
    def __init__(self, shape_count: int) -> None:
        super().__init__()
        self.meanings = torch.tensor(ENGLISH.tagger.meanings)
        rows = {"side": 4} | table_rows(CUE_WORDS)
        self.offsets = torch.tensor(np.cumsum([0, *rows.values()])[:-1])
        shapes = {name: (count, WIDTH) for name, count in rows.items()} | {
            "meaning": (self.meanings.shape[1], WIDTH),
            "position": (WINDOW, WIDTH),
            "layers": (len(DILATIONS), 3, WIDTH, WIDTH),
            "biases": (len(DILATIONS), WIDTH),
            "hidden": (3 * WIDTH, HIDDEN),
            "shapes": (shape_count, HIDDEN),
            "hidden_bias": (HIDDEN,),
            "output": (HIDDEN,),
            "output_bias": (),
        }
        self.weights = nn.ParameterDict({name: 0.05 * torch.randn(shape) for name, shape in shapes.items()})

    def forward(self, windows: torch.Tensor, shapes: torch.Tensor) -> torch.Tensor:
        weights, table = self.weights, torch.cat([self.weights[name] for name in TABLES])
        inside, term = windows[..., :1] != OUTSIDE, windows[..., :1] == IN_TERM
        states = self.meanings[windows[..., -1]] @ weights["meaning"] + weights["position"]
        rows = (windows[..., :-1] + self.offsets).flatten(0, 1)
        states = states + nn.functional.embedding_bag(rows, table, mode="sum").view_as(states)
        states = self._in_context((thinned(states) if self.training else states) * inside) * inside
        pooled = [states.max(1).values, states.sum(1) / USUAL_LENGTH, (states * term).sum(1) / term.sum(1)]
        hidden = torch.cat(pooled, 1) @ weights["hidden"] + shapes @ weights["shapes"]
        return (hidden + weights["hidden_bias"]).relu() @ weights["output"] + weights["output_bias"]

    @torch.autocast("cpu", torch.bfloat16)
    def _in_context(self, states: torch.Tensor) -> torch.Tensor:
        states = states.bfloat16()
        for layer, bias, step in zip(self.weights["layers"], self.weights["biases"], DILATIONS, strict=True):
            states = states + convolved(states, layer, bias, step)
        return states.float()


def fit(windows: torch.Tensor, shapes: torch.Tensor, labels: torch.Tensor) -> Rereader:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    reader, steps = Rereader(shapes.shape[1]), len(labels) // SENTENCES_PER_STEP
    optimiser = torch.optim.AdamW(reader.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.006, total_steps=EPOCHS * steps, pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(labels))[: steps * SENTENCES_PER_STEP].view(steps, -1):
            optimiser.zero_grad()
            logits = reader(windows[rows], shapes[rows])
            nn.functional.binary_cross_entropy_with_logits(logits, labels[rows]).backward()
            nn.utils.clip_grad_norm_(reader.parameters(), 1.0)
            optimiser.step()
            schedule.step()
    return reader.eval()


def _inputs(windows: np.ndarray, features: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
    first = load_network("definition")
    shapes = first.inputs(dict(zip(first.names, features.T, strict=True)), len(features))
    return torch.tensor(windows), torch.tensor(shapes).contiguous()


def main() -> None:
    if not (taught := [dict(np.load(path)) for path in sorted(TAUGHT.glob("*.npz"))]):
        raise SystemExit(f"{TAUGHT} is empty. Run `python -m scripts.train.definition_teacher` first.")
    (cases, labels), (held_out, truth) = judged_cases()
    patterned, defines = patterned_cases()
    windows = np.concatenate([cases.windows, patterned.windows, *(part["windows"] for part in taught)])
    features = np.concatenate([cases.features, patterned.features, *(part["features"] for part in taught)])
    labels = np.concatenate([labels, defines, *(chance(part["logits"] / TEMPERATURE) for part in taught)])
    reader = fit(*_inputs(windows, features), torch.tensor(labels))
    np.savez(FOLDER / "defining.npz", **{n: w.detach().half().numpy() for n, w in reader.weights.items()})
    report(reader(*_inputs(held_out.windows, held_out.features)).detach().numpy(), truth)


if __name__ == "__main__":
    main()
