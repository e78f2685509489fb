"""Apply changes, which may come twice, late, or from two browsers at once.

Each field keeps its latest value. A deletion beats the changes before it, and yields to any after it.
"""

import hashlib
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Literal

import msgspec

from skimlight.document import Json
from skimlight.document.json_form import parse_document
from skimlight.errors import SkimlightError
from skimlight.notebook import changes, store
from skimlight.notebook.changes import Change, KeptTerm, parse_change
from skimlight.notebook.contents import folded, topic_id
from skimlight.notebook.fields import NO_OWNER, Kind, dated_fields, records, set_fields, stored_field
from skimlight.notebook.merging import merged
from skimlight.notebook.postings import postings_of
from skimlight.notebook.sentences import with_openings
from skimlight.notebook.store import Database


@dataclass(frozen=True, slots=True)
class Outcome:
    id: str
    status: Literal["saved", "refused"]
    message: str = ""


@dataclass(frozen=True, slots=True)
class Outcomes:
    results: tuple[Outcome, ...]
    revision: str


def save(batch: Iterable[Json]) -> Outcomes:
    """Apply a list of changes as one transaction. One that cannot apply does not hold up the others."""

    def job(db: Database) -> Outcomes:
        return Outcomes(tuple(_save_one(db, record) for record in batch), store.identity(db)[1])

    return store.write(job)


def _save_one(db: Database, record: Json) -> Outcome:
    db.execute("SAVEPOINT change")
    try:
        change = parse_change(record)
        if db.execute("INSERT OR IGNORE INTO applied VALUES (?)", (change.id,)).rowcount:
            apply(db, change)
        outcome = Outcome(change.id, "saved")
    except SkimlightError as error:
        db.execute("ROLLBACK TO change")
        outcome = Outcome(str(record.get("id", "")), "refused", error.message)
    db.execute("RELEASE change")
    return outcome


def apply(db: Database, change: Change) -> None:
    if not _was_deleted_since(db, change):
        _APPLY[type(change)](db, change)  # type: ignore[operator]


def bring_back(db: Database, change: Change) -> None:
    """Apply an export's change, even if its subject was deleted since."""
    db.executemany("DELETE FROM deletions WHERE digest = ?", [(digest,) for digest in _subjects(change)])
    # A glossary's edit finds no term if its page has moved since, and then the edit moved with it.
    with suppress(SkimlightError) if isinstance(change, changes.Gloss) else nullcontext():
        apply(db, change)


def _digest(*names: str) -> bytes:
    return hashlib.sha256(msgspec.json.encode(names)).digest()


def _subjects(change: Change) -> list[bytes]:
    """Name what the change is to: a known term, an option, or a page and perhaps its mark."""
    if isinstance(change, changes.Know):
        return [_digest("know", change.language, change.key)]
    if isinstance(change, changes.Option):
        return [_digest("option", change.name)]
    return [_digest(kind, getattr(change, kind)) for kind in ("page", "mark") if hasattr(change, kind)]


def _was_deleted_since(db: Database, change: Change) -> bool:
    query = "SELECT 1 FROM deletions WHERE digest = ? AND at > ?"
    return any(db.execute(query, (digest, change.at)).fetchone() for digest in _subjects(change))


def _record_deletion(db: Database, digest: bytes, at: int) -> None:
    db.execute("INSERT OR REPLACE INTO deletions VALUES (?, ?)", (digest, at))
    db.execute("UPDATE notebook SET needs_vacuum = 1")


def _find_page(db: Database, name: str) -> int | None:
    row = db.execute("SELECT id FROM pages WHERE name = ?", (name,)).fetchone()
    return int(row[0]) if row else None


def _page(db: Database, name: str) -> int:
    if (page := _find_page(db, name)) is None:
        raise SkimlightError("not-found", "That page is not in the notebook. Keep it, and try again.")
    return page


