"""Where each browser looks for a native messaging host, and how Chromium names an unpacked extension."""

import hashlib
import os
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path, PurePath, PureWindowsPath

from skimlight.runtime.home import home_folder, write_private

HOST_NAME = "invalid.skimlight.launcher"

# By browser: its programs on Linux, its folder there and on macOS, and its key on Windows.
_BROWSERS = {
    "Chrome": (("google-chrome", "google-chrome-stable"), "google-chrome", "Google/Chrome", r"Google\Chrome"),
    "Chromium": (("chromium", "chromium-browser"), "chromium", "Chromium", "Chromium"),
    "Edge": (("microsoft-edge",), "microsoft-edge", "Microsoft Edge", r"Microsoft\Edge"),
    "Brave": (
        ("brave-browser", "brave"),
        "BraveSoftware/Brave-Browser",
        "BraveSoftware/Brave-Browser",
        r"Google\Chrome",
    ),
    "Firefox": (("firefox", "firefox-esr"), "mozilla", "Firefox", "Mozilla"),
}
_SANDBOXED = {
    ".var/app/com.google.Chrome": "Chrome from Flatpak",
    ".var/app/org.chromium.Chromium": "Chromium from Flatpak",
    ".var/app/com.microsoft.Edge": "Edge from Flatpak",
    ".var/app/com.brave.Browser": "Brave from Flatpak",
    ".var/app/org.mozilla.firefox": "Firefox from Flatpak",
    "snap/chromium": "Chromium from Snap",
    "snap/brave": "Brave from Snap",
    "snap/firefox": "Firefox from Snap",
}


@dataclass(frozen=True)
class Browser:
    name: str
    is_present: bool
    manifest: Path
    key: str = ""
    """On Windows, the key under HKEY_CURRENT_USER whose value is the manifest's path."""

    def register(self, manifest: str) -> None:
        write_private(self.manifest, manifest)
        if self.key:
            registry = import_module("winreg")
            path = os.path.realpath(self.manifest)
            registry.SetValue(registry.HKEY_CURRENT_USER, self.key, registry.REG_SZ, path)

    def unregister(self) -> None:
        if self.key:
            registry = import_module("winreg")
            with suppress(FileNotFoundError):
                registry.DeleteKey(registry.HKEY_CURRENT_USER, self.key)
        if self.manifest.exists():
            self.manifest.unlink()
            # Registering may have made these. Only an empty folder can be removed so.
            for folder in self.manifest.parents[:2]:
                with suppress(OSError):
                    folder.rmdir()


def launcher_folder() -> Path:
    return home_folder() / "launcher"


def browsers(platform: str = sys.platform) -> list[Browser]:
    return [_browser(name, platform) for name in _BROWSERS]


def _browser(name: str, platform: str) -> Browser:
    programs, on_linux, on_macos, key = _BROWSERS[name]
    file, is_firefox = f"{HOST_NAME}.json", name == "Firefox"
    if platform == "win32":
        manifest = launcher_folder() / f"{HOST_NAME}.{'firefox' if is_firefox else 'chrome'}.json"
        return Browser(name, True, manifest, rf"Software\{key}\NativeMessagingHosts\{HOST_NAME}")
    if platform == "darwin":
        support = Path.home() / "Library" / "Application Support"
        hosts = support / ("Mozilla" if is_firefox else on_macos) / "NativeMessagingHosts"
        return Browser(name, (support / on_macos).is_dir(), hosts / file)
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / on_linux
    # Firefox 147 moved its profiles to the folder above, but not its hosts.
    hosts = Path.home() / ".mozilla/native-messaging-hosts" if is_firefox else folder / "NativeMessagingHosts"
    is_present = folder.is_dir() or hosts.parent.is_dir() or any(map(shutil.which, programs))
    return Browser(name, is_present, hosts / file)


def sandbox_advice() -> str:
    """Name the user's sandboxed browsers, if there are any."""
    found = [name for folder, name in _SANDBOXED.items() if (Path.home() / folder).is_dir()]
    if not found:
        return ""
    return (
        f"Its sandbox may keep {' and '.join(found)} from starting the server. "
        "If so, run `skimlight autostart on`, which starts it when you log in."
    )


def unpacked_id(folder: PurePath) -> str:
    """Return the id that Chromium gives the extension in a resolved folder. See its id_util.cc."""
    path = str(folder)
    is_windows = isinstance(folder, PureWindowsPath)
    data = (path[0].upper() + path[1:]).encode("utf-16-le") if is_windows else os.fsencode(path)
    return "".join(chr(ord("a") + int(digit, 16)) for digit in hashlib.sha256(data).hexdigest()[:32])
