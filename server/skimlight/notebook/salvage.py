"""Copy what can still be read of a damaged notebook into a new one."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec

_JSON_COLUMNS = {"texts": slice(1, 4), "fields": slice(4, 5)}
_TABLES = ("topics", "pages", "texts", "postings", "term_keys", "fields", "deletions", "renames", "applied")
_WITHOUT_ROWID = ("term_keys", "deletions", "applied")
_MOST_ROWS = 1_000_000
_TIDYING = """
DELETE FROM pages WHERE id NOT IN (SELECT page FROM texts);
DELETE FROM fields WHERE kind IN ('pick', 'mark') AND owner NOT IN (SELECT id FROM pages);
DELETE FROM fields WHERE kind = 'gloss' AND owner NOT IN (SELECT id FROM topics);
DELETE FROM fields WHERE kind = 'mark' AND key NOT IN (SELECT key FROM fields WHERE field = 'exact');
UPDATE topics SET size = (SELECT count(*) FROM pages WHERE topic = topics.id)
"""


def salvage(damaged: Path, new: sqlite3.Connection) -> None:
    new.execute("BEGIN")
    with closing(sqlite3.connect(f"{damaged.as_uri()}?immutable=1", uri=True)) as old:
        # With this, SQLite reads a file that was cut short.
        with suppress(sqlite3.DatabaseError):
            old.execute("PRAGMA writable_schema = ON")
        for table in _TABLES:
            columns = len(new.execute(f"SELECT * FROM {table}").description)
            for row in (row for row in _readable_rows(old, table) if len(row) == columns):
                with suppress(sqlite3.IntegrityError, msgspec.DecodeError, TypeError, UnicodeError):
                    for value in row[_JSON_COLUMNS.get(table, slice(0))]:
                        msgspec.json.decode(value)
                    new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * columns)})", row)
    for statement in _TIDYING.split(";"):
        new.execute(statement)
    new.execute("COMMIT")


def _readable_rows(old: sqlite3.Connection, table: str) -> list[tuple[Any, ...]]:
    """Read a table. If that fails, ask for each row by its number, so that a bad one costs only itself."""
    rows: list[tuple[Any, ...]] = []
    with suppress(sqlite3.DatabaseError):
        rows.extend(old.execute(f"SELECT * FROM {table}"))
        return rows
    if table in _WITHOUT_ROWID:
        return rows
    last = len(rows)
    with suppress(sqlite3.DatabaseError):
        last = old.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0] or 0
    # Rows that come twice are refused by the new table's keys.
    for number in range(1, min(last, _MOST_ROWS) + 1):
        with suppress(sqlite3.DatabaseError):
            rows.extend(old.execute(f"SELECT * FROM {table} WHERE rowid = ?", (number,)))
    return rows
