import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import click
import pytest

from scripts.harness.support import ROOT, free_port
from skimlight.install import layout
from skimlight.install.layout import with_own_command
from skimlight.install.secret import SECRET_FILE
from tests.indexes.dumps import build


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """The extension's files, where a wheel has them."""
    package = tmp_path / "site-packages" / "skimlight"
    for module in ("layout", "extension_folder"):
        monkeypatch.setattr(f"skimlight.install.{module}.PACKAGE", package)
    return shutil.copytree(ROOT / "extension", package / "extension_files")


def folder_from(result):
    return Path(result.stdout.splitlines()[-1])


def test_a_checkout_offers_its_own_extension(run):
    assert folder_from(run("extension")) == ROOT / "extension"


def test_an_upgrade_refreshes_the_same_folder(run, shipped, home):
    folder = folder_from(run("extension"))
    assert folder.parent == home
    assert json.loads((folder / "manifest.json").read_bytes())["manifest_version"] == 3
    (shipped / "manifest.json").write_text("{}")
    (shipped / "popup").rename(shipped / "renamed")
    assert folder_from(run("extension")) == folder
    assert (folder / "manifest.json").read_text() == "{}"
    assert [path.parent.name for path in folder.rglob("popup.html")] == ["renamed"]
    assert os.name == "nt" or not any(path.stat().st_mode & 0o077 for path in home.rglob("*"))


@pytest.mark.usefixtures("shipped")
def test_a_data_folder_that_cannot_be_made_is_explained(run, home):
    home.touch()
    assert "SKIMLIGHT_HOME" in run("extension").stderr


def test_a_message_says_what_to_type_when_skimlight_is_not_on_the_path(monkeypatch):
    monkeypatch.setattr(layout.shutil, "which", lambda _: None)
    monkeypatch.setattr(sys, "prefix", str(ROOT / ".venv"))
    monkeypatch.chdir(ROOT)
    assert with_own_command("Run `skimlight stop`.").endswith(f" {Path('scripts/run.py')}`.")
    assert with_own_command("Nothing to run.") == "Nothing to run."
    with click.Context(click.Command("doctor")):
        assert ["PATH" in with_own_command("Run `skimlight stop`.") for _ in range(2)] == [True, False]
    monkeypatch.setattr(sys, "prefix", "elsewhere")
    assert with_own_command("Run `skimlight stop`.").endswith(" -m skimlight`.")
    monkeypatch.setattr(layout.shutil, "which", lambda _: "skimlight")
    assert with_own_command("Run `skimlight stop`.") == "Run `skimlight stop`."


def zip_from(result):
    return next(Path(line) for line in result.stdout.splitlines() if line.endswith(".zip"))


def test_a_confined_firefox_gets_one_file_that_follows_upgrades(run, shipped):
    path = zip_from(run("extension"))
    (shipped / "added.js").write_text("// new")
    assert zip_from(run("extension")) == path
    with zipfile.ZipFile(path) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        assert {"added.js", *manifest["background"]["scripts"]} <= set(archive.namelist())
    assert "service_worker" not in manifest["background"]


def test_the_store_zip_needs_nothing_installed_and_adds_only_the_licence(run, tmp_path):
    subprocess.run([sys.executable, "-ES", "-m", "scripts.package_extension", tmp_path], cwd=ROOT, check=True)
    with (
        zipfile.ZipFile(next(tmp_path.glob("*firefox.zip"))) as store,
        zipfile.ZipFile(zip_from(run("extension"))) as own,
    ):
        assert set(store.namelist()) ^ set(own.namelist()) == {"LICENSE", SECRET_FILE}
        assert SECRET_FILE not in store.namelist()
        libraries = [name for name in store.namelist() if name.startswith("vendor/")]
    assert {"vendor/pdfjs/LICENSE", "vendor/pdfjs/pdf.worker.min.mjs", "vendor/fflate/LICENSE"} <= set(
        libraries
    )
    assert not [name for name in libraries if "sandbox" in name or "quickjs" in name.lower()]


@pytest.mark.skipif(os.name == "nt", reason="a link stands in for the redirection")
@pytest.mark.usefixtures("shipped")
def test_a_redirected_data_folder_is_shown_where_it_really_is(run, home, tmp_path):
    (real := tmp_path / "LocalCache").mkdir(0o700)
    home.symlink_to(real)
    build(tmp_path)
    for words in (
        ["extension"],
        ["kb", "list"],
        ["settings"],
        ["autostart", "on"],
        ["doctor", "--port", free_port()],
    ):
        shown = run(*words).stdout.replace(f"--at-login {home}", "")
        assert (str(real) in shown, str(home) in shown) == (True, False), words


def test_the_extensions_command_needs_no_folder_and_no_activated_environment(monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(ROOT / ".venv"))
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(layout.shutil, "which", lambda _: str(ROOT / ".venv" / "bin" / "skimlight"))
    assert str(ROOT / "scripts" / "run.py") in layout.command_anywhere()
    monkeypatch.setattr(layout.shutil, "which", lambda _: str(Path.home() / "bin" / "skimlight"))
    assert layout.command_anywhere() == "skimlight"
