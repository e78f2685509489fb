"""The indexes in the user's data folder, and which one is in use.

Each build goes into a new folder and a pointer is switched: Windows cannot replace a mapped file.
"""

import json
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from skimlight.home import home_folder, private_folder
from skimlight.knowledge.base import Article, KnowledgeBase
from skimlight.knowledge.build import write_index
from skimlight.knowledge.local import LocalIndex
from skimlight.knowledge.manifest import Manifest


def _pointer() -> Path:
    return home_folder() / "in-use.json"


def build_index(articles: Iterable[Article], name: str) -> Manifest:
    """Build an index, and make it the one in use."""
    folder = Path(tempfile.mkdtemp(prefix="index-", dir=private_folder(home_folder() / "indexes")))
    try:
        manifest = write_index(articles, folder, name)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    draft = folder / "in-use.tmp"
    draft.write_text(json.dumps({"format": 1, "folder": folder.name}), "utf-8")
    draft.replace(_pointer())
    return manifest


def open_knowledge() -> KnowledgeBase:
    """The index in use, or the bundled vectors if there is none."""
    if not _pointer().exists():
        return KnowledgeBase()
    return LocalIndex(home_folder() / "indexes" / json.loads(_pointer().read_text("utf-8"))["folder"])
