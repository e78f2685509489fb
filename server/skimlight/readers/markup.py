"""Turn HTML and XHTML elements into blocks."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from skimlight.document import limits
from skimlight.document.holes import HOLE
from skimlight.readers.blocks import FORMULA_END, FORMULA_START, Block, Line, count_words, ends_sentence
from skimlight.readers.characters import EXPONENT, clean, superscript
from skimlight.readers.elements import (
    HEADINGS,
    Element,
    classes_of,
    heads_a_box,
    is_skipped,
    pictured_character,
    roles_of,
    text_of,
)
from skimlight.readers.failures import too_deep, within_paragraph_limit
from skimlight.readers.formulas import formula_text, is_formula, is_second_copy
from skimlight.readers.section_names import ORDINAL
from skimlight.readers.split_words import DROP_CAP, join_drop_cap

# An HTML parser would take XHTML's <title/> or <span/> to be left open.
_SELF_CLOSED = re.compile(r"<(a|div|iframe|p|script|span|style|textarea|title)(\s[^<>]*)?/>")
# Counted before the parse, whose tree takes some thirty times the file's size.
_PARAGRAPH_START = re.compile(
    r"<(?:p|li|div|d[dt]|h[1-6])\b[^<>]*+>(?:\s*+<(?:a|b|i|em|font|span|strong)\b[^<>]*+>){0,4}\s*+[^<]", re.I
)
_BOLD = ("b", "strong")
_BLOCKS = {
    *HEADINGS,
    *("address", "article", "blockquote", "body", "center", "dd", "details", "div", "dl", "dt", "figure"),
    *("footer", "header", "hgroup", "hr", "li", "main", "ol", "p", "pre", "section", "summary"),
    *("table", "td", "th", "tr", "ul"),
}
_PAGE_CLASSES = {"pagenum", "pageno", "pagebreak", "x-ebookmaker-pageno"}
_PICTURED_INITIAL = re.compile(
    rf"(?i:(?:(?:decorat\w+|drop|cap|capital|dropcap|illuminated|initial|letter)[-: ]+)*)({DROP_CAP.pattern})"
)
_DROP_CAP_CLASS = re.compile(r"drop-?_?cap|initial|lettrine|first-?letter", re.IGNORECASE)
_PAGE_LABEL = re.compile(r"(?<!\d)\d{1,6}(?!\d)")
_ROMAN_LABEL = re.compile(r"(?:\b|_)[ivxl]+\b", re.IGNORECASE)
_SPACE = re.compile(r"\s")
_CLOSING_PUNCTUATION = re.compile(r"\s*[.,](?!\w)|[.,;:!?)\]。、，；：）」]")
FRONT_MATTER = 0


def parse_markup(text: str) -> Element:
    """Parse HTML leniently, within the limits on paragraphs and nesting."""
    within_paragraph_limit(_PARAGRAPH_START.finditer(text))
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # Browsers show what follows the closing tags; this parser would not.
    text = re.sub(r"</(?:body|html)>", "", _SELF_CLOSED.sub(r"<\1\2></\1>", text), flags=re.IGNORECASE)
    root = etree.fromstring(text.replace("\x00", "").encode("utf-8", "replace") or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise too_deep()
    if root is None:
        return etree.Element("html")
    # Where <body> is left out, this parser keeps <main> and other newer elements in the head.
    for head in root.findall("head"):
        head.tag = "div"
    return root


def page_number(label: str) -> int | None:
    """Parse a page label. Pages with Roman numbers all count as page 0."""
    if number := _PAGE_LABEL.search(label):
        return int(number[0])
    return FRONT_MATTER if _ROMAN_LABEL.search(label) else None


class _Collector:
    """Gathers text between block boundaries."""

    def __init__(self, page: int | None) -> None:
        self.blocks: list[Block] = []
        self.places: dict[str, int] = {}
        self.depth = 0
        self.initial = ""
        self.page = self._next_page = page
        self._lines: list[Line] = []
        self._parts: list[str] = []
        self._has_words = self._has_formula = self._after_omission = False

    def add(self, text: str | None) -> None:
        if text:
            self._has_words = self._has_words or any(map(str.isalpha, text))
            self.write(text)

    def add_formula(self, text: str) -> None:
        self._has_formula = True
        if not text.startswith(HOLE):
            self.write(text if self.depth else FORMULA_START + text + FORMULA_END)
        elif not "".join(self._parts[-3:]).rstrip().endswith(f" {HOLE}") or text != HOLE:
            self.write(f" {text} ")
        self.omit()

    def omit(self) -> None:
        """Note that something was left out here, so that "word [1]." becomes "word."."""
        self._after_omission = True

    def write(self, text: str) -> None:
        if self._after_omission and _CLOSING_PUNCTUATION.match(text):
            text = text.lstrip()
            self._parts[-3:] = ["".join(self._parts[-3:]).rstrip()]
        self._after_omission &= text.isspace()
        if self.initial and not text.isspace():
            text, self.initial = _opening(self.initial, text), ""
        if self._next_page != self.page:
            # A page may begin inside a word, which stays whole.
            inside_word = bool(self._parts) and not self._parts[-1][-1:].isspace()
            space = _SPACE.search(text)
            cut = (space.start() if space else len(text)) if inside_word else 0
            self._parts.append(text[:cut])
            if not (text := text[cut:]):
                return
            self._end_lines()
        self._parts.append(text)

    def is_between_blocks(self) -> bool:
        return not self._lines and all(map(str.isspace, self._parts))

    def turn_page(self, number: int | None) -> None:
        self._next_page = self._next_page if number is None else number

    def line_break(self, ends_label: bool) -> None:
        """Handle <br>, which ends the paragraph after a sentence or a bold label."""
        if not self.depth and (ends_label or ends_sentence("".join(self._parts[-3:]).rstrip())):
            self.end_block()
        else:
            self.add("\n")

    def _end_lines(self) -> None:
        texts = "".join(self._parts).split("\n")
        self._lines += (Line(text, self.page) for text in texts if text and not text.isspace())
        self._parts, self.page = [], self._next_page

    def end_block(self, is_cell: bool = False) -> None:
        self._end_lines()
        block, self._lines = Block(tuple(self._lines), self.depth), []
        if self._has_formula and not (self._has_words or self.depth) and block.lines:
            self._add_displayed(block)
        # Tables of figures and names are not prose, but a cell with a sentence is.
        elif block.lines and not (is_cell and count_words(block.text) < 6):
            self.blocks.append(block)
        self._has_words = self._has_formula = False
        limits.require_at_most(len(self.blocks), limits.MAX_PARAGRAPHS, "paragraphs or more")

    def _add_displayed(self, formula: Block) -> None:
        """Add a hole for a formula that stands alone, however short. A run of them is one hole."""
        last = formula.text.rstrip().rstrip(FORMULA_END)[-1:]
        if self.blocks and not self.blocks[-1].depth and self.blocks[-1].lines[0].text.rstrip(".,;") == HOLE:
            self.blocks.pop()
        self.blocks.append(Block((Line(HOLE + last * (last in ".,;"), formula.lines[0].page),)))

    def start_table(self) -> None:
        if self.blocks and self.blocks[-1].depth:
            self.blocks[-1] = self.blocks[-1]._replace(over_table=True)


def _opening(initial: str, text: str) -> str:
    """Prefix a drop cap to `text`, unless the text repeats the letter or starts with its own capital."""
    word = text.split()[0]
    is_repeated = text.lstrip().startswith(initial) and word.isupper()
    return text if is_repeated or (word.istitle() and len(word) > 1) else join_drop_cap(initial, text)


def _initial_of(element: Element) -> str:
    """Return the letter of a drop cap that is an image or a <div>, or "" for any other element."""
    if element.tag == "img":
        return letter[1] if (letter := _PICTURED_INITIAL.fullmatch(element.get("alt", "").strip())) else ""
    if element.tag == "div" and _DROP_CAP_CLASS.search(element.get("class", "")) and not len(element):
        return text if DROP_CAP.fullmatch(text := (element.text or "").strip()) else ""
    return ""


def _as_one_heading(group: list[Block]) -> list[Block]:
    """Merge an <hgroup>'s chapter number and name, of which only one may be marked as a heading."""
    if (
        len(group) < 2
        or not (group[0].depth or group[1].depth)
        or not ORDINAL.fullmatch(clean(group[0].text))
    ):
        return group
    return [numbered_heading(group[0], group[1]), *group[2:]]


