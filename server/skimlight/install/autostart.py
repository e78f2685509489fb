"""Starting at login: a systemd user unit, a launchd agent, or a value in Windows's Run key."""

import os
import plistlib
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Any, Protocol

from skimlight.errors import SkimlightError
from skimlight.install.layout import PACKAGE, as_typed
from skimlight.runtime.home import home_folder, private_folder, real_path, write_private

_LABEL = "skimlight.server"
_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_LONGEST_RUN_VALUE = 260
# macOS keeps these from a program that launchd starts.
_GUARDED = (
    "Desktop",
    "Documents",
    "Downloads",
    "Library/Mobile Documents",
    "Library/CloudStorage",
    "/Volumes",
)


class LoginEntry(Protocol):
    place: str

    def exists(self) -> bool: ...

    def text(self) -> str:
        """The entry as it is stored."""

    def is_offline(self) -> bool:
        return self.exists() and "--offline" in self.text()

    def add(self, command: list[str]) -> str:
        """Register the command, and return any further advice for the user."""

    def remove(self) -> None: ...

    def obstacle(self) -> str | None:
        """Why the system may refuse to start it, and the cure."""
        return None


class SystemdUnit(LoginEntry):
    """A user unit, enabled by a symlink, because `systemctl --user enable` needs a running session."""

    def __init__(self) -> None:
        folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd" / "user"
        self._unit = folder / "skimlight.service"
        self._link = folder / "default.target.wants" / self._unit.name
        self.place = str(self._unit)

    def exists(self) -> bool:
        return self._link.exists()

    def text(self) -> str:
        return self._link.read_text("utf-8", "replace")

    def add(self, command: list[str]) -> str:
        # The colon keeps a $ literal. Without env, systemd refuses some program paths.
        line = " ".join([":/usr/bin/env", *map(_unit_word, command)])
        write_private(
            self._unit,
            "[Unit]\nDescription=Skimlight server\n\n"
            f"[Service]\nExecStart={line}\nRestart=on-abnormal\n\n"
            "[Install]\nWantedBy=default.target\n",
        )
        self._link.parent.mkdir(exist_ok=True)
        self._link.unlink(missing_ok=True)
        self._link.symlink_to(self._unit)
        if Path("/run/systemd/system").is_dir():
            return "To start it now: systemctl --user daemon-reload && systemctl --user start skimlight"
        return (
            "But systemd is not running on this machine, and nothing else reads that file. "
            f"Add this to your desktop's start-up programs:\n{as_typed(command)}"
        )

    def remove(self) -> None:
        for path in (self._link, self._unit):
            path.unlink(missing_ok=True)


def _unit_word(word: str) -> str:
    """Quote one argument for a systemd unit."""
    plain = (chr(b) if 32 <= b < 127 and chr(b) not in '\\"' else f"\\x{b:02x}" for b in os.fsencode(word))
    return f'"{"".join(plain)}"'.replace("%", "%%")


class LaunchAgent(LoginEntry):
    """A launchd agent, in the folder that macOS loads at every login."""

    def __init__(self) -> None:
        self._file = Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"
        # What Python says before Skimlight has opened its own log. The data folder may itself be denied.
        self._early_log = Path.home() / "Library" / "Logs" / "skimlight-start.log"
        self.place = str(self._file)

    def exists(self) -> bool:
        return self._file.exists()

    def text(self) -> str:
        return self._file.read_text("utf-8", "replace")

    def add(self, command: list[str]) -> str:
        # Any other type of agent has its processor time throttled.
        agent = {
            "Label": _LABEL,
            "ProgramArguments": command,
            "RunAtLoad": True,
            "ProcessType": "Interactive",
            "StandardErrorPath": str(self._early_log),
        }
        private_folder(self._early_log.parent)
        write_private(self._file, plistlib.dumps(agent).decode())
        return f"To start it now: {as_typed(['launchctl', 'load', self.place])}"

    def remove(self) -> None:
        for path in (self._file, self._early_log):
            path.unlink(missing_ok=True)

    def obstacle(self) -> str | None:
        python = Path(sys.executable)
        needed = (
            ("Skimlight", PACKAGE),
            ("its Python", python.parent),
            ("its Python", python),
            ("the data folder", home_folder()),
        )
        for (what, path), name in product(needed, _GUARDED):
            folder = real_path(Path.home() / name)
            # The usual file system there ignores case.
            if Path(str(real_path(path)).lower()).is_relative_to(str(folder).lower()):
                return (
                    f"macOS may refuse to start the server at login, because {what} is in {folder}. Move it "
                    f"elsewhere and run `skimlight autostart on` again, or give {real_path(python)} Full "
                    f"Disk Access in System Settings. A refusal shows in {self._early_log}."
                )
        return None


class RunKeyValue(LoginEntry):
    place = rf"HKEY_CURRENT_USER\{_RUN_KEY}\Skimlight"

    def __init__(self) -> None:
        self._registry = import_module("winreg")

    def _key(self) -> Any:
        return self._registry.CreateKey(self._registry.HKEY_CURRENT_USER, _RUN_KEY)

    def exists(self) -> bool:
        return bool(self.text())

    def text(self) -> str:
        with suppress(FileNotFoundError), self._key() as key:
            return str(self._registry.QueryValueEx(key, "Skimlight")[0])
        return ""

    def add(self, command: list[str]) -> str:
        # pythonw opens no console window.
        windowless = Path(command[0]).with_name("pythonw.exe")
        line = subprocess.list2cmdline([windowless if windowless.exists() else command[0], *command[1:]])
        if len(line) > _LONGEST_RUN_VALUE:
            raise SkimlightError(
                "too-large",
                f"Windows runs no start-up command of over {_LONGEST_RUN_VALUE} characters. "
                "Move Skimlight or SKIMLIGHT_HOME to a shorter path.",
            )
        with self._key() as key:
            self._registry.SetValueEx(key, "Skimlight", 0, self._registry.REG_SZ, line)
        return ""

    def remove(self) -> None:
        with suppress(FileNotFoundError), self._key() as key:
            self._registry.DeleteValue(key, "Skimlight")


def login_entry(platform: str = sys.platform) -> LoginEntry:
    if platform == "win32":
        return RunKeyValue()
    return LaunchAgent() if platform == "darwin" else SystemdUnit()


def login_command(options: list[str]) -> list[str]:
    """Build the command to run at login. It names the data folder, as SKIMLIGHT_HOME will be unset."""
    # -P: files in the folder that it starts in must not pass for modules.
    return [sys.executable, "-P", "-m", "skimlight", "serve", *options, "--at-login", str(home_folder())]
