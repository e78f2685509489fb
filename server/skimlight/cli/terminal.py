"""Terminal output. Control characters are stripped, so that a document cannot send escape codes."""

import json
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click
from rich.cells import cell_len, set_cell_size

from skimlight.document import Json, Notice
from skimlight.install.layout import with_own_command

if TYPE_CHECKING:
    from rich.console import Console

LOG_EVERY_SECONDS = 5
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROLS.sub("", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(answer: Json) -> None:
    click.echo(json.dumps(answer))


def print_notices(notices: Iterable[Notice]) -> None:
    for notice in notices:
        click.echo(with_own_command(printable(notice.message)), err=True)


class StatusLine:
    """Progress on standard error: one line that is rewritten, or in a log a new line now and then."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._width = 0
        self._logged = time.monotonic()

    def show(self, text: str) -> None:
        text = one_line(text)
        if self._is_terminal:
            self.clear()
            self._width = min(cell_len(text), console(stderr=True).width - 1)
            click.echo(set_cell_size(text, self._width), nl=False, err=True)
        elif time.monotonic() - self._logged >= LOG_EVERY_SECONDS:
            self._logged = time.monotonic()
            click.echo(text, err=True)

    @contextmanager
    def showing(self, text: str) -> Iterator[None]:
        self.show(text)
        try:
            yield
        finally:
            self.clear()

    def clear(self) -> None:
        if self._width:
            click.echo(f"\r{' ' * self._width}\r", nl=False, err=True)
            self._width = 0


def article_count(count: int) -> str:
    return f"{count:,} article{'' if count == 1 else 's'}"
