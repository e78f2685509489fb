"""Copy what can still be read of a damaged notebook into a new one.

The reader's marks and notes matter most, so they outlive their page's text and its topic.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec

from skimlight.notebook.changes import GlossFields, KeptTerm, KnownFields, MarkFields, PickFields

_TABLES = ("topics", "pages", "texts", "postings", "fields", "deletions", "renames", "applied")
_WITHOUT_ROWID = ("deletions", "applied")
_TEXTS = (tuple[KeptTerm, ...], tuple[str, ...], dict[str, Any])
_FIELDS = {
    "pick": PickFields,
    "mark": MarkFields,
    "gloss": GlossFields,
    "know": dict[str, KnownFields],
    "option": dict[str, Any],
}
_MOST_ROWS = 1_000_000
_MENDING = """
INSERT OR IGNORE INTO topics SELECT DISTINCT topic, 'recovered ' || topic, 'Recovered ' || topic, 0, 0
    FROM pages WHERE topic NOT IN (SELECT id FROM topics);
DELETE FROM pages WHERE topic NOT IN (SELECT id FROM topics);
DELETE FROM renames WHERE topic NOT IN (SELECT id FROM topics);
DELETE FROM texts WHERE page NOT IN (SELECT id FROM pages);
DELETE FROM postings WHERE page NOT IN (SELECT page FROM texts);
-- With the oldest time, the lost text gives way to any export's.
UPDATE pages SET text_at = 0 WHERE id NOT IN (SELECT page FROM texts);
INSERT OR IGNORE INTO texts SELECT id, '[]', '[]', '{"sections":[]}' FROM pages;
DELETE FROM fields WHERE kind IN ('pick', 'mark') AND owner NOT IN (SELECT id FROM pages);
DELETE FROM fields WHERE kind = 'gloss' AND owner NOT IN (SELECT id FROM topics);
DELETE FROM fields WHERE kind = 'mark' AND key NOT IN (SELECT key FROM fields WHERE field = 'exact');
INSERT OR IGNORE INTO term_keys SELECT owner, key FROM fields WHERE kind = 'pick';
INSERT OR IGNORE INTO term_keys SELECT page, atom FROM texts, json_tree(CAST(terms AS TEXT))
    WHERE fullkey GLOB '*].key' OR path GLOB '*other_keys*';
UPDATE topics SET size = (SELECT count(*) FROM pages WHERE topic = topics.id)
"""


def salvage(damaged: Path, new: sqlite3.Connection) -> None:
    new.execute("BEGIN")
    new.execute("PRAGMA defer_foreign_keys = ON")
    with closing(sqlite3.connect(f"{damaged.as_uri()}?immutable=1", uri=True)) as old:
        # With this, SQLite reads a file that was cut short.
        with suppress(sqlite3.DatabaseError):
            old.execute("PRAGMA writable_schema = ON")
        for table in _TABLES:
            columns = len(new.execute(f"SELECT * FROM {table}").description)
            for row in (row for row in _readable_rows(old, table) if len(row) == columns):
                with suppress(sqlite3.IntegrityError, msgspec.DecodeError, KeyError, TypeError, UnicodeError):
                    _check(table, row)
                    new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * columns)})", row)
    for statement in _MENDING.split(";"):
        new.execute(statement)
    new.execute("COMMIT")


def _check(table: str, row: tuple[Any, ...]) -> None:
    """Raise an error for a row that would be found damaged again in the new file."""
    if table == "texts":
        for value, declared in zip(row[1:], _TEXTS, strict=True):
            msgspec.json.decode(value, type=declared)
    elif table == "fields":
        kind, _, _, field, value, _ = row
        msgspec.convert({field: msgspec.json.decode(value)}, _FIELDS[kind])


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
