"""`skimlight uninstall`: end the servers, and remove what Skimlight wrote."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from skimlight.install.autostart import login_entry
from skimlight.install.launcher import unregister
from skimlight.install.own_files import notebook_files, own_files, scratch_folders
from skimlight.install.servers import running_ports, server_on, stop_server
from skimlight.runtime.home import home_folder

_GRACE_SECONDS = 5
# Skimlight leaves these empty once their work is done.
_OFTEN_EMPTY = ("running", "downloads", "launcher", "live", "indexes", "dictionary", "models", "notebook")


@dataclass(frozen=True, slots=True)
class Removal:
    size: int
    """The bytes that were freed."""
    has_notebook: bool
    has_others: bool
    """Whether the data folder still holds anything but the notebook."""
    other_homes: set[Path]
    """Other data folders, whose launcher a browser still uses."""


def remove_all(*, with_notebook: bool) -> Removal:
    # First, so that nothing starts the server again.
    other_homes = unregister()
    login_entry().remove()
    for port in running_ports():
        _stop_with_workers(port)

    home = home_folder()
    # By name, since the notebook may be a link, which is never deleted.
    has_notebook = not with_notebook and any(home.glob("notebook/*.sqlite"))
    scratch = {path for folder in scratch_folders(home) for path in (folder, *folder.rglob("*"))}
    paths = own_files(home) | scratch | (set() if has_notebook else notebook_files(home))
    files = {path for path in paths if path.is_symlink() or not path.is_dir()}
    size = sum(path.lstat().st_size for path in files)
    for path in files:
        path.unlink(missing_ok=True)
    paths |= {home / name for name in _OFTEN_EMPTY}
    folders = {folder for path in paths for folder in (path, *path.parents) if folder.is_relative_to(home)}
    for folder in sorted(folders, reverse=True):
        # Only an empty folder can be removed so.
        with suppress(OSError):
            folder.rmdir()
    has_others = any(not (has_notebook and path.name == "notebook") for path in home.glob("*"))
    return Removal(size, has_notebook, has_others, other_homes)


def _stop_with_workers(port: int) -> None:
    """A download's process outlives the server for a while, and would write its files again."""
    workers: list[psutil.Process] = []
    with suppress(psutil.Error):
        workers = server.children(recursive=True) if (server := server_on(port)) else []
    stop_server(port)
    for worker in workers:
        with suppress(psutil.Error):
            worker.kill()
            worker.wait(_GRACE_SECONDS)
