"""Train terms.npz, the default ranking of key terms."""

from functools import cache

from scripts.train.network import Recipe, save_network
from scripts.train.rankers import fit_ranker
from scripts.train.sources import examples_of
from skimlight.models.scorer import Network

SHARES = {
    **{"inspec": 1.2, "duc2001": 1.6, "semeval2010": 1.0, "citeulike180": 0.8, "links": 0.7},
    # Several kinds of short text, so that shortness is not taken for the style of one set.
    **{"abstracts": 0.4, "linked paragraphs": 0.25, "textbook paragraphs": 0.25, "kpcrowd": 0.1},
    "model-labelled": 0.25,
}
RECIPE = Recipe(members=6, width=40, steps=900, noise=0.2)


@cache
def fit(held_out_fold: int | None = None, left_out: str = "", without: tuple[str, ...] = ()) -> Network:
    """`left_out` is a source, and `without` holds prefixes of the features to leave out."""
    sets = (examples_of(name).weighted(share) for name, share in SHARES.items() if name != left_out)
    return fit_ranker([own.without_fold(held_out_fold).without_features(without) for own in sets], RECIPE)


def train() -> None:
    save_network(fit(), "terms")
