"""The articles' text, stored once and compressed.

Each article is two Zstandard frames: the opening, which holds its passages, and its outline with the rest. So
reading a passage does not unpack a long article.
"""

import json
import sys
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from pathlib import Path

import numpy as np

from skimlight.arrays import Ints
from skimlight.document import Section
from skimlight.document.article import Article
from skimlight.indexes.mapped import ReadFile, mapped
from skimlight.indexes.passages import Place

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_TEXT, _FRAMES, _PLACES, _OWNERS = "text.bin", "text-frames.bin", "passage-places.bin", "passage-articles.bin"
_FRAME_PAIR = np.dtype([("start", "<u8"), ("opening", "<u4"), ("rest", "<u4")])
_PLACE = np.dtype(("<u4", 2))


def append_text(folder: Path, articles: Sequence[Article], places: list[list[Place]], first: int) -> None:
    """Store a batch of articles and their passages' `places`. `first` is the first article's number."""
    compressor, pairs = zstd.ZstdCompressor(), []
    with (folder / _TEXT).open("ab") as file:
        for article, own in zip(articles, places, strict=True):
            text, cut = "".join(article.paragraphs), own[-1][1]
            opening, rest = (
                compressor.compress(part.encode("utf-8", "surrogatepass"), compressor.FLUSH_FRAME)
                for part in (text[:cut], f"{_outline(article)}\n{text[cut:]}")
            )
            pairs.append((file.tell(), len(opening), len(rest)))
            file.write(opening + rest)
    for name, rows in (
        (_FRAMES, np.array(pairs, _FRAME_PAIR)),
        (_PLACES, np.array([place for own in places for place in own], "<u4")),
        (_OWNERS, np.repeat(np.arange(first, first + len(places), dtype="<u4"), list(map(len, places)))),
    ):
        with (folder / name).open("ab") as file:
            file.write(rows.tobytes())


def _outline(article: Article) -> str:
    sections = [(list(map(len, s.paragraphs)), s.heading, s.level) for s in article.sections]
    return json.dumps([article.title, article.url, article.aliases, sections], ensure_ascii=False)


class TextStore:
    def __init__(self, folder: Path) -> None:
        self._text = ReadFile(folder / _TEXT)
        self._frames = mapped(folder / _FRAMES, _FRAME_PAIR)
        self._places = mapped(folder / _PLACES, _PLACE)
        self._owners = mapped(folder / _OWNERS, "<u4")

    def article(self, number: int) -> Article:
        start, opening, rest = self._frames[number].tolist()
        outline, _, later = self._unpacked(start + opening, rest).partition("\n")
        title, url, aliases, sections = json.loads(outline)
        text, end = self._unpacked(start, opening) + later, 0
        whole = []
        for lengths, heading, level in sections:
            ends = list(accumulate(lengths, initial=end))
            whole.append(Section(tuple(text[a:b] for a, b in pairwise(ends)), heading, level))
            end = ends[-1]
        return Article(title, tuple(whole), url, tuple(aliases))

    def owners(self, rows: Ints) -> Ints:
        """The number of each passage's article."""
        return self._owners[rows].astype(np.int64)

    def passages(self, rows: Ints) -> list[str]:
        numbers, places, texts = self.owners(rows), self._places[rows].tolist(), [""] * len(rows)
        for number, own in groupby(np.argsort(numbers).tolist(), numbers.tolist().__getitem__):
            opening = self._unpacked(*self._frames[number].tolist()[:2])
            for row in own:
                texts[row] = opening[slice(*places[row])]
        return texts

    def _unpacked(self, start: int, length: int) -> str:
        return zstd.decompress(self._text.read(start, length)).decode("utf-8", "surrogatepass")
