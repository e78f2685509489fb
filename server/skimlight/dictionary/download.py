"""Get WordNet and store it."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from zipfile import is_zipfile

from skimlight.dictionary.store import count_senses, dictionary_path, write_dictionary
from skimlight.errors import SkimlightError
from skimlight.runtime.activity import at_work
from skimlight.runtime.home import is_offline, private_folder

NLTK_PACKAGE = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
_STALL_SECONDS = 30
_FIRST_PAUSE, _LONGEST_PAUSE = 15, 900
# The download, its copy and the converted file together, in bytes.
_ROOM = 60 * 10**6
_BY_HAND = "If you have nltk's wordnet.zip, run `skimlight dictionary wordnet.zip`."

if sys.platform == "win32":
    _NO_WINDOW = subprocess.CREATE_NO_WINDOW
else:
    _NO_WINDOW = 0


def get_dictionary(package: Path | None = None) -> int:
    """Store WordNet from `package`, nltk's own copy or a download, and return the number of senses."""
    from filelock import FileLock

    path = dictionary_path()
    try:
        with FileLock(private_folder(path.parent) / "lock"):
            if package or not count_senses(path):
                _store(package, path)
    except (OSError, sqlite3.OperationalError) as error:
        raise _unwritable(path, getattr(error, "strerror", None) or str(error)) from None
    return count_senses(path)


def _unwritable(path: Path, cause: str) -> SkimlightError:
    return SkimlightError(
        "unwritable",
        f"Cannot store the dictionary in {path.parent}: {cause}. Check that the folder is yours and its disk "
        "has free space, or set SKIMLIGHT_HOME to another folder.",
    )


def _store(package: Path | None, path: Path) -> None:
    """Convert WordNet in a temporary folder, then move the finished file to `path`.

    A download stays until it has been converted or has proved wrong, so a full disk does not repeat it.
    """
    from skimlight.dictionary.wordnet import PACKAGE, nltk_copy

    workspace, download = path.with_name("unfinished"), path.with_name("download")
    shutil.rmtree(workspace, ignore_errors=True)
    if shutil.disk_usage(path.parent).free < _ROOM:
        raise _unwritable(path, f"it needs {_ROOM // 10**6} MB, and the disk is full")
    private_folder((workspace / PACKAGE).parent)
    try:
        if package:
            shutil.copyfile(package, workspace / PACKAGE)
        elif not nltk_copy(workspace):
            if not is_zipfile(download):
                download.write_bytes(_downloaded())
            shutil.copyfile(download, workspace / PACKAGE)
        _convert(workspace, workspace / path.name, str(package or "What came"))
        (workspace / path.name).replace(path)
    except SkimlightError:
        if not package and is_zipfile(download):
            _wrong_file_mark().touch(0o600)
        download.unlink(missing_ok=True)
        raise
    finally:
        shutil.rmtree(workspace, ignore_errors=True)
    for leftover in (download, _wrong_file_mark()):
        leftover.unlink(missing_ok=True)


def _wrong_file_mark() -> Path:
    """Marks that a whole download was not WordNet. No server then repeats it, though the user may."""
    return dictionary_path().with_name("wrong-file")


def _convert(workspace: Path, path: Path, label: str) -> None:
    from skimlight.dictionary.wordnet import PACKAGE, contents_of, nltk_copy

    try:
        write_dictionary(contents_of(nltk_copy(workspace)), path)
    except sqlite3.OperationalError:
        # SQLite only writes here, so the fault is the disk's.
        raise
    except Exception as error:
        # nltk's reader fails in many ways, and names none of them.
        cause = f"{type(error).__name__}: {error}" if is_zipfile(workspace / PACKAGE) else "no zip file"
        raise SkimlightError(
            "damaged-dictionary", f"{label} cannot be read as WordNet ({cause}). {_BY_HAND}"
        ) from None


def _downloaded() -> bytes:
    import requests

    from skimlight.runtime.session import ProxyFault, new_session
    from skimlight.runtime.user_agent import user_agent

    if is_offline():
        raise SkimlightError("offline", f"Skimlight is set to be offline. {_BY_HAND}")
    url = os.environ.get("SKIMLIGHT_DICTIONARY_URL") or NLTK_PACKAGE
    headers = {"User-Agent": user_agent("reading aid; one-time download")}
    try:
        with new_session() as session:
            answer = session.get(url, headers=headers, timeout=_STALL_SECONDS)
    except ProxyFault as fault:
        reason = str(fault)
    except requests.RequestException:
        reason = "it cannot be reached"
    else:
        if answer.ok and answer.content.startswith(b"PK"):
            return answer.content
        reason = "this network may want you to sign in" if answer.ok else f"HTTP {answer.status_code}"
    # A mirror's address may hold a password.
    at = re.sub("//[^/]*@", "//", url)
    raise SkimlightError("unreachable", f"Could not download the dictionary from {at}: {reason}. {_BY_HAND}")


def keep_dictionary(say: Callable[[str], None]) -> None:
    """Get a missing dictionary, retrying until it comes. A subprocess spares the server's memory."""
    if (is_offline() and not os.environ.get("NLTK_DATA")) or count_senses(dictionary_path()):
        return
    from tenacity import Retrying, retry_if_exception_type, wait_exponential

    # -P: files in the folder that the server was started from must not pass for modules.
    command = [sys.executable, "-P", "-m", "skimlight", "dictionary"]
    said = set[bytes]()

    @at_work()
    def attempt() -> None:
        if _wrong_file_mark().exists():
            return
        run = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, check=False, creationflags=_NO_WINDOW
        )
        news = run.stderr.removeprefix(b"Error: ") if run.returncode else run.stdout
        if news not in said:
            said.add(news)
            say(news.decode(errors="replace").strip())
        if not is_offline():
            run.check_returncode()

    wait = wait_exponential(_FIRST_PAUSE, max=_LONGEST_PAUSE, exp_base=4)
    Retrying(retry=retry_if_exception_type(subprocess.CalledProcessError), wait=wait)(attempt)
