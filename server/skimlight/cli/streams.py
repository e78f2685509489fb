"""Handle standard streams that are closed, lead to a full disk, or are a broken pipe."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO


class _GuardedFile(io.FileIO):
    """A stream that ignores write errors, unless it carries the command's result: then it exits."""

    is_result = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if self.is_result:
                self.is_result = False
                raise SystemExit(_exit_message(error)) from None
            return len(data)


def _exit_message(error: OSError) -> str | int:
    """Return the exit message for a failed write, or just a status for a broken pipe."""
    # A reader such as `head` has closed the pipe. Windows reports that as EINVAL.
    if error.errno in (errno.EPIPE, errno.EINVAL):
        return 1
    if error.errno == errno.EBADF:
        return "Error: Standard output is closed. Send it to a terminal, a file or a pipe."
    return f"Error: Cannot write the output: {error.strerror}. Free some space, or send it elsewhere."


def _as_text(raw: _GuardedFile, encoding: str = "utf-8") -> TextIO:
    return io.TextIOWrapper(io.BufferedWriter(raw), encoding, "replace", line_buffering=True)


def _guarded(stream: TextIO | None, *, is_result: bool) -> TextIO:
    if stream and sys.platform == "win32" and stream.isatty():
        return stream  # a console is no plain file there
    # A closed stream's number must stay taken, or the next file to be opened would get its writes.
    raw = _GuardedFile(stream.fileno() if stream else os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
    raw.is_result = is_result
    return _as_text(raw, stream.encoding if stream else "utf-8")


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Replace the standard streams with ones that fail without a traceback."""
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
    """Ignore write errors on standard output, which for a server is only a log."""
    raw = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    if isinstance(raw, _GuardedFile):
        raw.is_result = False


def log_to(path: os.PathLike[str]) -> None:
    sys.stdout = sys.stderr = _as_text(_GuardedFile(path, "a"))
