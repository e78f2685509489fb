"""The copies of Wikipedia that `skimlight kb get` offers."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from skimlight.indexes.progress import size_text
from skimlight.languages.registry import NAMES

DEFAULT_SOURCE = "simple"
_FALLBACK_SOURCE = "simple-xml"

OFFLINE = (
    "Downloads are off (--offline or SKIMLIGHT_OFFLINE). Turn that off, or index a file that you have with "
    "`skimlight kb build FILE`."
)

_HUGGING_FACE = "https://huggingface.co"
_DATA_SET = f"{_HUGGING_FACE}/datasets/wikimedia/wikipedia/resolve/b04c8d1ceb2f5cd4588862100d08de323dccfbaa"
_PARQUET_URL = f"{_DATA_SET}/20231101.simple/train-00000-of-00001.parquet"
_PARQUET_SHA256 = "31bded16768a47c286becd292079122f5d7d4397a17b87d4250a00ccd581e6f0"
_XML_URL = "https://dumps.wikimedia.org/simplewiki/latest/simplewiki-latest-pages-articles.xml.bz2"
_KIWIX_URL = "https://opds.library.kiwix.org/catalog/v2/entries"

_EXCERPT_BYTES = 280 * 10**6
# By language: the number of its Parquet files, and the megabytes of Kiwix's top leads if it has them.
_EDITIONS = {
    **{"de": (20, 122), "fr": (17, 153), "es": (13, 217), "pt": (6, 146), "it": (10, 107)},
    **{"nl": (6, 0), "pl": (6, 0), "ru": (21, 231), "zh": (6, 244), "ja": (15, 175)},
}
WITH_STARTER = ("en", *_EDITIONS)

Format = Literal["parquet", "xml", "zim"]
# The disk that a download and its build take together, for each byte downloaded.
_ROOM: dict[Format, float] = {"parquet": 8.0, "xml": 3.8, "zim": 2.5}
_VARIABLES: dict[Format, str] = {
    "parquet": "SKIMLIGHT_PARQUET_URL",
    "xml": "SKIMLIGHT_XML_URL",
    "zim": "SKIMLIGHT_KIWIX_URL",
}


@dataclass(frozen=True)
class Source:
    name: str
    title: str
    size: int
    """In bytes, as last seen. The server's own figure counts once it answers."""
    format: Format
    url: str
    """For a ZIM file, whose name changes with each edition, the address of Kiwix's catalogue."""
    sha256: str = ""
    book: str = ""
    flavour: str = ""
    language: str = "en"
    is_excerpt: bool = False
    """Only the first `size` bytes of the file are wanted."""

    @property
    def room(self) -> float:
        return self.size * _ROOM[self.format]

    @property
    def description(self) -> str:
        return f"{self.title} ({size_text(self.size)})"


def _kiwix(
    name: str, title: str, megabytes: int, book: str, flavour: str = "nopic", language: str = "en"
) -> Source:
    book = f"wikipedia_{language}_{book}"
    return Source(name, title, megabytes * 10**6, "zim", _KIWIX_URL, "", book, flavour, language)


def _sources_in(language: str) -> Iterator[Source]:
    files, megabytes = _EDITIONS[language]
    wiki, url = (
        f"{NAMES[language]} Wikipedia",
        f"{_DATA_SET}/20231101.{language}/train-00000-of-{files:05}.parquet",
    )
    yield Source(
        language,
        f"{wiki}, first articles",
        _EXCERPT_BYTES,
        "parquet",
        url,
        language=language,
        is_excerpt=True,
    )
    if megabytes:
        yield _kiwix(f"{language}-top-leads", f"{wiki}, top 50,000 leads", megabytes, "top", "mini", language)


SOURCES = {
    source.name: source
    for source in (
        Source(
            DEFAULT_SOURCE, "Simple English Wikipedia", 156_885_218, "parquet", _PARQUET_URL, _PARQUET_SHA256
        ),
        Source(_FALLBACK_SOURCE, "Simple English Wikipedia, latest dump", 358_000_000, "xml", _XML_URL),
        _kiwix("top-leads", "English Wikipedia, top 50,000 leads", 297, "top", "mini"),
        _kiwix("top", "English Wikipedia, top 50,000 articles", 2_750, "top"),
        _kiwix("million-leads", "English Wikipedia, top million leads", 3_000, "top1m", "mini"),
        _kiwix("million", "English Wikipedia, top million articles", 17_100, "top1m"),
        _kiwix("chemistry", "English Wikipedia on chemistry", 130, "chemistry"),
        _kiwix("physics", "English Wikipedia on physics", 320, "physics"),
        _kiwix("mathematics", "English Wikipedia on mathematics", 370, "mathematics"),
        _kiwix("computing", "English Wikipedia on computing", 520, "computer"),
        *(source for language in _EDITIONS for source in _sources_in(language)),
    )
}


def starter(language: str) -> Source:
    """Return the source of a language's first index, which needs no optional library."""
    return SOURCES[DEFAULT_SOURCE if language == "en" else language]


def source_named(name: str) -> Source:
    """Return a source, with any address or checksum that the environment overrides."""
    source = SOURCES[name]
    sha256 = os.environ.get("SKIMLIGHT_PARQUET_SHA256", "") if name == DEFAULT_SOURCE else ""
    endpoint = os.environ.get("HF_ENDPOINT", "").strip().rstrip("/") or _HUGGING_FACE
    url = _mirror(source) or source.url.replace(_HUGGING_FACE, endpoint)
    return replace(source, url=url, sha256=sha256.strip().lower() or source.sha256)


def fallback_for(name: str) -> Source | None:
    """Return the source to try next. If the user set a mirror, only another mirror will do.

    HF_ENDPOINT does not count: it is set for all programs, often because Hugging Face is blocked.
    """
    if name != DEFAULT_SOURCE or (_mirror(SOURCES[name]) and not _mirror(SOURCES[_FALLBACK_SOURCE])):
        return None
    return source_named(_FALLBACK_SOURCE)


def _mirror(source: Source) -> str:
    return "" if source.is_excerpt else os.environ.get(_VARIABLES[source.format], "")
