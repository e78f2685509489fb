import base64
import gzip
import os
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from scripts.harness.notebook import change, keep, kept, kill_writers, lost, saved, writer
from skimlight.cli.root import skimlight
from skimlight.notebook import backup, store

forks = pytest.mark.skipif(os.name == "nt", reason="the writers are forked")
# Python warns of any fork in a process with threads, and the writers use none of them.
pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


def fill():
    term = {"key": "quokka", "text": "quokka", "quote": "A quokka is a wallaby.", "defines": True}
    saved(
        keep(
            "https://example.org/quokka", "A quokka is a wallaby. " * 900, topic="Quokkas", terms=[term], at=1
        ),
        keep(
            "https://example.org/quokka", "A quokka is a wallaby. " * 901, topic="Quokkas", terms=[term], at=2
        ),
        change(
            "mark", 3, page="https://example.org/quokka", mark="m", set={"exact": "quokka", "note": "Quokka!"}
        ),
        change(
            "pick", 4, page="https://example.org/quokka", key="quokka", set={"choice": {"picked": "none"}}
        ),
        change("gloss", 5, topic="Quokkas", key="quokka", set={"explanation": "A small quokka."}),
        change("know", 6, language="en", key="ice", text="ice", known=True),
        change("option", 7, name="colour", value="pink"),
        change("start", 8, topic="Empty"),
    )


def everything(post):
    state = post("state")
    page = post("page", page="https://example.org/quokka", text=True)
    return [state[name] for name in ("topics", "known", "options")], page, post("topic", topic="Quokkas")


@forks
def test_nothing_acknowledged_is_lost_when_writers_are_killed(tmp_path):
    kill_writers(tmp_path / "saved", 8)
    acknowledged, missing = lost(tmp_path / "saved")
    assert acknowledged >= 8 and missing == 0


@forks
def test_two_writers_lose_nothing(tmp_path):
    for process in [writer(name, tmp_path / "saved", 10) for name in ("one", "two")]:
        process.join()
    assert lost(tmp_path / "saved") == (16, 0)


def test_a_full_disk_is_reported_and_the_same_changes_can_be_sent_again(post, monkeypatch):
    saved(keep("a", "Ice."))
    batch = [change("option", name="colour", value="pink"), keep("b", "Snow falls. " * 9000)]
    with monkeypatch.context() as full:
        full.setattr(store, "_PRAGMAS", store._PRAGMAS + "PRAGMA max_page_count = 1;")
        assert post("changes", 507, changes=batch)["error"]["code"] == "disk-full"
        assert kept("a") and post("state")["options"] == {}
    saved(*batch)
    assert kept("b") and post("state")["options"] == {"colour": "pink"}


@pytest.mark.parametrize("op", ["forget", "drop"])
def test_deleted_text_is_in_no_file(home, op):
    saved(*(keep(f"other {number}", "Ice.") for number in range(40)))
    fill()
    saved(change("rename", 9, topic="Quokkas", name="Animals"))
    assert b"quokka" in store.notebook_path().read_bytes()
    saved(change(op, page="https://example.org/quokka", topic="Animals"))
    assert not [path for path in home.rglob("*") if path.is_file() and b"quokka" in path.read_bytes().lower()]
    assert kept("other 7")
    assert os.name == "nt" or not any(path.stat().st_mode & 0o077 for path in home.rglob("*"))


def test_a_forgotten_term_and_a_removed_site_are_in_no_file_or_export():
    term = {"language": "en", "key": "quokka", "text": "quokka"}
    saved(change("know", known=True, **term), change("option", name="site:quokka.test", value=True))
    saved(change("know", known=False, **term), change("option", name="site:quokka.test", value=None))
    assert b"quokka" not in store.notebook_path().read_bytes() + gzip.decompress(backup.export())


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database" * 99,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(len(data) - 4096),
    ],
)
def test_a_damaged_file_is_set_aside_whole_with_a_message(post, damage):
    copies = []
    for _ in range(2):
        fill()
        before = post("state")["notebook"]
        copies.append(damage(store.notebook_path().read_bytes()))
        store.notebook_path().write_bytes(copies[-1])
        state = post("state")
        assert state["notebook"] != before and state["notices"][0]["code"] == "notebook-set-aside"
    assert [path.read_bytes() for path in sorted(store.notebook_folder().glob("damaged-*"))] == copies


