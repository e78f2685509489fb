"""The file that describes an index."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from skimlight.document import Json
from skimlight.errors import SkimlightError
from skimlight.home.folder import write_private
from skimlight.indexes.checksums import Seal, denied

INDEX_FORMAT = 1
MANIFEST = "index.json"


@dataclass(frozen=True)
class Manifest:
    name: str
    articles: int
    passages: int
    built: float = 0.0
    """Seconds since 1970."""
    files: dict[str, Seal] = field(default_factory=dict)
    format: int = INDEX_FORMAT


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_private(folder / MANIFEST, json.dumps(asdict(manifest), indent=2))


def read_manifest(folder: Path) -> Manifest:
    try:
        record = read_versioned(folder / MANIFEST, INDEX_FORMAT)
        return Manifest(
            str(record["name"]),
            int(record["articles"]),
            int(record["passages"]),
            float(record.get("built", 0)),
            {name: Seal(**seal) for name, seal in record.get("files", {}).items()},
        )
    except PermissionError:
        raise denied(MANIFEST) from None
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise SkimlightError("damaged-index", f"{MANIFEST} cannot be read") from None


def read_versioned(path: Path, newest_format: int) -> Json:
    record: Json = json.loads(path.read_text("utf-8"))
    if record["format"] > newest_format:
        raise SkimlightError("newer-index", f"a newer Skimlight wrote {path.name}")
    return record
