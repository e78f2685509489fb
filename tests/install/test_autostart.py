import plistlib
import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from skimlight.errors import SkimlightError
from skimlight.install import autostart, checks
from skimlight.install.autostart import login_entry

COMMAND = [sys.executable, "-m", "skimlight", "serve", "--at-login", '/my "données"/100% $HOME\\']


class Registry:
    """The few calls of winreg that are used."""

    HKEY_CURRENT_USER, REG_SZ = "user", 1

    def __init__(self):
        self.keys = {}

    def CreateKey(self, root, path):
        return nullcontext(self.keys.setdefault((root, path), {}))

    def SetValueEx(self, key, name, _reserved, kind, value):
        key[name] = value, kind

    def QueryValueEx(self, key, name):
        if name not in key:
            raise FileNotFoundError(name)
        return key[name]

    def DeleteValue(self, key, name):
        self.QueryValueEx(key, name)
        del key[name]


@pytest.fixture(autouse=True)
def registry(monkeypatch):
    monkeypatch.setitem(sys.modules, "winreg", Registry())
    return sys.modules["winreg"]


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_on_and_off_may_each_be_repeated(platform, account):
    entry = login_entry(platform)
    for _ in range(2):
        entry.add(COMMAND)
        assert entry.exists()
    for _ in range(2):
        entry.remove()
        assert not entry.exists()
    assert all(path.is_dir() for path in account.rglob("*"))


def test_the_unit_escapes_what_systemd_would_read_as_its_own():
    entry = login_entry("linux")
    entry.add(COMMAND)
    assert r'"/my \x22donn\xc3\xa9es\x22/100%% $HOME\x5c"' in Path(entry.place).read_text("ascii")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="this machine has no systemd")
def test_systemd_finds_no_fault_in_the_unit():
    entry = login_entry("linux")
    entry.add(COMMAND)
    verdict = subprocess.run(["systemd-analyze", "verify", entry.place], capture_output=True, text=True)
    assert (verdict.returncode, "skimlight" in verdict.stderr) == (0, False)


def test_the_launch_agent_runs_the_command_at_load():
    entry = login_entry("darwin")
    entry.add(COMMAND)
    agent = plistlib.loads(Path(entry.place).read_bytes())
    assert (agent["ProgramArguments"], agent["RunAtLoad"]) == (COMMAND, True)
    assert agent["Label"] == Path(entry.place).stem


def test_windows_gets_a_quoted_command_with_no_window(registry, tmp_path):
    folder = tmp_path / "a b"
    folder.mkdir()
    (folder / "pythonw.exe").touch()
    login_entry("win32").add([str(folder / "python.exe"), "serve"])
    run_key = registry.keys["user", r"Software\Microsoft\Windows\CurrentVersion\Run"]
    assert run_key["Skimlight"] == (f'"{folder / "pythonw.exe"}" serve', 1)
    with pytest.raises(SkimlightError, match="shorter path"):
        login_entry("win32").add(["python.exe", "x" * 260])


@pytest.mark.skipif(sys.platform == "win32", reason="it reads the entry as a file")
def test_the_command_passes_on_its_options_and_variables(run, monkeypatch, home):
    monkeypatch.setenv("SKIMLIGHT_CONTACT", "me@example.org")
    assert "is off" in run("autostart").stdout
    assert "SKIMLIGHT_CONTACT" in run("autostart", "on", "--port", 7500).stdout
    written = Path(login_entry().place).read_text("utf-8")
    assert all(word in written for word in ("7500", "--offline", str(home)))
    assert "is on" in run("autostart").stdout
    run("autostart", "off")
    assert "is off" in run("autostart").stdout


@pytest.mark.parametrize("folder", ["Documents", "desktop", "Downloads", "Library/Mobile Documents"])
@pytest.mark.parametrize("part", ["Skimlight", "its Python", "the data folder"])
def test_macos_warns_of_a_folder_that_it_guards(run, monkeypatch, account, folder, part):
    entry, place = login_entry("darwin"), account / folder / "skimlight"
    for module in ("cli.autostart", "install.checks"):
        monkeypatch.setattr(f"skimlight.{module}.login_entry", lambda: entry)
    monkeypatch.setattr(autostart, "PACKAGE", place if part == "Skimlight" else account / "Documents2")
    if part == "its Python":
        monkeypatch.setattr(sys, "executable", str(place / "python"))
    if part == "the data folder":
        monkeypatch.setenv("SKIMLIGHT_HOME", str(place))
    said = run("autostart", "on").stdout, run("autostart").stdout, next(checks.check_autostart()).message
    log = plistlib.loads(Path(entry.place).read_bytes())["StandardErrorPath"]
    assert all(f"because {part} is in" in text and log in text for text in said)
    assert Path(log).parent.is_dir()


def test_macos_has_no_warning_for_other_folders():
    assert login_entry("darwin").obstacle() is None
