"""Classify a PDF's paragraphs as headings or prose, by their typography."""

import re
from typing import NamedTuple

from skimlight.readers.blocks import ends_sentence, width
from skimlight.readers.characters import clean
from skimlight.readers.pdf.asides import is_too_small_for_a_heading
from skimlight.readers.pdf.lines import Paragraph
from skimlight.readers.pdf.words import Style
from skimlight.readers.section_names import DIVISION, STANDARD_HEADING, numbered_depth

EMAIL = re.compile(r"[\w}]@\w")
LETTERED = re.compile(r"[A-Z]\. [A-Z]")
_NUMBERING = re.compile(r"(?:(?:chapter|appendix|part) \w+|[\d.]+|[a-z](?:\.\d+)*|[ivx]+)[.:]? ")
_CALLOUTS = ("caution", "important", "note", "tip", "warning")
LONGEST = 160


class Look(NamedTuple):
    """A heading's typography. Looks sort from the least prominent to the most."""

    size: int
    bold: bool
    capitals: bool
    upright: bool


def comparison_key(text: str) -> str:
    """Reduce a heading to its lower-case letters and digits, without its numbering."""
    text = clean(text).lower()
    numbering = _NUMBERING.match(text)
    return "".join(filter(str.isalnum, text[numbering.end() if numbering else 0 :]))


def is_prose(part: Paragraph) -> bool:
    return width(part.text) > LONGEST and ends_sentence(part.text)


def look_of(part: Paragraph) -> Look:
    style = part.style
    return Look(round(style.size * 2), style.bold, part.text.isupper(), not style.italic)


def is_heading(part: Paragraph, body: Style) -> bool:
    if len(part.lines) > 4 or width(text := part.text) > LONGEST or sum(map(str.isalpha, text)) < 1:
        return False
    if (STANDARD_HEADING.fullmatch(text) and not text[0].islower()) or DIVISION.fullmatch(text):
        return True
    if text.lower() in _CALLOUTS:
        return False
    style, is_numbered = part.style, numbered_depth(text) is not None or bool(LETTERED.match(text))
    if style.size > 1.12 * body.size:
        is_clause = text.endswith((",", ";", "，", "、", "。")) or (text[0].islower() and not style.bold)
        return not is_clause and (is_numbered or not text.endswith("."))
    if (
        is_too_small_for_a_heading(part, body)
        or not all(line.is_uniform for line in part.lines)
        or text[0].islower()
    ):
        return False
    if text.endswith((",", ";", ":", "，", "、", "。", "：")) or (
        text.endswith(".") and not (is_numbered and style.bold)
    ):
        return False
    if style.bold and not body.bold:
        return width(text) > 2
    is_set_off = style.italic or text.isupper() or style.size > 1.05 * body.size
    return len(part.lines) < 3 and ((is_numbered and is_set_off) or (text.isupper() and _is_words(text)))


def _is_words(text: str) -> bool:
    return len(text) > 5 and text.replace(" ", "").isalpha()
