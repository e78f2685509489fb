"""Wikimedia's Parquet files: a row for each article, with `title`, `url` and plain `text`."""

from collections.abc import Iterator

from pyarrow import ArrowException
from pyarrow.parquet import ParquetFile

from skimlight.document import Json
from skimlight.document.article import Article
from skimlight.errors import SkimlightError
from skimlight.indexes.dumps.dump import Dump
from skimlight.indexes.dumps.json_lines import article_from


class ParquetDump(Dump):
    index_ratio = 7.0

    def articles(self) -> Iterator[Article]:
        for number, row in enumerate(self._rows(), 1):
            try:
                if row["title"] and row["text"]:
                    yield article_from(row, self.language.wiki)
            except SkimlightError as error:
                raise SkimlightError("damaged-dump", f"{self.label}, row {number:,}: {error}") from None

    def _rows(self) -> Iterator[Json]:
        try:
            # With a buffer, even a file that is one huge row group is read piece by piece.
            with ParquetFile(self.path, buffer_size=2**20, pre_buffer=False) as file:
                columns, done = self._columns(file.schema_arrow.names), 0
                for batch in file.iter_batches(256, columns=columns, use_threads=False):
                    for row in batch.to_pylist():
                        done += 1
                        self.position = self.size * done // file.metadata.num_rows
                        yield row
        except ArrowException as error:
            raise ValueError(str(error)) from None

    def _columns(self, names: list[str]) -> list[str]:
        if not {"title", "text"} <= set(names):
            raise SkimlightError(
                "unknown-format",
                f"{self.label} has the columns {', '.join(names)}. Skimlight needs title and text.",
            )
        return [name for name in ("title", "text", "url", "aliases") if name in names]
