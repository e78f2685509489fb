"""Chinese and Japanese, whose lines break anywhere and whose characters each take the room of two letters."""

import re
from collections.abc import Iterable

_CHARACTER = re.compile(
    "[\u2e80-\u2fdf\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U000323af]"
)
_FIRST_WORD = re.compile(rf"{_CHARACTER.pattern}|(?:(?!{_CHARACTER.pattern})\S)*")


def is_unspaced(character: str) -> bool:
    return not character.isascii() and _CHARACTER.match(character) is not None


def gap(before: str, after: str) -> str:
    """What stands between two lines once they are joined."""
    return "" if is_unspaced(before[-1:]) or is_unspaced(after[:1]) else " "


def joined(lines: Iterable[str]) -> str:
    parts: list[str] = []
    for line in lines:
        parts += (gap(parts[-1], line), line) if parts else (line,)
    return "".join(parts)


def width(text: str) -> int:
    """In letters."""
    return len(text) if text.isascii() else len(text) + len(_CHARACTER.findall(text))


def first_word_width(text: str) -> int:
    """How much of a line must fit for it to begin on the line before."""
    return width(word[0]) if (word := _FIRST_WORD.match(text)) else 0


def count_words(text: str) -> int:
    """Two characters count as a word."""
    rest, characters = _CHARACTER.subn(" ", text)
    return len(rest.split()) + characters // 2
