"""What every reader hands to `assembly`: paragraphs and headings, still in their lines."""

import re
from typing import NamedTuple

from skimlight.readers.unspaced import joined


class Line(NamedTuple):
    text: str
    page: int | None = None


class Block(NamedTuple):
    lines: tuple[Line, ...]
    depth: int = 0
    """0 for a paragraph. Of two headings, the one with the smaller depth is the higher."""

    @property
    def text(self) -> str:
        return joined(line.text for line in self.lines)


BULLET = re.compile(r"\s*(?:[•◦▪■●○‣⁃∙·\uf0a7\uf0b7]\s*|[-*+]\s+)(?=\S)")
LIST_ITEM = re.compile(rf"{BULLET.pattern}|\s*\(?(?:\d{{1,2}}|[a-z])[.)]\s+\S")
PARAGRAPH_GAP = re.compile(r"\n[ \t]*+\n\s*+")
_CLOSERS = "\"'’”»«“)]」』）_* "


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith((".", "!", "?", ":", "。", "！", "？", "：", "．"))
