"""Find the title and headings of plain text, from wording and layout."""

import re
from collections.abc import Iterator, Sequence

from skimlight.readers.blocks import Block, count_words, ends_sentence, is_cjk, width
from skimlight.readers.section_names import (
    CAPTION,
    DIVISION,
    STANDARD_HEADING,
    han_heading_depth,
    numbered_depth,
)

_UNDERLINE = re.compile(r"\s*([-=~])\1{2,}")
_BARE_NUMBER = re.compile(r"(?:[IVXL]{1,7}|\d{1,2})\.?")
_ITEM = re.compile(r"\s*\d{1,2}\.?\s")
_NOT_IN_HEADINGS = re.compile(r"\.\.\.|[=<>|{}\[\]]|://|\S{4}   ")
_LEADS_ON = ("and", "are", "as", "is", "or", "the", "was", "were")
_LONGEST = 90
_SHORTEST_PROSE = 80
# Depths. Numbered headings fall between these: 1 for a part, 2 for a chapter, 3 for "2.1" and so on.
_CHAPTER, _CAPITALS, _PLAIN = 2, 10, 11


def is_underline(text: str) -> bool:
    return _UNDERLINE.fullmatch(text) is not None


def could_be_heading(text: str) -> bool:
    text = text.strip()
    if not 0 < width(text) <= _LONGEST or count_words(text) > 12 or _NOT_IN_HEADINGS.search(text, 5):
        return False
    if CAPTION.match(text) or text.rpartition(" ")[2] in _LEADS_ON:
        return False
    opens = text[0].isupper() or text[0].isdecimal() or (is_cjk(text[0]) and text[0].isalpha())
    closes = text[-1].isalnum() or text[-1] in ")?）？»」』”"
    return opens and (closes or (text.isupper() and text[-1] == ".")) and any(map(str.isalpha, text))


def with_headings(blocks: Sequence[Block]) -> tuple[str, list[Block]]:
    """Return the title, and the other blocks with their heading depths set."""
    marked = list(_marked(blocks))
    if len(marked) > 1 and _is_title(marked[0]):
        title, marked = marked[0].text.strip(), marked[1:]
    else:
        title = ""
    if sum(DIVISION.match(block.text.strip()) is not None for block in marked if block.depth) > 2:
        return title, [_within_chapter(block) for block in marked]
    depths = {block.depth for block in marked if not STANDARD_HEADING.fullmatch(block.text.strip())}
    # With no numbered headings, the highest of the others rank with "Introduction" and its like.
    top = min(depths - {0}, default=0)
    return title, [
        Block(block.lines, _CHAPTER) if block.depth == top >= _CAPITALS else block for block in marked
    ]


def _within_chapter(block: Block) -> Block:
    """Demote a heading such as "3. Tides", in a text whose chapters are labelled "Chapter"."""
    return Block(block.lines, _CHAPTER + 1) if block.depth == _CHAPTER and _ITEM.match(block.text) else block


def _is_title(block: Block) -> bool:
    text = block.text.strip()
    is_section = (
        numbered_depth(text) is not None or STANDARD_HEADING.fullmatch(text) or _BARE_NUMBER.fullmatch(text)
    )
    return could_be_heading(text) and not is_section and han_heading_depth(text) is None


def _marked(blocks: Sequence[Block]) -> Iterator[Block]:
    """Yield the blocks with provisional depths, joining a chapter's number to the name below it."""
    texts = [block.text.strip() for block in blocks] + ["", ""]
    underlines: dict[str, int] = {}
    place = 0
    while place < len(blocks):
        block, (text, following, third) = blocks[place], texts[place : place + 3]
        place += 1
        words = tuple(line for line in block.lines[:4] if not is_underline(line.text))
        if len(words) == 1 and 1 < len(block.lines) < 4 and is_underline(block.lines[-1].text):
            mark = block.lines[-1].text.strip()[0]
            yield Block(words, underlines.setdefault(mark, _CHAPTER + len(underlines)))
        elif DIVISION.fullmatch(text) or _BARE_NUMBER.fullmatch(text):
            has_name = could_be_heading(following.rstrip(".")) and numbered_depth(following) is None
            has_name = has_name and han_heading_depth(following) is None
            has_name = has_name and (
                following.isupper() or following.istitle() or not ends_sentence(following)
            )
            is_heading = has_name or not text.isdigit()
            lines = block.lines + blocks[place].lines if has_name else block.lines
            yield Block(lines, (1 if numbered_depth(text) == 0 else _CHAPTER) if is_heading else 0)
            place += has_name
        else:
            yield Block(block.lines, _depth(text, following, third) if len(block.lines) < 4 else 0)


def _depth(text: str, following: str, third: str) -> int:
    """Return the heading depth of `text`, or 0 for a paragraph, judging by the next two blocks."""
    if STANDARD_HEADING.fullmatch(text):
        return _CHAPTER
    if (depth := han_heading_depth(text)) is not None:
        return depth + 1
    if not could_be_heading(text.rstrip(".") if DIVISION.match(text) else text):
        return 0
    depth = numbered_depth(text)
    before_prose = width(following) >= _SHORTEST_PROSE and not following[0].islower()
    before_heading = could_be_heading(following) and width(third) >= _SHORTEST_PROSE
    if depth == 1 and text.endswith("?") and _ITEM.match(text):
        return 0  # An exercise.
    if depth is not None:
        below = numbered_depth(following)
        if DIVISION.match(text) and following and below != depth:
            return depth + 1
        return depth + 1 if before_prose or (below or 0) > depth or (before_heading and below is None) else 0
    if text.isupper():
        return _CAPITALS if before_prose or (before_heading and not following.isupper()) else 0
    return _PLAIN if before_prose and count_words(text) <= 8 and not ends_sentence(text) else 0
