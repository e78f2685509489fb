"""Every phrase's usage and featured contexts, worked out at build time and memory-mapped.

A page has thousands of candidates. Searching for each would take most of its time; here they are one
binary search. A phrase is kept if two articles use it, or if it names one.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from skimlight.arrays import Bools, Ints, Keys, Records, offsets_of, order_by, ranges, rank_in_run, run_starts
from skimlight.document.limits import MAX_K
from skimlight.indexes.mapped import mapped
from skimlight.indexes.passages import CAPITALISED, FREE_STANDING, MENTION, NAMES_ARTICLE
from skimlight.indexes.usage import USAGE, ContextRows, columns_of
from skimlight.indexes.usage_store import append_usage
from skimlight.runtime.retries import despite_scanners

_DEPTH = MAX_K + 1  # one extra, for the article that a query leaves out
_BUCKET_BITS = 8
_FILES = ("phrase-keys.bin", "phrase-starts.bin", "phrase-contexts.bin")


def usage_of(mentions: Records) -> Records:
    """What each mention adds to its phrase's usage."""
    usage = np.zeros(len(mentions), USAGE)
    usage["articles"], usage["uses"] = 1, mentions["uses"]
    usage["squared_uses"] = usage["uses"] ** 2
    for field, mark in (
        ("capitalised", CAPITALISED),
        ("free_standing", FREE_STANDING),
        ("titles", NAMES_ARTICLE),
    ):
        usage[field] = mentions["marks"] & mark > 0
    return usage


def _is_kept(usage: Records) -> Bools:
    kept: Bools = (usage["articles"] > 1) | (usage["titles"] > 0)
    return kept


class PhraseTableWriter:
    """Write the table with an external sort, bucketed by the key's first bits, to save memory."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._waiting: list[Records] = []

    def add(self, mentions: Records) -> None:
        self._waiting.append(mentions)
        if sum(map(len, self._waiting)) > 1_000_000:
            self._spill()

    def finish(self) -> None:
        self._spill()
        with ExitStack() as stack:
            keys, starts, contexts = (
                stack.enter_context((self._folder / name).open("wb")) for name in _FILES
            )
            append_usage(self._folder, np.zeros(0, USAGE))
            written = 0
            for mentions in self._sorted_buckets():
                opens = run_starts(mentions["key"])
                sums = np.add.reduceat(columns_of(usage_of(mentions)), np.flatnonzero(opens), dtype="<u4")
                usage = sums.view(USAGE)[:, 0]
                kept = _is_kept(usage)
                featured = kept[np.cumsum(opens) - 1] & (rank_in_run(opens) < _DEPTH)
                offsets = written + offsets_of(np.minimum(usage["articles"][kept], _DEPTH))
                keys.write(mentions["key"][opens][kept].tobytes())
                append_usage(self._folder, usage[kept])
                starts.write(offsets[:-1].astype("<u4").tobytes())
                contexts.write(mentions["passage"][featured].tobytes())
                written = int(offsets[-1])

    def _bucket_path(self, bucket: int) -> Path:
        return self._folder / f"bucket-{bucket:03}.tmp"

    def _spill(self) -> None:
        mentions = np.concatenate([np.zeros(0, MENTION), *self._waiting])
        self._waiting = []
        buckets = (mentions["key"] >> np.uint64(64 - _BUCKET_BITS)).astype(np.uint8)
        mentions, offsets = (
            mentions.take(np.argsort(buckets, kind="stable")),
            offsets_of(np.bincount(buckets)),
        )
        for bucket in np.flatnonzero(np.diff(offsets)).tolist():
            with self._bucket_path(bucket).open("ab") as file:
                file.write(mentions[offsets[bucket] : offsets[bucket + 1]].tobytes())

    def _sorted_buckets(self) -> Iterator[Records]:
        for path in filter(Path.exists, map(self._bucket_path, range(2**_BUCKET_BITS))):
            mentions = np.fromfile(path, MENTION)
            despite_scanners(path.unlink)
            # The bits of a positive float rise with it.
            yield mentions.take(order_by(mentions["key"].copy(), ~mentions["authority"].view("<u2")))


class PhraseTable:
    def __init__(self, folder: Path, usage_at: Callable[[Ints], Records]) -> None:
        self._usage_at = usage_at
        self._keys, self._starts, self._contexts = (
            mapped(folder / name, dtype) for name, dtype in zip(_FILES, ("<u8", "<u4", "<u4"), strict=True)
        )

    def usage(self, keys: Keys, left_out: Records) -> Records:
        """Usage as if the article with the mentions `left_out` had never been indexed."""
        rows, found = _find(self._keys, keys)
        usage = np.zeros(len(keys), USAGE)
        usage[found] = _subtract(self._usage_at(rows[found]), keys[found], left_out)
        return usage

    def contexts(self, keys: Keys, k: int, left_out: Records, left_out_passages: range) -> ContextRows:
        """Find each phrase's best `k` passages, skipping the article that is left out."""
        rows, found = _find(self._keys, keys)
        rows, usage = rows[found], self._usage_at(rows[found])
        is_known = _subtract(usage, keys[found], left_out)["articles"] > 0
        lengths = np.minimum(usage["articles"], k + 1).astype(np.int64) * is_known
        passages = self._contexts[ranges(self._starts[rows].astype(np.int64), lengths)].astype(np.int64)
        others = (passages < left_out_passages.start) | (passages >= left_out_passages.stop)
        owner = np.repeat(np.flatnonzero(found), lengths)[others]
        keep = rank_in_run(run_starts(owner)) < k
        return ContextRows(offsets_of(np.bincount(owner[keep], minlength=len(keys))), passages[others][keep])


def _subtract(usage: Records, keys: Keys, left_out: Records) -> Records:
    """Subtract one article's mentions from the usage counts."""
    own_rows, is_own = _find(left_out["key"], keys)
    rest = usage.copy()
    columns = columns_of(rest)
    columns[is_own] -= np.minimum(columns_of(usage_of(left_out[own_rows[is_own]])), columns[is_own])
    columns[~_is_kept(rest)] = 0
    return rest


def _find(sorted_keys: Keys, keys: Keys) -> tuple[Ints, Bools]:
    """Binary-search for keys, and return their rows and whether each was found."""
    if not len(sorted_keys):
        return np.zeros(len(keys), np.int64), np.zeros(len(keys), bool)
    rows = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return rows, sorted_keys[rows] == keys
