"""The indexes that fitting and evaluation use. Each is built once, under build/."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from scripts.harness.corpora import BUILD, DATA
from skimlight.indexes.catalogue import INDEX_PREFIX
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.local import LocalIndex

_DUMPS = {
    "shared": "articles-*.jsonl.xz",
    "simple": "dumps/simplewiki-2018.jsonl.xz",
    "portuguese": "../languages/wikipedia/articles.pt.jsonl.xz",
}


@cache
def knowledge(level: str) -> KnowledgeBase:
    """`shared` is all the articles, `simple` is Simple English Wikipedia, `none` no index."""
    return KnowledgeBase() if level == "none" else LocalIndex(_index_folder(level))


def home_with_index() -> Path:
    """A SKIMLIGHT_HOME whose only index is `shared`."""
    return _index_folder("shared").parents[1]


def _index_folder(level: str) -> Path:
    home = BUILD / "homes" / level
    if not any(home.glob(f"indexes/{INDEX_PREFIX}*")):
        dumps = sorted((DATA / "wikipedia").glob(_DUMPS[level]))
        command = [sys.executable, "-m", "skimlight", "kb", "build", "--name", level, *dumps]
        subprocess.run(command, env=os.environ | {"SKIMLIGHT_HOME": str(home)}, stdout=sys.stderr, check=True)
    return next(home.glob(f"indexes/{INDEX_PREFIX}*"))
