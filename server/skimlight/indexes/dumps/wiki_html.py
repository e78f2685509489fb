"""Extract the prose from MediaWiki's HTML, as Kiwix stores it."""

import re
from collections.abc import Iterator

from lxml import html

from skimlight.document import Section
from skimlight.document.article import FORMULA
from skimlight.indexes.dumps.dump import is_web_address
from skimlight.indexes.dumps.prose import Heading, sections_from
from skimlight.text.wiki_style import WikiStyle

_HEADINGS = {f"h{level}": level for level in range(2, 7)}
_PARAGRAPHS = frozenset({"p", "li", "dd"})
_UNSEEN_TAGS = frozenset({"script", "style", "table", "figure", "nav", "footer", "pre", "h1", "noscript"})
_UNSEEN_CLASSES = frozenset(
    {"reference", "references", "mw-ref", "reflist", "hatnote", "navbox", "infobox", "sidebar", "thumb"}
    | {"gallery", "noprint", "metadata", "toc", "mw-editsection", "catlinks", "zim-footer", "IPA"}
)
_DISAMBIGUATION = re.compile(rb'id="disambig(?:box)?"|mw:PageProp/disambiguation|dmbox-disambig')


def read_page(content: bytes, style: WikiStyle) -> tuple[tuple[Section, ...], str]:
    """The page's sections (a disambiguation page has none), and its address on the web if it gives one."""
    if _DISAMBIGUATION.search(content) or not content.strip():
        return (), ""
    page = html.document_fromstring(content, html.HTMLParser(encoding="utf-8"))
    canonical = page.find(".//link[@rel='canonical']")
    url = "" if canonical is None else canonical.get("href", "")
    body = page.find(".//*[@id='mw-content-text']")
    return sections_from(_blocks(page if body is None else body), style), url if is_web_address(url) else ""


def _is_seen(element: html.HtmlElement) -> bool:
    is_comment = not isinstance(element.tag, str)
    classes = (element.get("class") or "").split()
    return not is_comment and element.tag not in _UNSEEN_TAGS and _UNSEEN_CLASSES.isdisjoint(classes)


def _blocks(parent: html.HtmlElement) -> Iterator[Heading | str]:
    for element in filter(_is_seen, parent):
        if element.tag in _HEADINGS:
            yield Heading(_text(element), _HEADINGS[element.tag])
        elif element.tag in _PARAGRAPHS:
            yield _text(element)
        else:
            yield from _blocks(element)


def _text(element: html.HtmlElement) -> str:
    if element.tag == "math" or "mwe-math-element" in (element.get("class") or ""):
        return FORMULA
    inner = "".join((_text(child) if _is_seen(child) else "") + (child.tail or "") for child in element)
    return (" " if element.tag in ("br", "li") else "") + (element.text or "") + inner
