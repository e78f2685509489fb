"""`skimlight kb`: the Wikipedia indexes."""

import os
import re
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click

from skimlight.cli.common import offline_option
from skimlight.cli.terminal import article_count, print_json, print_notices, printable
from skimlight.document import Json
from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import StoredIndex, choose_index, get_command, stored_indexes
from skimlight.indexes.collection import remove_index, use_index
from skimlight.indexes.download.sources import DEFAULT_SOURCE, SOURCES, Source
from skimlight.indexes.manifest import Manifest
from skimlight.indexes.progress import Report, size_text
from skimlight.indexes.workspace import sweep
from skimlight.languages.registry import NAMES
from skimlight.runtime.home import home_folder, real_path

_NAME = re.compile(r"\w[\w .-]{0,79}")
_PROBLEMS = {
    "damaged-index": "damaged",
    "newer-index": "needs a newer Skimlight",
    "outdated-index": "must be built again",
    "unreadable-index": "no permission",
}


@click.group()
def kb() -> None:
    """Get, build and choose Wikipedia indexes.

    An index gives Skimlight its definitions and its sense of which terms matter. Each language has one
    in use, and a running server follows any change at once.

    \b
    Examples:
      skimlight kb get                 download Simple English Wikipedia
      skimlight kb get de              download part of the German one
      skimlight kb get --list          see the larger sources
      skimlight kb build dump.xml.bz2  index a file that you have
    """
    sweep()


@contextmanager
def _long_job() -> Iterator[Report]:
    """Show a job's progress. SIGTERM unwinds it as Ctrl+C does, which deletes the unfinished index."""
    from skimlight.cli.progress import ProgressView

    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with closing(ProgressView()) as view:
            yield view
    finally:
        signal.signal(signal.SIGTERM, previous)


def _announce(manifest: Manifest) -> None:
    in_use = f"in use{_for(manifest.language)}"
    click.echo(printable(f'The index "{manifest.name}" is now {in_use}: {article_count(manifest.articles)}.'))


def _for(language: str) -> str:
    return "" if language == "en" else f" for {NAMES[language]}"


