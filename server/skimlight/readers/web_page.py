"""Extract the main text of a saved web page, without the site's boilerplate."""

import re
from collections.abc import Sequence
from itertools import chain, islice

from lxml import etree

from skimlight.document import Document
from skimlight.readers.assembly import assemble
from skimlight.readers.blocks import Block, ends_sentence
from skimlight.readers.characters import clean, decode
from skimlight.readers.elements import HEADINGS, Element, is_skipped, text_of
from skimlight.readers.markup import blocks_of, parse_markup, split_title
from skimlight.readers.section_names import LISTING

_BOILERPLATE_TAGS = {"aside", "dialog", "footer", "form", "menu"}
_BOILERPLATE_WORDS = re.compile(
    r"(?<![a-z])(?:ads?|advert\w*|banner|breadcrumbs?|catlinks|comments?|complementary|consent|contentinfo|"
    r"cookies?|footer|hatnote|infobox|menu|minerva__tab|modal|nav|navbar|navbox|navigation|"
    r"newsletter|noprint|popup|printfooter|promo|references|reflist|related|share|sharing|sidebar|social|"
    r"subscribe|thumbcaption|toc|toolbar|widget)(?![a-z])"
)
# Boilerplate words that are also common topics, and so turn up in the ids of real sections.
_SUBJECT_WORDS = re.compile(r"advertis\w+|complementary|modal|navigation|related|share|sharing|social")
_SHORTEST_LEAD = 60
_LISTS = {"div", "dl", "ol", "table", "ul"}
_SHORTEST_PROSE = 40
_MAIN_SHARE = 0.85
_WIKI_NOTICES = {
    *("ambox", "bandeau-container", "dablink", "float-right", "gallery", "hauptartikel", "mbox-small"),
    *("metadata", "NavFrame", "need_ref_tag", "rellink", "sieheauch", "sinottico"),
    *("contentSub", "jump-to-nav", "mw-jump-link", "siteSub"),
}
_WIKI_APPENDIX = re.compile(
    r"see also|(?:foot)?notes?|citations|external links|further reading|siehe auch|weblinks?|anmerkungen|"
    r"voir aussi|annexes?|liens externes|véase también|enlaces externos|notas|ve(?:r|ja) também|"
    r"ligações externas|voci correlate|collegamenti esterni|altri progetti|zie ook|externe links?|noten|"
    r"zobacz też|linki zewnętrzne|uwagi|см\. также|ссылки|[参參][见見]|[注註][释釋]|延伸[阅閱][读讀]|"
    r"外部(?:[链鏈连連][接结結]|リンク)|相[关關][条條]目|関連項目|注釈|出典",
    re.IGNORECASE,
)


def read_web_page(data: bytes) -> Document:
    root = parse_markup(decode(data))
    declared = clean(root.findtext(".//title") or "")
    headings = (clean(text_of(heading)) for heading in root.iter("h1"))
    title = max((text for text in headings if text and text in declared), key=len, default=declared)
    language = root.get("lang") or root.get("xml:lang") or ""
    if on_wiki := _is_wiki(root):
        _remove_wiki_notices(root)
    _remove_boilerplate(root)
    title, blocks = split_title(_main_text(root), title)
    return assemble(_without_wiki_appendices(blocks) if on_wiki else blocks, title, language)


