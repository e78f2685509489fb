"""Train highlights.npz. Its scores are chances that a term is one to learn, or is salient on its page."""

from scripts.train.network import Recipe, save_network
from scripts.train.rankers import fit_ranker
from scripts.train.sources import examples_of
from skimlight.models.scorer import Network

SHARES = {
    # What a page teaches.
    **{"textbooks": 1.7, "short textbook pages": 0.06},
    # What a page is about. More weight on Wikipedia's leads and links costs accuracy on textbooks.
    **{"gum": 0.55, "sel": 0.15, "leads": 0.2, "salient links": 0.05},
    # Both, and what junk looks like.
    **{"model-labelled with junk": 0.12, "model-labelled articles": 0.22},
    **{"model-labelled news": 0.15, "model-labelled biographies": 0.15},
}
RECIPE = Recipe(members=8, width=24, steps=1400, rate=0.01, noise=0.12, pointwise=1, listwise=0)


def fit(held_out_fold: int | None = None, without: tuple[str, ...] = (), recipe: Recipe = RECIPE) -> Network:
    """`without` holds prefixes of the features to leave out."""
    sets = (examples_of(name).weighted_by_positives().weighted(share) for name, share in SHARES.items())
    return fit_ranker([own.without_fold(held_out_fold).without_features(without) for own in sets], recipe)


def train() -> None:
    save_network(fit(), "highlights")
