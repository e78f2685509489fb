"""A saved web page's main text, without the site around it."""

import re

from lxml import etree

from skimlight.document import Document
from skimlight.readers.assembly import assemble
from skimlight.readers.characters import decode
from skimlight.readers.clean_text import clean
from skimlight.readers.markup import (
    Element,
    blocks_of,
    is_unread,
    parse_markup,
    split_title,
    text_of,
)

_FURNITURE_TAGS = {"aside", "dialog", "footer", "form", "menu"}
_FURNITURE_WORDS = re.compile(
    r"(?<![a-z])(?:ads?|advert\w*|banner|breadcrumbs?|catlinks|comments?|complementary|consent|contentinfo|"
    r"cookies?|footer|hatnote|infobox|menu|modal|nav|navbar|navbox|navigation|newsletter|noprint|popup|"
    r"printfooter|promo|references|reflist|related|share|sharing|sidebar|social|subscribe|thumbcaption|toc|"
    r"toolbar|widget)(?![a-z])"
)
_LISTS = {"div", "dl", "ol", "table", "ul"}
_SHORTEST_PROSE = 40
_MAIN_SHARE = 0.85


def read_web_page(data: bytes) -> Document:
    root = parse_markup(decode(data, is_markup=True))
    declared = clean(root.findtext(".//title") or "")
    headings = (clean(text_of(heading)) for heading in root.iter("h1"))
    title = max((text for text in headings if text and text in declared), key=len, default=declared)
    _remove_furniture(root)
    title, blocks = split_title(blocks_of(_main_part(root)), title)
    return assemble(blocks, title, root.get("lang") or root.get("xml:lang") or "")


def _measure(root: Element) -> tuple[dict[Element, int], dict[Element, int]]:
    """The characters of prose, and of links, under each element."""
    prose: dict[Element, int] = {}
    links: dict[Element, int] = {}
    for element in reversed(list(root.iter())):
        own = sum(len(text.strip()) for text in (element.text, *(child.tail for child in element)) if text)
        inner, linked = (sum(counts[child] for child in element) for counts in (prose, links))
        if is_unread(element):
            prose[element] = links[element] = 0
        elif element.tag == "a" and element.get("href"):
            prose[element], links[element] = 0, max(len(text_of(element).strip()), linked)
        else:
            prose[element], links[element] = inner + (own if own >= _SHORTEST_PROSE else own // 4), linked
    return prose, links


def _looks_like_furniture(element: Element) -> bool:
    # A section's id is made of its heading's words, which say nothing of its role.
    names = ("class", "role", "id") if element.tag in ("div", "ul") else ("class", "role")
    words = " ".join(element.get(name, "") for name in names).lower()
    return element.tag in _FURNITURE_TAGS or _FURNITURE_WORDS.search(words) is not None


def _remove_furniture(root: Element) -> None:
    prose, links = _measure(root)
    headline = next(root.iter("h1"), None)
    holds_headline = set() if headline is None else set(headline.iterancestors())
    walk = etree.iterwalk(root, events=("start",))
    unwanted = []
    for _, element in walk:
        is_comments = (
            "comment" in f"{element.get('id')} {element.get('class')}" and element not in holds_headline
        )
        if prose[element] > (0.9 if is_comments else 0.4) * prose[root] or element is root:
            continue
        is_links = element.tag in _LISTS and links[element] > 40 + 4 * prose[element]
        if is_links or _looks_like_furniture(element):
            unwanted.append(element)
            walk.skip_subtree()
    for element in unwanted if prose[root] else ():
        element.clear(keep_tail=True)


def _main_part(root: Element) -> Element:
    """The innermost container that holds nearly all of the prose, but never one section of a text."""
    prose, _ = _measure(root)
    main = root
    while main.tag not in ("article", "main") or main.find(".//article") is not None:
        best = max(main, key=prose.__getitem__, default=None)
        if best is None or prose[best] <= _MAIN_SHARE * prose[root]:
            break
        is_container = best.tag in ("body", "div", "main", "article", "form", "center")
        if not is_container or any(
            child.tag in ("p", "h1", "h2", "section") for child in main if child is not best
        ):
            break
        main = best
    return main
