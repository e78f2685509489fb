"""`skimlight lookup`."""

from dataclasses import asdict

import click

from skimlight.cli.common import json_option, offline_option
from skimlight.cli.terminal import console, print_json, print_notices, printable


@click.command()
@click.argument("term")
@click.option("--context", default="", help="Text around the term, to pick the sense meant.")
@json_option
@offline_option
def lookup(term: str, context: str, as_json: bool) -> None:
    """Show Wikipedia's summary of TERM."""
    from skimlight.library import look_up

    found = look_up(term, context=context)
    if as_json:
        print_json(asdict(found))
        return
    print_notices(found.notices)
    for result in found.results:
        console().print(printable(result.title), style="bold")
        console().print(printable(f"{result.summary}\n{result.url}\n"))
