"""Put the question model in the data folder, from the Hugging Face hub or from a folder."""

import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

from skimlight.document.fields import about
from skimlight.errors import SkimlightError
from skimlight.indexes.progress import Progress, Report, size_text
from skimlight.models.reranker import FILES, NAME, SIZE, is_installed, model_folder, wrong_files
from skimlight.runtime.activity import at_work
from skimlight.runtime.cancellation import checkpoint, working_for
from skimlight.runtime.home import is_offline, private_folder
from skimlight.runtime.retries import FOR_AN_INDEX, despite_scanners

_POLL_SECONDS = 0.1
_BY_HAND = f"If you have {' and '.join(FILES)} of {NAME} in a folder, run `skimlight model FOLDER`."
_OFFLINE = f"Skimlight is set to be offline. {_BY_HAND}"

if sys.platform == "win32":
    _NO_WINDOW = subprocess.CREATE_NO_WINDOW
else:
    _NO_WINDOW = 0


def get_model(source: Path | None = None, report: Report = lambda _progress: None) -> None:
    """Store the model, unless it is stored and whole. Only files with the known hashes are kept."""
    from filelock import FileLock, Timeout

    folder = model_folder()
    try:
        with FileLock(private_folder(folder.parent) / "lock", blocking=False):
            if wrong_files(folder):
                _store(source, folder, report)
    except Timeout:
        raise SkimlightError(
            "busy", "Another Skimlight process is getting the question model. Wait until it is done."
        ) from None
    except OSError as error:
        raise SkimlightError(
            "unwritable",
            f"Cannot store the question model in {folder.parent}: {error.strerror}. Check that the files "
            f"are yours and that the disk has {size_text(SIZE)} free.",
        ) from None


def _store(source: Path | None, folder: Path, report: Report) -> None:
    """Gather and check the files in a workspace, then move them to `folder`."""
    workspace = folder.with_name("unfinished")
    shutil.rmtree(workspace, ignore_errors=True)
    try:
        if source:
            _copy(source, private_folder(workspace))
        else:
            _download(private_folder(workspace), report)
        for name in FILES:
            stored = private_folder(folder) / name
            despite_scanners(partial((workspace / name).replace, stored), FOR_AN_INDEX)
    finally:
        shutil.rmtree(workspace, ignore_errors=True)


def _copy(source: Path, workspace: Path) -> None:
    if wrong := wrong_files(source):
        raise SkimlightError(
            "wrong-model",
            f"{source} has no {' or '.join(wrong)} with the expected SHA-256. Give a folder with "
            f"those files of {NAME}, or run `skimlight model` with no folder to download them.",
        )
    for name in FILES:
        shutil.copyfile(source / name, workspace / name)


def _download(workspace: Path, report: Report) -> None:
    if is_offline():
        raise SkimlightError("offline", _OFFLINE)
    # -P: files in the folder that the server was started from must not pass for modules.
    command = [sys.executable, "-P", "-m", "skimlight.questions.hub_worker", str(workspace)]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, creationflags=_NO_WINDOW
    ) as worker:
        # Leaving this block closes the worker's input, which ends it.
        while worker.poll() is None:
            checkpoint()
            report(_progress(_bytes_in(workspace)))
            time.sleep(_POLL_SECONDS)
        cause = worker.communicate()[0].decode(errors="replace").strip() or "the download was stopped"
    if worker.returncode:
        raise SkimlightError(
            "unreachable",
            f"Could not download the question model: {cause}. Check the connection, any proxy "
            f"(HTTPS_PROXY) and the disk, and try again. {_BY_HAND}",
        )
    if wrong := wrong_files(workspace):
        raise SkimlightError(
            "wrong-checksum",
            f"The hub's {wrong[0]} does not have the expected SHA-256, so it was deleted. "
            f"Try again. {_BY_HAND}",
        )


def _progress(done: int) -> Progress:
    return Progress("downloading", "Downloading the question model.", min(done, SIZE), SIZE)


def _bytes_in(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        # The worker renames each file when it is complete.
        with suppress(OSError):
            total += path.stat().st_size * path.is_file()
    return total


@dataclass(frozen=True, slots=True)
class ModelStatus:
    name: str
    installed: bool
    download_bytes: Annotated[int, about("What POST /v1/model would download.")]
    offline: Annotated[bool, about("The server is set to be offline, so a download would fail.")]
    download: Progress | None


class ModelDownload:
    """A server's download of the model, in the background. Nothing but `start` begins one."""

    def __init__(self) -> None:
        self._progress: Progress | None = None
        self._thread: threading.Thread | None = None
        self._lock, self._cancelled = threading.Lock(), threading.Event()

    def status(self) -> ModelStatus:
        # A failure no longer matters once the model has come some other way.
        progress, installed = self._progress, is_installed()
        return ModelStatus(NAME, installed, SIZE, is_offline(), None if installed else progress)

    def start(self) -> None:
        with self._lock:
            if is_offline():
                self._progress = Progress("failed", _OFFLINE)
            elif not is_installed() and not (self._thread and self._thread.is_alive()):
                self._cancelled.clear()
                self._progress = _progress(0)
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def cancel(self) -> None:
        """Stop the download and delete what came, or forget a failure."""
        with self._lock:
            self._cancelled.set()
            if self._thread:
                self._thread.join()
            self._progress = None

    @at_work()
    def _run(self) -> None:
        try:
            with working_for(self._cancelled.is_set):
                get_model(report=self._report)
            self._progress = None
        except SkimlightError as error:
            self._progress = Progress("failed", error.message)

    def _report(self, progress: Progress) -> None:
        self._progress = progress
