"""MediaWiki's XML export: a dump of a whole wiki, or the answer of Special:Export."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, iterparse

from skimlight.document.article import Article
from skimlight.document.links import page_url
from skimlight.indexes.dumps.dump import Dump, is_web_address, unpacked, wikipedia_pages
from skimlight.indexes.dumps.wikitext import sections_of_wikitext

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_REDIRECT = re.compile(
    r"\s*[#＃](?:redirect(?:ion)?|weiterleitung|redirecci[oó]n|redirecionamento|rinvia|doorverwijzing|patrz|tam"
    r"|przekieruj|перенапр\w*|重定向|転送|リダイレクト)\s*:?\s*\[\[:?([^\]|#]+)",
    re.IGNORECASE,
)
_MAIN_PAGE = re.compile(r"(?<=[/=])[^/=]*$")


@dataclass(frozen=True, slots=True)
class _Page:
    title: str
    url: str
    wikitext: str
    leads_to: str


class MediaWikiDump(Dump):
    index_ratio = 0.8

    def declared_language(self) -> str | None:
        with unpacked(self.path) as (content, _):
            _, root = next(iterparse(content, ("start",)))
        code: str | None = root.get(_LANGUAGE)
        return code

    def redirects(self) -> Iterator[tuple[str, str]]:
        return ((page.title, page.leads_to) for page in self._pages() if page.leads_to)

    def articles(self) -> Iterator[Article]:
        for page in self._pages():
            if not page.leads_to and page.title != self.language.wiki.main_page:
                yield Article(page.title, sections_of_wikitext(page.wikitext, self.language.wiki), page.url)

    def _pages(self) -> Iterator[_Page]:
        """The pages of the main namespace, each in its last revision."""
        with unpacked(self.path) as (content, position):
            events = iterparse(content, ("start", "end"))
            _, root = next(events)
            pages, wikitext = self._guessed_address(root), ""
            for element in (element for event, element in events if event == "end"):
                tag = element.tag.rpartition("}")[2]
                if tag == "base" and is_web_address(element.text or ""):
                    pages = _MAIN_PAGE.sub("", element.text.strip())
                elif tag == "revision":
                    is_wikitext = element.findtext("{*}model", "wikitext") == "wikitext"
                    wikitext = element.findtext("{*}text", "") if is_wikitext else ""
                    element.clear()
                elif tag == "page":
                    self.position = position()
                    title = element.findtext("{*}title", "").strip()
                    if title and element.findtext("{*}ns", "0").strip() == "0":
                        yield _Page(title, page_url(pages, title), wikitext, _target(element, wikitext))
                    wikitext = ""
                    root.clear()

    def _guessed_address(self, root: Element) -> str:
        """Guess the pages' base URL, for an export with no <siteinfo>."""
        return wikipedia_pages(
            "simple" if self.label.startswith("simplewiki") else root.get(_LANGUAGE, self.language.code)
        )


def _target(page: Element, wikitext: str) -> str:
    """Return the title that a page redirects to, or ""."""
    redirect = page.find("{*}redirect")
    if redirect is not None and (title := redirect.get("title")):
        return title
    written = _REDIRECT.match(wikitext)
    target = written[1].replace("_", " ").strip() if written else ""
    return target[:1].upper() + target[1:]
