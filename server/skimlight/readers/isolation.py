"""Read a file in a process of its own, which may crash, hang or swell without harm to this one."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from contextvars import copy_context
from typing import IO

import psutil

from skimlight.document import Document, limits
from skimlight.document.json_form import parse_document
from skimlight.errors import SkimlightError
from skimlight.readers.formats import Progress
from skimlight.runtime.cancellation import checkpoint

# -P keeps the working folder, which may hold anyone's files, off the import path.
WORKER = (sys.executable, "-P", "-m", "skimlight.readers.worker")
_POLL_SECONDS = 0.02
_ADVICE = "It may be damaged. Split it into parts, or export it again."


class _Watchdog(threading.Thread):
    """Kills a worker that passes a limit. It polls, since Windows and macOS have no memory rlimit."""

    def __init__(self, worker: subprocess.Popen[bytes]) -> None:
        super().__init__(daemon=True)
        self._worker = worker
        self._caller = copy_context()
        self._began = time.monotonic()
        self._spent = self._spent_at_progress = 0.0
        self.error = SkimlightError("damaged", f"This file crashed the program that reads it. {_ADVICE}")

    def note_progress(self) -> None:
        self._spent_at_progress = self._spent

    def run(self) -> None:
        with suppress(psutil.Error):
            process = psutil.Process(self._worker.pid)
            while self._worker.poll() is None:
                # On Windows a virtual environment's python.exe only launches the real one.
                family = [process, *(process.children() if sys.platform == "win32" else ())]
                self._spent = sum(sum(member.cpu_times()[:2]) for member in family)
                if excess := self._excess(sum(member.memory_info().rss for member in family)):
                    self.error = SkimlightError("too-large", f"Reading this file {excess}. {_ADVICE}")
                    self._worker.kill()
                    return
                if self._is_abandoned():
                    self._worker.kill()
                    return
                time.sleep(_POLL_SECONDS)

    def _is_abandoned(self) -> bool:
        try:
            self._caller.run(checkpoint)
        except SkimlightError as error:
            self.error = error
            return True
        return False

    def _excess(self, memory: int) -> str | None:
        """Describe the limit that the worker has passed, if any."""
        if memory > limits.MAX_READING_BYTES:
            return f"needs over {limits.MAX_READING_BYTES // 2**20:,} MB of memory"
        if self._spent - self._spent_at_progress > limits.MAX_STALL_SECONDS:
            return f"made no progress for {limits.MAX_STALL_SECONDS} seconds"
        if self._spent > limits.MAX_READING_SECONDS:
            return f"takes over {limits.MAX_READING_SECONDS // 60} minutes"
        if time.monotonic() - self._began > limits.MAX_WAITING_SECONDS:
            return f"did not finish in {limits.MAX_WAITING_SECONDS // 60} minutes"
        return None


def read_in_isolation(kind: str, chunks: Iterable[bytes], progress: Progress) -> Document:
    """Read a file's chunks in a worker process. Only pipes are used, so nothing is written to disk."""
    pipe = subprocess.PIPE
    with subprocess.Popen([*WORKER, kind], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as worker:
        assert worker.stdin and worker.stdout
        watch = _Watchdog(worker)
        watch.start()
        try:
            _send(chunks, worker.stdin)
            for line in worker.stdout:
                if not line.endswith(b"\n"):
                    break
                watch.note_progress()
                message = json.loads(line)
                if "document" in message:
                    return parse_document(message["document"])
                if "error" in message:
                    raise SkimlightError(*message["error"])
                progress(*message["progress"])
        finally:
            worker.kill()
    raise watch.error


def _send(chunks: Iterable[bytes], pipe: IO[bytes]) -> None:
    """Pipe the file to the worker. One that has died is noticed later, when its answer is missing."""
    try:
        for chunk in chunks:
            with suppress(OSError):
                pipe.write(chunk)
    finally:
        with suppress(OSError):
            pipe.close()
