"""The extension as a zip. One manifest serves both browsers in a folder; a zip has only one browser's keys.

`scripts/package_extension.py` runs this file with nothing installed, so it uses only the standard library.
"""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_SHIPPED = {".js", ".css", ".html", ".png", ".svg"}
# A fixed date makes the same source give the same bytes.
_DATE = (2020, 1, 1, 0, 0, 0)

Manifest = dict[str, Any]


def _without(record: Manifest, *keys: str) -> Manifest:
    return {key: value for key, value in record.items() if key not in keys}


def for_chrome(manifest: Manifest) -> Manifest:
    return {
        **_without(manifest, "browser_specific_settings", "sidebar_action"),
        "background": _without(manifest["background"], "scripts"),
    }


def for_firefox(manifest: Manifest) -> Manifest:
    return {
        **_without(manifest, "minimum_chrome_version", "side_panel"),
        "background": _without(manifest["background"], "service_worker"),
        "permissions": [name for name in manifest["permissions"] if name != "sidePanel"],
    }


def manifest_in(folder: Path) -> Manifest:
    manifest: Manifest = json.loads((folder / "manifest.json").read_bytes())
    return manifest


def zipped(folder: Path, manifest: Manifest, extras: Mapping[str, bytes]) -> bytes:
    own = {file for file in folder.rglob("*") if file.suffix in _SHIPPED}
    files = sorted(own | {file for file in (folder / "vendor").rglob("*") if file.is_file()})
    contents = {
        "manifest.json": json.dumps(manifest, indent=2).encode(),
        **extras,
        **{file.relative_to(folder).as_posix(): file.read_bytes() for file in files},
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in contents.items():
            entry = zipfile.ZipInfo(name, _DATE)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
