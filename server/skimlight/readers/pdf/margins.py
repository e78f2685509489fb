"""Take running heads and page numbers off a PDF's pages."""

from collections import Counter
from collections.abc import Sequence

from skimlight.readers.pdf.columns import Row, rows_of
from skimlight.readers.pdf.words import Fragment
from skimlight.readers.running_heads import running_heads
from skimlight.readers.section_names import CAPTION

_MOST_ROWS = 3


def _text(row: Row) -> str:
    return " ".join(part.text for part in row)


def _size(row: Row) -> float:
    return max(part.style.size for part in row)


def _set_apart(rows: Sequence[Row], body_size: float) -> list[Row]:
    """Return the first few rows, if a gap separates them from the rest and none is heading-sized."""
    apart = 0
    for place, row in enumerate(rows[:_MOST_ROWS]):
        if _size(row) > 1.25 * body_size:
            break
        if place + 1 == len(rows) or abs(rows[place + 1][0].y - row[0].y) > 1.6 * body_size:
            apart = place + 1
    return list(rows[:apart])


def _without_stamps(pages: Sequence[list[Fragment]]) -> list[list[Fragment]]:
    """Drop text that recurs in the same place on most pages, such as a watermark."""

    def stamp(part: Fragment) -> tuple[str, int, int]:
        return part.text, round(part.left), round(part.y)

    counts = Counter(mark for page in pages for mark in set(map(stamp, page)))
    most = max(3, len(pages) // 2)
    return [[part for part in page if counts[stamp(part)] <= most] for page in pages]


def without_margins(pages: Sequence[list[Fragment]], body_size: float) -> list[list[Fragment]]:
    rows = list(map(rows_of, pages))
    edges = [_set_apart(page, body_size) + _set_apart(page[::-1], body_size) for page in rows]
    heads = running_heads([list(map(_text, page)) for page in edges])
    found = [[row for row in page if _text(row) in texts] for page, texts in zip(edges, heads, strict=True)]
    # A head that names the current section may never repeat, but it stands where the others do.
    taken = Counter(round(row[0].y) for page in found for row in page)
    all_rows = Counter(round(row[0].y) for page in rows for row in page)
    margin = {y for y, count in taken.items() if 2 * count >= all_rows[y]}
    # Or none repeats, and a line still stands apart at the same height on most pages.
    apart = Counter(y for page in edges for y in {round(row[0].y) for row in page if not row[0].style.bold})
    margin |= {y for y, count in apart.items() if count >= max(6, len(pages) / 2, 0.9 * all_rows[y])}
    kept = []
    for page, outer in zip(rows, edges, strict=True):
        # A head may sit so close to a figure or a heading that no gap shows.
        tight = page[:1] + page[-1:] if len(pages) > 3 else []
        unwanted = [row for row in outer + tight if round(row[0].y) in margin]
        is_small = len(page) > 1 and page[0] in outer and _size(page[0]) < 0.85 * body_size
        if is_small and not CAPTION.match(_text(page[0])):
            unwanted.append(page[0])
        kept.append([part for row in page if row not in unwanted for part in row])
    return _without_stamps(kept)
