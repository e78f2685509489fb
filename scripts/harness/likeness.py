"""How alike two explanations are, by a model that the product never runs. It needs the `fit` extra."""

import hashlib
from collections.abc import Sequence
from functools import cache

import numpy as np

from scripts.harness.corpora import BUILD

ALIKE = 0.25
_STORE = BUILD / "explanation-vectors.npz"


@cache
def _model():
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(1)
    return SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")


def cosines(pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    """Vectors are kept under build/, as they are slow to make."""
    keys = {text: hashlib.sha1(text.encode()).hexdigest() for pair in pairs for text in pair}
    known = {}
    if _STORE.exists():
        with np.load(_STORE) as stored:
            known = dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))
    if new := [text for text, key in keys.items() if key not in known]:
        known |= dict(zip(map(keys.get, new), _model().encode(new, normalize_embeddings=True), strict=True))
        np.savez(_STORE, keys=list(known), vectors=np.array(list(known.values())))
    return np.array([known[keys[first]] @ known[keys[second]] for first, second in pairs])