def _find_topic(db: Database, name: str, at: int) -> int | None:
    """Find the topic that had a name at a time, even if it has been renamed since."""
    row = (
        db.execute(
            "SELECT topic FROM renames WHERE digest = ? AND at > ?", (_digest("topic", folded(name)), at)
        ).fetchone()
        or db.execute("SELECT id FROM topics WHERE folded = ?", (folded(name),)).fetchone()
    )
    return int(row[0]) if row else None


def _start(db: Database, change: changes.Start | changes.Keep | changes.Move) -> int:
    topic = _find_topic(db, change.topic, change.at)
    if topic is None:
        values = (folded(change.topic), " ".join(change.topic.split()))
        topic = db.execute("INSERT INTO topics VALUES (NULL, ?, ?, 0, 0)", values).lastrowid or 0
    db.execute("UPDATE topics SET used_at = max(used_at, ?) WHERE id = ?", (change.at, topic))
    return topic


def _keep(db: Database, change: changes.Keep) -> None:
    document, page = parse_document(change.document), _find_page(db, change.page)
    if page is None:
        insert = "INSERT INTO pages (name, kept_at, text_at, topic_at) VALUES (?, ?, 0, 0)"
        page = db.execute(insert, (change.page, change.at)).lastrowid or 0
    db.execute("UPDATE pages SET kept_at = min(kept_at, ?) WHERE id = ?", (change.at, page))
    is_latest = db.execute(
        "UPDATE pages SET url = ?, title = ?, language = ?, text_at = ? WHERE id = ? AND text_at <= ?",
        (
            change.url,
            change.title or document.title or "Untitled",
            change.language,
            change.at,
            page,
            change.at,
        ),
    ).rowcount
    if is_latest:
        terms = (*with_openings(change.terms, document, change.language), *_worked_on(db, page, change.terms))
        texts = map(msgspec.json.encode, (terms, change.sentences, change.document))
        db.execute("INSERT OR REPLACE INTO texts VALUES (?, ?, ?, ?)", (page, *texts))
        postings = postings_of(document, change.language)
        db.execute("INSERT OR REPLACE INTO postings VALUES (?, ?)", (page, postings))
        _index_keys(db, page, (key for term in change.terms for key in term.keys))
    _move(db, change)


def _worked_on(db: Database, page: int, new: Iterable[KeptTerm]) -> list[KeptTerm]:
    """List the terms that a page's new copy lacks, but that the reader ticked, corrected or explained."""
    query = "SELECT topic, terms FROM pages JOIN texts ON page = id WHERE id = ?"
    topic, old = db.execute(query, (page,)).fetchone() or (NO_OWNER, b"[]")
    touched = records(db, "pick", page).keys() | records(db, "gloss", topic).keys()
    missing = touched - {key for term in new for key in term.keys}
    return [t for t in msgspec.json.decode(old, type=list[KeptTerm]) if missing.intersection(t.keys)]


def _index_keys(db: Database, page: int, keys: Iterable[str]) -> None:
    db.executemany("INSERT OR IGNORE INTO term_keys VALUES (?, ?)", [(page, key) for key in keys])


def _move(db: Database, change: changes.Keep | changes.Move) -> None:
    page = _page(db, change.page)
    old, moved_at = db.execute("SELECT topic, topic_at FROM pages WHERE id = ?", (page,)).fetchone()
    if change.at < moved_at:
        return
    new = _start(db, change)
    db.execute("UPDATE pages SET topic = ?, topic_at = ? WHERE id = ?", (new, change.at, page))
    if old not in (None, new):
        _copy_glosses(db, old, new, _keys_in(db, "id", page))
        _tidy(db, old)
    _tidy(db, new)


def _keys_in(db: Database, pages: str, number: int) -> set[str]:
    """Gather the keys of the terms of one page ("id"), or of all the pages of a "topic"."""
    query = f"SELECT key FROM term_keys JOIN pages ON id = page WHERE {pages} = ?"
    return {key for [key] in db.execute(query, (number,))}


