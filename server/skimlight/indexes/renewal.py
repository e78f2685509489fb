"""Rebuild an index's search files from its stored text, when tantivy no longer reads their format."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from skimlight.indexes.article_index import SEARCH_FOLDER, ArticleIndexWriter
from skimlight.indexes.catalogue import examine, indexes_folder
from skimlight.indexes.checksums import seal_files
from skimlight.indexes.disk import explained_writes, require_room, unwritable
from skimlight.indexes.manifest import Manifest, write_manifest
from skimlight.indexes.progress import Progress, Report
from skimlight.indexes.text_store import TextStore
from skimlight.indexes.workspace import catalogue_lock, private_lock, workspace
from skimlight.languages.registry import language_of


def renew_search(folder: Path, report: Report) -> None:
    """Rebuild the search files, unless another process has. An interrupted rebuild can be run again."""
    with explained_writes(), private_lock(indexes_folder() / "renewal.lock"), workspace() as scratch:
        index = examine(folder, thorough=True)
        if not (index.is_renewable and (manifest := index.manifest)):
            return
        others = {name: seal for name, seal in manifest.files.items() if Path(name).parts[0] != SEARCH_FOLDER}
        # Merging its segments briefly takes tantivy twice the space.
        require_room(2 * sum(seal.size for name, seal in manifest.files.items() if name not in others))
        (fresh := scratch / "fresh").mkdir()
        try:
            _write_search(folder, manifest, fresh, report)
        except ValueError as error:
            raise unwritable(error) from error
        seals = seal_files(fresh)
        with catalogue_lock():
            # The manifest lists no search file during the swap, so a crash leaves no damage.
            write_manifest(folder, replace(manifest, files=others))
            if (folder / SEARCH_FOLDER).exists():
                (folder / SEARCH_FOLDER).rename(scratch / "stale")
            (fresh / SEARCH_FOLDER).rename(folder / SEARCH_FOLDER)
            write_manifest(folder, replace(manifest, files=others | seals))


def _write_search(folder: Path, manifest: Manifest, fresh: Path, report: Report) -> None:
    text, writer = TextStore(folder), ArticleIndexWriter(fresh, language_of(manifest.language))
    first_passages = np.searchsorted(text.owners(np.arange(manifest.passages)), np.arange(manifest.articles))
    for number, first_passage in enumerate(first_passages.tolist()):
        report(Progress("building", "Rebuilding the search files", number + 1, manifest.articles, "articles"))
        writer.add(text.article(number), number, first_passage)
    writer.finish()
