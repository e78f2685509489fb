"""`skimlight dictionary`."""

from pathlib import Path

import click

from skimlight.cli.common import offline_option


@click.command()
@click.argument("package", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@offline_option
def dictionary(package: Path | None) -> None:
    """Get the dictionary (WordNet, 11 MB), if it is missing. `serve` does this too.

    PACKAGE is nltk's wordnet.zip, if you already have it.
    """
    from skimlight.dictionary.download import get_dictionary

    click.echo(f"The dictionary is ready: {get_dictionary(package):,} senses from WordNet.")
