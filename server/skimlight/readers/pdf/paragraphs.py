"""Follow a PDF's paragraphs across columns, pages and figures, and mark where formulas interrupt them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from skimlight.document.holes import HOLE
from skimlight.readers.blocks import LIST_ITEM, ends_sentence, is_cjk, width
from skimlight.readers.pdf.asides import asides, is_code, without_footnotes
from skimlight.readers.pdf.columns import columns_of
from skimlight.readers.pdf.lines import Paragraph, PlacedLine, has_room, lines_of, split_column, usual_leading
from skimlight.readers.pdf.maths import has_maths
from skimlight.readers.pdf.words import Fragment, Style
from skimlight.readers.section_names import CAPTION, numbered_depth

_EQUATION_NUMBER = re.compile(r" ?\([\d.]+[a-z]?\)$")


def paragraphs_of(pages: Sequence[list[Fragment]], body: Style) -> list[Paragraph]:
    """Return the paragraphs in reading order, without footnotes and asides."""
    found: list[Paragraph] = []
    after_aside = False
    for parts in _columns(pages, body):
        was_interrupted = True
        for is_aside, pairs in groupby(zip(parts, asides(parts, body), strict=True), lambda pair: pair[1]):
            run = [part for part, _ in pairs]
            if is_aside:
                hole = _hole_for(run, body)
                if found and hole:
                    found[-1].hole = hole
                was_interrupted = True
                after_aside = after_aside or not (hole or all(is_code(part, body) for part in run))
                continue
            for part in run:
                if found and after_aside:
                    found[-1].before_aside = part.after_aside = True
                _add(found, part, was_interrupted)
                was_interrupted = after_aside = False
    return found


def _columns(pages: Sequence[list[Fragment]], body: Style) -> Iterator[list[Paragraph]]:
    """Yield the paragraphs of each column, without its footnotes."""
    columns = [lines_of(rows, number) for number, page in enumerate(pages, 1) for rows in columns_of(page)]
    leading = usual_leading(columns, body)
    bottoms = [max((fragment.y for fragment in page), default=0) for page in pages]
    for column in columns:
        parts = list(split_column(column, leading))
        is_at_foot = column[-1].y > bottoms[column[-1].page - 1] - 8 * body.size
        yield without_footnotes(parts, body) if is_at_foot else parts


def _hole_for(run: Sequence[Paragraph], body: Style) -> str:
    """Return the mark for a run of asides that is a displayed formula, or "" for a figure, table or code."""
    formulas = [part.text for part in run if has_maths(part.text) and not is_code(part, body)]
    if not formulas or any(CAPTION.match(part.text) for part in run):
        return ""
    end = _EQUATION_NUMBER.sub("", max(formulas, key=len))[-1:]
    return HOLE + end * (end in ".,;")


def _add(found: list[Paragraph], part: Paragraph, was_interrupted: bool) -> None:
    """Add a paragraph, or continue the last one with it. Nothing is continued over a hole."""
    if labels := _labels_in_sentence(found, part):
        del found[-labels:]
        was_interrupted = True
    if found and not found[-1].hole and _lacks_something(found[-1], part):
        found[-1].hole = HOLE
    if found and not found[-1].hole and _runs_on(found[-1], part, was_interrupted):
        found[-1].lines += part.lines
        found[-1].before_aside = False
    else:
        found.append(part)


def _lacks_something(before: Paragraph, after: Paragraph) -> bool:
    """Whether a sentence stops in mid-line and goes on further down, as around a picture of a formula."""
    last, first = before.lines[-1], after.lines[0]
    is_open = first.text[0].islower() and not ends_sentence(last.text) and not LIST_ITEM.match(first.text)
    is_apart = first.page != last.page or not 0 < first.y - last.y < 2.8 * first.style.size
    is_short = last.slack > 4 * last.style.size and has_room(last, first) and not last.text.endswith("-")
    is_prose = last.style.size == first.style.size and any(line.has_prose for line in before.lines)
    return is_open and is_apart and is_short and is_prose


def _labels_in_sentence(found: Sequence[Paragraph], part: Paragraph) -> int:
    """Count the scraps of a figure or table between an unfinished line and its continuation, `part`."""
    first = part.lines[0]
    if not first.text[0].islower():
        return 0
    for count, before in enumerate(found[:-12:-1]):
        last = before.lines[-1]
        if ends_sentence(last.text) or before.hole:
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
    is_full = last.style == first.style and not has_room(last, first)
    return is_full and is_cjk(first.text[0]) and not numbered_depth(first.text)


def _runs_on(before: Paragraph, after: Paragraph, was_interrupted: bool) -> bool:
    """Whether `after` continues `before`. `was_interrupted` means a column break or aside lay between."""
    last, first = before.lines[-1], after.lines[0]
    size = first.style.size
    if abs(last.style.size - size) > 0.06 * size or LIST_ITEM.match(first.text):
        return False
    if (first.text[0].islower() or _continues_cjk(last, first)) and not ends_sentence(last.text):
        return was_interrupted or not has_room(last, first)
    if not was_interrupted or has_room(last, first) or last.style.bold != first.style.bold:
        return False
    if not ends_sentence(last.text):
        return width(last.text) > 25 and not numbered_depth(first.text)
    # A sentence ended with the column. Only a line that is full to the edge suggests more to come.
    following = after.lines[1].indent if len(after.lines) > 1 else 0
    return last.slack < 0.3 * size and first.indent - following < 0.5 * size and first.slack < 3 * size
