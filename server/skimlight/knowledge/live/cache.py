"""Cache the wiki's answers in an SQLite file of bounded size."""

import json
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from skimlight.document import Json, Notice
from skimlight.errors import SkimlightError
from skimlight.runtime.home import home_folder, private_folder

CACHE_FORMAT = 1
LARGEST_CACHE = 50 * 2**20
KEPT_SECONDS = 30 * 86_400
REPAIRED = Notice("cache-repaired", "The cache of Wikipedia's answers was damaged, so it has been emptied.")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_SCHEMA = f"""
    PRAGMA auto_vacuum = FULL;
    CREATE TABLE IF NOT EXISTS answers (
        request TEXT UNIQUE NOT NULL, stored REAL NOT NULL, body BLOB NOT NULL
    );
    CREATE INDEX IF NOT EXISTS by_age ON answers (stored);
    PRAGMA user_version = {CACHE_FORMAT};
"""


def live_folder() -> Path:
    return home_folder() / "live"


class AnswerCache:
    """The cache. Reads write nothing, and no connection stays open, so another process may delete it."""

    def __init__(self, largest: int = LARGEST_CACHE) -> None:
        self.path = live_folder() / "answers.sqlite"
        self.notices: tuple[Notice, ...] = ()
        self._largest = largest

    def get(self, request: str) -> Json | None:
        with self._ignoring_faults():
            query = "SELECT body FROM answers WHERE request = ? AND stored > ?"
            for (body,) in self._read(query, request, time.time() - KEPT_SECONDS):
                answer: Json = json.loads(zlib.decompress(body))
                return answer
        return None

    def count(self) -> int:
        with self._ignoring_faults():
            return sum(count for (count,) in self._read("SELECT count(*) FROM answers"))
        return 0

    def put(self, request: str, answer: Json) -> None:
        with self._ignoring_faults():
            private_folder(self.path.parent)
            self.path.touch(0o600)
            with closing(self._connect()) as database:
                if _format_of(database) == 0:
                    database.executescript(_SCHEMA)
                if _format_of(database) == CACHE_FORMAT:
                    self._store(database, request, zlib.compress(json.dumps(answer).encode()))

    def clear(self) -> None:
        try:
            for path in (self.path, self.path.with_name(f"{self.path.name}-journal")):
                path.unlink(missing_ok=True)
        except OSError as error:
            raise SkimlightError(
                "unwritable", f"Cannot delete {self.path}: {error.strerror}. Stop the server, and try again."
            ) from None

    def _store(self, database: sqlite3.Connection, request: str, body: bytes) -> None:
        """Insert an answer, and evict expired ones, then the oldest while the file is too large."""
        now = time.time()
        database.execute("DELETE FROM answers WHERE stored < ?", (now - KEPT_SECONDS,))
        database.execute("REPLACE INTO answers VALUES (?, ?, ?)", (request, now, body))
        oldest_tenth = (
            "SELECT rowid FROM answers ORDER BY stored LIMIT 1 + (SELECT count(*) FROM answers) / 10"
        )
        while self.path.stat().st_size > self._largest:
            if not database.execute(f"DELETE FROM answers WHERE rowid IN ({oldest_tenth})").rowcount:
                break

    def _read(self, query: str, *values: str | float) -> list[tuple[Any, ...]]:
        if not self.path.exists():
            return []
        with closing(self._connect()) as database:
            # A later release's cache is left as it is.
            return database.execute(query, values).fetchall() if _format_of(database) == CACHE_FORMAT else []

    def _connect(self) -> sqlite3.Connection:
        # "rw" stops SQLite from creating a file that others could read.
        database = sqlite3.connect(f"{self.path.as_uri()}?mode=rw", timeout=1, isolation_level=None, uri=True)
        try:
            database.execute("PRAGMA secure_delete = ON")
        except sqlite3.Error:
            database.close()
            raise
        return database

    @contextmanager
    def _ignoring_faults(self) -> Iterator[None]:
        """Treat a locked file or a full disk as a miss, and delete a damaged file."""
        try:
            yield
        except OSError:
            return
        except (sqlite3.Error, zlib.error, TypeError, ValueError) as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE:
                self.notices = (REPAIRED,)
                with suppress(SkimlightError):
                    self.clear()


def _format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
