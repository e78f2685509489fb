"""Register the native messaging host: a script that runs `host.py`, and a manifest for each browser."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from skimlight.document import Json
from skimlight.install.browsers import HOST_NAME, Browser, browsers, launcher_folder, unpacked_id
from skimlight.install.extension_folder import extension_folder
from skimlight.install.extension_zip import manifest_in
from skimlight.runtime.home import home_folder, real_path, write_private

_PROBE_SECONDS = 30


def launcher_path() -> Path:
    return launcher_folder() / ("skimlight-host.bat" if sys.platform == "win32" else "skimlight-host")


def launcher_script(command: Sequence[str], platform: str = sys.platform) -> bytes:
    """Build a script that runs a fixed command. It drops the arguments that the browser adds."""
    if platform == "win32":
        # A final backslash, as in D:\, would escape the quote.
        words = (re.sub(r"\\+$", r"\g<0>\g<0>", word) for word in command)
        line = " ".join(f'"{word}"' for word in words).replace("%", "%%")
        return f"@echo off\r\nchcp 65001 <nul >nul\r\n{line}\r\n".encode()
    return os.fsencode(f"#!/bin/sh\nexec {shlex.join(command)}\n")


def register(options: Sequence[str], other_ids: Sequence[str] = ()) -> list[Browser]:
    """Let the user's browsers start a server with these options, and return those browsers."""
    # -P: files in the folder that it starts in must not pass for modules.
    command = [sys.executable, "-P", "-m", "skimlight.install.host", str(home_folder()), *options]
    write_private(launcher_path(), launcher_script(command))
    launcher_path().chmod(0o700)
    present, folder = [browser for browser in browsers() if browser.is_present], extension_folder()
    for browser in present:
        browser.register(json.dumps(_manifest(browser, folder, other_ids), indent=2))
    return present


def _manifest(browser: Browser, extension: Path, other_ids: Sequence[str] = ()) -> Json:
    """Build the host's manifest. The browser admits only the extensions that it names."""
    if browser.name == "Firefox":
        allowed = {"allowed_extensions": [manifest_in(extension)["browser_specific_settings"]["gecko"]["id"]]}
    else:
        ids = (unpacked_id(real_path(extension)), *other_ids)
        allowed = {"allowed_origins": [f"chrome-extension://{name}/" for name in ids]}
    path = str(real_path(launcher_path()))
    return {"name": HOST_NAME, "description": "Starts Skimlight", "path": path, "type": "stdio", **allowed}


def _stored_manifest(browser: Browser) -> Json:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(browser.manifest.read_bytes()))
    return {}


def is_registered(browser: Browser, extension: Path) -> bool:
    """Whether the browser would run this data folder's launcher for this extension."""
    stored, wanted = _stored_manifest(browser), _manifest(browser, extension)
    callers = "allowed_extensions" if "allowed_extensions" in wanted else "allowed_origins"
    return stored.get("path") == wanted["path"] and wanted[callers][0] in stored.get(callers, ())


def launcher_fault() -> str | None:
    """Run the launcher as a browser would, and return what is wrong with it."""
    from skimlight.install.host import framed

    try:
        run = subprocess.run([launcher_path()], input=framed({}), capture_output=True, timeout=_PROBE_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    if run.returncode:
        return (run.stderr.decode(errors="replace").strip().splitlines() or ["the launcher failed"])[-1]
    return None if run.stdout == framed({"install": sys.prefix}) else "the launcher runs another install"


def unregister() -> set[Path]:
    """Remove the manifests, but for those of other data folders that still exist. Return those folders."""
    others = set()
    for browser in browsers():
        launcher = Path(str(_stored_manifest(browser).get("path", "")))
        if launcher.is_file() and launcher != real_path(launcher_path()):
            others.add(launcher.parent.parent)
        else:
            browser.unregister()
    return others
