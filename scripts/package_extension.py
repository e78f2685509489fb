"""Make the extension's store-ready zips: python -m scripts.package_extension [FOLDER]

One manifest serves both browsers in development. Each store wants only its own keys.
"""

import argparse
import json
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
EXTENSION = ROOT / "extension"
SHIPPED = {".js", ".css", ".html", ".png", ".svg"}
# A fixed date makes the same source give the same bytes.
DATE = (2020, 1, 1, 0, 0, 0)

Manifest = dict[str, Any]


def without(record: Manifest, *keys: str) -> Manifest:
    return {key: value for key, value in record.items() if key not in keys}


def for_chrome(manifest: Manifest) -> Manifest:
    return {
        **without(manifest, "browser_specific_settings", "sidebar_action"),
        "background": without(manifest["background"], "scripts"),
    }


def for_firefox(manifest: Manifest) -> Manifest:
    return {
        **without(manifest, "minimum_chrome_version", "side_panel"),
        "background": without(manifest["background"], "service_worker"),
        "permissions": [name for name in manifest["permissions"] if name != "sidePanel"],
    }


def write_zip(path: Path, manifest: Manifest) -> None:
    files = sorted(file for file in EXTENSION.rglob("*") if file.suffix in SHIPPED)
    contents = {
        "manifest.json": json.dumps(manifest, indent=2).encode(),
        "LICENSE": (ROOT / "LICENSE").read_bytes(),
        **{file.relative_to(EXTENSION).as_posix(): file.read_bytes() for file in files},
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in contents.items():
            entry = zipfile.ZipInfo(name, DATE)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def package(folder: Path) -> dict[str, Path]:
    """Returns each browser's zip."""
    manifest = json.loads((EXTENSION / "manifest.json").read_text(encoding="utf-8"))
    folder.mkdir(parents=True, exist_ok=True)
    zips = {}
    for browser, adapt in (("chrome", for_chrome), ("firefox", for_firefox)):
        zips[browser] = folder / f"skimlight-{manifest['version']}-{browser}.zip"
        write_zip(zips[browser], adapt(manifest))
    return zips


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist", help="default: dist")
    print(*package(parser.parse_args().folder).values(), sep="\n")
