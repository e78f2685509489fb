"""What every importer provides."""

import bz2
import gzip
import io
import lzma
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from skimlight.document.article import Article
from skimlight.languages.english.language import ENGLISH
from skimlight.text.language import Language

_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x1f\x8b": gzip.open,
}
_COMPRESSION_RATIO = 3.5
_WIKIPEDIA = re.compile(r"https?://([a-z-]+)(?:\.m)?\.wikipedia\.org/")


class Dump(ABC):
    language: Language = ENGLISH
    """Whose habits it is read by."""
    index_ratio = 2.5
    """Roughly the disk that a build takes for each byte of an unpacked dump."""

    def __init__(self, path: Path, label: str) -> None:
        self.path, self.label = path, label
        self.size = path.stat().st_size
        self.position = 0
        """How much of `size` the current pass has read."""

    @property
    def room(self) -> float:
        with self.path.open("rb") as file:
            packed = file.read(8).startswith(tuple(_UNPACKERS))
        return self.size * self.index_ratio * (_COMPRESSION_RATIO if packed else 1)

    @abstractmethod
    def declared_language(self) -> str | None:
        """The code that the dump gives at its start, if any."""

    @abstractmethod
    def articles(self) -> Iterator[Article]: ...

    def redirects(self) -> Iterator[tuple[str, str]]:
        """Each redirect's title, and the title that it leads to."""
        return iter(())


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[io.BufferedReader, Callable[[], int]]]:
    """A file's content, whatever it is compressed with, and a function giving the bytes of it used so far."""
    with path.open("rb") as file:
        start = file.peek(8)
        unpack = next((opener for magic, opener in _UNPACKERS.items() if start.startswith(magic)), None)
        with unpack(file) if unpack else file as content:
            yield content, file.tell


def wikipedia_pages(wiki: str) -> str:
    """Where the pages of a Wikipedia are: "simple" gives https://simple.wikipedia.org/wiki/."""
    return f"https://{wiki}.wikipedia.org/wiki/"


def language_of_wiki(url: str) -> str | None:
    """Of a Wikipedia's address."""
    wiki = _WIKIPEDIA.match(url)
    return wiki and wiki[1].replace("simple", "en")


def is_web_address(url: str) -> bool:
    return url.lower().startswith(("https://", "http://"))
