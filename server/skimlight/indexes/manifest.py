"""Read and write index.json, which describes an index."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from skimlight.document import Json
from skimlight.errors import SkimlightError
from skimlight.indexes.checksums import Seal, denied
from skimlight.languages.registry import NAMES, language_of
from skimlight.runtime.home import write_private

if TYPE_CHECKING:
    from skimlight.text.language import Language

INDEX_FORMAT = 2
MANIFEST = "index.json"
_IMPLIED_BY_FORMAT_1 = {"language": "en", "keying": "singulars-1", "vectors": "wordllama-1"}


@dataclass(frozen=True)
class Manifest:
    name: str
    articles: int
    passages: int
    built: float = 0.0
    """Seconds since 1970."""
    files: dict[str, Seal] = field(default_factory=dict)
    format: int = INDEX_FORMAT
    language: str = "en"
    keying: str = ""
    """`Language.keying` at the time of the build."""
    vectors: str = ""
    """The encoder's name."""


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_private(folder / MANIFEST, json.dumps(asdict(manifest), indent=2))


def read_manifest(folder: Path) -> Manifest:
    try:
        record = read_versioned(folder / MANIFEST, INDEX_FORMAT)
        if record["format"] == 1:
            record |= _IMPLIED_BY_FORMAT_1
        return Manifest(
            str(record["name"]),
            int(record["articles"]),
            int(record["passages"]),
            float(record.get("built", 0)),
            {name: Seal(**seal) for name, seal in record.get("files", {}).items()},
            int(record["format"]),
            *(str(record[name]) for name in ("language", "keying", "vectors")),
        )
    except PermissionError:
        raise denied(MANIFEST) from None
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise SkimlightError("damaged-index", f"{MANIFEST} cannot be read") from None


def require_current(manifest: Manifest, language: "Language | None" = None) -> None:
    """Refuse an index built with other keys or vectors, which would silently give wrong answers."""
    if not language and manifest.language not in NAMES:
        raise SkimlightError(
            "newer-index", f'this Skimlight does not know its language "{manifest.language}"'
        )
    language = language or language_of(manifest.language)
    for part, stored, current in (
        ("keys", manifest.keying, language.keying),
        ("vectors", manifest.vectors, language.encoder.name),
    ):
        if stored != current:
            raise SkimlightError("outdated-index", f'its {part} were made by "{stored}", not "{current}"')


def read_versioned(path: Path, newest_format: int) -> Json:
    record: Json = json.loads(path.read_text("utf-8"))
    if record["format"] > newest_format:
        raise SkimlightError("newer-index", f"a newer Skimlight wrote {path.name}")
    return record
