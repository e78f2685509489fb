"""The fitted weights, as plain arrays."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skimlight.spare import until_idle

FOLDER = Path(__file__).parent

# Each file, and the script that writes it. Later ones are fitted on the output of earlier ones.
WEIGHTS = {
    "centre": "scripts.fit.lexicon",
    "tagger": "scripts.fit.tagger",
    "wording": "scripts.fit.wording",
    "study": "scripts.fit.study",
    "sentence": "scripts.fit.explanations",
    "definition": "scripts.fit.explanations",
    "defining": "scripts.fit.defining",
    "terms": "scripts.fit.terms",
    "core": "scripts.fit.core",
    "points": "scripts.fit.sections",
    "gist": "scripts.fit.sections",
    "sections": "scripts.fit.sections",
    "headings": "scripts.fit.sections",
    "book": "scripts.fit.book",
    "neutral-wording": "scripts.fit.neutral_wording",
    "neutral-sentence": "scripts.fit.explanations",
    "neutral-definition": "scripts.fit.explanations",
    "neutral-terms": "scripts.fit.neutral",
    "neutral-study": "scripts.fit.neutral",
    "affinity": "scripts.fit.affinity",
    "meanings": "scripts.fit.meanings",
    "senses": "scripts.fit.lookup",
    "neutral-senses": "scripts.fit.lookup",
    "namesakes": "scripts.fit.lookup",
    "suitability": "scripts.fit.suitability",
}


def load_weights(name: str) -> dict[str, NDArray[Any]]:
    with np.load(FOLDER / f"{name}.npz", allow_pickle=False) as stored:
        return {key: stored[key] for key in stored.files}


@until_idle
def full_precision(name: str) -> dict[str, NDArray[np.floating[Any]]]:
    """For the large weights, which are stored as 16-bit numbers."""
    return {key: values.astype(np.float32) for key, values in load_weights(name).items()}
