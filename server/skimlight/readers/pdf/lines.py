"""Turn a column's rows into lines, and split its lines into paragraphs."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from skimlight.document.holes import HOLE
from skimlight.readers.blocks import BULLET, LIST_ITEM, ends_sentence, first_word_width, joined
from skimlight.readers.pdf.columns import Row
from skimlight.readers.pdf.fragments import merged
from skimlight.readers.pdf.maths import is_formula, prose_words
from skimlight.readers.pdf.words import Fragment, Style
from skimlight.readers.section_names import STANDARD_HEADING, numbered_depth

_NOTE = re.compile(r"[*∗†‡§¶¹²³⁴-⁹]|\d{1,3}\.? ?[^\W\d]")
_WORD = re.compile(r"[^\W\d_\U0001d400-\U0001d7ff]{2,}")
# In characters of the drawing order: about two lines.
_NEARBY = 200
_REACH = 12
_MOST_NEIGHBOURS = 12


class PlacedLine(NamedTuple):
    text: str
    page: int
    style: Style
    is_uniform: bool
    y: float
    indent: float
    slack: float
    """The room left at the end of the line."""
    is_apart: bool
    """Whether it is a table's row or a displayed formula, and so no part of the text around it."""
    has_prose: bool
    """Whether it has several words together, unlike most rows of a table."""
    is_marked: bool


