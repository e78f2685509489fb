"""The data folder, private files in it, the offline switch and the server's address."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from skimlight.runtime.retries import despite_scanners


def home_folder() -> Path:
    chosen = os.environ.get("SKIMLIGHT_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("skimlight", appauthor=False)


def real_path(path: Path) -> Path:
    """Resolve a path for display. Python from the Microsoft Store redirects the data folder."""
    return Path(os.path.realpath(path))


def private_folder(folder: Path) -> Path:
    """Create a folder, and any missing parents, that only this user can enter."""
    if not folder.is_dir():
        # A drive that is not plugged in is its own parent.
        if folder.parent != folder:
            private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def write_private(path: Path, text: str | bytes) -> None:
    """Replace a file atomically with one that only this user can read."""
    descriptor, name = tempfile.mkstemp(".tmp", f"{path.name}-", private_folder(path.parent))
    try:
        with os.fdopen(descriptor, "wb") as draft:
            draft.write(text if isinstance(text, bytes) else text.encode())
            draft.flush()
            os.fsync(descriptor)
        despite_scanners(lambda: Path(name).replace(path))
    finally:
        with suppress(OSError):
            Path(name).unlink()


def is_offline() -> bool:
    return os.environ.get("SKIMLIGHT_OFFLINE", "").lower() not in ("", "0", "false", "no")


def go_offline() -> None:
    """Forbid this process and its children the network."""
    os.environ["SKIMLIGHT_OFFLINE"] = "1"


HOST = "127.0.0.1"
DEFAULT_PORT = 7411
USE_ANOTHER_PORT = "Run `skimlight serve --port N`, and set that port in the extension's options."
