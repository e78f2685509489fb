"""Get a starter index in the background, in a process of its own, so that requests never wait for it."""

import json
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import get_command
from skimlight.indexes.progress import Progress, Report
from skimlight.runtime.activity import at_work
from skimlight.runtime.cancellation import checkpoint
from skimlight.runtime.home import home_folder, write_private

_TRANSIENT = ("unreachable", "source-gone", "disk-full", "index-held")
# After these the file is deleted, so another attempt would download it all again.
_WRONG_FILE = ("wrong-checksum", "damaged-dump", "unknown-format", "no-articles")
_FIRST_PAUSE, _LONGEST_PAUSE = 15, 900

if sys.platform == "win32":
    _LOW_PRIORITY = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
else:
    _LOW_PRIORITY = 0  # the worker lowers its own


def _stop_record() -> Path:
    return home_folder() / "downloads" / "stopped.json"


def stop_first_download(reason: str) -> None:
    """Keep later servers from beginning the English download by themselves. The browser starts many a day."""
    with suppress(OSError):
        write_private(_stop_record(), json.dumps({"format": 1, "reason": reason}))


def allow_first_download() -> None:
    with suppress(OSError):
        _stop_record().unlink()


def why_stopped() -> str | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return str(json.loads(_stop_record().read_bytes())["reason"])
    return None


@at_work()
def run_worker(report: Report, language: str = "en") -> None:
    """Run the worker process, relaying its progress and raising its error. Closing its pipe ends it."""
    checkpoint()
    # -P: files in the folder that the server was started from must not pass for modules.
    command = [sys.executable, "-P", "-m", "skimlight.indexes.download.worker", language]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, creationflags=_LOW_PRIORITY
    ) as worker:
        failure = None
        for message in map(json.loads, worker.stdout or ()):
            checkpoint()
            if "error" in message:
                failure = SkimlightError(**message["error"])
            elif message["progress"]:
                report(Progress(**message["progress"]))
    if failure:
        if language == "en" and failure.code in _WRONG_FILE:
            stop_first_download(failure.message)
        raise failure
    if worker.returncode:
        raise SkimlightError(
            "build-stopped",
            "The process that was building the index was stopped. "
            f"Run `{get_command(language)}` to finish the job.",
        )


def get_first_index(
    is_needed: Callable[[], bool], report: Report, attempt: Callable[[Report], None] = run_worker
) -> None:
    """Keep trying, with back-off, until there is an index or a permanent failure."""
    from tenacity import Retrying, retry_if_result, wait_exponential

    is_waiting = False
    reached: dict[str, int] = {}

    def report_change(progress: Progress) -> None:
        # Stay in the "waiting" state until a retry makes progress.
        nonlocal is_waiting
        if progress.state != "downloading" or progress.done != reached.get(progress.message, 0):
            is_waiting = False
        reached[progress.message] = progress.done
        if not is_waiting:
            report(progress)

    def try_once() -> bool:
        """Return whether to try again."""
        nonlocal is_waiting
        try:
            if is_needed():
                attempt(report_change)
        except SkimlightError as error:
            if error.code not in _TRANSIENT:
                report(Progress("failed", error.message))
                return False
            report(Progress("waiting", f"{error.message} Skimlight carries on, and will try again later."))
        is_waiting = True
        return is_needed()

    Retrying(retry=retry_if_result(bool), wait=wait_exponential(_FIRST_PAUSE, _LONGEST_PAUSE))(try_once)
