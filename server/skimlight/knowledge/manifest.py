"""The file that describes an index. It is written last, so it also marks the index as finished."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from skimlight.errors import SkimlightError

INDEX_FORMAT = 1
MANIFEST = "index.json"


@dataclass(frozen=True)
class Manifest:
    name: str
    articles: int
    passages: int
    format: int = INDEX_FORMAT


def write_manifest(folder: Path, manifest: Manifest) -> None:
    (folder / MANIFEST).write_text(json.dumps(asdict(manifest), indent=2), "utf-8")


def read_manifest(folder: Path) -> Manifest:
    manifest = Manifest(**json.loads((folder / MANIFEST).read_text("utf-8")))
    if manifest.format > INDEX_FORMAT:
        raise SkimlightError(
            "newer-index", f"A newer Skimlight built the index {manifest.name}. Upgrade Skimlight."
        )
    return manifest
