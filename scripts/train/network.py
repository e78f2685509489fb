"""Fit a `skimlight.models.scorer.Network` to lists of candidates."""

from dataclasses import dataclass, fields

import numpy as np
import torch

from skimlight.models.scorer import CLIP, Network
from skimlight.models.weights import FOLDER


@dataclass(frozen=True, eq=False)
class Example:
    """One list to rank: a row of features and a label from 0 to 1 for each candidate."""

    matrix: np.ndarray
    labels: np.ndarray
    weight: float = 1.0
    stands_for: np.ndarray | None = None
    """How many candidates each row stands for, where easy negatives were sampled."""
    fold: int = 0
    """For cross-validation."""


@dataclass(frozen=True)
class Recipe:
    members: int = 4
    """Networks fitted side by side from different starts. Their mean is one wider network."""
    width: int = 48
    steps: int = 1500
    lists_per_step: int = 24
    rate: float = 0.006
    decay: float = 0.1
    noise: float = 0.15
    pointwise: float = 0.3
    """The weight of the loss that makes logits comparable between lists."""
    listwise: float = 1.0
    seed: int = 0


def fit_network(examples: list[Example], names: tuple[str, ...], recipe: Recipe) -> Network:
    torch.manual_seed(recipe.seed)
    torch.set_num_threads(1)
    examples = [example for example in examples if example.labels.any()]
    sample = np.concatenate([example.matrix[:: 1 + len(example.matrix) // 60] for example in examples])
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.05
    inputs = [torch.tensor(((example.matrix - mean) / spread).clip(-CLIP, CLIP)) for example in examples]
    labels = [torch.tensor(example.labels) for example in examples]
    counts = [
        torch.tensor(np.ones_like(e.labels) if e.stands_for is None else e.stands_for) for e in examples
    ]
    units = recipe.members * recipe.width
    hidden = (torch.randn(len(names), units) / len(names) ** 0.5).requires_grad_()
    output = (torch.randn(recipe.members, recipe.width) * 0.05).requires_grad_()
    hidden_bias, output_bias = (
        torch.zeros(units, requires_grad=True),
        torch.full((recipe.members,), -3.0).requires_grad_(),
    )
    groups = [{"params": [hidden, output]}, {"params": [hidden_bias, output_bias], "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, weight_decay=recipe.decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, recipe.rate, total_steps=recipe.steps, pct_start=0.1
    )
    chances = torch.tensor([example.weight for example in examples])
    noise = torch.randn(1 << 16, len(names)) * recipe.noise
    for _ in range(recipe.steps):
        drawn = torch.multinomial(chances, recipe.lists_per_step, replacement=True).tolist()
        rows, truth, count = (torch.cat([column[i] for i in drawn]) for column in (inputs, labels, counts))
        owner = torch.repeat_interleave(torch.tensor([len(labels[i]) for i in drawn]))
        rows += noise[torch.randint(len(noise), (len(rows),))]
        active = torch.addmm(hidden_bias, rows, hidden).relu_()
        logits = active @ torch.block_diag(*output).T + output_bias
        optimiser.zero_grad()
        _loss(logits, truth[:, None], count[:, None], owner, recipe).backward()
        optimiser.step()
        schedule.step()
    weights = (hidden, hidden_bias, output.flatten() / recipe.members, output_bias.mean())
    return Network(names, mean, spread, *(weight.detach().numpy() for weight in weights))


def _loss(
    logits: torch.Tensor, truth: torch.Tensor, count: torch.Tensor, owner: torch.Tensor, recipe: Recipe
) -> torch.Tensor:
    """Softmax cross-entropy within each list, plus plain logistic loss."""

    def per_list(values: torch.Tensor) -> torch.Tensor:
        return torch.zeros(recipe.lists_per_step, values.shape[1]).index_add(0, owner, values)

    gold = per_list(truth)
    listwise = per_list(logits.clamp(max=30).exp() * count).log() - per_list(logits * truth) / gold
    logistic = torch.nn.functional.binary_cross_entropy_with_logits(
        logits, truth.expand_as(logits), count, reduction="none"
    )
    return (recipe.listwise * listwise + recipe.pointwise * per_list(logistic) / gold.clamp(min=1)).mean()


def save_network(network: Network, name: str) -> None:
    np.savez(
        FOLDER / f"{name}.npz",
        **{field.name: np.asarray(getattr(network, field.name)) for field in fields(network)},
    )
