"""Check for disk space, and turn failed writes into errors that users can act on."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from skimlight.errors import SkimlightError
from skimlight.indexes.progress import size_text
from skimlight.runtime.home import home_folder, private_folder, real_path

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_CURE = "Free some space, or set SKIMLIGHT_HOME to a folder on another disk."


def _home() -> Path:
    return real_path(home_folder())


def require_room(size: float) -> None:
    free = shutil.disk_usage(private_folder(home_folder())).free
    if free < size:
        raise SkimlightError(
            "disk-full",
            f"This needs about {size_text(size)} of disk space in {_home()}, "
            f"and {size_text(free)} is free. {_CURE}",
        )


@contextmanager
def explained_writes() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise SkimlightError("disk-full", f"The disk that holds {_home()} is full. {_CURE}") from None
        raise unwritable(error) from None


def unwritable(error: Exception) -> SkimlightError:
    return SkimlightError(
        "unwritable",
        f"Could not write to {_home()} ({error}). Check that the folder is yours and its disk has "
        "free space, or set SKIMLIGHT_HOME to another folder.",
    )
