"""`skimlight kb`: the Wikipedia indexes."""

from pathlib import Path

import click
from rich.progress import track

from skimlight.cli.terminal import console


@click.group()
def kb() -> None:
    """Build and manage Wikipedia indexes."""


@kb.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def build(files: tuple[Path, ...]) -> None:
    """Build an index from FILES, and use it."""
    from skimlight.knowledge.importers.json_lines import read_json_lines
    from skimlight.knowledge.store import build_index

    paths = track(files, "Indexing", console=console(stderr=True))
    manifest = build_index(
        (article for path in paths for article in read_json_lines(path)), files[0].name.split(".")[0]
    )
    click.echo(f"Indexed {manifest.articles:,} articles. This index is now in use.")
