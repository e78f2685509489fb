"""The folder that a browser loads. Chrome ties the extension's options to this path, so it never moves."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from skimlight.errors import SkimlightError
from skimlight.install.extension_zip import for_firefox, manifest_in, zipped
from skimlight.install.layout import PACKAGE, checkout
from skimlight.install.secret import SECRET_FILE, extension_secret, own_secret, secret_file
from skimlight.runtime.home import home_folder, private_folder, real_path, write_private


def extension_folder() -> Path:
    """Return the checkout's folder, or refresh a copy of the wheel's, whose own path can change.

    Either way, the folder gets the notebook's secret.
    """
    if root := checkout():
        # In a checkout that this account cannot write to, the extension asks for the secret to be pasted.
        with suppress(SkimlightError):
            extension_secret()
        return root / "extension"
    shipped, copy = PACKAGE / "extension_files", home_folder() / "browser-extension"
    if not (shipped / "manifest.json").is_file():
        raise SkimlightError("broken-install", "The extension's files are missing. Reinstall Skimlight.")
    try:
        mirror(shipped, copy, {SECRET_FILE: secret_file(own_secret())})
    except OSError as error:
        raise _unwritable(copy, error) from None
    return real_path(copy)


def firefox_zip(folder: Path) -> Path:
    """Refresh the zip for a sandboxed Firefox, which may read only the one file that the user picks."""
    path = home_folder() / "skimlight-firefox.zip"
    secret = {SECRET_FILE: secret_file(own_secret())}
    try:
        data = zipped(folder, for_firefox(manifest_in(folder)), secret)
    except (OSError, ValueError, LookupError):
        raise SkimlightError(
            "broken-install", "The extension's files are damaged. Reinstall Skimlight."
        ) from None
    try:
        if not path.is_file() or path.read_bytes() != data:
            write_private(path, data)
    except OSError as error:
        raise _unwritable(path, error) from None
    return real_path(path)


def _unwritable(path: Path, error: OSError) -> SkimlightError:
    return SkimlightError(
        "unwritable",
        f"Cannot write the extension to {real_path(path)}: {error.strerror}. Check the folder and the disk, "
        "or set SKIMLIGHT_HOME to another folder.",
    )


def mirror(source: Path, copy: Path, extras: Mapping[str, bytes]) -> None:
    """Sync a folder in place, because a browser drops an extension whose folder vanishes."""
    wanted = _files_in(source) | set(map(Path, extras))
    for name in _files_in(copy) - wanted:
        (copy / name).unlink(missing_ok=True)
    for name in wanted:
        data, target = extras.get(str(name)) or (source / name).read_bytes(), copy / name
        if not target.is_file() or target.read_bytes() != data:
            private_folder(target.parent)
            target.touch(0o600)
            target.write_bytes(data)


def _files_in(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
