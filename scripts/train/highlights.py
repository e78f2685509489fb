"""Train highlights.npz. Its scores are chances that a textbook's author, or a teacher, would mark a term."""

from scripts.train.network import Recipe, save_network
from scripts.train.rankers import fit_ranker
from scripts.train.sources import examples_of
from skimlight.models.scorer import Network

SHARES = {"textbooks": 1.0, "model-labelled with junk": 0.25, "model-labelled articles": 0.4}
RECIPE = Recipe(members=6, width=32, steps=1100, noise=0.2, pointwise=1)


def fit(held_out_fold: int | None = None, without: tuple[str, ...] = (), recipe: Recipe = RECIPE) -> Network:
    """`without` holds prefixes of the features to leave out."""
    sets = (examples_of(name).weighted(share) for name, share in SHARES.items())
    return fit_ranker([own.without_fold(held_out_fold).without_features(without) for own in sets], recipe)


def train() -> None:
    save_network(fit(), "highlights")
