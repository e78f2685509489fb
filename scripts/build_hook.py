"""Fetch the extension's libraries whenever a wheel is built, an editable one included, and add its files."""

import runpy
import shutil
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

vendor = runpy.run_path(str(Path(__file__).with_name("vendor.py")))


class VendorHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        """A machine with only Python borrows npm from a wheel, for the length of the build."""
        is_settled = vendor["is_current"](Path(self.root)) or shutil.which("npm")
        return [] if is_settled else [vendor["NODE_WHEEL"]]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        vendor["fetch"](Path(self.root))
        # A checkout that has been run has its user's secret in this folder.
        for path in Path(self.root, "extension").iterdir():
            if not path.name.startswith("notebook-secret"):
                build_data["force_include"][str(path)] = f"skimlight/extension_files/{path.name}"
