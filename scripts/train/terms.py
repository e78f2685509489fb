"""Refit terms.npz, the default ranking, on dev splits."""

from functools import cache

from scripts.train.network import Recipe, fit_network, save_network
from scripts.train.pages import FOR_STUDY_ONLY
from scripts.train.sources import examples_of
from skimlight.models.scorer import Network

SHARES = {
    **{"inspec": 1.2, "duc2001": 1.2, "semeval2010": 1.0, "citeulike180": 0.8, "links": 0.7},
    # Several kinds of short text, so that shortness is not taken for the style of one set.
    **{"abstracts": 0.4, "linked paragraphs": 0.25, "textbook paragraphs": 0.25, "kpcrowd": 0.1},
    "model-labelled": 0.25,
}
RECIPE = Recipe(members=6, width=40, steps=900, noise=0.2)


@cache
def fit(held_out_fold: int | None = None, left_out: str = "", without: tuple[str, ...] = ()) -> Network:
    """`left_out` is a source, and `without` holds the beginnings of the names of features to leave out."""
    without += FOR_STUDY_ONLY
    found = [
        examples_of(name, share, held_out_fold, without) for name, share in SHARES.items() if name != left_out
    ]
    return fit_network([example for _, own in found for example in own], found[0][0], RECIPE)


if __name__ == "__main__":
    save_network(fit(), "terms")
