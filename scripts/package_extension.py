"""Make the extension's store-ready zips: python -m scripts.package_extension [FOLDER]"""

import argparse
import runpy
from pathlib import Path

from scripts import vendor

ROOT = Path(__file__).resolve().parent.parent
EXTENSION = ROOT / "extension"


def package(folder: Path) -> dict[str, Path]:
    """Returns each browser's zip."""
    vendor.fetch()
    # Importing it would need the server's libraries.
    tools = runpy.run_path(str(ROOT / "server" / "skimlight" / "install" / "extension_zip.py"))
    manifest, licence = tools["manifest_in"](EXTENSION), {"LICENSE": (ROOT / "LICENSE").read_bytes()}
    folder.mkdir(parents=True, exist_ok=True)
    zips = {}
    for browser, adapt in (("chrome", tools["for_chrome"]), ("firefox", tools["for_firefox"])):
        zips[browser] = folder / f"skimlight-{manifest['version']}-{browser}.zip"
        zips[browser].write_bytes(tools["zipped"](EXTENSION, adapt(manifest), licence))
    return zips


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist", help="default: dist")
    print(*package(parser.parse_args().folder).values(), sep="\n")
