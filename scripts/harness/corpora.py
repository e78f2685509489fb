"""The evaluation data, which is not part of this repository (see docs/results.md)."""

import json
import lzma
import os
from collections.abc import Iterator
from pathlib import Path

from skimlight.document import Json

BUILD = Path(__file__).resolve().parents[2] / "build"
DATA = Path(os.environ.get("SKIMLIGHT_DATA", Path(__file__).resolve().parents[3] / "shared" / "data"))


def records(path: Path) -> Iterator[Json]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def keyphrase_set(name: str) -> list[Json]:
    return list(records(DATA / "keyphrases" / f"{name}.jsonl.xz"))


def textbooks(split: str) -> list[Json]:
    return list(records(DATA / "textbooks" / f"openstax.{split}.jsonl.xz"))


def section_set(name: str) -> list[Json]:
    return list(records(DATA / "wikipedia" / f"sections.{name}.jsonl.xz"))


def fitting_articles() -> Iterator[Json]:
    """The Wikipedia articles, less those that section phrases are evaluated on."""
    held_out = {record["title"] for name in ("dev", "paper12") for record in section_set(name)}
    for shard in sorted((DATA / "wikipedia").glob("articles-*.jsonl.xz")):
        yield from (record for record in records(shard) if record["title"] not in held_out)


def named_pages(names: set[str]) -> dict[str, Json]:
    """Articles of the first two shards by title, and saved web pages by the name of their file."""
    from skimlight import read_file
    from skimlight.document.json_form import document_json

    shards = sorted((DATA / "wikipedia").glob("articles-0[01].jsonl.xz"))
    pages = {r["title"]: r for shard in shards for r in records(shard) if r["title"] in names}
    saved = {name: DATA / "pages" / "web" / f"{name}.html" for name in names - pages.keys()}
    pages |= {name: document_json(read_file(path)) for name, path in saved.items()}
    return {name: page | {"id": name} for name, page in pages.items()}


def paragraphs_of(record: Json) -> list[str]:
    return [paragraph for section in record["sections"] for paragraph in section["paragraphs"]]


def word_count(record: Json) -> int:
    return len(" ".join(paragraphs_of(record)).split())
