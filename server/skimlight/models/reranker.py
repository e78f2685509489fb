"""The question model: a pretrained cross-encoder that scores a passage for a question.

It is not shipped. `skimlight.questions.download` puts its files in the data folder.
"""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from skimlight.arrays import Floats, batches
from skimlight.errors import SkimlightError
from skimlight.models.bert import Bert
from skimlight.runtime.cancellation import checkpoint
from skimlight.runtime.home import home_folder
from skimlight.runtime.idle_caches import idle_cache


class ModelFile(NamedTuple):
    size: int
    sha256: str


NAME = "cross-encoder/ms-marco-MiniLM-L6-v2"
REVISION = "233902d25c440f23af6f7d6e94d2946bac0bee0a"
FILES = {
    "tokenizer.json": ModelFile(711_396, "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66"),
    "model.safetensors": ModelFile(
        90_870_598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"
    ),
}
SIZE = sum(file.size for file in FILES.values())

_LAYERS, _HEADS = 6, 12
# Time grows with length, and a "sentence" can be a whole table.
_MOST_TOKENS, _MOST_CHARACTERS = 192, 2_000
# Enough to keep the matrix products efficient, and few enough that a cancelled question ends soon.
_PASSAGES_AT_ONCE = 5


@dataclass(frozen=True, eq=False)
class Reranker:
    tokenizer: Tokenizer
    network: Bert

    def logits(self, question: str, passages: Sequence[str]) -> Floats:
        """Score each passage. A logit above 0 suggests an answer, and one near -10 another subject."""
        logits = np.empty(len(passages), np.float32)
        for batch in batches(len(passages), _PASSAGES_AT_ONCE):
            checkpoint()
            pairs = [self.tokenizer.encode(_encodable(question), _encodable(p)) for p in passages[batch]]
            logits[batch] = self.network.logits([p.ids for p in pairs], [p.type_ids for p in pairs])
        return logits


def _encodable(text: str) -> str:
    """The tokeniser refuses half a surrogate pair, which JSON can carry."""
    return text[:_MOST_CHARACTERS].encode(errors="replace").decode()


def model_folder() -> Path:
    """Its name ends with the revision, so another model never takes this one's place."""
    return home_folder() / "models" / f"{NAME.partition('/')[2]}-{REVISION[:7]}"


def is_installed() -> bool:
    return all((model_folder() / name).is_file() for name in FILES)


def wrong_files(folder: Path) -> list[str]:
    """Name the model's files that a folder lacks, or that do not have the known hash."""
    return [name for name, file in FILES.items() if not _matches(folder / name, file)]


def _matches(path: Path, file: ModelFile) -> bool:
    if not path.is_file() or path.stat().st_size != file.size:
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


def load_reranker() -> Reranker:
    """Return the model, reading it on first use. Raise if it is missing or damaged."""
    if not is_installed():
        raise SkimlightError(
            "no-model",
            "Passages are ranked by their words alone. "
            f"For better ones, get the question model ({SIZE / 1e6:.0f} MB) with `skimlight model`.",
        )
    return _loaded(model_folder())


def unload_reranker() -> None:
    _loaded.cache_clear()


def _read(folder: Path) -> Reranker:
    if wrong_files(folder):
        # Removed, so that the status stops calling it installed and the download is offered again.
        shutil.rmtree(folder, ignore_errors=True)
        raise SkimlightError(
            "damaged-model",
            "The question model was damaged, and is removed. Get it again with `skimlight model`.",
        )
    tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
    tokenizer.enable_truncation(_MOST_TOKENS)
    return Reranker(tokenizer, Bert(load_file(folder / "model.safetensors"), _LAYERS, _HEADS))


_loaded = idle_cache(_read, 1)
