"""`skimlight lookup` and `skimlight dictionary`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from skimlight.cli.common import json_option, offline_option
from skimlight.cli.terminal import console, print_json, print_notices, printable
from skimlight.runtime.home import is_offline

if TYPE_CHECKING:
    from skimlight.lookup.results import Result


@click.command()
@click.argument("words", metavar="TERM", nargs=-1, required=True)
@click.option(
    "--context", default="", help="Text around the term, to pick the sense meant. It is never sent."
)
@click.option("--subject", default="", help="What the page is about, such as its title.")
@click.option("--with-term", "terms", multiple=True, help="Another of the page's terms. It may be repeated.")
@click.option("--link", default="", help="The title of the article that the page links TERM to.")
@click.option(
    "--language", default="en", metavar="CODE", help="TERM's language, such as de. English by default."
)
@click.option("--live/--local", default=None, help="Always ask Wikipedia, or never.")
@click.option("--private", is_flag=True, help="Keep Wikipedia's answer out of the cache.")
@json_option
@offline_option
def lookup(words: tuple[str, ...], live: bool | None, as_json: bool, **fields: Any) -> None:
    """Show Wikipedia's summary of TERM, and its senses in the dictionary.

    If the local index has no article by that name, TERM is sent to Wikipedia.
    """
    from skimlight.knowledge.store import open_knowledge
    from skimlight.library import look_up
    from skimlight.lookup.results import is_good

    term, knowledge = " ".join(words), open_knowledge()
    found = look_up(term, live=bool(live), knowledge=knowledge, **fields)
    if live is None and not is_good(found) and not is_offline():
        found = look_up(term, live=True, knowledge=knowledge, **fields)
    if as_json:
        print_json(asdict(found))
        return
    print_notices(found.notices)
    if found.correction:
        console().print(printable(f"Did you mean {found.correction}?"))
    _print_results(found.results, is_corrected=bool(found.correction))
    if found.dictionary:
        console().print(f"\nIn the dictionary ({found.dictionary[0].source}):", style="bold")
    for meaning in found.dictionary:
        line = f"{'*' if meaning.fits else ' '} {meaning.word} ({meaning.part_of_speech}): {meaning.text}"
        console().print(printable(line))


def _print_results(results: "tuple[Result, ...]", is_corrected: bool) -> None:
    first = results[0] if results else None
    if first and first.fits:
        _print_article(first)
        _print_list("\nOther senses:", results[1:])
    elif first and first.match in ("close", "head"):
        if not is_corrected:
            console().print("Did you mean this?" if first.match == "close" else "On a part of that term:")
        _print_article(first)
        _print_list("\nThe nearest articles:", results[1:])
    elif first and first.match == "exact":
        _print_list("It may mean one of these:", results)
    else:
        _print_list("The nearest articles:", results)


def _print_article(result: "Result") -> None:
    console().print(printable(result.title), style="bold")
    console().print(printable(result.summary))
    credit = f"{result.source}, {result.licence}".removesuffix(", ")
    console().print(printable(f"{credit}: {result.url}".removesuffix(": ")), style="dim", soft_wrap=True)


def _print_list(heading: str, results: "tuple[Result, ...]") -> None:
    if results:
        console().print(heading, style="bold")
    for result in results:
        console().print(printable(f"  {result.title}  {result.url}".rstrip()), soft_wrap=True)


@click.command()
@click.argument("package", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@offline_option
def dictionary(package: Path | None) -> None:
    """Get the dictionary (WordNet, 11 MB), if it is missing. `serve` does this too.

    PACKAGE is nltk's wordnet.zip, if you already have it.
    """
    from skimlight.dictionary.download import get_dictionary

    click.echo(f"The dictionary is ready: {get_dictionary(package):,} senses from WordNet.")
