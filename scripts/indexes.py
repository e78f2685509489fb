"""The indexes that fitting and evaluation use. Each is built once, under build/."""

import shutil
import sys
from functools import cache

from scripts.corpora import BUILD, DATA, records
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.build import write_index
from skimlight.knowledge.importers.json_lines import article_from
from skimlight.knowledge.local import LocalIndex
from skimlight.knowledge.manifest import MANIFEST

FOLDER = BUILD / "indexes"


@cache
def knowledge(level: str) -> KnowledgeBase:
    """`shared` is all the articles, `simple` only those from Simple English Wikipedia, `none` no index."""
    if level == "none":
        return KnowledgeBase()
    folder = FOLDER / level
    if not (folder / MANIFEST).exists():
        print(f"Building {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        shards = sorted((DATA / "wikipedia").glob("articles-*.jsonl.xz"))
        wanted = (
            r
            for shard in shards
            for r in records(shard)
            if level == "shared" or r["source"] == "simplewiki2018"
        )
        write_index(map(article_from, wanted), folder, level)
    return LocalIndex(folder)
