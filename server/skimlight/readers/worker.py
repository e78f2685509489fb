"""The process that `isolation` starts. It reads a file on stdin, and writes JSON Lines to stdout."""

import faulthandler
import gc
import json
import sys
from contextlib import suppress

from skimlight.document import limits
from skimlight.document.json_form import document_json
from skimlight.errors import SkimlightError
from skimlight.readers.formats import read_as


def _send(**message: object) -> None:
    sys.stdout.buffer.write(json.dumps(message).encode() + b"\n")
    sys.stdout.buffer.flush()


def main(kind: str) -> None:
    # These limits end this process even inside C code, should its parent have been killed.
    faulthandler.dump_traceback_later(limits.MAX_WAITING_SECONDS + 5, exit=True)
    if sys.platform != "win32":
        import resource

        # A core dump would put the file on the disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_CPU, (limits.MAX_READING_SECONDS + 5,) * 2)
    # Reading makes millions of small tuples and few cycles, so frequent collections find nothing.
    gc.set_threshold(100_000)
    try:
        document = read_as(kind, sys.stdin.buffer.read(), lambda *pages: _send(progress=pages))
    except SkimlightError as error:
        _send(error=(error.code, error.message))
    else:
        _send(document=document_json(document))


if __name__ == "__main__":
    main(sys.argv[1])
