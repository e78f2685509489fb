"""WordLlama's word pieces and their static vectors.

The two data files are read directly: importing the package is slow, and its loader goes to the network.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from skimlight.arrays import Floats
from skimlight.errors import SkimlightError

DIMENSIONS = 256


def _folder() -> Path:
    spec = find_spec("wordllama")
    if spec is None or spec.origin is None:
        raise SkimlightError(
            "broken-install", "The word vectors (wordllama) are missing. Reinstall Skimlight."
        )
    return Path(spec.origin).parent


@cache
def _splitter() -> Any:
    path = _folder() / "tokenizers" / "l2_supercat_tokenizer_config.json"
    return Tokenizer.from_str(path.read_text("utf-8")).model


def piece_ids(word: str) -> list[int]:
    return [piece.id for piece in _splitter().tokenize("▁" + word)]


def piece_vectors() -> Floats:
    """A fresh copy, one row a piece."""
    return load_file(_folder() / "weights" / "l2_supercat_256.safetensors")["embedding.weight"].astype(
        np.float32
    )