@dataclass(slots=True)
class Paragraph:
    lines: list[PlacedLine]
    after_aside: bool = False
    before_aside: bool = False
    """Whether a caption, a table or a figure's labels stood next to it."""
    hole: str = ""
    """The mark for a displayed formula that comes next, with any punctuation that ends the formula."""

    @property
    def text(self) -> str:
        return joined(line.text for line in self.lines)

    @property
    def style(self) -> Style:
        return self.lines[len(self.lines) // 2].style


def lines_of(rows: Sequence[Row], page: int) -> list[PlacedLine]:
    rows = _untangled(rows)
    lines = list(map(merged, rows))
    lefts, rights = sorted(line.left for line in lines), sorted(line.right for line in lines)
    left, right = _margin(lefts), _margin(rights[::-1])
    placed = [
        PlacedLine(
            _closed_up(line.text),
            page,
            line.style,
            line.is_uniform,
            line.y,
            line.left - left,
            right - line.right,
            _is_tabular(row, right) or (line.left - left > 2 * line.style.size and is_formula(line.text)),
            any(prose_words(cell.text) >= 5 for cell in row),
            line.is_marked or _NOTE.match(line.text) is not None,
        )
        for line, row in zip(lines, rows, strict=True)
    ]
    # A loosely justified line looks like a table's row, but a sentence runs into it or out of it.
    for place, line in enumerate(placed):
        if line.is_apart and prose_words(line.text):
            is_led_to = place and _flows(placed[place - 1], line)
            leads_on = any(
                _flows(line, below) and below.text[0].islower() for below in placed[place + 1 : place + 2]
            )
            placed[place] = line._replace(is_apart=not (is_led_to or leads_on))
    return placed


def _flows(above: PlacedLine, below: PlacedLine) -> bool:
    """Whether text wraps from one line to the next. Two rows of a table never do."""
    size = below.style.size
    is_set_alike = (
        abs(above.style.size - size) < 0.06 * size and abs(above.indent - below.indent) < 2.5 * size
    )
    has_text = any(not line.is_apart and prose_words(line.text) > 1 for line in (above, below))
    return is_set_alike and has_text and below.y - above.y < 1.6 * size and not has_room(above, below)


def _untangled(rows: Sequence[Row]) -> list[Row]:
    """Clear the prose of what only stands level with it or between its lines.

    A figure's labels, which the file draws at another time, are dropped. The upper or lower part of an inline
    formula leaves a hole in its line.
    """
    prose = sorted(
        (part.y, at, part) for at, row in enumerate(rows) for part in row if prose_words(part.text) > 1
    )
    heights = [y for y, _, _ in prose]
    kept: list[Row] = [[] for _ in rows]
    for place, row in enumerate(rows):
        for part in row:
            near = prose[bisect_left(heights, part.y - _REACH) : bisect_right(heights, part.y + _REACH)]
            hosts = [(at, other) for _, at, other in near[:_MOST_NEIGHBOURS] if _is_in_line(part, other)]
            home, host = min(
                hosts,
                key=lambda pair: (-round(pair[1].style.size), abs(pair[1].order - part.order)),
                default=(place, part),
            )
            if _is_foreign(part, host):
                continue
            is_overprinted = host.left < part.left and part.right < host.right and not prose_words(part.text)
            if is_overprinted or (home != place and _is_stacked(row, rows[home])):
                # A hole must not come between the halves of a hyphenated word.
                left = min(part.left, host.left - 1) if host.text.endswith("-") else part.left
                kept[home].append(host._replace(text=HOLE, left=left, right=part.right))
            else:
                kept[place].append(part)
    return [sorted(row, key=lambda part: part.left) for row in kept if row]


def _is_in_line(part: Fragment, prose: Fragment) -> bool:
    """Whether `part` lies in the line of `prose`, and is smaller or has fewer than two words."""
    is_minor = part.style.size < 0.9 * prose.style.size or prose_words(part.text) < 2
    return is_minor and abs(part.y - prose.y) < 0.9 * prose.style.size


def _is_foreign(part: Fragment, prose: Fragment) -> bool:
    """Whether `part` was drawn at another time than `prose`, and is smaller or stands well apart."""
    if -_NEARBY < part.order - prose.order < len(prose.text) + _NEARBY:
        return False
    is_far = max(part.left - prose.right, prose.left - part.right) > 2 * prose.style.size
    return part.style.size < 0.9 * prose.style.size or (is_far and len(prose.text) > 30)


def _is_stacked(row: Row, line: Row) -> bool:
    is_within = line[0].left <= row[0].left and row[-1].right <= max(part.right for part in line) + 2
    return is_within and not any(prose_words(part.text) for part in row)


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


def usual_leading(columns: Sequence[list[PlacedLine]], body: Style) -> float:
    """Return the body text's line spacing, as a multiple of its font size."""
    steps = Counter(
        round((below.y - above.y) / body.size, 1)
        for column in columns
        for above, below in pairwise(column)
        if above.style == below.style == body and not ends_sentence(above.text)
    )
    return max(steps.most_common(1)[0][0], 1.1) if steps else 1.2


def split_column(column: Sequence[PlacedLine], leading: float) -> Iterator[Paragraph]:
    lines = [column[0]]
    for line in column[1:]:
        if _starts_paragraph(lines, line, leading):
            yield Paragraph(lines)
            lines = []
        lines.append(line)
    yield Paragraph(lines)


def has_room(before: PlacedLine, line: PlacedLine) -> bool:
    """Whether a line's first word would have fitted on the line before."""
    return before.slack > (first_word_width(line.text) + 2) * 0.55 * line.style.size


def _changes_size(before: PlacedLine, line: PlacedLine) -> bool:
    """Whether the font size changes between lines, other than through a run-in heading."""
    size = line.style.size
    is_mixed = before.style.size < size or not (before.is_uniform and line.is_uniform)
    is_mixed = is_mixed and abs(before.style.size - size) < 0.25 * size
    is_open = not ends_sentence(before.text) and not has_room(before, line)
    runs_on = (line.text[0].islower() and before.slack < size) or (is_mixed and is_open)
    return abs(before.style.size - size) > 0.06 * size and not runs_on


def _starts_paragraph(lines: Sequence[PlacedLine], line: PlacedLine, leading: float) -> bool:
    before, size = lines[-1], line.style.size
    if _changes_size(before, line):
        return True
    if line.y - before.y > (leading + 0.28) * size or before.is_apart or line.is_apart:
        return True
    if (BULLET.match(line.text) and line.text[0] not in "-+*") or (
        STANDARD_HEADING.fullmatch(before.text) and len(lines) == 1
    ):
        return True
    is_closed, is_short = ends_sentence(before.text), has_room(before, line)
    ends_heading = before.is_uniform and is_short
    starts_heading = line.is_uniform and line.style.bold and is_closed
    if before.style[1:] != line.style[1:] and (ends_heading or starts_heading) and not line.text[0].islower():
        return True
    if LIST_ITEM.match(line.text) or numbered_depth(line.text):
        return is_closed or is_short
    if (before.style == line.style and line.style.bold) or abs(
        before.indent - before.slack
    ) < 2 < before.indent:
        return is_closed and is_short  # A heading or a centred line may break anywhere.
    is_indented = line.indent - before.indent > 0.6 * size and not LIST_ITEM.match(before.text)
    return (is_closed and (is_indented or is_short) and not line.text[0].islower()) or (
        is_short and before.slack > 12 * size and size < before.style.size + 1 and not line.text[0].islower()
    )
