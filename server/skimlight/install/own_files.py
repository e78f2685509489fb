"""Tell Skimlight's files in the data folder from any others. SKIMLIGHT_HOME may name a folder that has both.

Each file is known by its path and, where another program might use that path, by what is in it or beside it.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from skimlight.document import Json
from skimlight.indexes.download.sources import SOURCES
from skimlight.install.browsers import HOST_NAME
from skimlight.install.secret import SECRET_FILE

Test = Callable[[Path], bool]

_INDEX = "indexes/index-" + "[0-9a-f]" * 8


def _record(path: Path) -> Json:
    with suppress(OSError, ValueError, RecursionError):
        record = json.loads(path.read_bytes())
        return record if isinstance(record, dict) else {}
    return {}


def _always(_path: Path) -> bool:
    return True


def _is_empty(path: Path) -> bool:
    return not path.stat().st_size


def _has_keys(*required: str, optional: tuple[str, ...] = ()) -> Test:
    return lambda path: set(required) <= _record(path).keys() <= {*required, *optional}


def _begins(*openings: bytes) -> Test:
    def test(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(100).startswith(openings)

    return test


def _beside(name: str) -> Test:
    return lambda path: path.with_name(name).is_file()


_is_download_record = _has_keys("format", "file", "edition")
_is_settings = _has_keys("format", optional=("contact", "wiki"))

_FILES: dict[str, Test] = {
    "settings.json": _is_settings,
    "settings.spare.json": _is_settings,
    "settings.damaged.json": _always,
    # With any draft that a killed `setup` left, since that may hold a password.
    "environment.json*": _has_keys("format", "variables", optional=("offline",)),
    "in-use*.json": _has_keys("format", "folder"),
    "server.log": _begins(b"Skimlight's log", b"Skimlight is at", b"Last time, the server crashed"),
    "skimlight-firefox.zip": _always,
    "launcher/skimlight-host": _always,
    "launcher/skimlight-host.bat": _always,
    f"launcher/{HOST_NAME}.*.json": _always,
    "running/[0-9]*.json": _has_keys("format", "pid", optional=("on_demand",)),
    "running/launch.lock": _is_empty,
    "indexes/catalogue.lock": _is_empty,
    "indexes/renewal.lock": _is_empty,
    f"{_INDEX}/index.json": _always,
    f"{_INDEX}/phrase-*.bin": _always,
    f"{_INDEX}/passage-*.bin": _always,
    f"{_INDEX}/text*.bin": _always,
    f"{_INDEX}/articles/{'[0-9a-f]' * 32}.*": _always,
    f"{_INDEX}/articles/meta.json": _always,
    f"{_INDEX}/articles/.managed.json": _always,
    f"{_INDEX}/articles/.tantivy-*.lock": _always,
    **{f"downloads/{name}.lock": _is_empty for name in SOURCES},
    **{f"downloads/{name}.*.json": _is_download_record for name in SOURCES},
    "downloads/stopped.json": _has_keys("format", "reason"),
    "dictionary/lock": _is_empty,
    "dictionary/wrong-file": _is_empty,
    "dictionary/wordnet-[0-9].sqlite": _always,
    "dictionary/download": _begins(b"PK"),
    "dictionary/unfinished/wordnet-[0-9].sqlite*": _always,
    "dictionary/unfinished/corpora/wordnet.zip": _always,
    "models/lock": _is_empty,
    f"models/ms-marco-MiniLM-L6-v2-{'[0-9a-f]' * 7}/model.safetensors": _always,
    f"models/ms-marco-MiniLM-L6-v2-{'[0-9a-f]' * 7}/tokenizer.json": _always,
    "live/answers.sqlite": _always,
    "live/answers.sqlite-journal": _always,
    "live/pace.json": _always,
    "live/pace.lock": _is_empty,
}
# Folders that Skimlight empties or replaces whenever it works in them.
_SCRATCH: dict[str, Test] = {
    "browser-extension": lambda folder: _record(folder / "manifest.json").get("name") == "Skimlight",
    "indexes/work-????????": lambda folder: any((folder / n).exists() for n in ("alive.lock", "discarded")),
    "models/unfinished": _beside("lock"),
}
_NOTEBOOK: dict[str, Test] = {
    "notebook/notebook.sqlite": _always,
    "notebook/notebook.sqlite-journal": _always,
    "notebook/new.sqlite": _always,
    "notebook/new.sqlite-journal": _always,
    "notebook/damaged-[0-9]*.sqlite": _always,
    "notebook/damaged-[0-9]*.sqlite-journal": _always,
    "notebook/lock": _is_empty,
    "notebook/secret.lock": _is_empty,
    f"notebook/{SECRET_FILE}": _always,
}


def _matching(home: Path, table: dict[str, Test], is_kind: Test) -> Iterator[Path]:
    for pattern, is_ours in table.items():
        yield from (p for p in home.glob(pattern) if is_kind(p) and not p.is_symlink() and is_ours(p))


def own_files(home: Path) -> set[Path]:
    """List Skimlight's files, but for the notebook's and those in scratch folders."""
    files = set(_matching(home, _FILES, Path.is_file))
    # A partial download is known by its record.
    partial = {path.with_suffix("") for path in files if path.match("downloads/*.*.json")}
    return files | set(filter(Path.is_file, partial))


def scratch_folders(home: Path) -> set[Path]:
    return set(_matching(home, _SCRATCH, Path.is_dir))


def notebook_files(home: Path) -> set[Path]:
    return set(_matching(home, _NOTEBOOK, Path.is_file))
