"""Find columns and reading order from text positions. A PDF's drawing order is unreliable."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from skimlight.readers.pdf.words import Fragment
from skimlight.readers.section_names import ABSTRACT

Row = list[Fragment]

_PROSE_CHARACTERS = 22
_MOST_CUTS = 3
_TALLEST_HEAD = 4
_TALLEST_BYLINE = 16
_WIDEST_HANG = 40


def rows_of(fragments: Iterable[Fragment]) -> list[Row]:
    """Group fragments by baseline, top to bottom and left to right."""
    rows: list[Row] = []
    anchor = None
    for fragment in sorted(fragments, key=lambda fragment: fragment.y):
        if anchor is None or fragment.y - anchor.y > 0.5 * min(anchor.style.size, fragment.style.size) + 1:
            rows.append([])
            anchor = fragment
        elif len(fragment.text) > len(anchor.text):
            anchor = fragment
        rows[-1].append(fragment)
    return [sorted(row, key=lambda fragment: fragment.left) for row in rows]


def columns_of(fragments: Sequence[Fragment], cuts: int = _MOST_CUTS) -> Iterator[list[Row]]:
    """Yield runs of rows in reading order, by recursive cuts. Full-width text is a run of its own."""
    edge = (_column_edge(fragments) or _edge_of_abstract(fragments)) if cuts else None
    if edge is None:
        if fragments:
            yield rows_of(fragments)
        return
    plain: list[Row] = []
    by_span = groupby(rows_of(fragments), lambda row: any(_crosses(part, edge) for part in row))
    groups = [(spans, list(rows)) for spans, rows in by_span]
    for count, (spans, rows) in enumerate(groups, 1):
        start = len(rows) if spans else _first_row_in_columns(rows, edge)
        end = len(rows) - (_rows_below_columns(rows[start:], edge) if count < len(groups) else 0)
        plain += rows[:start]
        if band := [part for row in rows[start:end] for part in row]:
            yield from columns_of([part for row in plain for part in row], cuts - 1)
            for is_right in (False, True):
                yield from columns_of(
                    [part for part in band if (part.left >= edge - 3) == is_right], cuts - 1
                )
            plain = rows[end:]
    yield from columns_of([part for row in plain for part in row], cuts - 1)


def _rows_below_columns(rows: Sequence[Row], edge: float) -> int:
    """Count the last rows that belong to the full-width text below: a heading or a table's header."""
    for count in range(min(len(rows) - 1, _TALLEST_HEAD), 0, -1):
        is_heading = count == 1 and rows[-1][-1].left < edge - 3
        has_prose = any(_is_prose(part) and not part.text.isupper() for row in rows[-count:] for part in row)
        above, below = rows[-count - 1], rows[-count]
        if (is_heading and _is_gap(above, below)) or (not has_prose and _is_gap(above, below, 1.8)):
            return count
    return 0


def _is_gap(above: Row, below: Row, lines: float = 2.5) -> bool:
    return below[0].y - above[0].y > lines * min(above[0].style.size, below[0].style.size)


def _crosses(fragment: Fragment, edge: float) -> bool:
    """Whether a fragment spans a column's edge. A slight overflow does not count."""
    overflow = min(1.5 * fragment.style.size, 0.1 * (fragment.right - fragment.left))
    return fragment.left < edge - 3 and fragment.right > edge + overflow - 5 * (len(fragment.text) < 15)


def _is_prose(fragment: Fragment) -> bool:
    return len(fragment.text) >= _PROSE_CHARACTERS


