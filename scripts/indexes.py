"""The indexes that fitting and evaluation use. Each is built once, under build/."""

import shutil
import sys
from functools import cache
from pathlib import Path

from scripts.corpora import BUILD, DATA, records
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.build import write_index
from skimlight.knowledge.catalogue import INDEX_PREFIX
from skimlight.knowledge.importers.json_lines import article_from
from skimlight.knowledge.local import LocalIndex
from skimlight.knowledge.manifest import MANIFEST


@cache
def knowledge(level: str) -> KnowledgeBase:
    """`shared` is all the articles, `simple` only those from Simple English Wikipedia, `none` no index."""
    return KnowledgeBase() if level == "none" else LocalIndex(_index_folder(level))


def home_with_index() -> Path:
    """A SKIMLIGHT_HOME whose only index is `shared`."""
    return _index_folder("shared").parents[1]


def _index_folder(level: str) -> Path:
    indexes = BUILD / "homes" / level / "indexes"
    if finished := next(indexes.glob(f"*/{MANIFEST}"), None):
        return finished.parent
    folder = indexes / f"{INDEX_PREFIX}{level}"
    print(f"Building {folder}", file=sys.stderr)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shards = sorted((DATA / "wikipedia").glob("articles-*.jsonl.xz"))
    wanted = (
        r for shard in shards for r in records(shard) if level == "shared" or r["source"] == "simplewiki2018"
    )
    write_index(map(article_from, wanted), folder, level)
    return folder