def numbered_heading(number: Block, name: Block) -> Block:
    """Join a chapter's number and name into one heading, such as "Chapter 3: Tides"."""
    label = clean(number.text)
    first = Line(label if label.endswith((".", ":")) else f"{label}:", number.lines[0].page)
    return Block((first, *name.lines), number.depth or name.depth)


class Passage(NamedTuple):
    blocks: list[Block]
    places: dict[str, int]
    """For each id, the index of the block that it is in, or that comes next."""
    last_page: int | None


def blocks_of(root: Element) -> list[Block]:
    return passage_of(root, None, {}).blocks


def passage_of(root: Element, page: int | None, anchors: Mapping[str, int]) -> Passage:
    """Collect the blocks under `root`, starting on `page`. `anchors` maps ids to the pages they start."""
    collector = _Collector(page)
    walk = etree.iterwalk(root, events=("start", "end"))
    group = 0
    for event, element in walk:
        if event == "start":
            if not _enter(element, collector, anchors):
                walk.skip_subtree()
            if name := element.get("id") or element.get("name"):
                collector.places.setdefault(name, len(collector.blocks))
            group = len(collector.blocks) if element.tag == "hgroup" else group
            continue
        if element.tag in _BLOCKS and (not collector.depth or element.tag in HEADINGS):
            collector.end_block(is_cell=element.tag in ("td", "th"))
            collector.depth = 0
        if element.tag == "hgroup":
            collector.blocks[group:] = _as_one_heading(collector.blocks[group:])
        if element is not root:
            collector.add(element.tail)
    collector.end_block()
    return Passage(collector.blocks, collector.places, collector.page)