def _print_rows(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo(printable("  ".join(map(str.ljust, row, widths))).rstrip())


def _default_name(files: tuple[Path, ...]) -> str:
    """Name an index after its files: articles-00.jsonl and articles-01.jsonl give "articles"."""
    stems = [path.name.split(".")[0] for path in files]
    shared = os.path.commonprefix(stems)  # noqa: RUF071
    name = shared if len(set(stems)) == 1 else shared.rstrip("0123456789")
    return re.sub(r"[^\w-]+", "-", name or stems[0])[:60].strip("-_") or "index"


@kb.command()
@click.argument(
    "files",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
)
@click.option("--name", help="What to call the index, replacing any of that name.  [default: after FILES]")
@click.option(
    "--language",
    type=click.Choice(list(NAMES)),
    help="The language of the articles.  [default: told from FILES]",
)
@offline_option
def build(files: tuple[Path, ...], name: str | None, language: str | None) -> None:
    """Build one index from FILES, and use it.

    \b
    Each file (or - for standard input) may be:
      JSON Lines      {"title": ..., "text": ...} or a document, one a line
      Parquet         with the columns title, text and url
      MediaWiki XML   such as simplewiki-latest-pages-articles.xml.bz2
      Kiwix ZIM       needs the extra skimlight[zim]

    JSON Lines and XML may be compressed with gzip, bzip2 or xz. Until the build has finished, the index in
    use stays as it is.
    """
    from skimlight.indexes.builder import import_dumps

    if name is not None and not _NAME.fullmatch(name):
        raise click.BadParameter(
            "use up to 80 letters, digits, spaces, dots and dashes.", param_hint="--name"
        )
    with _long_job() as report:
        manifest = import_dumps(
            files, name or _default_name(files), report, replacing=name is not None, language=language
        )
    _announce(manifest)


@kb.command()
@click.argument("source", type=click.Choice(list(SOURCES)), default=DEFAULT_SOURCE, metavar="[SOURCE]")
@click.option("--list", "only_list", is_flag=True, help="Show the sources and their sizes, and stop.")
@click.option("--again", is_flag=True, help="Download it even if it is here, to get a newer edition.")
@offline_option
def get(source: str, only_list: bool, again: bool) -> None:
    """Download a copy of Wikipedia, index it, and use it.

    With no SOURCE this gets Simple English Wikipedia (157 MB), as the first `skimlight serve` does. A
    language's code, such as `de`, gets the first 280 MB of its Wikipedia. --list shows all the sources. If a
    download is cut short, the same command carries on from there.

    \b
    For a mirror, set:
      HF_ENDPOINT               a mirror of Hugging Face, which holds `simple`, `de`, `fr`...
      SKIMLIGHT_PARQUET_URL     the file of `simple`
      SKIMLIGHT_PARQUET_SHA256  its checksum, if it is not the same file
      SKIMLIGHT_XML_URL         the file of `simple-xml`, the fallback
      SKIMLIGHT_KIWIX_URL       the catalogue that lists all the others
    """
    if only_list:
        _print_sources(SOURCES.values())
        return
    from skimlight.indexes.download.downloader import get_index

    try:
        with _long_job() as report:
            manifest = get_index(source, report, again=again)
    except SkimlightError as error:
        if error.code != "unreachable":
            raise
        cure = "Check your connection and run the command again: it carries on where it stopped."
        raise SkimlightError(error.code, f"{error.message} {cure}") from None
    _announce(manifest)
    if source == DEFAULT_SOURCE:
        click.echo("\nLarger sources know more terms. Get one with `skimlight kb get SOURCE`:\n")
        _print_sources(source for source in SOURCES.values() if source.language == "en")
        click.echo("`skimlight kb get --list` also shows those in other languages.")


def _print_sources(sources: Iterable[Source]) -> None:
    rows = [
        (s.name, size_text(s.size), size_text(s.room), s.title + " *" * (s.format == "zim")) for s in sources
    ]
    _print_rows([("Source", "Download", "Disk", "Holds"), *rows])
    click.echo("\n* From Kiwix. Needs libzim, which comes with the extra skimlight[zim].")


@kb.command("list")
@click.option("--check", is_flag=True, help="Read every file and compare its checksum.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def list_indexes(check: bool, as_json: bool) -> None:
    """List the indexes. A star marks the one in use for each language."""
    indexes, choices = stored_indexes(thorough=check), [choose_index(code) for code in NAMES]
    entries = [_entry(index, any(index == choice.index for choice in choices)) for index in indexes]
    problems = list(dict.fromkeys(choice.problem for choice in choices if choice.problem))
    if as_json:
        print_json({"indexes": entries})
    elif entries:
        _print_rows([("  Name", "Language", "Articles", "Size", "Built", ""), *map(_row, entries)])
        click.echo(printable(f"\nStored in {real_path(home_folder())}"))
    elif not problems:
        click.echo("There is no index yet. `skimlight kb get` downloads one.")
    downloads = home_folder() / "downloads"
    if not as_json and (unfinished := _bytes_in(downloads)):
        click.echo(printable(f"Unfinished downloads take {size_text(unfinished)} in {real_path(downloads)}"))
    others = [index.problem for index in indexes if index.problem]
    unsaid = [p for p in problems if not any(p.message.startswith(other.message) for other in others)]
    print_notices(others + unsaid)


def _bytes_in(folder: Path) -> int:
    with suppress(OSError):
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return 0


def _entry(index: StoredIndex, in_use: bool) -> Json:
    manifest = index.manifest or Manifest(index.name, 0, 0)
    return {
        "name": index.name,
        "language": index.language,
        "in_use": in_use,
        "articles": manifest.articles,
        "bytes": _bytes_in(index.folder),
        "built": time.strftime("%Y-%m-%d", time.localtime(manifest.built)) if manifest.built else None,
        "folder": str(index.folder),
        "problem": index.problem and index.problem.code,
    }


def _row(entry: Json) -> tuple[str, ...]:
    return (
        f"{'*' if entry['in_use'] else ' '} {entry['name']}",
        NAMES.get(entry["language"], ""),
        f"{entry['articles']:,}",
        size_text(entry["bytes"]),
        entry["built"] or "",
        _PROBLEMS.get(entry["problem"], ""),
    )


@kb.command()
@click.argument("name")
def use(name: str) -> None:
    """Use the index called NAME from now on, for its language."""
    with _long_job() as report:
        manifest = use_index(name, report)
    _announce(manifest)


@kb.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete the index called NAME.

    If it was in use, the newest of the others in its language takes over.
    """
    declared = remove_index(name).language or ""
    language = declared if declared in NAMES else "en"
    index = choose_index(language).index
    none = f"No index is in use{_for(language)}: `{get_command(language)}` downloads one."
    now = f'"{index.name}" is in use{_for(language)}.' if index else none
    click.echo(printable(f'Removed "{name}". {now}'))
