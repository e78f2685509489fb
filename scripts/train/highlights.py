"""Train highlights.npz. Its scores are chances that a term is one to learn, or is salient on its page."""

from scripts.train.network import Recipe, save_network
from scripts.train.rankers import fit_ranker
from scripts.train.sources import examples_of
from skimlight.models.scorer import Network

SHARES = {
    # What a page teaches.
    **{"textbooks": 1.0, "short textbook pages": 0.06},
    # What a page is about.
    **{"gum": 0.3, "sel": 0.07, "leads": 0.3, "salient links": 0.08},
    # Both, and what junk looks like.
    **{"model-labelled with junk": 0.2, "model-labelled articles": 0.25},
}
RECIPE = Recipe(members=8, width=24, steps=1400, noise=0.12, pointwise=1)


def fit(held_out_fold: int | None = None, without: tuple[str, ...] = (), recipe: Recipe = RECIPE) -> Network:
    """`without` holds prefixes of the features to leave out."""
    sets = (examples_of(name).weighted_by_positives().weighted(share) for name, share in SHARES.items())
    return fit_ranker([own.without_fold(held_out_fold).without_features(without) for own in sets], recipe)


def train() -> None:
    save_network(fit(), "highlights")