def _copy_glosses(db: Database, source: int, target: int, keys: set[str]) -> None:
    """Copy the glossary's edits of some terms. Where both topics have the reader's words, both stay."""
    for key, field, value, at in dated_fields(db, "gloss", source):
        if key in keys and field != "explanation":
            set_fields(db, "gloss", target, key, {field: value}, at)
        elif key in keys and value:
            _set_writing(db, "gloss", target, key, {field: value}, at, was="")


def _tidy(db: Database, topic: int) -> None:
    """Count a topic's pages, and remove the glossary's edits of terms that none of them has."""
    db.execute(
        "UPDATE topics SET size = (SELECT count(*) FROM pages WHERE topic = topics.id) WHERE id = ?", (topic,)
    )
    db.execute(
        "DELETE FROM fields WHERE kind = 'gloss' AND owner = ? AND NOT EXISTS "
        "(SELECT 1 FROM term_keys JOIN pages ON pages.id = page WHERE key = fields.key AND topic = owner)",
        (topic,),
    )


def _refuse_if_edited(db: Database, what: str, condition: str, values: tuple[object, ...], at: int) -> None:
    """Spare what another browser edited after the deletion. Finding a mark again is no edit."""
    query = f"SELECT 1 FROM fields WHERE {condition} AND at > ? AND field NOT IN ('lost', 'place')"
    if db.execute(query, (*values, at)).fetchone():
        raise _still_kept(what)


def _still_kept(what: str) -> SkimlightError:
    return SkimlightError(
        "edited",
        f"A {what} was edited after you deleted it, so it is still kept. Delete it again if you wish.",
    )


def _forget(db: Database, change: changes.Forget) -> None:
    _delete_page(db, change.page, change.at)


def _delete_page(db: Database, name: str, at: int) -> None:
    _record_deletion(db, _digest("page", name), at)
    query = "SELECT id, topic, max(text_at, topic_at) FROM pages WHERE name = ?"
    for page, topic, changed_at in db.execute(query, (name,)).fetchall():
        if changed_at > at:
            raise _still_kept("page")
        its_fields = "kind IN ('pick', 'mark') AND owner = ?"
        _refuse_if_edited(db, "page", its_fields, (page,), at)
        db.execute(f"DELETE FROM fields WHERE {its_fields}", (page,))
        db.execute("DELETE FROM pages WHERE id = ?", (page,))
        _tidy(db, topic)


def _pick(db: Database, change: changes.Pick) -> None:
    page = _page(db, change.page)
    set_fields(db, "pick", page, change.key, change.set, change.at)
    _index_keys(db, page, (change.key, *change.set.get("other_keys", ())))


def _set_writing(
    db: Database, kind: Kind, owner: int, key: str, values: Json, at: int, was: str | None
) -> None:
    """Set fields. If the reader's own writing is no longer what the edit began from, keep both texts."""
    field = "note" if kind == "mark" else "explanation"
    theirs, their_time = stored_field(db, kind, owner, key, field)
    if field in values and was is not None and (theirs or "") != was:
        ours = merged(was, values[field] or "", theirs or "")
        set_fields(db, kind, owner, key, {field: ours or values[field]}, max(at, their_time))
        values = {name: value for name, value in values.items() if name != field}
    set_fields(db, kind, owner, key, values, at)


def _mark(db: Database, change: changes.Mark) -> None:
    page = _page(db, change.page)
    if "exact" not in change.set and stored_field(db, "mark", page, change.mark, "exact")[0] is None:
        raise SkimlightError("not-found", "That mark is not in the notebook. Mark the passage again.")
    _set_writing(db, "mark", page, change.mark, dict(change.set), change.at, change.was)


def _unmark(db: Database, change: changes.Unmark) -> None:
    its_fields, values = "kind = 'mark' AND owner = ? AND key = ?", (_find_page(db, change.page), change.mark)
    _refuse_if_edited(db, "mark", its_fields, values, change.at)
    db.execute(f"DELETE FROM fields WHERE {its_fields}", values)
    _record_deletion(db, _digest("mark", change.mark), change.at)


