"""The secret that admits a caller to the notebook. It reaches the extension as a file in its own folder.

Only this account can read that file, and a browser shows it to no page and no other extension.
"""

import hmac
import json
import os
import re
import secrets
import sys
from contextlib import suppress
from pathlib import Path

from skimlight.errors import SkimlightError
from skimlight.install.layout import checkout
from skimlight.runtime.home import home_folder, private_folder, real_path, write_private

SECRET_FILE = "notebook-secret.json"
FORMAT_VERSION = 1


def own_secret() -> str:
    """Return the data folder's secret, which is made on first use."""
    return _secret_in(home_folder() / "notebook")


def extension_secret() -> str:
    """Return the secret for the extension's folder.

    A checkout has its own, since servers with different data folders may run from it.
    """
    root = checkout()
    return _secret_in(root / "extension") if root else own_secret()


def secret_file(secret: str) -> bytes:
    return json.dumps({"version": FORMAT_VERSION, "secret": secret}).encode()


def is_accepted(offered: str) -> bool:
    return any(hmac.compare_digest(offered.encode(errors="replace"), s.encode()) for s in _accepted())


def proofs(port: str, nonce: str) -> list[str]:
    """Show that this server has the secret, so that the extension sends nothing to another account's.

    The port is signed too, so that a program on one port cannot pass on the proof from another.
    """
    message = f"{port} {nonce}".encode(errors="replace")
    return [hmac.new(secret.encode(), message, "sha256").hexdigest() for secret in _accepted()]


def _accepted() -> list[str]:
    folders = [home_folder() / "notebook", *([root / "extension"] if (root := checkout()) else [])]
    return [secret for folder in folders if (secret := _read(folder / SECRET_FILE))]


def _read(path: Path) -> str | None:
    """Read a secret, unless it is damaged, or another account may have read or written it."""
    with suppress(OSError, ValueError, LookupError, TypeError), path.open("rb") as file:
        status, secret = os.fstat(file.fileno()), json.load(file)["secret"]
        is_private = sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)
        if is_private and re.fullmatch("[0-9a-f]{64}", secret):
            return str(secret)
    return None


def _secret_in(folder: Path) -> str:
    path = folder / SECRET_FILE
    if secret := _read(path):
        return secret
    from filelock import FileLock

    try:
        with FileLock(private_folder(home_folder() / "notebook") / "secret.lock", mode=0o600):
            secret = _read(path) or secrets.token_hex(32)
            write_private(path, secret_file(secret))
    except OSError as error:
        raise SkimlightError(
            "unwritable",
            f"Cannot write the notebook's secret to {real_path(path)}: {error.strerror}. "
            "Check the folder and the disk, or set SKIMLIGHT_HOME to another folder.",
        ) from None
    return secret
