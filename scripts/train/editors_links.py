"""Wikipedia articles with the links that their editors made, as graded labels for fitting.

The key-phrase sets hold only papers and news. These add the kind of page that Skimlight is mostly used on.
"""

import bz2
import re
from collections.abc import Iterator
from xml.etree import ElementTree

import mwparserfromhell

from scripts.harness.corpora import DATA
from skimlight.document import Json
from skimlight.document.article import unqualified

DUMP = DATA / "wikipedia" / "dumps" / "enwiki-pages-articles-shortened.xml.bz2"
_ASIDES = re.compile(
    r"<ref[^>]*/>|<ref.*?</ref>|<math.*?</math>|^\{\|.*?^\|\}|^\[\[(?:File|Image):[^\n]*", re.S | re.M
)


def linked_articles() -> Iterator[Json]:
    """Documents, with `gold` for the title and then the lead's links, and `links` for all links."""
    with bz2.open(DUMP) as dump:
        pages = ElementTree.parse(dump).findall("{*}page")
    for page in pages:
        title = page.findtext("{*}title")
        code = mwparserfromhell.parse(_ASIDES.sub("", page.findtext("{*}revision/{*}text")))
        parts = code.get_sections(flat=True, include_lead=True)
        sections = [section for section in map(_section, parts) if section["paragraphs"]]
        if sum(len(text) for section in sections for text in section["paragraphs"]) > 3000:
            gold = [[unqualified(title)], *_links(parts[0])]
            yield {"id": title, "title": title, "sections": sections, "gold": gold, "links": _links(code)}


def _links(code: mwparserfromhell.wikicode.Wikicode) -> list[list[str]]:
    return [[(link.text or link.title).strip_code()] for link in code.filter_wikilinks(recursive=False)]


def _section(code: mwparserfromhell.wikicode.Wikicode) -> Json:
    heading = next(iter(code.filter_headings()), None)
    lines = (line.strip() for line in code.strip_code().split("\n"))
    return {
        "heading": heading.title.strip_code().strip() if heading else "",
        "level": heading.level if heading else 1,
        "paragraphs": [line for line in lines if len(line) > 120 and line.endswith(".")],
    }
