"""The notebook's file: its tables, its transactions, and what happens when it is full or damaged."""

import sqlite3
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from skimlight.document import Notice
from skimlight.errors import SkimlightError
from skimlight.notebook.salvage import salvage
from skimlight.runtime.home import home_folder, private_folder, real_path
from skimlight.runtime.retries import despite_scanners

T = TypeVar("T")
Database = sqlite3.Connection

FORMAT_VERSION = 1
_WAIT_SECONDS = 20
_SET_ASIDE = "damaged-*.sqlite"
_DRAFT = "new.sqlite"
# A rollback journal goes at each commit, whereas a write-ahead log would keep deleted text.
_PRAGMAS = """
PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;
"""
_TABLES = """
CREATE TABLE notebook (id TEXT, revision INTEGER, needs_vacuum INTEGER);
CREATE TABLE topics (id INTEGER PRIMARY KEY, folded TEXT UNIQUE, name TEXT, used_at INTEGER, size INTEGER);
CREATE TABLE pages (
    id INTEGER PRIMARY KEY, name TEXT UNIQUE, topic INTEGER REFERENCES topics, url TEXT, title TEXT,
    language TEXT, kept_at INTEGER, text_at INTEGER, topic_at INTEGER
);
CREATE INDEX pages_by_topic ON pages (topic);
CREATE TABLE texts (
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, terms BLOB, sentences BLOB, document BLOB
);
CREATE TABLE postings (page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, postings BLOB);
CREATE TABLE term_keys (
    page INTEGER REFERENCES pages ON DELETE CASCADE, key TEXT, PRIMARY KEY (page, key)
) WITHOUT ROWID;
CREATE INDEX pages_by_key ON term_keys (key);
-- What the reader set, one field a row. A page owns picks and marks, a topic glosses, and 0 the rest.
CREATE TABLE fields (
    kind TEXT, owner INTEGER, key TEXT, field TEXT, value BLOB, at INTEGER, UNIQUE (kind, owner, key, field)
);
-- For changes that come late or twice. Names are hashed, so that no deleted text stays.
CREATE TABLE deletions (digest BLOB PRIMARY KEY, at INTEGER) WITHOUT ROWID;
CREATE TABLE renames (digest BLOB PRIMARY KEY, at INTEGER, topic INTEGER REFERENCES topics ON DELETE CASCADE);
CREATE TABLE applied (id TEXT PRIMARY KEY) WITHOUT ROWID;
"""


class _ForeignFileError(Exception):
    """The file is empty, or is some other database."""


def notebook_folder() -> Path:
    return home_folder() / "notebook"


def notebook_path() -> Path:
    return notebook_folder() / "notebook.sqlite"


def read(job: Callable[[Database], T]) -> T:
    """Run a job on the notebook. If the file proves damaged, set it aside and use what can be salvaged."""
    with _explained(), _lock():
        try:
            with _opened() as db:
                return job(db)
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError, _ForeignFileError) as error:
            if not _is_damage(error):
                raise
        _set_aside()
        with _opened() as db:
            return job(db)


def write(job: Callable[[Database], T]) -> T:
    """Run a job as one transaction, which is on the disk by the time that this returns."""

    def transaction(db: Database) -> T:
        db.execute("BEGIN IMMEDIATE")
        db.execute("UPDATE notebook SET revision = revision + 1")
        result = job(db)
        db.execute("COMMIT")
        _vacuum(db)
        return result

    return read(transaction)


def identity(db: Database) -> tuple[str, str]:
    """Return this notebook's id, and a revision that every write changes."""
    name, number = db.execute("SELECT id, revision FROM notebook").fetchone()
    return name, f"{name}.{number}"


def damage_notices() -> tuple[Notice, ...]:
    return tuple(
        Notice(
            "notebook-set-aside",
            "The notebook's file was damaged. What could be read was copied to a new one, but some work "
            "may be missing, so restore your latest export if you have one. To end this message, move or "
            f"delete the old file: {real_path(path)}",
        )
        for path in sorted(notebook_folder().glob(_SET_ASIDE))[-1:]
    )


def newer_format(what: str) -> SkimlightError:
    message = f"{what} was written by a newer Skimlight, and is left as it is. Upgrade Skimlight."
    return SkimlightError("newer-notebook", message)


@contextmanager
def _lock() -> Iterator[None]:
    """Admit one thread or process at a time, so that none has the file open when it is set aside."""
    from filelock import FileLock

    lock = FileLock(private_folder(notebook_folder()) / "lock", mode=0o600)
    with lock.acquire(_WAIT_SECONDS, poll_interval=0.005):
        yield


@contextmanager
def _opened() -> Iterator[Database]:
    """Open the notebook. A new file takes its name only once it is whole, so an empty one is damaged."""
    if not (path := notebook_path()).exists():
        with _draft():
            pass
        despite_scanners(lambda: path.with_name(_DRAFT).rename(path))
    with _connected(path) as (db, version):
        if version > FORMAT_VERSION:
            raise newer_format("The notebook")
        if version < FORMAT_VERSION:
            raise _ForeignFileError
        yield db


@contextmanager
def _draft() -> Iterator[Database]:
    """Open the file that is to become the notebook. One that exists holds what a killed process salvaged."""
    (path := notebook_folder() / _DRAFT).touch(0o600)
    with _connected(path) as (db, version):
        if not version:
            db.executescript(f"BEGIN; {_TABLES} PRAGMA user_version = {FORMAT_VERSION};")
            db.execute("INSERT INTO notebook VALUES (?, 0, 0)", (uuid.uuid4().hex,))
            db.execute("COMMIT")
        yield db


@contextmanager
def _connected(path: Path) -> Iterator[tuple[Database, int]]:
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(_PRAGMAS)
        yield db, db.execute("PRAGMA user_version").fetchone()[0]


def _vacuum(db: Database) -> None:
    """Rewrite the file after a deletion. secure_delete misses the copies that rows leave when they move.

    The deletion itself has been saved, so with no room for this now, the next write tries again.
    """
    with suppress(sqlite3.OperationalError):
        if db.execute("SELECT needs_vacuum FROM notebook").fetchone()[0]:
            db.execute("VACUUM")
            db.execute("UPDATE notebook SET needs_vacuum = 0")


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: Exception) -> bool:
    is_corrupt = _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    # Python reports text that is not UTF-8 with no code of SQLite's.
    is_garbled = isinstance(error, sqlite3.OperationalError) and not _code(error)
    return is_corrupt or is_garbled or not isinstance(error, sqlite3.DatabaseError)


def _set_aside() -> None:
    path, day = notebook_path(), time.strftime("%Y-%m-%d")
    names = (path.with_name(_SET_ASIDE.replace("*", f"{day}-{number}")) for number in count(1))
    aside = next(name for name in names if not name.exists())
    path.with_name(_DRAFT).unlink(missing_ok=True)
    with _draft() as db:
        salvage(path, db)
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{aside}-journal")
    despite_scanners(lambda: path.rename(aside))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise SkimlightError("busy", "The notebook is busy. Try again in a moment.") from None
    except (sqlite3.OperationalError, OSError) as error:
        place = f"the notebook in {real_path(notebook_folder())}"
        if _code(error) == sqlite3.SQLITE_FULL:
            message = f"The disk is full, so {place} was not changed. Free some space, and try again."
            raise SkimlightError("disk-full", message) from None
        cause = error.strerror if isinstance(error, OSError) else error
        message = f"Cannot use {place}: {cause}. Nothing was changed. Check the folder and the disk's space."
        raise SkimlightError("unwritable", message) from None
