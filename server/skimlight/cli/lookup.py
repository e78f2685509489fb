"""`skimlight lookup`."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from skimlight.cli.common import json_option, offline_option
from skimlight.cli.terminal import console, print_json, print_notices, printable
from skimlight.home.folder import is_offline

if TYPE_CHECKING:
    from skimlight.lookup.results import Result


@click.command()
@click.argument("term")
@click.option(
    "--context", default="", help="Text around the term, to pick the sense meant. It is never sent."
)
@click.option("--live/--local", default=None, help="Always ask Wikipedia, or never.")
@click.option("--private", is_flag=True, help="Keep Wikipedia's answer out of the cache.")
@json_option
@offline_option
def lookup(term: str, context: str, live: bool | None, private: bool, as_json: bool) -> None:
    """Show Wikipedia's summary of TERM.

    If the local index has no article by that name, TERM is sent to Wikipedia.
    """
    from skimlight.knowledge.store import open_knowledge
    from skimlight.library import look_up
    from skimlight.lookup.results import is_good

    knowledge = open_knowledge()
    found = look_up(term, context=context, live=bool(live), private=private, knowledge=knowledge)
    if live is None and not is_good(found) and not is_offline():
        found = look_up(term, context=context, live=True, private=private, knowledge=knowledge)
    if as_json:
        print_json(asdict(found))
        return
    print_notices(found.notices)
    if is_good(found):
        _print_article(found.results[0])
        _print_list("\nOther senses:", found.results[1:])
    else:
        _print_list("The nearest articles:", found.results)


def _print_article(result: "Result") -> None:
    console().print(printable(result.title), style="bold")
    console().print(printable(result.summary))
    console().print(
        printable(f"{result.source}: {result.url}".removesuffix(": ")), style="dim", soft_wrap=True
    )


def _print_list(heading: str, results: "tuple[Result, ...]") -> None:
    if results:
        console().print(heading, style="bold")
    for result in results:
        console().print(printable(f"  {result.title}  {result.url}".rstrip()), soft_wrap=True)
