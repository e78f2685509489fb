"""Find what is not running text: footnotes, captions, tables, code, formulas and the labels of figures."""

import re
from collections.abc import Iterator, Sequence

from skimlight.readers.blocks import ends_sentence
from skimlight.readers.pdf.lines import Paragraph
from skimlight.readers.pdf.maths import is_formula, prose_words
from skimlight.readers.pdf.words import Style
from skimlight.readers.section_names import CAPTION, RUN_IN_ABSTRACT, STANDARD_HEADING, numbered_depth

_LEADERS = re.compile(r"(?:\. ?){5}\s*\w{1,5}$|\.{12}")
_FEW_LINES = 10
_SMALL_PRINT, _FINE_PRINT = 0.92, 0.85


def without_footnotes(parts: list[Paragraph], body: Style) -> list[Paragraph]:
    """Drop the small print that ends a column after body text, or runs under all the columns."""
    end = len(parts)
    while end and _is_small(parts[end - 1], body) and not STANDARD_HEADING.fullmatch(parts[end - 1].text):
        end -= 1
    if any(RUN_IN_ABSTRACT.match(part.text) for part in parts[end:]):
        return parts
    if not end:
        lines = [line for part in parts for line in part.lines]
        are_notes = len(lines) < _FEW_LINES and any(line.is_marked for line in lines)
        return [] if are_notes and all(_is_small(part, body, _FINE_PRINT) for part in parts) else parts
    follows_body = end and abs(parts[end - 1].style.size - body.size) < 0.3 and not parts[end - 1].style.bold
    if not follows_body or STANDARD_HEADING.fullmatch(parts[end - 1].text):
        return parts
    lines = [line for part in parts[end:] for line in part.lines]
    if not lines or (len(lines) > _FEW_LINES and not any(part.lines[0].is_marked for part in parts[end:])):
        return parts
    above = parts[end - 1].lines[-1]
    if not ends_sentence(above.text) and above.slack < body.size and lines[0].y - above.y > 1.7 * body.size:
        return parts[:end]  # The sentence goes on in the next column.
    # A quotation or an exercise is only a little smaller than the body, and has no note mark.
    while end < len(parts) and not (
        parts[end].lines[0].is_marked or _is_small(parts[end], body, _FINE_PRINT)
    ):
        end += 1
    return parts[:end]


def _is_small(part: Paragraph, body: Style, scale: float = _SMALL_PRINT) -> bool:
    return part.style.size < scale * body.size


def is_too_small_for_a_heading(part: Paragraph, body: Style) -> bool:
    return _is_small(part, body, 0.75 if part.style.bold and part.text.isupper() else _FINE_PRINT)


def asides(parts: Sequence[Paragraph], body: Style) -> Iterator[bool]:
    """Yield whether each paragraph is an aside, or small print directly under a caption or table row."""
    above = None
    for before, part in zip([None, *parts], parts, strict=False):
        first = part.lines[0]
        is_close = above is not None and first.y - above.y < 2.4 * above.style.size
        belongs = (
            is_close and _is_small(part, body, _FINE_PRINT) and not STANDARD_HEADING.fullmatch(part.text)
        )
        above = part.lines[-1] if belongs or CAPTION.match(part.text) or first.is_apart else None
        # An address or a command that completes a sentence is no listing.
        in_sentence = before is not None and len(part.lines) < 4 and _is_unfinished(before, body)
        yield belongs or (is_code(part, body) and not in_sentence) or _is_aside(part, body)


def _is_unfinished(part: Paragraph, body: Style) -> bool:
    return part.lines[-1].has_prose and not ends_sentence(part.text) and not is_code(part, body)


def is_code(part: Paragraph, body: Style) -> bool:
    return not body.monospaced and all(line.style.monospaced for line in part.lines)


def _is_aside(part: Paragraph, body: Style) -> bool:
    """Whether a paragraph is a caption, table row, contents line, formula or figure label. In doubt, no."""
    text, first = part.text, part.lines[0]
    if CAPTION.match(text) or _LEADERS.search(text[-40:]) or (first.is_apart and not first.has_prose):
        return True
    words = prose_words(text)
    if (
        part.style.size > 1.1 * body.size
        or STANDARD_HEADING.fullmatch(text)
        or (numbered_depth(text) and words)
    ):
        return False
    is_scrap = len(text) < 40 * len(part.lines) and not ends_sentence(text)
    is_tail = text[0].isascii() and text[0].islower() and ends_sentence(text) and first.indent < body.size
    is_wordless = not words and 2 * sum(map(str.isalpha, text)) < len(text) + 3
    return (is_scrap and is_too_small_for_a_heading(part, body)) or (
        (is_wordless or is_formula(text)) and not is_tail
    )
