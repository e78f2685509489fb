"""Group a PDF's lines into paragraphs, which may continue across columns, pages and figures."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from skimlight.readers.blocks import BULLET, LIST_ITEM, ends_sentence, first_word_width, is_cjk, joined, width
from skimlight.readers.pdf.columns import Row, columns_of
from skimlight.readers.pdf.fragments import Fragment, Style, merged
from skimlight.readers.section_names import CAPTION, RUN_IN_ABSTRACT, STANDARD_HEADING, numbered_depth

_LEADERS = re.compile(r"(?:\. ?){5}\s*\w{1,5}$|\.{12}")
_LONG_WORD = re.compile(r"\b[A-Za-z]{4,}\b")
_OPERATOR = re.compile(r"[=+<>|×\u2200-\u22ff]")
_NOTE = re.compile(r"[*∗†‡§¶¹²³⁴-⁹]|\d{1,3}\.? ?[^\W\d]")
_FEW_LINES = 10
_SMALL_PRINT, _FINE_PRINT = 0.92, 0.85
_WORD = re.compile(r"[^\W\d_\U0001d400-\U0001d7ff]{2,}")


class PlacedLine(NamedTuple):
    text: str
    page: int
    style: Style
    is_uniform: bool
    y: float
    indent: float
    slack: float
    """The room left at the end of the line."""
    is_tabular: bool
    is_marked: bool


@dataclass(slots=True)
class Paragraph:
    lines: list[PlacedLine]
    after_aside: bool = False
    before_aside: bool = False
    """Whether a caption, a table or a figure's labels stood next to it."""

    @property
    def text(self) -> str:
        return joined(line.text for line in self.lines)

    @property
    def style(self) -> Style:
        return self.lines[len(self.lines) // 2].style


def paragraphs_of(pages: Sequence[list[Fragment]], body: Style) -> list[Paragraph]:
    """Return the paragraphs in reading order, without footnotes and asides (see `_is_aside`)."""
    columns = [_lines(rows, number) for number, page in enumerate(pages, 1) for rows in columns_of(page)]
    leading = _usual_leading(columns, body)
    bottoms = [max((fragment.y for fragment in page), default=0) for page in pages]
    found: list[Paragraph] = []
    after_aside = False
    for column in columns:
        parts = list(_split(column, leading))
        if column[-1].y > bottoms[column[-1].page - 1] - 8 * body.size:
            parts = _without_footnotes(parts, body)
        was_interrupted = True
        for part, is_aside in zip(parts, _asides(parts, body), strict=True):
            if is_aside:
                was_interrupted = True
                after_aside = after_aside or not part.style.monospaced
                continue
            if found and after_aside:
                found[-1].before_aside = part.after_aside = True
            if labels := _labels_in_sentence(found, part):
                del found[-labels:]
                was_interrupted = True
            if found and _runs_on(found[-1], part, was_interrupted):
                found[-1].lines += part.lines
                found[-1].before_aside = False
            else:
                found.append(part)
            was_interrupted = after_aside = False
    return found


def _lines(rows: Sequence[Row], page: int) -> list[PlacedLine]:
    lines = list(map(merged, rows))
    lefts, rights = sorted(line.left for line in lines), sorted(line.right for line in lines)
    left, right = _margin(lefts), _margin(rights[::-1])
    return [
        PlacedLine(
            _closed_up(line.text),
            page,
            line.style,
            line.is_uniform,
            line.y,
            line.left - left,
            right - line.right,
            _is_tabular(row, right),
            line.is_marked or _NOTE.match(line.text) is not None,
        )
        for line, row in zip(lines, rows, strict=True)
    ]


def _margin(outermost_first: Sequence[float]) -> float:
    """Estimate a margin from sorted line ends, ignoring a few lines that overflow it."""
    place = len(outermost_first) // 10
    agreeing = outermost_first[place : place + 3]
    return agreeing[0] if abs(agreeing[0] - agreeing[-1]) < 6 else outermost_first[0]


def _closed_up(text: str) -> str:
    """Remove the letter-spacing from a standard heading such as "A B S T R A C T"."""
    closed = text.replace(" ", "")
    return closed if len(closed) < 20 and closed.isalpha() and STANDARD_HEADING.fullmatch(closed) else text


def _is_tabular(row: Row, right: float) -> bool:
    """Whether a row has wide gaps, other than after a heading's number or a list's mark."""
    cells = row[1:] if len(row[0].text) < 9 and len(row) == 2 and _WORD.search(row[1].text) else row
    gaps = [(after.left - before.right) / max(after.style.size, 1) for before, after in pairwise(cells)]
    # Justified lines can be very loose, and more so after punctuation.
    are_words = 0.7 * sum(len(cell.text) for cell in cells) < sum(
        sum(map(str.isalpha, c.text)) for c in cells
    )
    is_even = len(gaps) > 1 and max(gaps) - min(gaps) < 0.15
    is_stretched = abs(right - row[-1].right) < 2 and (is_even or (are_words and max(gaps, default=0) < 2.6))
    is_prose = 2 * len(cells) < sum(len(cell.text.split()) for cell in cells) - 4
    return not is_stretched and (max(gaps, default=0) > 2 or (len(gaps) > 1 and not is_prose))


def _usual_leading(columns: Sequence[list[PlacedLine]], body: Style) -> float:
    """Return the body text's line spacing, as a multiple of its font size."""
    steps = Counter(
        round((below.y - above.y) / body.size, 1)
        for column in columns
        for above, below in pairwise(column)
        if above.style == below.style == body and not ends_sentence(above.text)
    )
    return max(steps.most_common(1)[0][0], 1.1) if steps else 1.2


def _split(column: Sequence[PlacedLine], leading: float) -> Iterator[Paragraph]:
    lines = [column[0]]
    for line in column[1:]:
        if _starts_paragraph(lines, line, leading):
            yield Paragraph(lines)
            lines = []
        lines.append(line)
    yield Paragraph(lines)


def _has_room(before: PlacedLine, line: PlacedLine) -> bool:
    """Whether a line's first word would have fitted on the line before."""
    return before.slack > (first_word_width(line.text) + 2) * 0.55 * line.style.size


def _changes_size(before: PlacedLine, line: PlacedLine) -> bool:
    """Whether the font size changes between lines, other than through a run-in heading."""
    size = line.style.size
    is_mixed = before.style.size < size or not (before.is_uniform and line.is_uniform)
    is_mixed = is_mixed and abs(before.style.size - size) < 0.25 * size
    is_open = not ends_sentence(before.text) and not _has_room(before, line)
    runs_on = (line.text[0].islower() and before.slack < size) or (is_mixed and is_open)
    return abs(before.style.size - size) > 0.06 * size and not runs_on


def _starts_paragraph(lines: Sequence[PlacedLine], line: PlacedLine, leading: float) -> bool:
    before, size = lines[-1], line.style.size
    if _changes_size(before, line):
        return True
    if line.y - before.y > (leading + 0.28) * size or before.is_tabular or line.is_tabular:
        return True
    if (BULLET.match(line.text) and line.text[0] not in "-+*") or (
        STANDARD_HEADING.fullmatch(before.text) and len(lines) == 1
    ):
        return True
    is_closed, has_room = ends_sentence(before.text), _has_room(before, line)
    ends_heading = before.is_uniform and has_room
    starts_heading = line.is_uniform and line.style.bold and is_closed
    if before.style[1:] != line.style[1:] and (ends_heading or starts_heading) and not line.text[0].islower():
        return True
    if LIST_ITEM.match(line.text) or numbered_depth(line.text):
        return is_closed or has_room
    if (before.style == line.style and line.style.bold) or abs(
        before.indent - before.slack
    ) < 2 < before.indent:
        return is_closed and has_room  # A heading or a centred line may break anywhere.
    is_indented = line.indent - before.indent > 0.6 * size and not LIST_ITEM.match(before.text)
    return (is_closed and (is_indented or has_room) and not line.text[0].islower()) or (
        has_room and before.slack > 12 * size and size < before.style.size + 1 and not line.text[0].islower()
    )


def _without_footnotes(parts: list[Paragraph], body: Style) -> list[Paragraph]:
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
    if len(lines) > _FEW_LINES and not any(part.lines[0].is_marked for part in parts[end:]):
        return parts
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


def _asides(parts: Sequence[Paragraph], body: Style) -> Iterator[bool]:
    """Yield whether each paragraph is an aside, or small print directly under a caption or table row."""
    above = None
    for part in parts:
        first = part.lines[0]
        is_close = above is not None and first.y - above.y < 2.4 * above.style.size
        belongs = (
            is_close and _is_small(part, body, _FINE_PRINT) and not STANDARD_HEADING.fullmatch(part.text)
        )
        above = part.lines[-1] if belongs or CAPTION.match(part.text) or first.is_tabular else None
        yield belongs or _is_aside(part, body)


def _is_aside(part: Paragraph, body: Style) -> bool:
    """Whether a paragraph is a caption, table row, contents line, code, formula or figure label."""
    text, lines = part.text, part.lines
    if CAPTION.match(text) or lines[0].is_tabular or _LEADERS.search(text[-40:]):
        return True
    if not body.monospaced and all(line.style.monospaced for line in lines):
        return True
    letters = sum(map(len, _WORD.findall(text)))
    if (
        part.style.size > 1.1 * body.size
        or STANDARD_HEADING.fullmatch(text)
        or (numbered_depth(text) and letters > 3)
    ):
        return False
    is_label = (
        is_too_small_for_a_heading(part, body) and len(text) < 40 * len(lines) and not ends_sentence(text)
    )
    is_tail = text[0].isascii() and text[0].islower() and ends_sentence(text)
    # Prose that is full of numbers still fills its lines, unlike a displayed formula.
    full = sum(max(line.indent, line.slack) < 2 * line.style.size and len(line.text) > 30 for line in lines)
    is_formula = letters < 0.45 * len(text) and len(text) < 100 * len(lines) and full < max(2, len(lines) / 2)
    is_worded = len(_LONG_WORD.findall(text)) > 2 and not _OPERATOR.search(text)
    return is_label or (is_formula and not is_tail and not is_worded)


def _labels_in_sentence(found: Sequence[Paragraph], part: Paragraph) -> int:
    """Count the scraps of a figure or table between an unfinished line and its continuation, `part`."""
    first = part.lines[0]
    if not first.text[0].islower():
        return 0
    for count, before in enumerate(found[:-12:-1]):
        last = before.lines[-1]
        if ends_sentence(last.text):
            break
        if len(last.text) > 25 and last.slack < last.style.size and last.style.size == first.style.size:
            return count if len(before.lines) > 1 else 0
        is_large = before.style.size > first.style.size + 0.5 and not (
            before.after_aside or before.before_aside
        )
        if len(before.lines) > 3 or is_large:
            break
    return 0


def _continues_cjk(last: PlacedLine, first: PlacedLine) -> bool:
    """Whether CJK text continues. It has no capitals, so the sign is a full line in the same style."""
    is_full = last.style == first.style and not _has_room(last, first)
    return is_full and is_cjk(first.text[0]) and not numbered_depth(first.text)


def _runs_on(before: Paragraph, after: Paragraph, was_interrupted: bool) -> bool:
    """Whether `after` continues `before`. `was_interrupted` means a column break or aside lay between."""
    last, first = before.lines[-1], after.lines[0]
    size = first.style.size
    if abs(last.style.size - size) > 0.06 * size or LIST_ITEM.match(first.text):
        return False
    if (first.text[0].islower() or _continues_cjk(last, first)) and not ends_sentence(last.text):
        return was_interrupted or not _has_room(last, first)
    if not was_interrupted or _has_room(last, first) or last.style.bold != first.style.bold:
        return False
    if not ends_sentence(last.text):
        return width(last.text) > 25 and not numbered_depth(first.text)
    # A sentence ended with the column. Only a line that is full to the edge suggests more to come.
    following = after.lines[1].indent if len(after.lines) > 1 else 0
    return last.slack < 0.3 * size and first.indent - following < 0.5 * size and first.slack < 3 * size