def _enter(element: Element, collector: _Collector, anchors: Mapping[str, int]) -> bool:
    """Take an element's opening text, and say whether to read its children."""
    listed = anchors.get(element.get("id", ""))
    collector.turn_page(listed)
    if "pagebreak" in roles_of(element) or _PAGE_CLASSES.intersection(classes_of(element)):
        text = text_of(element).strip()
        label = element.get("title") or element.get("aria-label") or text[:20] or element.get("id", "")
        collector.turn_page(page_number(label) if listed is None else listed)
        if len(text) < 20:
            return False
    if is_formula(element):
        if not is_second_copy(element):
            collector.add_formula(formula_text(element))
        return False
    if is_skipped(element):
        collector.omit()
        return False
    if element.tag == "sup" and EXPONENT.fullmatch(text_of(element)):
        collector.add(superscript(text_of(element)))
        return False
    if (initial := _initial_of(element)) and collector.is_between_blocks():
        collector.initial = initial
        return False
    if element.tag == "img" and (character := pictured_character(element)):
        collector.write(character)
    return _open(element, collector)


def _ends_label(line_break: Element) -> bool:
    """Whether a <br> ends a bold label that opens its paragraph, and is no part of the first sentence."""
    parent, following = next(line_break.iterancestors()), (line_break.tail or "").strip()
    # Editors put the break before the bold's end as often as after it.
    if parent.tag in _BOLD and line_break.getnext() is None and not following:
        label, following = parent, (parent.tail or "").strip()
    elif (before := line_break.getprevious()) is not None and not (before.tail or "").strip():
        label = before
    else:
        return False
    return label.tag in _BOLD and _opens_block(label) and not following[:1].islower()


def _opens_block(element: Element) -> bool:
    around = element.getparent()
    is_in_block = around is not None and around.tag in _BLOCKS and not (around.text or "").strip()
    return is_in_block and element.getprevious() is None


def _open(element: Element, collector: _Collector) -> bool:
    """Start an ordinary element's block or line, add its text, and say whether to read its children."""
    if element.tag == "br":
        collector.line_break(_ends_label(element))
    elif element.tag in _BLOCKS and collector.depth and element.tag != "p":
        collector.add(" ")
    elif element.tag in _BLOCKS:
        collector.end_block()
        collector.depth = HEADINGS[element.tag] if element.tag in HEADINGS and not heads_a_box(element) else 0
        if element.tag == "table":
            collector.start_table()
    if element.tag != "pre":
        collector.add(element.text)
        return True
    for paragraph in re.split(r"\n[ \t]*\n", text_of(element)):
        collector.add(paragraph)
        collector.end_block()
    return False


def split_title(blocks: list[Block], declared: str) -> tuple[str, list[Block]]:
    """Split off the first heading as the title, if it repeats the declared one or is the only h1."""
    headings = [place for place, block in enumerate(blocks) if block.depth]
    if not headings:
        return declared, blocks
    first, text = blocks[headings[0]], clean(blocks[headings[0]].text)
    is_alone = first.depth == 1 and all(blocks[place].depth > 1 for place in headings[1:])
    if is_alone or (text and clean(declared).lower().startswith(text.lower())):
        return text, blocks[: headings[0]] + blocks[headings[0] + 1 :]
    return declared, blocks
