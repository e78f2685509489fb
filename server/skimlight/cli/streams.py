"""Standard streams that may be closed, or lead to a full disk or to a reader who has left."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO


class _Outlet(io.FileIO):
    """What cannot be written is dropped. If it was the command's result, the command ends."""

    is_result = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if self.is_result:
                self.is_result = False
                raise SystemExit(_complaint(error)) from None
            return len(data)


def _complaint(error: OSError) -> str | int:
    # A reader such as `head` has had all that it wants. Windows calls that an invalid argument.
    if error.errno in (errno.EPIPE, errno.EINVAL):
        return 1
    if error.errno == errno.EBADF:
        return "Error: Standard output is closed. Send it to a terminal, a file or a pipe."
    return f"Error: Cannot write the output: {error.strerror}. Free some space, or send it elsewhere."


def _as_text(outlet: _Outlet, encoding: str = "utf-8") -> TextIO:
    return io.TextIOWrapper(io.BufferedWriter(outlet), encoding, "replace", line_buffering=True)


def _guarded(stream: TextIO | None, *, is_result: bool) -> TextIO:
    if stream and sys.platform == "win32" and stream.isatty():
        return stream  # a console is no plain file there
    # A closed stream's number must stay taken, or the next file to be opened would get its writes.
    outlet = _Outlet(stream.fileno() if stream else os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
    outlet.is_result = is_result
    return _as_text(outlet, stream.encoding if stream else "utf-8")


@contextmanager
def guarded_streams() -> Iterator[None]:
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_RDONLY), closefd=False)
    # A program that calls `main` may have put streams of its own there.
    if sys.stdout is sys.__stdout__:
        sys.stdout = _guarded(sys.stdout, is_result=True)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _guarded(sys.stderr, is_result=False)
    try:
        yield
    finally:
        sys.stdout.flush()


def carry_on_without_output() -> None:
    """For a server, whose output is only news."""
    outlet = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    if isinstance(outlet, _Outlet):
        outlet.is_result = False


def log_to(path: os.PathLike[str]) -> None:
    sys.stdout = sys.stderr = _as_text(_Outlet(path, "a"))
