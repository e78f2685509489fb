"""What the reader set, stored field by field, so that edits of different fields never collide."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec

from skimlight.document import Json
from skimlight.notebook.store import Database

Kind = Literal["pick", "mark", "gloss", "know", "option"]
NO_OWNER = 0


def set_fields(db: Database, kind: Kind, owner: int, key: str, values: Mapping[str, Any], at: int) -> None:
    """Set each field, unless it was set later than `at`."""
    db.executemany(
        "INSERT INTO fields VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (kind, owner, key, field) "
        "DO UPDATE SET value = excluded.value, at = excluded.at WHERE excluded.at >= at",
        [(kind, owner, key, field, msgspec.json.encode(value), at) for field, value in values.items()],
    )


def dated_fields(db: Database, kind: Kind, owner: int) -> list[tuple[str, str, Any, int]]:
    """List an owner's (key, field, value, at), in the order in which they were first set."""
    rows = db.execute(
        "SELECT key, field, value, at FROM fields WHERE kind = ? AND owner = ? ORDER BY rowid", (kind, owner)
    )
    return [(key, field, msgspec.json.decode(value), at) for key, field, value, at in rows]


def records(db: Database, kind: Kind, owner: int) -> dict[str, Json]:
    found: dict[str, Json] = {}
    for key, field, value, _ in dated_fields(db, kind, owner):
        found.setdefault(key, {})[field] = value
    return found


def stored_field(db: Database, kind: Kind, owner: int, key: str, field: str) -> tuple[Any, int]:
    """Return a field's value and time, or None and 0."""
    row = db.execute(
        "SELECT value, at FROM fields WHERE kind = ? AND owner = ? AND key = ? AND field = ?",
        (kind, owner, key, field),
    ).fetchone()
    return (msgspec.json.decode(row[0]), row[1]) if row else (None, 0)
