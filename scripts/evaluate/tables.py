"""Print results as Markdown tables, and write them into docs/results.md a row at a time.

Each table there stands under a marker such as `<!-- table: highlights -->`.
"""

import sys
import tempfile
from collections.abc import Callable, Sequence
from itertools import takewhile
from numbers import Integral, Real
from pathlib import Path
from typing import ClassVar

from filelock import FileLock

RESULTS = Path(__file__).resolve().parents[2] / "docs" / "results.md"
_LOCK = Path(tempfile.gettempdir()) / "skimlight-results.lock"

Parts = dict[str, Callable[[], None]]


def _text(cell: object) -> str:
    return (
        f"{cell:,}" if isinstance(cell, Integral) else f"{cell:.1f}" if isinstance(cell, Real) else str(cell)
    )


def _line(cells: Sequence[object]) -> str:
    return "| " + " | ".join(map(_text, cells)) + " |"


def print_header(*cells: str) -> None:
    print(f"\n{_line(cells)}\n|{'---|' * len(cells)}")


def print_row(*cells: object) -> None:
    print(_line(cells), flush=True)


class Table:
    saving: ClassVar[bool] = True
    """Turned off for runs that the docs do not report, such as those on a dev split."""
    _last_printed: ClassVar[str] = ""

    def __init__(self, name: str, *header: str) -> None:
        self.name, self.header = name, header

    def row(self, label: str, *cells: object, start: str = "") -> None:
        """Fill a row's cells from the column `start`, or from the first. Its other cells stay."""
        first = self.header.index(start) if start else 1
        given = {0: label, **dict(enumerate(cells, first))}
        if Table._last_printed != self.name:
            Table._last_printed = self.name
            print_header(*self.header)
        print_row(*(given.get(column, "") for column in range(len(self.header))))
        if Table.saving:
            with FileLock(_LOCK):
                self._save(label, given)

    def _save(self, label: str, given: dict[int, object]) -> None:
        lines = RESULTS.read_text("utf-8").split("\n")
        top = lines.index(f"<!-- table: {self.name} -->") + 1
        body = list(takewhile(lambda line: line.startswith("|"), lines[top:]))[2:]
        rows = {cells[0]: cells for cells in ([c.strip() for c in line.split("|")[1:-1]] for line in body)}
        merged = dict(enumerate(rows.get(label, []))) | given
        rows[label] = [_text(merged.get(column, "")) for column in range(len(self.header))]
        rule = "|" + "---|" * len(self.header)
        lines[top : top + 2 + len(body)] = [_line(self.header), rule, *map(_line, rows.values())]
        # Replaced in one step, so that a run stopped here leaves the page whole.
        draft = RESULTS.with_suffix(".draft")
        draft.write_text("\n".join(lines), "utf-8")
        draft.replace(RESULTS)


def run_parts(usage: str, usual: Parts, others: Parts, names: Sequence[str] | None = None) -> None:
    """Run the parts of a script that the command line names, or the usual ones if it names none."""
    parts, names = usual | others, sys.argv[1:] if names is None else names
    if not parts.keys() >= set(names):
        sys.exit(usage)
    for name in names or usual:
        parts[name]()