@pytest.mark.parametrize("garbled", [b'\0"key":"needle"', b'{"kez":"needle"'])
def test_a_damaged_text_costs_nothing_else_and_an_export_brings_it_back(post, garbled):
    saved(keep("broken", "Snow falls.", terms=[{"key": "needle"}]))
    saved(change("mark", page="broken", mark="n", set={"exact": "Snow", "note": "Mine."}))
    fill()
    before, data, path = everything(post), backup.export(), store.notebook_path()
    path.write_bytes(path.read_bytes().replace(b'{"key":"needle"', garbled))
    assert (kept("broken").terms, kept("broken").marks[0].note) == ((), "Mine.")
    assert len(list(store.notebook_folder().glob("damaged-*"))) == 1
    # Keeping a page removes the glossary's edits of terms that the index of keys lacks.
    saved(keep("other", "Ice.", topic="Quokkas", at=1), change("forget", page="other"))
    assert everything(post) == before
    backup.restore(data)
    assert "Snow falls." in str(kept("broken").document)


def test_pages_outlive_a_damaged_list_of_topics(post):
    fill()
    query = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'topics'"
    number, size = store.read(lambda db: db.execute(query).fetchone())
    with store.notebook_path().open("r+b") as file:
        file.seek((number - 1) * size)
        file.write(bytes(size))
    assert post("state")["topics"] == [{"name": "Recovered 1", "pages": 1}]
    assert post("topic", topic="Recovered 1")["glossary"][0]["explanation"] == "A small quokka."


def test_a_salvage_that_is_killed_before_its_last_step_is_finished_next_time(post):
    fill()
    store.notebook_path().rename(store.notebook_folder() / store._DRAFT)
    assert kept("https://example.org/quokka").marks


def test_a_newer_notebook_is_left_alone(post):
    fill()
    with closing(sqlite3.connect(store.notebook_path())) as db:
        db.execute(f"PRAGMA user_version = {store.FORMAT_VERSION + 1}")
    before = store.notebook_path().read_bytes()
    assert post("changes", 422, changes=[keep("a", "Ice.")])["error"]["code"] == "newer-notebook"
    assert store.notebook_path().read_bytes() == before


def test_an_export_restores_everything_elsewhere_and_after_a_deletion(post, monkeypatch, tmp_path):
    fill()
    before, data = everything(post), post("export")["data"]
    saved(change("drop", topic="Quokkas"))
    post("restore", data=data)
    assert everything(post) == before
    monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / "elsewhere"))
    for _ in range(2):
        post("restore", data=data)
    assert everything(post) == before


def test_an_export_from_a_clock_that_ran_ahead_can_still_be_edited(monkeypatch, tmp_path):
    saved(keep("a", "Old.", at=2**52), keep("a", "New.", at=2**52 + 1))
    data = backup.export()
    monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / "elsewhere"))
    backup.restore(data)
    assert "New." in str(kept("a").document)
    saved(change("forget", page="a"))
    assert kept("a") is None


def test_a_bad_export_changes_nothing(post, monkeypatch, tmp_path):
    fill()
    whole = backup.export()
    newer = gzip.compress(gzip.decompress(whole).replace(b'"version":1', b'"version":2'))
    monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / "elsewhere"))
    for data, code in (
        (whole[:-5], "damaged"),
        (b"", "damaged"),
        (b"text", "damaged"),
        (newer, "newer-notebook"),
    ):
        assert post("restore", 422, data=base64.b64encode(data).decode())["error"]["code"] == code
    assert post("state")["topics"] == []


def test_the_command_lists_exports_and_restores(monkeypatch, tmp_path):
    def run(*words):
        return CliRunner().invoke(skimlight, ["notebook", *words], catch_exceptions=False).output

    monkeypatch.chdir(tmp_path)
    fill()
    run("export", "all.skimlight")
    assert "exists already" in run("export", "all.skimlight")
    monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / "elsewhere"))
    assert "Nothing is kept" in run()
    assert "Restored 1 page" in run("restore", "all.skimlight")
    assert "Quokkas (1 page)" in run()
    assert "https://example.org/quokka" in run("list", "quokkas")
    assert "Saved Quokkas.apkg" in run("deck", "quokkas")
    run("markdown", "https://example.org/quokka", "sheet.md")
    assert "A small quokka." in (tmp_path / "sheet.md").read_text("utf-8")
    assert "no topic" in run("deck", "Missing")
