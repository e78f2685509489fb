"""Take running heads and page numbers off a PDF's pages."""

from collections import Counter
from collections.abc import Sequence

from skimlight.readers.pdf.columns import Row, rows_of
from skimlight.readers.pdf.fragments import Fragment
from skimlight.readers.running_heads import running_heads

_MOST_ROWS = 3


def _text(row: Row) -> str:
    return " ".join(part.text for part in row)


def _size(row: Row) -> float:
    return max(part.style.size for part in row)


def _set_apart(rows: Sequence[Row], body_size: float) -> list[Row]:
    """The first few rows, if a gap parts them from the rest and none is as large as a heading."""
    apart = 0
    for place, row in enumerate(rows[:_MOST_ROWS]):
        if _size(row) > 1.25 * body_size:
            break
        if place + 1 == len(rows) or abs(rows[place + 1][0].y - row[0].y) > 1.6 * body_size:
            apart = place + 1
    return list(rows[:apart])


def without_margins(pages: Sequence[list[Fragment]], body_size: float) -> list[list[Fragment]]:
    rows = list(map(rows_of, pages))
    edges = [_set_apart(page, body_size) + _set_apart(page[::-1], body_size) for page in rows]
    heads = running_heads([list(map(_text, page)) for page in edges])
    found = [[row for row in page if _text(row) in texts] for page, texts in zip(edges, heads, strict=True)]
    # A head that names the current section may never repeat, but it stands where the others do.
    taken = Counter(round(row[0].y) for page in found for row in page)
    all_rows = Counter(round(row[0].y) for page in rows for row in page)
    margin = {y for y, count in taken.items() if 2 * count >= all_rows[y]}
    kept = []
    for page, outer in zip(rows, edges, strict=True):
        unwanted = [
            row
            for row in outer
            if round(row[0].y) in margin
            or (row is page[0] and len(page) > 1 and _size(row) < 0.85 * body_size)
        ]
        kept.append([part for row in page if row not in unwanted for part in row])
    return kept
