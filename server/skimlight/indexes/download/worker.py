"""The process that gets a starter index for a server. It reports on standard output, in JSON lines."""

import json
import os
import signal
import sys
import threading
import time
from dataclasses import asdict

from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import pointer_path, stamp
from skimlight.indexes.download.downloader import get_index
from skimlight.indexes.download.sources import starter
from skimlight.indexes.progress import Progress

_HEARTBEAT_SECONDS = 0.25
_NICENESS = 10


class _Reporter:
    """Print the latest progress at intervals. A failed write means that the server has gone, so exit."""

    def __init__(self, language: str) -> None:
        self._latest: Progress | None = None
        self._pointer = pointer_path(language)
        self._stamp = stamp(self._pointer)
        threading.Thread(target=self._heartbeat, daemon=True).start()

    def __call__(self, progress: Progress) -> None:
        if stamp(self._pointer) != self._stamp:
            # The user has built or chosen an index meanwhile, and this one must not displace it.
            sys.exit()
        self._latest = progress

    def _heartbeat(self) -> None:
        try:
            while True:
                time.sleep(_HEARTBEAT_SECONDS)
                _send({"progress": self._latest and asdict(self._latest)})
        except OSError:
            os.kill(os.getpid(), signal.SIGTERM)


def _send(message: dict[str, object]) -> None:
    os.write(sys.stdout.fileno(), json.dumps(message).encode() + b"\n")


def _stop(*_: object) -> None:
    """Unwind, which deletes the unfinished index. A second signal must not cut that short."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    sys.exit(1)


def main(language: str = "en") -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    try:
        get_index(starter(language).name, _Reporter(language))
    except SkimlightError as error:
        _send({"error": {"code": error.code, "message": error.message}})


if __name__ == "__main__":
    main(*sys.argv[1:])
