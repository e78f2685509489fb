"""The base class of the importers, and helpers that they share."""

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
    """The language whose wiki conventions the importer follows."""
    index_ratio = 2.5
    """Roughly the disk that a build takes for each byte of an unpacked dump."""

    def __init__(self, path: Path, label: str) -> None:
        self.path, self.label = path, label
        self.size = path.stat().st_size
        self.position = 0
        """How much of `size` the current pass has read."""

    @property
    def room(self) -> float:
        """Estimate the disk space that indexing this dump needs."""
        with self.path.open("rb") as file:
            packed = file.read(8).startswith(tuple(_UNPACKERS))
        return self.size * self.index_ratio * (_COMPRESSION_RATIO if packed else 1)

    @abstractmethod
    def declared_language(self) -> str | None:
        """The language code that the dump declares, if any."""

    @abstractmethod
    def articles(self) -> Iterator[Article]: ...

    def redirects(self) -> Iterator[tuple[str, str]]:
        """Each redirect's title, and the title that it leads to."""
        return iter(())


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[io.BufferedReader, Callable[[], int]]]:
    """Open a file, decompressing it if need be. Also yield a function giving the offset in the raw file."""
    with path.open("rb") as file:
        start = file.peek(8)
        unpack = next((opener for magic, opener in _UNPACKERS.items() if start.startswith(magic)), None)
        with unpack(file) if unpack else file as content:
            yield content, file.tell


def wikipedia_pages(wiki: str) -> str:
    """Where the pages of a Wikipedia are: "simple" gives https://simple.wikipedia.org/wiki/."""
    return f"https://{wiki}.wikipedia.org/wiki/"


def language_of_wiki(url: str) -> str | None:
    """Return the language code in a Wikipedia URL, or None for any other URL."""
    wiki = _WIKIPEDIA.match(url)
    return wiki and wiki[1].replace("simple", "en")


def is_web_address(url: str) -> bool:
    return url.lower().startswith(("https://", "http://"))
