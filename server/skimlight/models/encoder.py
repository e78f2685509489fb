"""Static vectors of word pieces."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from skimlight.arrays import Floats
from skimlight.errors import SkimlightError
from skimlight.models.weights import load_weights
from skimlight.runtime.idle_caches import idle_cache

DIMENSIONS = 256


class Encoder(Protocol):
    """A word's vector is the sum of its pieces' rows in `table`."""

    @property
    def name(self) -> str:
        """Stored vectors are good only while this stays the same."""

    def pieces(self, word: str) -> list[int]: ...

    @property
    def table(self) -> Floats: ...


class WordLlama:
    """Its two data files are read directly: importing the package is slow, and its loader goes online."""

    name = "wordllama-1"

    def pieces(self, word: str) -> list[int]:
        return [piece.id for piece in _splitter().tokenize("▁" + word)]

    @property
    def table(self) -> Floats:
        return _centred(self)

    def uncentred(self) -> Floats:
        stored = load_file(_folder() / "weights" / "l2_supercat_256.safetensors")
        return stored["embedding.weight"].astype(np.float32)


@idle_cache
def _centred(vectors: WordLlama) -> Floats:
    """Without the direction that all text shares, unrelated texts have a cosine near 0."""
    pieces, common = vectors.uncentred(), load_weights("centre")["direction"].astype(np.float32)
    pieces -= np.outer(pieces @ common, common)
    return pieces


@idle_cache
def _splitter() -> Any:
    path = _folder() / "tokenizers" / "l2_supercat_tokenizer_config.json"
    return Tokenizer.from_str(path.read_text("utf-8")).model


def _folder() -> Path:
    spec = find_spec("wordllama")
    if spec is None or spec.origin is None:
        raise SkimlightError(
            "broken-install", "The word vectors (wordllama) are missing. Reinstall Skimlight."
        )
    return Path(spec.origin).parent
