"""Read index format 1, which 0.1.0 wrote: uncompressed text, 8-bit vectors and 32-bit counts."""

import json
from pathlib import Path

import numpy as np

from skimlight.arrays import Floats, Ints, Records
from skimlight.document import Section
from skimlight.document.article import Article
from skimlight.indexes.article_index import ArticleIndex
from skimlight.indexes.mapped import ReadFile, mapped
from skimlight.indexes.usage import USAGE
from skimlight.models.encoder import DIMENSIONS

_PASSAGE = np.dtype([("start", "<u8"), ("length", "<u4"), ("article", "<u4")])
_STEP = np.float32(0.3 / 127)


class TextStore:
    def __init__(self, folder: Path, articles: ArticleIndex) -> None:
        self._articles = articles
        self._rows = mapped(folder / "passage-rows.bin", _PASSAGE)
        self._text = ReadFile(folder / "passage-text.bin")

    def article(self, number: int) -> Article:
        [entry] = self._articles.entries(self._articles.term("number", number), 1)
        title, url, aliases, sections = json.loads(entry["record"][0])
        whole = tuple(Section(tuple(paragraphs), heading, level) for paragraphs, heading, level in sections)
        return Article(title, whole, url, tuple(aliases))

    def owners(self, rows: Ints) -> Ints:
        return self._rows["article"][rows].astype(np.int64)

    def passages(self, rows: Ints) -> list[str]:
        places = self._rows[rows].tolist()
        return [self._text.read(start, length).decode("utf-8", "replace") for start, length, _ in places]


class VectorStore:
    def __init__(self, folder: Path) -> None:
        self._vectors = mapped(folder / "passage-vectors.bin", np.int8).reshape(-1, DIMENSIONS)

    def __getitem__(self, rows: Ints) -> Floats:
        vectors = self._vectors.take(rows, axis=0).astype(np.float32)
        vectors *= _STEP
        return vectors


class UsageStore:
    def __init__(self, folder: Path) -> None:
        self._usage = mapped(folder / "phrase-usage.bin", USAGE)

    def __getitem__(self, rows: Ints) -> Records:
        return self._usage.take(rows)