def _measure(root: Element) -> tuple[dict[Element, int], dict[Element, int]]:
    """Count the characters of prose, and of link text, under each element."""
    prose: dict[Element, int] = {}
    links: dict[Element, int] = {}
    for element in reversed(list(root.iter())):
        own = sum(len(text.strip()) for text in (element.text, *(child.tail for child in element)) if text)
        inner, linked = (sum(counts[child] for child in element) for counts in (prose, links))
        if is_skipped(element):
            prose[element] = links[element] = 0
        elif element.tag == "a" and element.get("href"):
            prose[element], links[element] = 0, max(len(text_of(element).strip()), linked)
        else:
            prose[element], links[element] = inner + (own if own >= _SHORTEST_PROSE else own // 4), linked
    return prose, links


def _boilerplate_words(element: Element, *attributes: str) -> set[str]:
    return set(_BOILERPLATE_WORDS.findall(" ".join(element.get(name, "") for name in attributes).lower()))


def _opening_heading(element: Element) -> Element | None:
    for inner in islice(element.iter(), 8):
        if inner.tag in HEADINGS:
            return inner
        if (inner.text or "").strip():
            break
    return None


def _is_one_of_the_sections(element: Element, heading: Element) -> bool:
    """Whether a nearby sibling that is not boilerplate opens with a heading of the same rank."""
    others = chain(islice(element.itersiblings(preceding=True), 4), islice(element.itersiblings(), 4))
    openings = (_opening_heading(other) for other in others if not _boilerplate_words(other, "class", "id"))
    return any(opening is not None and opening.tag == heading.tag for opening in openings)


def _is_boilerplate(element: Element, is_prose: bool) -> bool:
    """Judge by tag, role, class and id. A prose section whose id only echoes its heading is kept."""
    if element.tag in _BOILERPLATE_TAGS or _boilerplate_words(element, "role"):
        return True
    if element.tag == "a" and element.getparent().tag in (*HEADINGS, "p"):
        return False
    in_class = _boilerplate_words(element, "class")
    words = in_class | (_boilerplate_words(element, "id") if element.tag in ("div", "ul") else set())
    if not words or not is_prose:
        return bool(words)
    heading = _opening_heading(element)
    is_named = heading is not None and words <= set(_BOILERPLATE_WORDS.findall(text_of(heading).lower()))
    if is_named and (
        "section" in element.get("class", "").split() or _is_one_of_the_sections(element, heading)
    ):
        return False
    return not all(map(_SUBJECT_WORDS.fullmatch, words)) or bool(in_class and not is_named)


def _remove_boilerplate(root: Element) -> None:
    """Clear boilerplate and lists of links, unless they hold a large share of the page's prose."""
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
        # A table of data is cleared by itself, which leaves a trace for its section.
        is_links = is_links and (element.tag != "div" or element.find("table//th") is None)
        is_prose = prose[element] >= _SHORTEST_LEAD + 2 * links[element]
        if is_links or _is_boilerplate(element, is_prose):
            unwanted.append(element)
            walk.skip_subtree()
    for element in unwanted if prose[root] else ():
        element.clear(keep_tail=True)


def _main_text(root: Element) -> list[Block]:
    """Return the main container's blocks, with the lead above it and any sections that follow it."""
    main = _main_part(root)
    outward = [main, *main.iterancestors()]
    above = [part for outer in outward for part in outer.itersiblings(preceding=True)][::-1]
    before = [block for part in above for block in blocks_of(part)]
    blocks = blocks_of(main)
    headline = max((place for place, block in enumerate(before) if block.depth == 1), default=0)
    lead = [block for block in before[headline:] if _is_lead(block)]
    if blocks and blocks[0].depth == 1:
        lead = []
    ranks = {block.depth for block in blocks} - {0}
    after = (blocks_of(part) for part in main.itersiblings() if _opening_heading(part) is not None)
    sections = (part for part in after if part and part[0].depth in ranks and any(map(_is_lead, part)))
    return [*lead, *blocks, *chain.from_iterable(sections)]


def _is_lead(block: Block) -> bool:
    length = len(clean(block.text))
    return not block.depth and length >= _SHORTEST_LEAD * (1 if ends_sentence(block.text) else 1.5)


def _main_part(root: Element) -> Element:
    """Find the innermost container that holds nearly all the prose, but never one section of a text."""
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


def _is_wiki(root: Element) -> bool:
    return root.find(".//*[@id='mw-content-text']") is not None


def _remove_wiki_notices(root: Element) -> None:
    for element in root.xpath(".//*[@class or @id]"):
        if _WIKI_NOTICES.intersection(f"{element.get('class')} {element.get('id')}".split()):
            element.clear(keep_tail=True)


def _without_wiki_appendices(blocks: Sequence[Block]) -> list[Block]:
    """Cut a Wikipedia article at its closing sections, such as "See also"."""
    headings = [(place, clean(block.text)) for place, block in enumerate(blocks) if block.depth == 2]
    end = start = len(blocks)
    for place, heading in reversed(headings):
        if _WIKI_APPENDIX.fullmatch(heading):
            end = place
        elif not LISTING.fullmatch(heading) and any(not block.depth for block in blocks[place:start]):
            break
        start = place
    return list(blocks[:end])
