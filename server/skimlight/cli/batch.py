"""Run a job on every document of every file. A bad one is reported, and the rest go on."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

import click

from skimlight.cli.terminal import StatusLine, printable
from skimlight.document import Document
from skimlight.errors import SkimlightError


def for_each_document(files: Sequence[str], job: Callable[[str, Document], None]) -> None:
    """Run `job` on each document, and exit with 1 at the end if any failed. `-` is standard input."""
    done = failed = 0
    status = StatusLine()
    for name, outcome in _outcomes(files, status):
        status.clear()
        try:
            if isinstance(outcome, SkimlightError):
                raise outcome
            job(name, outcome)
            done += 1
        except SkimlightError as error:
            failed += 1
            click.echo(printable(f"Error: {name}: {error.message}"), err=True)
        status.show(f"{done + failed:,} done")
    status.clear()
    if failed:
        if done + failed > 1:
            click.echo(f"{failed:,} of {done + failed:,} failed.", err=True)
        raise click.exceptions.Exit(1)


def _outcomes(files: Sequence[str], status: StatusLine) -> Iterator[tuple[str, Document | SkimlightError]]:
    from skimlight.readers.files import open_file, read_documents

    for file in files:
        name = "standard input" if file == "-" else " ".join(click.format_filename(file).splitlines())

        def show_pages(done: int, total: int, name: str = name) -> None:
            status.show(f"Reading page {done:,} of {total:,}: {name}")

        status.show(f"Reading {name}")
        try:
            source = nullcontext(sys.stdin.buffer) if file == "-" else open_file(Path(file))
        except SkimlightError as error:
            yield name, error
            continue
        with source as stream:
            for outcome, place in read_documents(stream, file, show_pages):
                yield f"{name}, {place}" if place else name, outcome
