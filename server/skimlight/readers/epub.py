"""Read EPUB 2 and 3: the spine's chapters in order, with the print edition's page numbers."""

import io
import lzma
import posixpath
import zipfile
import zlib
from collections import defaultdict
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from skimlight.document import Document, limits
from skimlight.errors import SkimlightError
from skimlight.readers.assembly import assemble
from skimlight.readers.blocks import Block
from skimlight.readers.chapters import Entry, with_chapters
from skimlight.readers.characters import clean, decode
from skimlight.readers.elements import Element, text_of
from skimlight.readers.failures import damaged, too_large, unsupported
from skimlight.readers.markup import page_number, parse_markup, passage_of

_CONTAINER = "META-INF/container.xml"


class _Link(NamedTuple):
    path: str
    anchor: str
    label: str
    level: int


class _Archive:
    """A ZIP file unpacked in memory, with one size limit for all of its members together."""

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._members = {member.filename.lower(): member for member in self._zip.infolist()}
        self._allowance = limits.MAX_TEXT_BYTES

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._members

    def read(self, path: str) -> bytes:
        member = self._members[path.lower()]
        if member.flag_bits & 1:
            raise _locked()
        with self._zip.open(member) as file:
            data = file.read(self._allowance + 1)
        self._allowance -= len(data)
        if self._allowance < 0:
            raise too_large("Unpacked, this book's text", limits.MAX_TEXT_BYTES)
        return data

    def xml(self, path: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
        root = etree.fromstring(self.read(path).lstrip(), parser)
        if root is None:
            raise damaged("EPUB")
        return root


def _locked() -> SkimlightError:
    return SkimlightError("encrypted", "This EPUB is encrypted (DRM). Use a copy without copy protection.")


def read_epub(data: bytes) -> Document:
    try:
        archive = _Archive(data)
        if _CONTAINER not in archive:
            raise unsupported("a Word, OpenDocument or other ZIP file")
        return _read_book(archive)
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, etree.XMLSyntaxError):
        raise damaged("EPUB") from None
    except (KeyError, EOFError, NotImplementedError, OSError, ValueError):
        raise damaged("EPUB") from None


def _link(base: str, href: str, label: str = "", level: int = 0) -> _Link:
    """Resolve `href` against the path of the file that holds it."""
    path, _, anchor = href.partition("#")
    return _Link(
        posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(path))),
        unquote(anchor),
        label,
        level,
    )


def _read_book(archive: _Archive) -> Document:
    paths = (file.get("full-path", "") for file in archive.xml(_CONTAINER).iter("{*}rootfile"))
    package_path = next(paths, "")
    package = archive.xml(package_path)
    items = {item.get("id"): item for item in package.iter("{*}item")}
    paths_by_id = {name: _link(package_path, item.get("href", "")).path for name, item in items.items()}
    listed = [
        paths_by_id.get(name, "")
        for name in (ref.get("idref") for ref in package.iter("{*}itemref") if ref.get("linear") != "no")
        if name not in items or "html" in items[name].get("media-type", "html")
    ]
    # Books often list a cover or an advertisement that they do not hold.
    spine = [path for path in listed if path in archive]
    if len(spine) < len(listed) / 2:
        raise damaged("EPUB")
    _refuse_locked(archive, spine)
    guides = [
        paths_by_id[name]
        for name, item in items.items()
        if "nav" in item.get("properties", "").split() or "dtbncx" in item.get("media-type", "")
    ]
    chapters, pages = _navigation(archive, [path for path in guides if path in archive])
    title, language = (clean(package.findtext(f".//{{*}}{name}") or "") for name in ("title", "language"))
    blocks = _blocks(archive, [path for path in spine if path not in guides], chapters, pages)
    repeats_title = [block.depth > 0 and clean(block.text).lower() == title.lower() for block in blocks]
    if any(repeats_title):
        del blocks[repeats_title.index(True)]
    return assemble(blocks, title, language)


def _refuse_locked(archive: _Archive, spine: list[str]) -> None:
    """Raise if a chapter is encrypted. Encrypted fonts alone are common, and harmless."""
    if "META-INF/encryption.xml" in archive:
        references = archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
        if {unquote(reference.get("URI", "")) for reference in references}.intersection(spine):
            raise _locked()


def _navigation(archive: _Archive, guides: list[str]) -> tuple[list[_Link], list[_Link]]:
    """Return the table of contents and the page list, from EPUB 3's nav document or EPUB 2's NCX."""
    found: dict[str, list[_Link]] = defaultdict(list)
    for path in guides:
        root = archive.xml(path)
        for nav in root.iter("{*}nav"):
            kind = nav.get("{http://www.idpf.org/2007/ops}type", "")
            found[kind] += (
                _link(path, a.get("href", ""), text_of(a), _level(a, "{*}li") - 1) for a in nav.iter("{*}a")
            )
        for kind, tag in (("toc", "{*}navPoint"), ("page-list", "{*}pageTarget")):
            found[kind] += (
                _link(
                    path,
                    content.get("src", ""),
                    point.findtext("{*}navLabel/{*}text") or "",
                    _level(point, tag),
                )
                for point in root.iter(tag)
                for content in point.findall("{*}content")
            )
    return found["toc"], found["page-list"]


def _level(entry: Element, tag: str) -> int:
    return sum(1 for _ in entry.iterancestors(tag))


def _blocks(archive: _Archive, spine: list[str], chapters: list[_Link], pages: list[_Link]) -> list[Block]:
    """Read the spine's files into blocks, with page numbers and chapter headings."""
    links = defaultdict(list)
    for link in chapters:
        links[link.path].append(link)
    anchors: dict[str, dict[str, int]] = defaultdict(dict)
    for link in pages:
        if (number := page_number(link.label)) is not None:
            anchors[link.path][link.anchor] = number
    blocks: list[Block] = []
    entries: list[Entry] = []
    page = None
    for path in spine:
        root = parse_markup(decode(archive.read(path)))
        found, places, page = passage_of(root, anchors[path].pop("", page), anchors[path])
        # A link to an id that is missing opens the file at its top, unless another link does.
        known = [link for link in links[path] if not link.anchor or link.anchor in places] or links[path][:1]
        entries += (
            Entry(len(blocks) + places.get(link.anchor, 0), link.label, link.level) for link in known if found
        )
        blocks += found
        limits.require_at_most(len(blocks), limits.MAX_PARAGRAPHS, "paragraphs or more")
    return list(with_chapters(blocks, entries))
