"""Stream articles into a new index folder."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from skimlight.document.article import Article
from skimlight.errors import SkimlightError
from skimlight.indexes.article_index import ArticleIndexWriter
from skimlight.indexes.checksums import seal_files
from skimlight.indexes.manifest import Manifest, write_manifest
from skimlight.indexes.passages import digest
from skimlight.indexes.phrase_table import PhraseTableWriter
from skimlight.indexes.text_store import append_text
from skimlight.indexes.vector_store import append_vectors
from skimlight.languages.english.language import ENGLISH
from skimlight.text.language import Language

_BATCH_PARAGRAPHS = 4000
_REMEMBERED_WORDS = 500_000


def write_index(
    articles: Iterable[Article], folder: Path, name: str, language: Language = ENGLISH
) -> Manifest:
    """Write an index of the articles into `folder`, which must exist and be empty."""
    article_index, phrase_table = ArticleIndexWriter(folder, language), PhraseTableWriter(folder)
    article_count = passage_count = 0
    # A build needs a larger word cache than pages do, and no language identification.
    in_bulk = replace(language, remembered=_REMEMBERED_WORDS, evidence=lambda *_: 0.0)
    for batch in _batched(articles):
        digested = digest(batch, in_bulk)
        append_text(folder, batch, digested.places, article_count)
        append_vectors(folder, digested.vectors())
        digested.mentions["passage"] += passage_count
        phrase_table.add(digested.mentions)
        for article, places in zip(batch, digested.places, strict=True):
            article_index.add(article, article_count, passage_count)
            article_count += 1
            passage_count += len(places)
    article_index.finish()
    if not article_count:
        raise SkimlightError("no-articles", "The input holds no articles. Check that it is a Wikipedia dump.")
    phrase_table.finish()
    manifest = Manifest(
        name,
        article_count,
        passage_count,
        time.time(),
        seal_files(folder),
        language=language.code,
        keying=language.keying,
        vectors=language.encoder.name,
    )
    write_manifest(folder, manifest)
    return manifest


def _batched(articles: Iterable[Article]) -> Iterator[list[Article]]:
    batch: list[Article] = []
    paragraphs = 0
    for article in articles:
        batch.append(article)
        paragraphs += 1 + len(article.paragraphs)
        if paragraphs >= _BATCH_PARAGRAPHS:
            yield batch
            batch, paragraphs = [], 0
    if batch:
        yield batch
