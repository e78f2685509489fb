import shutil
import sys

import pytest

from scripts.harness.real_server import real_server
from scripts.harness.support import ROOT
from skimlight.indexes.download.first_run import stop_first_download
from skimlight.install.launcher import launcher_path
from skimlight.install.secret import own_secret
from skimlight.notebook import store
from skimlight.runtime.home import write_private
from tests.indexes.dumps import build

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the real registry would be changed")

# What a reader may keep in a folder that SKIMLIGHT_HOME names, under the names that Skimlight uses too.
FOREIGN = (
    "thesis.txt",
    "settings.json",
    "server.log",
    "in-use.json",
    "browser-extension/manifest.json",
    "dictionary/download",
    "downloads/physics.zim",
    "downloads/simple.parquet",
    "indexes/index-0badcafe/notes.txt",
    "indexes/work-projects/plan.txt",
    "launcher/other",
    "live/concert.mp3",
    "models/mine/model.safetensors",
    "models/unfinished/boat.stl",
    "notebook/diary.txt",
    "running/2024.json",
)


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_everything_goes_but_the_notebook_and_that_when_told(run, home, account, tmp_path):
    (account / ".mozilla").mkdir(parents=True)
    build(tmp_path)
    store.read(lambda _db: None)
    write_private(home / "downloads/de.parquet.json", '{"format": 1, "file": "", "edition": ""}')
    write_private(home / "downloads/de.parquet", "half")
    run("setup")
    run("autostart", "on")
    with real_server(tmp_path) as server:
        assert run("uninstall").exit_code == 1
        assert launcher_path().exists()
        assert "Your notebook stays" in run("uninstall", "--yes").stdout
        assert server.process.poll() is not None
    assert [path.name for path in home.iterdir()] == ["notebook"]
    assert store.notebook_path().exists()
    assert not files_in(account)
    run("uninstall", "--yes", "--delete-notebook")
    assert not home.exists()


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_what_each_release_stored_is_known(run, home, release):
    shutil.unpack_archive(ROOT / "tests" / "promises" / release / "data-folder.zip", home)
    run("uninstall", "--yes")
    assert not home.exists()


def test_nothing_else_in_the_data_folder_is_deleted(run, home):
    for name in FOREIGN:
        write_private(home / name, '{"name": "mine", "format": 1}')
    write_private(home / "indexes/index-0badcafe/index.json", "{}")
    assert "does not know as its own" in run("uninstall", "--yes", "--delete-notebook").stdout
    assert files_in(home) == set(FOREIGN)


def test_another_data_folders_launcher_is_left_and_named(run, home, account, monkeypatch, tmp_path):
    for folder in (".mozilla", "Library/Application Support/Firefox"):
        (account / folder).mkdir(parents=True)
    run("setup")
    registered = files_in(account)
    monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / "other"))
    assert f"SKIMLIGHT_HOME={home}" in run("uninstall", "--yes").stdout
    assert files_in(account) == registered != set()


def test_drafts_and_damaged_copies_go_too_but_the_notebooks_only_when_told(run, home, account):
    notebook = {"notebook/new.sqlite", "notebook/damaged-2026-01-01-1.sqlite"}
    for name in (*notebook, "settings.damaged.json"):
        write_private(home / name, "text")
    write_private(home / "environment.json-a1b2c3d4.tmp", '{"format": 1, "variables": {}}')
    write_private(home / "browser-extension/manifest.json", '{"name": "Skimlight"}')
    (home / "browser-extension" / "emptied-by-an-upgrade").mkdir()
    stop_first_download("Cancelled.")
    (account / ".config" / "mozilla").mkdir(parents=True)
    run("setup")
    run("uninstall", "--yes")
    assert {name for name in files_in(home) if "secret" not in name} == notebook
    assert not (account / ".mozilla").exists()
    run("uninstall", "--yes", "--delete-notebook")
    assert not home.exists()


def test_a_link_is_not_followed_out_of_a_scratch_folder_and_a_linked_notebook_is_kept(run, home, tmp_path):
    write_private(outside := tmp_path / "synced" / "notebook.sqlite", "notes")
    write_private(home / "browser-extension/manifest.json", '{"name": "Skimlight"}')
    (home / "browser-extension" / "link").symlink_to(outside.parent)
    secret = own_secret()
    store.notebook_path().symlink_to(outside)
    assert "Your notebook stays" in run("uninstall", "--yes").stdout
    assert ([path.name for path in home.iterdir()], own_secret()) == (["notebook"], secret)
    run("uninstall", "--yes", "--delete-notebook")
    assert outside.read_text("utf-8") == "notes"
