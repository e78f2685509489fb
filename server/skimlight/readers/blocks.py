"""Lines and blocks (paragraphs or headings), which readers hand to `assembly`, and their measures.

Chinese and Japanese (CJK) lines may break anywhere, and each character is as wide as two letters.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

_CJK = re.compile("[\u2e80-\u2fdf\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U000323af]")
_FIRST_WORD = re.compile(rf"{_CJK.pattern}|(?:(?!{_CJK.pattern})\S)*")


class Line(NamedTuple):
    text: str
    page: int | None = None


class Block(NamedTuple):
    lines: tuple[Line, ...]
    depth: int = 0
    """0 for a paragraph. Of two headings, the one with the smaller depth is the higher."""
    over_table: bool = False
    """Whether a table comes straight after this heading. Its section stays even if no cell is read."""

    @property
    def text(self) -> str:
        return joined(line.text for line in self.lines)


FORMULA_START, FORMULA_END = "\ufdd0", "\ufdd1"
"""Noncharacters that a reader sets around a formula in a paragraph. `assembly` turns them into a span."""
BULLET = re.compile(r"\s*(?:[•◦▪■●○‣⁃∙·\uf0a7\uf0b7]\s*|[-*+]\s+)(?=\S)")
LIST_ITEM = re.compile(rf"{BULLET.pattern}|\s*\(?(?:\d{{1,2}}|[a-z])[.)]\s+\S")
PARAGRAPH_GAP = re.compile(r"\n[ \t]*+\n\s*+")
_CLOSERS = "\"'’”»«“)]」』）_* " + FORMULA_END


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith((".", "!", "?", ":", "。", "！", "？", "：", "．"))


def is_cjk(character: str) -> bool:
    return not character.isascii() and _CJK.match(character) is not None


def gap(before: str, after: str) -> str:
    """Return the separator between two joined lines: a space, or nothing beside a CJK character."""
    return "" if is_cjk(before[-1:]) or is_cjk(after[:1]) else " "


def joined(lines: Iterable[str]) -> str:
    parts: list[str] = []
    for line in lines:
        parts += (gap(parts[-1], line), line) if parts else (line,)
    return "".join(parts)


def width(text: str) -> int:
    """Return the display width, in Latin letters."""
    return len(text) if text.isascii() else len(text) + len(_CJK.findall(text))


def first_word_width(text: str) -> int:
    """Return the width up to the first place where the line could break."""
    return width(word[0]) if (word := _FIRST_WORD.match(text)) else 0


def count_words(text: str) -> int:
    """Count words, taking two CJK characters as one word."""
    rest, characters = _CJK.subn(" ", text)
    return len(rest.split()) + characters // 2
