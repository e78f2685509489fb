"""One file that holds a whole notebook: gzipped JSON lines, with a header and then its changes."""

import gzip
import io
import time
import zlib
from collections.abc import Iterator
from typing import Any

import msgspec

from skimlight.document import Json
from skimlight.errors import SkimlightError
from skimlight.notebook import store
from skimlight.notebook.changes import Change, Keep
from skimlight.notebook.editing import bring_back
from skimlight.notebook.fields import NO_OWNER, dated_fields
from skimlight.notebook.store import Database

FORMAT_VERSION = 1
_FORMAT = "skimlight-notebook"
_LONGEST_LINE = 64 * 2**20


def export() -> bytes:
    def job(db: Database) -> bytes:
        buffer = io.BytesIO()
        with gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=3) as file:
            file.write(msgspec.json.encode({"format": _FORMAT, "version": FORMAT_VERSION}) + b"\n")
            for change in _changes(db):
                file.write(msgspec.json.encode({"id": "export"} | change) + b"\n")
        return buffer.getvalue()

    return store.read(job)


def restore(data: bytes) -> int:
    """Merge an export into the notebook, whole or not at all. Returns the number of pages in it."""

    def job(db: Database) -> int:
        pages, now = set(), time.time_ns() // 10**6
        for change in _changes_in(data):
            # A time from a clock that ran ahead would beat every edit, and refuse every deletion.
            bring_back(db, msgspec.structs.replace(change, at=min(change.at, now)))
            if isinstance(change, Keep):
                pages.add(change.page)
        return len(pages)

    return store.write(job)


def _changes(db: Database) -> Iterator[Json]:
    for key, language, term, at in dated_fields(db, "know", NO_OWNER):
        yield {"op": "know", "at": at, "key": key, "language": language, "known": True, **term}
    for name, _, value, at in dated_fields(db, "option", NO_OWNER):
        yield {"op": "option", "at": at, "name": name, "value": value}
    for topic, name, used_at in db.execute("SELECT id, name, used_at FROM topics").fetchall():
        yield {"op": "start", "at": used_at, "topic": name}
        for [page] in db.execute("SELECT id FROM pages WHERE topic = ?", (topic,)).fetchall():
            yield from _page_changes(db, page, name)
        for key, field, value, at in dated_fields(db, "gloss", topic):
            yield {"op": "gloss", "at": at, "topic": name, "key": key, "set": {field: value}}


def _page_changes(db: Database, page: int, topic: str) -> Iterator[Json]:
    name, url, title, language, kept_at, text_at, topic_at, *texts = db.execute(
        "SELECT name, url, title, language, kept_at, text_at, topic_at, terms, sentences, document "
        "FROM pages JOIN texts ON page = id WHERE id = ?",
        (page,),
    ).fetchone()
    keep = {"op": "keep", "page": name, "topic": topic, "url": url, "title": title, "language": language}
    stored = dict(zip(("terms", "sentences", "document"), map(msgspec.json.decode, texts), strict=True))
    if kept_at < text_at:
        # An earlier keep gives the page its place in its topic, on which cards' ids depend.
        yield keep | {"at": kept_at, "document": {"sections": []}}
    yield keep | stored | {"at": text_at}
    yield {"op": "move", "at": topic_at, "page": name, "topic": topic}
    for key, field, value, at in dated_fields(db, "pick", page):
        yield {"op": "pick", "at": at, "page": name, "key": key, "set": {field: value}}
    for key, field, value, at in sorted(dated_fields(db, "mark", page), key=lambda row: row[1] != "exact"):
        yield {"op": "mark", "at": at, "page": name, "mark": key, "set": {field: value}}


def _changes_in(data: bytes) -> Iterator[Change]:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            header = msgspec.json.decode(file.readline(_LONGEST_LINE), type=dict[str, Any])
            if header["format"] != _FORMAT:
                raise ValueError
            if header["version"] > FORMAT_VERSION:
                raise store.newer_format("This export")
            while line := file.readline(_LONGEST_LINE):
                yield msgspec.json.decode(line, type=Change)
    except (
        OSError,
        EOFError,
        zlib.error,
        msgspec.DecodeError,
        ValueError,
        KeyError,
        TypeError,
        RecursionError,
    ):
        raise SkimlightError(
            "damaged",
            "This is not a whole export of a notebook, so nothing was changed. Choose another file.",
        ) from None
