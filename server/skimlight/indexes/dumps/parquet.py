"""Wikimedia's Parquet files: a row for each article, with `title`, `url` and plain `text`."""

import io
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path

from arro3.io import read_parquet

from skimlight.document import Json
from skimlight.document.article import Article
from skimlight.errors import SkimlightError
from skimlight.indexes.damage import is_unexplained
from skimlight.indexes.dumps.dump import Dump
from skimlight.indexes.dumps.json_lines import article_from, language_of_record

MAGIC = b"PAR1"
TRAILER = 8
"""A file ends with its footer's length and the magic."""
_BATCH_ROWS = 100


def footer_size(trailer: bytes) -> int:
    """Read the footer's size, trailer included, from the trailer. Return 0 if that is invalid."""
    return int.from_bytes(trailer[:4], "little") + TRAILER if trailer[4:] == MAGIC else 0


class _FencedFile(io.FileIO):
    """A file whose reads stop at `fence`, so that an excerpt's footer is not read as row data."""

    fence: int | None = None
    furthest = 0

    def read(self, size: int | None = -1) -> bytes:
        if self.fence is None:
            return super().read(size)
        left = max(self.fence - self.tell(), 0)
        content = super().read(left if size is None or size < 0 else min(size, left))
        self.furthest = max(self.furthest, self.tell())
        return content


class ParquetDump(Dump):
    index_ratio = 7.0

    def __init__(self, path: Path, label: str, *, excerpt: bool = False) -> None:
        """An `excerpt` is a prefix of the file followed by its footer."""
        super().__init__(path, label)
        self._is_excerpt = excerpt

    def declared_language(self) -> str | None:
        with closing(self._rows()) as rows:
            return language_of_record(next(rows, {}))

    def articles(self) -> Iterator[Article]:
        for number, row in enumerate(self._rows(), 1):
            try:
                if row["title"] and row["text"]:
                    yield article_from(row, self.language)
            except SkimlightError as error:
                raise SkimlightError("damaged-dump", f"{self.label}, row {number:,}: {error}") from None

    def _rows(self) -> Generator[Json, None, None]:
        """Yield rows in small batches, so that even one huge row group needs little memory."""
        with _FencedFile(self.path) as file:
            file.seek(max(self.size - TRAILER, 0))
            if not 0 < (footer := footer_size(file.read())) < self.size:
                raise ValueError("its end is missing")
            try:
                batches = read_parquet(file, batch_size=_BATCH_ROWS)
                columns, file.fence = self._columns(batches.schema.names), self.size - footer
                for batch in batches:
                    self.position = file.furthest
                    for values in zip(*(batch[name].to_pylist() for name in columns), strict=True):
                        yield dict(zip(columns, values, strict=True))
            except BaseException as error:
                # The library raises a bare Exception, or panics.
                if not is_unexplained(error):
                    raise
                if not (self._is_excerpt and file.furthest >= self.size - footer):
                    raise ValueError(error if file.fence else "its footer cannot be read") from None

    def _columns(self, names: list[str]) -> list[str]:
        if not {"title", "text"} <= set(names):
            raise SkimlightError(
                "unknown-format",
                f"{self.label} has the columns {', '.join(names)}. Skimlight needs title and text.",
            )
        return [name for name in ("title", "text", "url", "aliases") if name in names]