def _column_edge(fragments: Sequence[Fragment]) -> float | None:
    """Find a column's left edge: an x where several prose lines start, with other prose to their left."""
    prose = sorted(filter(_is_prose, fragments), key=lambda fragment: fragment.y)
    edges = []
    for edge, _ in Counter(round(fragment.left) for fragment in prose).most_common(8):
        beside = [fragment.y for fragment in prose if fragment.right < edge]
        aligned = [
            fragment
            for fragment in prose
            if abs(fragment.left - edge) < 2 and _is_near(beside, fragment.y, fragment.style.size)
        ]
        if len(aligned) >= 3 or (aligned and not any(_crosses(fragment, edge) for fragment in prose)):
            edges.append((len(aligned), edge))
    if not edges:
        return _edge_of_lone_text(prose, fragments)
    # Indented lines can outnumber the rest, as in a list of references.
    best = max(edges)[1]
    edge_of_prose = min(fragment.left for fragment in prose if best - 26 < fragment.left < best + 2)
    return _with_hanging_marks(edge_of_prose, prose, fragments)


def _with_hanging_marks(edge: float, prose: Sequence[Fragment], fragments: Sequence[Fragment]) -> float:
    """Move a column's edge left to take in list numbers that hang in the gutter."""
    ends = sorted(part.right for part in prose if part.right < edge)
    gutter = max(ends[len(ends) * 9 // 10] + 2, edge - _WIDEST_HANG) if ends else edge
    return min(
        [edge, *(part.left for part in fragments if gutter < part.left < edge and _hangs(part, prose))]
    )


def _hangs(mark: Fragment, prose: Sequence[Fragment]) -> bool:
    return any(abs(part.y - mark.y) < 2 and 0 < part.left - mark.right < _WIDEST_HANG for part in prose)


def _edge_of_lone_text(prose: Sequence[Fragment], fragments: Sequence[Fragment]) -> float | None:
    """Find the edge between two columns whose prose is never side by side, because of figures."""
    if len(prose) < 6:
        return None
    middle = (min(part.left for part in prose) + max(part.right for part in prose)) / 2
    right = [part.left for part in prose if part.left > middle]
    spanning = sum(part.left < middle < part.right for part in fragments)
    return min(right) if 3 <= len(right) <= len(prose) - 3 and spanning < len(prose) / 4 else None


def _is_abstract_label(fragment: Fragment) -> bool:
    return ABSTRACT.fullmatch(fragment.text.replace(" ", "")) is not None


def _edge_of_abstract(fragments: Sequence[Fragment]) -> float | None:
    """Find the left edge of an abstract that is set beside a narrow column of dates and keywords."""
    label = next(filter(_is_abstract_label, fragments), None)
    if label and any(abs(part.y - label.y) < 2 and part.right < label.left for part in fragments):
        return label.left
    return None


def _is_near(ordered: Sequence[float], y: float, distance: float) -> bool:
    place = bisect_left(ordered, y - distance)
    return place < len(ordered) and ordered[place] <= y + distance


def _first_row_in_columns(rows: Sequence[Row], edge: float) -> int:
    """Return the index at which the columns start, below rows such as the authors' names."""
    for place, (above, row) in enumerate(pairwise(rows[:_TALLEST_BYLINE]), 1):
        if any(map(_is_abstract_label, row)) and _is_gap(above, row, 1.8):
            return place
    starts = [
        place
        for place, row in enumerate(rows)
        if any(
            (_is_prose(part) or _is_abstract_label(part)) and -3 < part.left - edge < _WIDEST_HANG
            for part in row
        )
    ]
    # The left column may start first, beside a figure.
    full = [
        place
        for place, row in enumerate(rows)
        if any(
            len(part.text) > 2 * _PROSE_CHARACTERS and 0 < edge - part.right < _WIDEST_HANG for part in row
        )
    ]
    starts = sorted({*starts, *full}) if len(full) > 2 else starts
    if not starts:
        return len(rows)
    # A lone line with a gap under it, such as a masthead's date, starts no column.
    first = starts[0]
    if (
        len(starts) > 3
        and _is_gap(rows[first], rows[first + 1])
        and not any(map(_is_abstract_label, rows[first]))
    ):
        first = starts[1]
    gaps = (
        place for place, (above, below) in enumerate(pairwise(rows[: first + 1]), 1) if _is_gap(above, below)
    )
    return max(gaps, default=0)
