"""A notebook of format 1, and its export, open whole. `notebook.json` is what the release read from them."""

import json
import sqlite3
import zipfile
from contextlib import closing
from functools import partial
from io import BytesIO

import msgspec
import pytest

from scripts.harness.notebook import change, keep, kept, saved
from skimlight.notebook import backup, contents, files, search, sheet, store
from tests.promises import WITH_NOTEBOOK

GLACIER, CHAPTER = "https://example.org/glacier", "file:c2FtcGxl#1"


@pytest.fixture
def release():
    return WITH_NOTEBOOK


def everything():
    """What the reader stored, and the ids by which their Anki knows its cards and note types."""
    state, whole = store.read(contents.state), store.read(partial(sheet.topic_sheet, name="Ice"))
    with closing(sqlite3.connect(":memory:")) as deck:
        deck.deserialize(
            zipfile.ZipFile(BytesIO(files.sheet_file(whole, "apkg").data)).read("collection.anki2")
        )
        cards = deck.execute("SELECT guid, mid FROM notes ORDER BY guid").fetchall()
    found = {name: getattr(state, name) for name in ("topics", "known", "options", "notices")}
    found |= {"pages": whole.pages, "glossary": [term.entry for term in whole.terms], "cards": cards}
    return msgspec.json.decode(msgspec.json.encode(found))


def as_released(now, then):
    """Leave out the fields that later releases add."""
    if isinstance(then, dict):
        return {name: as_released(now[name], value) for name, value in then.items()}
    return [as_released(*pair) for pair in zip(now, then, strict=True)] if isinstance(then, list) else now


def assert_whole():
    released = json.loads((WITH_NOTEBOOK / "notebook.json").read_text("utf-8"))
    assert as_released(everything(), released) == released
    for question, page in (("What deposited the ridges?", GLACIER), ("Was formt die Täler?", CHAPTER)):
        assert search.ask_topic("Ice", question).answers[0].page == page


def test_the_stored_notebook_opens_whole(stored):
    assert_whole()


def test_the_export_restores_whole():
    assert backup.restore((WITH_NOTEBOOK / "export.skimlight").read_bytes()) == 2
    assert_whole()


def test_the_stored_notebook_remembers_its_deletions_and_renames(stored):
    saved(keep("https://example.org/deleted", "Late.", at=1), keep("late", "Late.", topic="Snow", at=1))
    assert (kept("https://example.org/deleted"), kept("late").topic) == (None, "Ice")
    saved(change("forget", page=GLACIER))
    assert kept(GLACIER) is None
