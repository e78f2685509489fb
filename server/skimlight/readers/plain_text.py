"""Read plain text, wrapped or not, with or without blank lines, and with form feeds between pages."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from skimlight.document import Document, limits
from skimlight.readers.aozora import without_aozora_marks
from skimlight.readers.assembly import assemble
from skimlight.readers.blocks import (
    LIST_ITEM,
    PARAGRAPH_GAP,
    Block,
    Line,
    ends_sentence,
    first_word_width,
    width,
)
from skimlight.readers.characters import decode_plain
from skimlight.readers.failures import within_paragraph_limit
from skimlight.readers.running_heads import running_heads
from skimlight.readers.section_names import han_heading_depth
from skimlight.readers.text_headings import could_be_heading, is_underline, with_headings

_GUTENBERG = re.compile(r"^\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG.*", re.MULTILINE)
_GUTENBERG_TITLE = re.compile(r"^Title: (.+)", re.MULTILINE)
_PICTURE = re.compile(r"\[Illustration[^\[\]]{0,1000}\]")
_ITALICS = re.compile(r"(?<!\w)_(?=[^\W_])([^_]{1,300})(?<=\S)_(?!\w)")
_WIDEST_WRAP = 135
_BLANK = Line("")


def read_plain_text(data: bytes) -> Document:
    title, text = _without_licence(decode_plain(data).replace("\u2029", "\n\n").replace("\u2028", "\n"))
    within_paragraph_limit(PARAGRAPH_GAP.finditer(text))
    lines = _lines(_ITALICS.sub(r"\1", _PICTURE.sub("", without_aozora_marks(text))))
    lengths = sorted(width(line.text) for line in lines if line.text)
    wrap = lengths[len(lengths) * 9 // 10] if lengths else 0
    runs = [list(run) for has_text, run in groupby(lines, lambda line: bool(line.text)) if has_text]
    # Where blank lines separate paragraphs, a short line does not end one.
    is_spaced = len(runs) > 1 and len(lengths) < 25 * len(runs)
    blocks = within_paragraph_limit(block for run in runs for block in _paragraphs(run, wrap, is_spaced))
    found_title, blocks = with_headings(blocks)
    return assemble(blocks, title or found_title)


def _without_licence(text: str) -> tuple[str, str]:
    """Return a Project Gutenberg book's title, and its text without the notices around it."""
    marks = {mark[1]: mark for mark in _GUTENBERG.finditer(text)}
    if "START" not in marks:
        return "", text
    title = _GUTENBERG_TITLE.search(text, 0, marks["START"].start())
    return title[1] if title else "", text[
        marks["START"].end() : marks["END"].start() if "END" in marks else None
    ]


def _lines(text: str) -> list[Line]:
    """Split text into lines with page numbers, dropping the running heads around form feeds."""
    limits.require_at_most(text.count("\f"), limits.MAX_PAGES, "pages")
    pages = [[line.rstrip() for line in page.split("\n")] for page in text.rstrip().split("\f")]
    if len(pages) == 1:
        return list(map(Line, pages[0]))
    pages = list(map(_trimmed, pages))
    heads = running_heads([[" ".join(line.split()) for line in _edges(page)] for page in pages])
    lines: list[Line] = []
    for number, (page, unwanted) in enumerate(zip(pages, heads, strict=True), 1):
        edges = {line for line in _edges(page) if " ".join(line.split()) in unwanted}
        if body := _trimmed(_without(page, edges)):
            if lines and not _runs_on(lines[-1].text, body[0]):
                lines.append(_BLANK)
            lines += (Line(line, number) for line in body)
    return lines


def _trimmed(page: list[str]) -> list[str]:
    filled = [place for place, line in enumerate(page) if line]
    return page[filled[0] : filled[-1] + 1] if filled else []


def _edges(page: list[str]) -> list[str]:
    """Return possible running heads: the outermost lines, and the next ones if they stand apart."""
    filled = [line for line in page if line]
    if len(filled) < 2:
        return []
    inner = [filled[place] for place in (1, -2) if not page[place] and len(filled) > 4]
    return [
        line
        for line in (filled[0], filled[-1], *inner)
        if len(line) < _WIDEST_WRAP and not _opens_chapter(line)
    ]


def _opens_chapter(line: str) -> bool:
    return re.fullmatch(r"\s*(?:chapter|part) \w+\.?", line, re.IGNORECASE) is not None


def _without(page: list[str], edges: set[str]) -> list[str]:
    return [line for place, line in enumerate(page) if line not in edges or 4 < place < len(page) - 5]


def _runs_on(before: str, after: str) -> bool:
    """Whether a paragraph continues across a page break."""
    return after.lstrip()[0].islower() or not (ends_sentence(before) or could_be_heading(before))


def _paragraphs(run: Sequence[Line], wrap: int, is_spaced: bool) -> Iterator[Block]:
    lines = [run[0]]
    for before, line in pairwise(run):
        if _starts_paragraph(before.text, line.text, wrap, is_spaced, len(lines) == 1):
            yield Block(tuple(lines))
            lines = []
        lines.append(line)
    yield Block(tuple(lines))


def _starts_paragraph(before: str, line: str, wrap: int, is_spaced: bool, is_second: bool) -> bool:
    """Whether `line` starts a paragraph. `wrap` is the usual line width, `is_spaced` says that blank
    lines separate paragraphs, and `is_second` that `before` opened the current one.
    """
    text = line.lstrip()
    if is_underline(text) or is_underline(before):
        return not is_underline(text) and not is_second
    if han_heading_depth(text) is not None or han_heading_depth(before) is not None:
        return True
    if line.startswith("\u3000") and ends_sentence(before):
        return True
    is_short = width(before) + first_word_width(text) < 0.75 * min(wrap, _WIDEST_WRAP)
    if LIST_ITEM.match(line) and (is_short or ends_sentence(before) or LIST_ITEM.match(before)):
        return True
    if text[0].islower() or (before.endswith("-") and text[0] == "-"):
        return False
    if not ends_sentence(before):
        return is_short and (
            not is_spaced or (is_second and could_be_heading(before) and width(text) > 0.75 * wrap)
        )
    if width(before) > _WIDEST_WRAP:
        return True
    is_indented = len(line) - len(text) > len(before) - len(before.lstrip()) and not is_second
    return is_indented or (is_short and not is_spaced)
