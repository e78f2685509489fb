"""Kiwix's ZIM archives. libzim is under the GPL, so it is an optional extra."""

import posixpath
import re
from collections.abc import Iterator
from html import unescape
from typing import Any
from urllib.parse import unquote

import libzim

from skimlight.document.article import Article
from skimlight.document.links import page_url
from skimlight.indexes.dumps.dump import Dump, language_of_wiki, wikipedia_pages
from skimlight.indexes.dumps.wiki_html import read_page

# A ZIM redirect cannot lead to a section, so Kiwix writes a small page that does.
_REFRESH = re.compile(rb"""http-equiv="refresh"\s+content="\d+;\s*url='?([^"#]+?)'?["#]""", re.IGNORECASE)
_LARGEST_REFRESH_PAGE = 2048
_CACHE_BYTES = 2**26


class ZimDump(Dump):
    index_ratio = 1.5

    def declared_language(self) -> str | None:
        return language_of_wiki(_address_of_pages(self._open(), "en"))

    def redirects(self) -> Iterator[tuple[str, str]]:
        archive = self._open()
        if archive.has_checksum and not archive.check():
            raise ValueError("its checksum is wrong")
        for entry in self._pages(archive):
            if target := _target(archive, entry):
                yield entry.title, target

    def articles(self) -> Iterator[Article]:
        archive = self._open()
        pages = _address_of_pages(archive, self.language.code)
        front_page = archive.main_entry.get_item().path if archive.has_main_entry else None
        for entry in self._pages(archive):
            if not entry.is_redirect and entry.path != front_page and not _refresh(entry):
                sections, url = read_page(bytes(entry.get_item().content), self.language.wiki)
                yield Article(entry.title, sections, url or page_url(pages, entry.title))

    def _open(self) -> Any:
        libzim.set_cluster_cache_max_size(_CACHE_BYTES)
        return libzim.Archive(self.path)

    def _pages(self, archive: Any) -> Iterator[Any]:
        for number in range(archive.entry_count):
            self.position = self.size * (number + 1) // archive.entry_count
            # The binding has no public way to list an archive.
            entry = archive._get_entry_by_id(number)
            if entry.is_redirect or entry.get_item().mimetype.startswith("text/html"):
                yield entry


def _refresh(entry: Any) -> re.Match[bytes] | None:
    item = entry.get_item()
    return _REFRESH.search(bytes(item.content)) if item.size <= _LARGEST_REFRESH_PAGE else None


def _target(archive: Any, entry: Any) -> str:
    if entry.is_redirect:
        return str(entry.get_redirect_entry().title)
    if not (refresh := _refresh(entry)):
        return ""
    link = unquote(unescape(refresh[1].decode("utf-8", "replace")))
    path = posixpath.normpath(posixpath.join(posixpath.dirname(entry.path), link))
    return str(archive.get_entry_by_path(path).title) if archive.has_entry_by_path(path) else ""


def _address_of_pages(archive: Any, language: str) -> str:
    """Derive the base URL from the archive's name. Simple English is "en_simple" or "en-simple"."""
    name = archive.get_metadata("Name").decode("utf-8", "replace") if "Name" in archive.metadata_keys else ""
    wiki = re.match(r"wikipedia_(?:en[-_])?(simple)|wikipedia_([a-z-]+)", name)
    return wikipedia_pages((wiki[1] or wiki[2]) if wiki else language)