def _gloss(db: Database, change: changes.Gloss) -> None:
    # A notebook page that is open in another browser may still show the topic's old name.
    topic = _find_topic(db, change.topic, change.at) or _find_topic(db, change.topic, 0)
    topic = topic or topic_id(db, change.topic)
    query = "SELECT 1 FROM term_keys JOIN pages ON id = page WHERE key = ? AND topic = ?"
    if not db.execute(query, (change.key, topic)).fetchone():
        raise SkimlightError(
            "not-found", "That term is no longer in this topic. Its page moved or was deleted."
        )
    _set_writing(db, "gloss", topic, change.key, dict(change.set), change.at, change.was)


def _rename(db: Database, change: changes.Rename) -> None:
    old = _find_topic(db, change.topic, change.at) or topic_id(db, change.topic)
    [old_name] = db.execute("SELECT folded FROM topics WHERE id = ?", (old,)).fetchone()
    [new] = db.execute("SELECT id FROM topics WHERE folded = ?", (folded(change.name),)).fetchone() or [old]
    if new != old:
        _copy_glosses(db, old, new, _keys_in(db, "topic", old))
        for table in ("pages", "renames"):
            db.execute(f"UPDATE {table} SET topic = ? WHERE topic = ?", (new, old))
        _delete_topic(db, old)
        _tidy(db, new)
    values = (folded(change.name), " ".join(change.name.split()), new)
    db.execute("UPDATE topics SET folded = ?, name = ? WHERE id = ?", values)
    db.execute(
        "INSERT OR REPLACE INTO renames VALUES (?, ?, ?)", (_digest("topic", old_name), change.at, new)
    )


def _drop(db: Database, change: changes.Drop) -> None:
    """Spare a topic that was renamed or merged meanwhile, since it may hold other pages now."""
    topics = db.execute("SELECT id FROM topics WHERE folded = ?", (folded(change.topic),)).fetchall()
    if not topics and _find_topic(db, change.topic, 0):
        raise SkimlightError(
            "edited", "That topic has another name now, so it is still kept. Delete it again."
        )
    for [topic] in topics:
        if db.execute("SELECT 1 FROM renames WHERE topic = ? AND at > ?", (topic, change.at)).fetchone():
            raise _still_kept("topic")
        _refuse_if_edited(db, "topic", "kind = 'gloss' AND owner = ?", (topic,), change.at)
        for [name] in db.execute("SELECT name FROM pages WHERE topic = ?", (topic,)).fetchall():
            _delete_page(db, name, change.at)
        _delete_topic(db, topic)


def _delete_topic(db: Database, topic: int) -> None:
    db.execute("DELETE FROM fields WHERE kind = 'gloss' AND owner = ?", (topic,))
    db.execute("DELETE FROM topics WHERE id = ?", (topic,))
    db.execute("UPDATE notebook SET needs_vacuum = 1")


def _know(db: Database, change: changes.Know) -> None:
    term = {"text": change.text, "other_keys": change.other_keys} if change.known else None
    _set_preference(db, change, ("know", change.key, change.language), term)


def _option(db: Database, change: changes.Option) -> None:
    _set_preference(db, change, ("option", change.name, "value"), change.value)


def _set_preference(db: Database, change: Change, place: tuple[Kind, str, str], value: object) -> None:
    """None deletes it, so that neither a forgotten term nor a removed site stays in the file."""
    kind, key, field = place
    if value is not None:
        set_fields(db, kind, NO_OWNER, key, {field: value}, change.at)
        return
    its_row = "kind = ? AND owner = ? AND key = ? AND field = ? AND at <= ?"
    db.execute(f"DELETE FROM fields WHERE {its_row}", (kind, NO_OWNER, key, field, change.at))
    _record_deletion(db, _subjects(change)[0], change.at)


_APPLY = {
    changes.Keep: _keep,
    changes.Move: _move,
    changes.Forget: _forget,
    changes.Pick: _pick,
    changes.Mark: _mark,
    changes.Unmark: _unmark,
    changes.Gloss: _gloss,
    changes.Rename: _rename,
    changes.Drop: _drop,
    changes.Start: _start,
    changes.Know: _know,
    changes.Option: _option,
}
