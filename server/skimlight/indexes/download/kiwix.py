"""Find the newest edition of a ZIM file. Kiwix deletes old ones, so no address can be pinned."""

from functools import partial
from urllib.parse import urlencode, urljoin
from xml.etree import ElementTree

from skimlight.errors import SkimlightError
from skimlight.indexes.download.connection import Patience, answer_from, patiently, portal
from skimlight.indexes.download.sources import Source
from skimlight.indexes.download.transfer import RemoteFile

_MAGIC = b"ZIM\x04"
_LONGEST_LIST = 2**23
_MIRRORS_TRIED = 3


def mirrors_of(source: Source, patience: Patience) -> list[RemoteFile]:
    """List the mirrors of a source's newest edition, best first."""
    address = f"{source.url}?{urlencode({'name': source.book, 'count': -1})}"
    link = _newest_link(patiently(partial(_xml_at, address, "feed", patience), patience), source)
    metalink = patiently(partial(_xml_at, urljoin(address, link), "metalink", patience), patience)
    sha256 = metalink.findtext("{*}file/{*}hash[@type='sha-256']", "").strip().lower()
    urls = sorted(metalink.findall("{*}file/{*}url"), key=lambda url: url.get("priority", "999999").zfill(6))
    on_the_web = [text for url in urls if (text := (url.text or "").strip()).startswith("http")]
    if not on_the_web:
        raise _not_offered(source)
    return [RemoteFile(url, _MAGIC, sha256) for url in on_the_web[:_MIRRORS_TRIED]]


def _newest_link(feed: ElementTree.Element, source: Source) -> str:
    editions = [
        (entry.findtext("{*}updated", ""), link.get("href", ""))
        for entry in feed.findall("{*}entry")
        if entry.findtext("{*}flavour", "").lstrip("_") == source.flavour
        for link in entry.findall("{*}link[@type='application/x-zim']")
    ]
    if not editions:
        raise _not_offered(source)
    return max(editions)[1]


def _not_offered(source: Source) -> SkimlightError:
    return SkimlightError(
        "source-gone",
        f"Kiwix does not list {source.book} ({source.flavour}) at present. Choose another source, or fetch "
        "a ZIM file from library.kiwix.org and give it to `skimlight kb build`.",
    )


def _xml_at(url: str, root_name: str, patience: Patience) -> ElementTree.Element:
    with answer_from(url, {}, patience) as response:
        content = response.raw.read(_LONGEST_LIST, decode_content=True)
    try:
        root = ElementTree.fromstring(content)
    except ElementTree.ParseError:
        raise portal(url) from None
    if root.tag.rpartition("}")[2] != root_name:
        raise portal(url)
    return root
