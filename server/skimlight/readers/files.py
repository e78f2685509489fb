"""Read documents from files and streams, in any supported format."""

import json
import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

from skimlight.document import Document, limits
from skimlight.errors import SkimlightError, invalid
from skimlight.readers.characters import decode
from skimlight.readers.failures import empty, too_large
from skimlight.readers.formats import Progress, format_of, read_as
from skimlight.readers.isolation import read_in_isolation
from skimlight.readers.streams import chunks_of, numbered_lines, within

# Files up to these sizes are read in this process: they cannot do harm, and a worker is slow to start.
_SAFE_BYTES = {"text": 2**20, "html": 2**17, "markdown": 2**14, "json": limits.MAX_REQUEST_BYTES}
_ILLUSTRATED = ("pdf", "epub", "html")


class Reading(NamedTuple):
    outcome: Document | SkimlightError
    place: str = ""
    """Such as "line 3", in a file of several documents."""


def _ignore(_done: int, _total: int) -> None:
    pass


def open_file(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except FileNotFoundError:
        problem = "There is no such file. Check its name and folder."
    except OSError as error:
        problem = f"This file cannot be opened ({error.strerror}). Check its name, and that you may read it."
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir can raise the same error again.
            problem = "This is a folder. Name the files in it."
    raise SkimlightError("no-file", problem)


def read_documents(stream: IO[bytes], name: str, progress: Progress = _ignore) -> Iterator[Reading]:
    """Yield each document, or the error in its place. A bad line does not stop the lines after it."""
    try:
        chunks = chunks_of(stream)
        head = next(chunks, b"")
        kind = format_of(head, name.lower().removesuffix(".xz"))
        if kind == "jsonl":
            for number, line in numbered_lines(head, chunks):
                outcome = too_large("This line", limits.MAX_TEXT_BYTES) if line is None else _read_json(line)
                yield Reading(outcome, f"line {number}")
        elif kind == "list":
            data = b"".join(within(limits.MAX_TEXT_BYTES, chain([head], chunks)))
            for number, record in enumerate(_records(data), 1):
                yield Reading(_read_json(json.dumps(record)), f"item {number}")
        else:
            yield Reading(_read(kind, chain([head], chunks), progress))
    except SkimlightError as error:
        yield Reading(error)
    except OSError as error:
        yield Reading(SkimlightError("no-file", f"Reading this file failed ({error.strerror}). Try again."))


def read_document(stream: IO[bytes], name: str) -> Document:
    """Read a file that holds exactly one document, or raise."""
    first, *others = [*islice(read_documents(stream, name), 2)] or [Reading(empty())]
    for outcome, _ in (first, *others):
        if isinstance(outcome, SkimlightError):
            raise outcome
    if others or not isinstance(first.outcome, Document):
        raise SkimlightError(
            "many-documents",
            "This file holds several documents. Give one at a time, or use `skimlight terms`.",
        )
    return first.outcome


def _records(data: bytes) -> list[object]:
    advice = "Save the documents as .jsonl, one a line."
    if len(data) > _SAFE_BYTES["json"]:
        raise SkimlightError(
            "too-large", f"This JSON list is over {_SAFE_BYTES['json'] // 2**20} MB. {advice}"
        )
    try:
        return list(json.loads(decode(data)))
    except (ValueError, RecursionError) as error:
        raise invalid(f"This is not a valid JSON list ({error}). {advice}") from None


def _read_json(text: str) -> Document | SkimlightError:
    try:
        return _read("json", [text.encode(errors="surrogateescape")], _ignore)
    except SkimlightError as error:
        return error


def _read(kind: str, chunks: Iterable[bytes], progress: Progress) -> Document:
    """Read a small file in this process. Any other is piped to a worker process, and never held here."""
    rest = within(limits.MAX_FILE_BYTES if kind in _ILLUSTRATED else limits.MAX_TEXT_BYTES, chunks)
    start = b""
    for chunk in rest:
        start += chunk
        if len(start) > _SAFE_BYTES.get(kind, 0):
            return read_in_isolation(kind, chain([start], rest), progress)
    return read_as(kind, start, progress)
