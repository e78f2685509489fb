"""Writing other people's text to a terminal without letting it steer the terminal."""

import json
import re
from collections.abc import Iterable

import click
from rich.console import Console

from skimlight.document import Json, Notice

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROLS.sub("", text)


def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(answer: Json) -> None:
    click.echo(json.dumps(answer))


def print_notices(notices: Iterable[Notice]) -> None:
    for notice in notices:
        click.echo(printable(notice.message), err=True)
