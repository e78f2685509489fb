"""Build an index from dump files, and put it in use."""

import shutil
import sqlite3
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

from skimlight.document import Document
from skimlight.document.article import Article
from skimlight.errors import SkimlightError
from skimlight.indexes.collection import adopt
from skimlight.indexes.disk import explained_writes, require_room, unwritable
from skimlight.indexes.dumps.dump import Dump
from skimlight.indexes.dumps.formats import open_dump, reading
from skimlight.indexes.dumps.prose import is_disambiguation
from skimlight.indexes.dumps.redirects import Redirects
from skimlight.indexes.manifest import Manifest
from skimlight.indexes.progress import Progress, Report
from skimlight.indexes.workspace import BUILT, workspace
from skimlight.indexes.writer import write_index
from skimlight.languages.identification import language_of_document
from skimlight.languages.registry import NAMES, language_of

STANDARD_INPUT = Path("-")
_SAMPLED_ARTICLES = 20


def import_dumps(
    paths: Sequence[Path],
    name: str,
    report: Report,
    *,
    replacing: bool = False,
    language: str | None = None,
    excerpt: bool = False,
) -> Manifest:
    """Build an index and use it for its language. If this fails, the index in use stays as it is."""
    with explained_writes(), workspace() as scratch:
        dumps = [
            open_dump(_rereadable(path, scratch / f"input-{number}"), _label(path), excerpt=excerpt)
            for number, path in enumerate(dict.fromkeys(paths))
        ]
        chosen = language_of(language or _language_of(dumps))
        for dump in dumps:
            dump.language = chosen
        require_room(sum(dump.room for dump in dumps))
        folder = scratch / BUILT
        folder.mkdir(mode=0o700)
        try:
            with closing(Redirects(scratch / "redirects.sqlite")) as redirects:
                redirects.add(_redirects(dumps, report), chosen.wiki.disambiguation_suffix)
                manifest = write_index(_articles(dumps, redirects, report), folder, name, chosen)
        except (ValueError, sqlite3.Error) as error:
            # How tantivy and SQLite report a failed write. Faults in the input were explained by `reading`.
            raise unwritable(error) from error
        return adopt(folder, manifest, replacing=replacing)


def _language_of(dumps: Sequence[Dump]) -> str:
    labels = {code: dump.label for dump in dumps if (code := _language_of_one(dump))}
    if len(labels) > 1:
        found = ", and ".join(f"{label} is in {NAMES[code]}" for code, label in labels.items())
        raise SkimlightError(
            "mixed-languages",
            f"{found}. An index has one language: build one for each, or name it with --language.",
        )
    return next(iter(labels), "en")


def _language_of_one(dump: Dump) -> str | None:
    """Detect a dump's language. Exports declare English by default, so then the text decides."""
    with reading(dump.label):
        code = (dump.declared_language() or "").lower().partition("-")[0]
    if code in NAMES and code != "en":
        return code
    with closing(_pages(dump)) as pages:
        sections = tuple(
            section for article in islice(pages, _SAMPLED_ARTICLES) for section in article.sections
        )
    return language_of_document(Document(sections)).code if sections else None


def _label(path: Path) -> str:
    return "Standard input" if path == STANDARD_INPUT else path.name


def _rereadable(path: Path, copy: Path) -> Path:
    """Return a file that can be read twice, saving piped input to `copy`."""
    if path != STANDARD_INPUT and path.is_file():
        return path
    with sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb") as pipe, copy.open("wb") as saved:
        shutil.copyfileobj(pipe, saved)
    return copy


def _redirects(dumps: Sequence[Dump], report: Report) -> Iterator[tuple[str, str]]:
    total, before = sum(dump.size for dump in dumps), 0
    for dump in dumps:
        with reading(dump.label):
            for redirect in dump.redirects():
                report(Progress("building", "Collecting redirects", before + dump.position, total))
                yield redirect
        before += dump.size


def _articles(dumps: Sequence[Dump], redirects: Redirects, report: Report) -> Iterator[Article]:
    """Yield the articles worth indexing, with their redirects as aliases."""
    total, before = sum(dump.size for dump in dumps), 0
    count = left_out = 0
    for dump in dumps:
        for article in _pages(dump):
            if not any(article.paragraphs) or is_disambiguation(article, dump.language.wiki):
                left_out += 1
                continue
            count += 1
            expected = round(count * total / max(before + dump.position, 1))
            report(Progress("building", "Indexing", count, expected, "articles"))
            aliases = dict.fromkeys((*article.aliases, *redirects.leading_to(article.title)))
            yield replace(article, aliases=tuple(aliases))
        before += dump.size
    aside = f" (disambiguation pages and pages with no prose, left out: {left_out:,})" if left_out else ""
    report(Progress("building", f"Finishing{aside}", count, None, "articles"))


def _pages(dump: Dump) -> Generator[Article, None, None]:
    with reading(dump.label):
        yield from dump.articles()
