"""How alike two explanations are, by a model that the product never runs. It needs the `fit` extra."""

import hashlib
import os
from collections.abc import Sequence
from functools import cache

import numpy as np

from scripts.harness.corpora import BUILD

QUICK, CAREFUL = "all-MiniLM-L6-v2", "all-mpnet-base-v2"
ALIKE = {QUICK: 0.25, CAREFUL: 0.4}
"""For each model, the cosine from which two explanations count as being of one sense."""


@cache
def _model(name: str):
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(1)
    return SentenceTransformer(f"sentence-transformers/{name}", device="cpu")


def cosines(pairs: Sequence[tuple[str, str]], model: str = QUICK) -> np.ndarray:
    """Vectors are kept under build/, as they are slow to make."""
    keys = {text: hashlib.sha1(text.encode()).hexdigest() for pair in pairs for text in pair}
    known, store = {}, BUILD / f"explanations.{model}.npz"
    if store.exists():
        with np.load(store) as stored:
            known = dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))
    if new := [text for text, key in keys.items() if key not in known]:
        vectors = _model(model).encode(new, normalize_embeddings=True)
        known |= dict(zip(map(keys.get, new), vectors, strict=True))
        # Replaced in one step, since another process may be reading it.
        draft = store.with_suffix(f".{os.getpid()}.npz")
        np.savez(draft, keys=list(known), vectors=np.array(list(known.values())))
        draft.replace(store)
    return np.array([known[keys[first]] @ known[keys[second]] for first, second in pairs])
