"""`skimlight settings` and `skimlight cache`: how Wikipedia is asked, and what is kept of its answers."""

import os

import click

from skimlight.cli.terminal import print_notices, printable
from skimlight.knowledge.live.cache import AnswerCache
from skimlight.runtime.home import real_path
from skimlight.runtime.settings import VARIABLES, change_settings, read_settings, settings_path


@click.command()
@click.option(
    "--contact", metavar="TEXT", help="Your e-mail address, web page, or 'wikipedia:en; User:Name'."
)
@click.option("--wiki", metavar="URL", help="The MediaWiki to ask instead of Wikipedia.")
def settings(**options: str | None) -> None:
    """Show or change how Wikipedia is asked.

    Wikipedia allows 10 requests a minute, or 200 if each says how to contact you.
    An empty value restores the default. A running server needs no restart.

    \b
    Examples:
      skimlight settings --contact you@example.org
      skimlight settings --wiki https://simple.wikipedia.org
    """
    changes = {name: value for name, value in options.items() if value is not None}
    if changes:
        print_notices(change_settings(changes))
    current = read_settings()
    print_notices(current.notices)
    for name, variable in VARIABLES.items():
        origin = f"  (from {variable}, which overrides the file)" if os.environ.get(variable) else ""
        click.echo(printable(f"{name + ':':9}{getattr(current, name) or 'none'}{origin}"))
    click.echo(f"{'file:':9}{real_path(settings_path())}")


@click.group(invoke_without_command=True)
@click.pass_context
def cache(context: click.Context) -> None:
    """Show or clear the cache of Wikipedia's answers."""
    if context.invoked_subcommand is None:
        answers = AnswerCache()
        count = answers.count()
        print_notices(answers.notices)
        size = f" ({answers.path.stat().st_size / 2**20:.1f} MB) in {answers.path}" if count else ""
        click.echo(f"Cached answers: {count:,}{size}")


@cache.command()
def clear() -> None:
    """Delete every cached answer, and with them every term that was sent."""
    AnswerCache().clear()
    click.echo("The cache is empty.")
